//! Changes one value of one record, as a sheet with one cell would.

use indexmap::IndexMap;
use rulepack_pbs::{RecordView, Text, closest, text};

use super::import::changes_for;
use super::read::{Meaning, Sheet, bare};
use super::table::{Column, Table};
use super::typed;
use crate::Pack;
use crate::changes::{Action, ChangeSet};
use crate::ide::Project;
use crate::query::{QueryError, SetValueRequest, ShowRequest};

/// The changes that give a record one value. They only edit files that the pack has.
pub(crate) fn set_value(
    project: &Project,
    pack: &Pack,
    request: &SetValueRequest,
) -> Result<ChangeSet, QueryError> {
    let (table_name, record) = ShowRequest::new(&request.kind, &request.record).find(pack)?;
    // The other records tell how an old game spells a key, and which keys its plugins have.
    let table = Table::new(&pack.data, table_name);
    let sheet = one_row(&table, &record, request)?;
    let changes = changes_for(project, pack, &table, &sheet).map_err(|error| match error {
        QueryError::Sheet(mut error) => QueryError::argument("value", error.cells.remove(0).reason),
        other => other,
    })?;
    let new_file = changes.files().iter().find(|change| matches!(change.action(), Action::Create { .. }));
    if let Some(file) = new_file.map(|change| change.path()) {
        let header = table.writer.header(&record.id);
        let reason = text!(
            "`{header}` is built in, or comes from a pack that this one extends; to change it here, first make the file `{file}`",
            "`{header}` viene incorporado o es de un paquete que este extiende; para cambiarlo aquí, crea antes el archivo `{file}`"
        );
        return Err(QueryError::argument("record", reason));
    }
    Ok(changes)
}

/// The sheet that has only the record's row, and only the request's values.
fn one_row(table: &Table, record: &RecordView, request: &SetValueRequest) -> Result<Sheet, QueryError> {
    let id = table.writer.header(&record.id);
    let mut cells = IndexMap::new();
    for (key, value) in request.also.iter().chain([(&request.key, &request.value)]) {
        cells.extend(cells_of(table, key, value)?);
    }
    let is_members = cells.keys().any(|&column| table.columns[column].of_member);
    let team_size = table.rows.iter().filter(|row| row.id == id && row.member_line.is_some()).count();
    let member = match request.member {
        _ if !is_members => 1,
        Some(member) if (1..=team_size).contains(&member) => member,
        _ => {
            let reason = text!(
                "this key belongs to a team member, and the team has {team_size}; give its number, from 1",
                "esta clave es de un miembro del equipo, que tiene {team_size}; indica su número, desde 1"
            );
            return Err(QueryError::argument("member", reason));
        }
    };

    // Only a trainer's first row has its own keys.
    if member > 1 && cells.keys().any(|&column| !table.columns[column].of_member) {
        let reason = text!(
            "a trainer's own keys cannot be set together with a member's; set them one after the other",
            "las claves del entrenador no se pueden cambiar junto con las de un miembro; cámbialas por separado"
        );
        return Err(QueryError::argument("also", reason));
    }

    let mut meanings = vec![Meaning::Id, Meaning::Member];
    let mut row = vec![id, member.to_string()];
    for (column, value) in cells {
        check_number(value, &table.columns[column])
            .map_err(|reason| QueryError::argument("value", reason))?;
        meanings.push(Meaning::Value(column));
        row.push(value.to_owned());
    }
    Ok(Sheet {
        titles: vec![String::new(); meanings.len()],
        meanings,
        rows: vec![(1, row)],
        has_semicolons: false,
        new_armours: Vec::new(),
        notes: Vec::new(),
    })
}

/// The columns that a key stands for, each with its part of the value.
fn cells_of<'r>(table: &Table, key: &str, value: &'r str) -> Result<Vec<(usize, &'r str)>, QueryError> {
    let loosely = || table.columns.keys().position(|title| bare(title) == bare(key));
    if let Some(column) = table.columns.get_index_of(key).or_else(loosely) {
        return Ok(vec![(column, value.trim())]);
    }
    let is_part = |&column: &usize| table.columns[column].key.eq_ignore_ascii_case(key);
    let columns: Vec<_> = (0..table.columns.len()).filter(is_part).collect();
    if columns.is_empty() {
        let titles = || table.columns.keys().map(String::as_str);
        let list = closest(key, titles()).map_or_else(|| Vec::from_iter(titles()).join(", "), str::to_owned);
        let reason = text!(
            "this record has no key `{key}`; try: {list}",
            "este registro no tiene la clave `{key}`; prueba con: {list}"
        );
        return Err(QueryError::argument("key", reason));
    }
    let parts: Vec<_> = value.split(',').map(str::trim).collect();
    let count = columns.len();
    if parts.len() != count {
        let reason = text!(
            "`{key}` takes {count} values; give them all, with commas between them",
            "`{key}` lleva {count} valores; indícalos todos, separados por comas"
        );
        return Err(QueryError::argument("value", reason));
    }
    Ok(columns.into_iter().zip(parts).collect())
}

/// A sheet's own advice about a bad number speaks of cells and dates, which a form does not have.
fn check_number(value: &str, column: &Column) -> Result<(), Text> {
    if !column.is_number() || typed::value(value, column, false).is_ok() {
        return Ok(());
    }
    Err(text!(
        "`{value}` is not a number; write one, with no unit and no thousands separator",
        "`{value}` no es un número; escribe uno, sin unidades ni separador de miles"
    ))
}
