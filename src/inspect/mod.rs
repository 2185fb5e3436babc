//! Looks into loaded packs: one record, or what differs between two packs.

mod diff;
mod rule_sections;

use rulepack_pbs::{Data, RecordView, Text, closest, text};
use serde_json::Value;

pub use self::diff::{Difference, FieldChange, Status, diff};

/// The table that `kind` names: in any case, in the singular or plural, or by its file's name.
pub fn table(kind: &str) -> Result<&'static str, Text> {
    let word = kind.to_lowercase().replace('-', "_").replace('é', "e");
    let spellings = [word.clone(), format!("{word}s"), format!("{}ies", word.trim_end_matches('y'))];
    let found = Data::tables().find(|table| spellings.iter().any(|spelling| spelling == table));
    found.or_else(|| Data::table_of_file(word.trim_end_matches(".txt"))).ok_or_else(|| {
        let all = || Data::tables().collect::<Vec<_>>().join(", ");
        let list = closest(&word, Data::tables()).map_or_else(all, str::to_owned);
        text!("there is no kind `{kind}`; try: {list}", "no existe la clase `{kind}`; prueba con: {list}")
    })
}

/// A record and its table. Case is ignored, a form counts as a species, and a version of 0 may be left out.
pub fn record(data: &Data, kind: &str, id: &str) -> Result<(&'static str, RecordView), Text> {
    let table = table(kind)?;
    let tables = if table == "species" { vec![table, "forms"] } else { vec![table] };
    if let Some(found) = tables.iter().find_map(|&table| Some((table, data.record(table, id)?))) {
        return Ok(found);
    }
    let with_table = |table| data.records(table).into_iter().map(move |record| (table, record));
    let mut records: Vec<_> = tables.into_iter().flat_map(with_table).collect();
    let fold = |id: &str| id.to_lowercase().replace(", ", ",").replace('_', ",");
    let wanted = [fold(id), fold(id) + ",0"];
    if let Some(at) = records.iter().position(|(_, record)| wanted.contains(&fold(&record.id))) {
        return Ok(records.swap_remove(at));
    }
    Err(match closest(id, records.iter().map(|(_, record)| record.id.as_str())) {
        Some(near) => text!(
            "there is no `{id}` in {table}; did you mean `{near}`?",
            "no existe `{id}` en {table}; ¿querías decir `{near}`?"
        ),
        None => text!(
            "there is no `{id}` in {table}; `rulepack export` lists every record",
            "no existe `{id}` en {table}; `rulepack export` enumera todas las entradas"
        ),
    })
}

/// Whether a value says nothing.
pub fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_array().is_some_and(Vec::is_empty)
}

/// A field's value on one line, for people.
pub fn plain(value: &Value) -> String {
    let join = |parts: Vec<String>, between| parts.join(between);
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let item = |item: &Value| match item {
                Value::Object(_) => format!("({})", plain(item)),
                _ => list_item(item),
            };
            join(items.iter().map(item).collect(), ", ")
        }
        Value::Object(fields) => {
            let shown = fields.iter().filter(|(_, value)| !is_blank(value));
            join(shown.map(|(key, value)| format!("{key} {}", plain(value))).collect(), "; ")
        }
        _ => value.to_string(),
    }
}

/// One item of a list. The parts of a pair or a triple are set apart by spaces.
pub fn list_item(item: &Value) -> String {
    match item {
        Value::Array(parts) => {
            parts.iter().filter(|part| !part.is_null()).map(plain).collect::<Vec<_>>().join(" ")
        }
        _ => plain(item),
    }
}
