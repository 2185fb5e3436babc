//! Turns the changed cells of a row into edits of the pack's files.

use std::collections::HashMap;

use indexmap::IndexMap;
use rulepack_pbs::edit::EditError;
use rulepack_pbs::write::MEMBER_KEY;
use rulepack_pbs::{Span, Text, ValueShape, Version, text};

use super::encounters;
use super::table::{Column, Row, Table};
use super::typed::{self, Mistake};
use crate::changes::records::{Place, RecordEdits};

/// A row of the sheet, with the cells that differ from the pack.
pub(super) struct ChangedRow<'t> {
    /// In the sheet.
    pub number: usize,
    pub id: String,
    pub member: usize,
    /// The row as the pack has it, unless it is new.
    pub old: Option<&'t Row>,
    /// The new value of each column that has one.
    pub values: IndexMap<usize, String>,
}

/// Why a row cannot be written, and the column to blame.
pub(super) struct Refusal {
    pub column: Option<usize>,
    pub reason: Text,
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        Self { column: None, reason: error.text() }
    }
}

impl From<EditError> for Mistake {
    fn from(error: EditError) -> Self {
        Self(error.text())
    }
}

/// The new lines of one key.
struct Field {
    column: usize,
    /// As the pack's files spell it.
    key: String,
    lines: Vec<String>,
}

pub(super) struct RowWriter<'t, 'p> {
    table: &'t Table,
    pub edits: RecordEdits<'p>,
    /// Where each record that has been met is edited, by its ID.
    homes: HashMap<String, Place>,
    /// What an old game calls each column, or `None` if it writes the values in a code.
    old_keys: HashMap<usize, Option<String>>,
}

impl<'t, 'p> RowWriter<'t, 'p> {
    pub fn new(table: &'t Table, edits: RecordEdits<'p>) -> Self {
        Self { table, edits, homes: HashMap::new(), old_keys: HashMap::new() }
    }

    /// `first` is the first row that the pack has for this row's record.
    pub fn write(&mut self, row: &ChangedRow, first: Option<&Row>) -> Result<(), Refusal> {
        let of_member = |field: &Field| self.table.columns[field.column].of_member;
        let (member_fields, own): (Vec<_>, Vec<_>) = self.fields(row)?.into_iter().partition(of_member);
        let has_rows = self.table.writer.has_encounters() || self.table.writer.is_dex();

        let mut own = own.as_slice();
        if first.is_none() && !self.homes.contains_key(&row.id) {
            let given = if has_rows { &[][..] } else { std::mem::take(&mut own) };
            let place = self.edits.add(&self.table.writer, &row.id, &entries(given))?;
            self.homes.insert(row.id.clone(), place);
        }
        for field in own {
            let written = first.and_then(|first| first.cells[field.column].written).filter(|_| !has_rows);
            self.set_own(row, first, written, field).map_err(blame(field.column))?;
        }
        if member_fields.is_empty() {
            return Ok(());
        }
        let Some(member_line) = row.old.and_then(|old| old.member_line) else {
            return self.add_member(row, first, &member_fields);
        };
        let member = self.edits.at(member_line)?.ok_or_else(team_is_elsewhere)?;
        for field in &member_fields {
            let set = self.edits.editor(member).set_all(member.part, &field.key, &field.lines);
            set.map_err(Mistake::from).map_err(blame(field.column))?;
        }
        Ok(())
    }

    fn add_member(&mut self, row: &ChangedRow, first: Option<&Row>, fields: &[Field]) -> Result<(), Refusal> {
        // A section that lists any member replaces the whole team.
        let trainer = match first.and_then(|first| first.member_line) {
            Some(line) if self.edits.at(line)?.is_none() => return Err(team_is_elsewhere()),
            _ => self.home(row, first)?,
        };
        let mut entries = entries(fields);
        entries.sort_by_key(|(key, _)| key != MEMBER_KEY);
        self.edits.editor(trainer).add_member(trainer.part, &entries)?;
        Ok(())
    }

    fn home(&mut self, row: &ChangedRow, first: Option<&Row>) -> Result<Place, EditError> {
        if let Some(&place) = self.homes.get(&row.id) {
            return Ok(place);
        }
        let place = match self.own_place(first.and_then(|first| first.header))? {
            Some(place) => place,
            None => self.edits.overriding(&self.table.writer, &row.id)?,
        };
        self.homes.insert(row.id.clone(), place);
        Ok(place)
    }

    fn own_place(&mut self, span: Option<Span>) -> Result<Option<Place>, EditError> {
        span.map_or(Ok(None), |span| self.edits.at(span))
    }

    fn set_own(
        &mut self,
        row: &ChangedRow,
        first: Option<&Row>,
        written: Option<Span>,
        field: &Field,
    ) -> Result<(), Mistake> {
        let home = self.home(row, first)?;
        // A trainer's own key may stand among its members, so it is found from the trainer.
        let elsewhere = self.own_place(written.filter(|_| !self.table.has_teams()))?;
        let place = elsewhere.unwrap_or(home);
        let editor = self.edits.editor(place);
        if self.table.writer.is_dex() {
            let rows: Vec<_> = field.lines.iter().flat_map(|list| list.split(',')).collect();
            editor.set_all(place.part, "", &rows)?;
        } else if self.table.writer.has_encounters() {
            let shown = first.map_or("", |first| &first.cells[field.column].text);
            let old_lines = typed::lines(shown, &self.table.columns[field.column]);
            let written = editor.get_all(place.part, "");
            for rows in encounters::steps(&written, &field.key, &old_lines, &field.lines) {
                editor.set_all(place.part, "", &rows)?;
            }
        } else {
            editor.set_all(place.part, &field.key, &field.lines)?;
        }
        Ok(())
    }

    /// The keys that a row changes, in the order of the table.
    fn fields(&mut self, row: &ChangedRow) -> Result<Vec<Field>, Refusal> {
        let mut fields: Vec<Field> = Vec::new();
        for (index, column) in self.table.columns.values().enumerate() {
            let is_done =
                |field: &Field| column.part.is_some() && self.table.columns[field.column].key == column.key;
            let Some(value) = row.values.get(&index).filter(|_| !fields.iter().any(is_done)) else {
                continue;
            };
            let lines = match column.part {
                Some(_) => vec![self.joined_parts(row, column)?],
                None => typed::lines(value, column),
            };
            let key = self.key_in_files(index).map_err(blame(index))?;
            fields.push(Field { column: index, key, lines });
        }
        Ok(fields)
    }

    /// The value of a key that has a column for each of its parts.
    fn joined_parts(&self, row: &ChangedRow, one_part: &Column) -> Result<String, Refusal> {
        let mut parts = Vec::new();
        for (index, (title, _)) in
            self.table.columns.iter().enumerate().filter(|(_, (_, it))| it.key == one_part.key)
        {
            let old = row.old.map(|old| &old.cells[index].text);
            let Some(part) = row.values.get(&index).or(old).filter(|part| !part.is_empty()) else {
                let reason =
                    text!("`{title}` needs a value; give one", "`{title}` necesita un valor; indica uno");
                return Err(Refusal { column: Some(index), reason });
            };
            parts.push(part.as_str());
        }
        Ok(parts.join(","))
    }

    fn key_in_files(&mut self, column: usize) -> Result<String, Mistake> {
        if self.edits.version() >= Version::V21 {
            return Ok(self.table.columns[column].key.clone());
        }
        if !self.old_keys.contains_key(&column) {
            let key = self.old_key(column);
            self.old_keys.insert(column, key);
        }
        self.old_keys[&column].clone().ok_or_else(|| {
            Mistake(text!(
                "this game's version writes this value in its own way; change it in the file, or first run `rulepack upgrade`",
                "la versión de este juego escribe este valor a su manera; cámbialo en el archivo o ejecuta antes `rulepack upgrade`"
            ))
        })
    }

    /// Learns from the records that have a value how an old game writes a column.
    fn old_key(&mut self, index: usize) -> Option<String> {
        let column = &self.table.columns[index];
        let has_rows = self.table.writer.has_encounters() || self.table.writer.is_dex();
        if has_rows {
            return (self.edits.version() >= Version::V19).then(|| column.key.clone());
        }
        let may_be_coded = self.edits.version() < Version::V20
            && column.shape == ValueShape::Values
            && column.part.is_none();
        let mut key = column.key.clone();
        for cell in self.table.rows.iter().map(|row| &row.cells[index]).filter(|cell| !cell.text.is_empty()) {
            let Some(span) = cell.written else { continue };
            let Some(place) = self.edits.at(span).ok()? else { continue };
            let start = span.start as usize;
            let fields = self.edits.editor(place).fields(place.part);
            let holds_it = |range: &std::ops::Range<usize>| (range.start..=range.end).contains(&start);
            // A line that an earlier row changed has no place any more.
            let Some(field) = fields.into_iter().find(|it| it.range.as_ref().is_some_and(holds_it)) else {
                continue;
            };
            if field.key.is_empty() || may_be_coded && !typed::have_same_parts(&field.value, &cell.text) {
                return None;
            }
            key = field.key;
        }
        Some(key)
    }
}

fn blame(column: usize) -> impl Fn(Mistake) -> Refusal {
    move |Mistake(reason)| Refusal { column: Some(column), reason }
}

fn team_is_elsewhere() -> Refusal {
    let reason = text!(
        "this team is in a pack that this one extends; change it in that pack",
        "este equipo está en un paquete que este extiende; cámbialo en ese paquete"
    );
    Refusal { column: None, reason }
}

fn entries(fields: &[Field]) -> Vec<(String, String)> {
    fields.iter().flat_map(|field| field.lines.iter().map(|line| (field.key.clone(), line.clone()))).collect()
}
