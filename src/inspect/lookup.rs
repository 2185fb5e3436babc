//! Finds a table or a record by the name that a person types.

use rulepack_base::{Text, closest, text};
use rulepack_pbs::{Data, RecordView, plain_name};

use crate::game::record::{Kind, Record};

/// Why no table or record was found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum LookupError {
    /// There is no such kind of record.
    #[non_exhaustive]
    UnknownKind {
        /// What was asked for.
        kind: String,
    },
    /// The table has no such record.
    #[non_exhaustive]
    UnknownId {
        /// The table.
        table: &'static str,
        /// What was asked for.
        id: String,
        /// An ID that is spelt much like it.
        near: Option<String>,
    },
    /// Records of several kinds have this ID or name.
    #[non_exhaustive]
    Several {
        /// What was asked for.
        id: String,
        /// Their tables.
        tables: Vec<&'static str>,
    },
    /// None of the kinds that a question is about has such a record.
    #[non_exhaustive]
    NoneOf {
        /// What was asked for.
        id: String,
        /// The tables that were searched.
        tables: Vec<&'static str>,
        /// An ID that is spelt much like it.
        near: Option<String>,
    },
}

impl LookupError {
    /// The message for users.
    pub fn text(&self) -> Text {
        match self {
            Self::UnknownKind { kind } => {
                let all = || Data::tables().collect::<Vec<_>>().join(", ");
                let list = closest(&plain_kind(kind), Data::tables()).map_or_else(all, str::to_owned);
                text!(
                    "there is no kind `{kind}`; try: {list}",
                    "no existe la clase `{kind}`; prueba con: {list}"
                )
            }
            Self::UnknownId { table, id, near: Some(near) } => text!(
                "there is no `{id}` in {table}; did you mean `{near}`?",
                "no existe `{id}` en la tabla `{table}`; ¿querías decir `{near}`?"
            ),
            Self::UnknownId { table, id, near: None } => text!(
                "there is no `{id}` in {table}; `rulepack export --only {table}` lists them",
                "no existe `{id}` en la tabla `{table}`; `rulepack export --only {table}` enumera sus registros"
            ),
            Self::Several { id, tables } => {
                let list = tables.join(", ");
                text!(
                    "`{id}` is in several tables; choose one with `--kind`: {list}",
                    "`{id}` está en varias tablas; elige una con `--kind`: {list}"
                )
            }
            Self::NoneOf { id, tables, near } => {
                let list = tables.join(", ");
                let advice = match near {
                    Some(near) => text!("did you mean `{near}`?", "¿querías decir `{near}`?"),
                    None => text!("give an ID or a name", "indica un ID o un nombre"),
                };
                // A table's name is the same in every language, so the Spanish says what it is.
                let quoted = tables.join("`, `");
                let place = match tables.len() {
                    1 => text!("{list}", "la tabla `{quoted}`"),
                    _ => text!("{list}", "las tablas `{quoted}`"),
                };
                text!("there is no `{id}` in {place}; {advice}", "no existe `{id}` en {place}; {advice}"; place, advice)
            }
        }
    }
}

fn plain_kind(kind: &str) -> String {
    kind.to_lowercase().replace('-', "_").replace('é', "e")
}

/// The table that `kind` names: in any case, in the singular or plural, or by its file's name.
pub fn find_table(kind: &str) -> Result<&'static str, LookupError> {
    let word = plain_kind(kind);
    let spellings = [word.clone(), format!("{word}s"), format!("{}ies", word.trim_end_matches('y'))];
    let by_name = Data::tables().find(|table| spellings.iter().any(|spelling| spelling == table));
    let found = by_name.or_else(|| Data::table_of_file(word.trim_end_matches(".txt")));
    found.ok_or_else(|| LookupError::UnknownKind { kind: kind.to_owned() })
}

/// A record and its table, by ID or name. Case is ignored, a form counts as a species, and a version of 0 may be left out.
pub fn find_record(data: &Data, kind: &str, id: &str) -> Result<(&'static str, RecordView), LookupError> {
    let table = find_table(kind)?;
    let tables = if table == "species" { vec![table, "forms"] } else { vec![table] };
    // An exact ID is found without listing every record.
    if let Some(found) = tables.iter().find_map(|&table| Some((table, data.record(table, id)?))) {
        return Ok(found);
    }
    let wanted = [plain_id(id), plain_id(id) + ",0"];
    let mut others = Vec::new();
    for table in tables {
        for record in data.records(table) {
            if wanted.contains(&plain_id(&record.id)) {
                return Ok((table, record));
            }
            others.push((table, record));
        }
    }
    // The kinds that events name have more ways to be called, such as a form's name or a trainer's title.
    let by_name = Kind::of_table(table)
        .and_then(|kind| find_by_name(data, kind, id))
        .map(|record| plain_id(record.id(data)));
    let has_name = |record: &RecordView| match &by_name {
        Some(id) => plain_id(&record.id) == *id,
        None => record
            .fields
            .iter()
            .any(|field| field.key == "Name" && field.value.as_str().map(plain_name) == Some(plain_name(id))),
    };
    if let Some(position) = others.iter().position(|(_, record)| has_name(record)) {
        return Ok(others.swap_remove(position));
    }
    let other_ids: Vec<_> = others.into_iter().map(|(_, record)| record.id).collect();
    let near = closest(id, other_ids.iter().map(String::as_str)).map(str::to_owned);
    Err(LookupError::UnknownId { table, id: id.to_owned(), near })
}

/// The record that a person means, among some kinds. `kind` is what they said of its kind, if anything.
pub(crate) fn find_one_of(
    data: &Data,
    kinds: &[Kind],
    kind: Option<&str>,
    typed: &str,
) -> Result<Record, LookupError> {
    let chosen = kind.map(find_table).transpose()?.map(Kind::of_table);
    let searched = || kinds.iter().copied().filter(|&kind| chosen.is_none_or(|chosen| chosen == Some(kind)));
    let by_id = |kind: Kind| {
        let wanted = [plain_id(typed), plain_id(typed) + ",0", plain_id(typed).replace(' ', "")];
        kind.find(data, typed)
            .or_else(|| kind.records(data).find(|record| wanted.contains(&plain_id(record.id(data)))))
    };
    let mut found: Vec<_> = searched().filter_map(by_id).collect();
    if found.is_empty() {
        found = searched().filter_map(|kind| find_by_name(data, kind, typed)).collect();
    }
    // A trainer also answers to the ID or the name of its type, which is then the likelier meaning.
    if found.len() > 1 {
        found.retain(|record| record.kind != Kind::Trainer);
    }
    let id = typed.to_owned();
    match found[..] {
        [record] => Ok(record),
        [] => {
            let near =
                closest(typed, searched().flat_map(|kind| kind.records(data)).map(|record| record.id(data)));
            Err(LookupError::NoneOf {
                id,
                tables: kinds.iter().map(|kind| kind.table()).collect(),
                near: near.map(String::from),
            })
        }
        _ => {
            Err(LookupError::Several { id, tables: found.iter().map(|record| record.kind.table()).collect() })
        }
    }
}

fn find_by_name(data: &Data, kind: Kind, typed: &str) -> Option<Record> {
    if kind == Kind::Trainer {
        return crate::trainers::lookup(data, typed).ok().map(Record::from);
    }
    let by_own_name = data.find_by_name(kind.table(), typed).and_then(|id| kind.find(data, id));
    by_own_name
        .or_else(|| kind.records(data).find(|record| plain_name(&record.name(data)) == plain_name(typed)))
}

fn plain_id(id: &str) -> String {
    id.to_lowercase().replace(", ", ",").replace('_', ",")
}
