//! Finds a table or a record by the name that a person types.

use rulepack_base::{Text, closest, text};
use rulepack_pbs::{Data, RecordView};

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

/// A record and its table. Case is ignored, a form counts as a species, and a version of 0 may be left out.
pub fn find_record(data: &Data, kind: &str, id: &str) -> Result<(&'static str, RecordView), LookupError> {
    let table = find_table(kind)?;
    let tables = if table == "species" { vec![table, "forms"] } else { vec![table] };
    // An exact ID is found without listing every record.
    if let Some(found) = tables.iter().find_map(|&table| Some((table, data.record(table, id)?))) {
        return Ok(found);
    }
    let wanted = [plain_id(id), plain_id(id) + ",0"];
    let mut other_ids = Vec::new();
    for table in tables {
        for record in data.records(table) {
            if wanted.contains(&plain_id(&record.id)) {
                return Ok((table, record));
            }
            other_ids.push(record.id);
        }
    }
    let near = closest(id, other_ids.iter().map(String::as_str)).map(str::to_owned);
    Err(LookupError::UnknownId { table, id: id.to_owned(), near })
}

fn plain_id(id: &str) -> String {
    id.to_lowercase().replace(", ", ",").replace('_', ",")
}
