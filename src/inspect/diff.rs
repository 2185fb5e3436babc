//! What differs in meaning between two packs.
//!
//! - Records are compared as loaded, so layout, order, comments and the file that holds them do not count.
//! - A form's field is left out when both packs inherit it: the species shows that change.

use std::collections::HashMap;

use indexmap::IndexMap;
use rulepack_pbs::{Data, Provenance};
use serde::Serialize;
use serde_json::{Map, Value};

use super::{is_blank, rule_sections};
use crate::Pack;

/// What became of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Only the new pack has it.
    Added,
    /// Only the old pack has it.
    Removed,
    /// Some of its fields differ.
    Changed,
}

/// One record, or one section of the rule files, that differs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// A table of the export, `rules` for rule files, or `pack` for rule sets and limits.
    pub table: &'static str,
    /// The record's ID, or the section's header.
    pub id: String,
    /// What became of it.
    pub status: Status,
    /// The fields that differ, if both packs have it.
    pub fields: Vec<FieldChange>,
}

/// One value that differs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FieldChange {
    /// The key. A part of a value follows a dot, and the items of a team count from 1.
    pub key: String,
    /// The old value. `null` means unset.
    pub old: Value,
    /// The new value.
    pub new: Value,
}

impl FieldChange {
    /// For two lists, the items that only the old has and those that only the new has.
    /// `None` for other values, and for lists that differ only in order.
    pub fn items(&self) -> Option<[Vec<&Value>; 2]> {
        let (old, new) = (self.old.as_array()?, self.new.as_array()?);
        Some([only_in(old, new), only_in(new, old)]).filter(|sides| sides.iter().any(|side| !side.is_empty()))
    }
}

fn only_in<'v>(items: &'v [Value], others: &[Value]) -> Vec<&'v Value> {
    let mut left: HashMap<String, isize> = HashMap::new();
    others.iter().for_each(|other| *left.entry(other.to_string()).or_default() += 1);
    let is_extra = |item: &&Value| {
        let left = left.entry(item.to_string()).or_default();
        *left -= 1;
        *left < 0
    };
    items.iter().filter(is_extra).collect()
}

type Records = IndexMap<String, Map<String, Value>>;

/// Every difference, table by table.
pub fn diff(old: &Pack, new: &Pack) -> Vec<Difference> {
    let mut found = Vec::new();
    compare("pack", &settings(old), &settings(new), &mut found);
    for table in Data::tables() {
        let (before, after) = (old.data.records(table), new.data.records(table));
        let inherited =
            |records: &[rulepack_pbs::RecordView]| -> std::collections::HashSet<(String, String)> {
                let fields =
                    records.iter().flat_map(|record| record.fields.iter().map(move |field| (record, field)));
                let fields = fields.filter(|(_, field)| field.provenance == Provenance::Inherited);
                fields.map(|(record, field)| (record.id.clone(), field.key.clone())).collect()
            };
        let shared = &inherited(&before) & &inherited(&after);
        let [before, after] = [before, after].map(|records| {
            let own = |record: rulepack_pbs::RecordView| {
                let fields = record.fields.into_iter().map(|field| (field.key, field.value));
                let fields = fields.filter(|(key, _)| !shared.contains(&(record.id.clone(), key.clone())));
                (record.id.clone(), fields.collect())
            };
            records.into_iter().map(own).collect()
        });
        compare(table, &before, &after, &mut found);
    }
    compare("rules", &rule_sections::sections(old), &rule_sections::sections(new), &mut found);
    found
}

fn settings(pack: &Pack) -> Records {
    let bases = pack.stack.layers.iter().filter(|layer| layer.built_in).map(|layer| layer.name.as_str());
    let mut limits = pack.data.limits.clone();
    let limits = limits.numbers().map(|(key, value)| (key.to_owned(), Value::from(*value)));
    let bases = Map::from_iter([("Extends".to_owned(), bases.collect())]);
    IndexMap::from([("RuleSets".into(), bases), ("Limits".into(), Map::from_iter(limits))])
}

fn compare(table: &'static str, old: &Records, new: &Records, found: &mut Vec<Difference>) {
    let mut note =
        |id: &str, status, fields| found.push(Difference { table, id: id.to_owned(), status, fields });
    old.keys().filter(|id| !new.contains_key(*id)).for_each(|id| note(id, Status::Removed, Vec::new()));
    for (id, after) in new {
        let Some(before) = old.get(id) else {
            note(id, Status::Added, Vec::new());
            continue;
        };
        let mut fields = Vec::new();
        compare_fields("", before, after, &mut fields);
        if !fields.is_empty() {
            note(id, Status::Changed, fields);
        }
    }
}

fn compare_fields(
    prefix: &str,
    old: &Map<String, Value>,
    new: &Map<String, Value>,
    found: &mut Vec<FieldChange>,
) {
    for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
        let [before, after] = [old, new].map(|fields| fields.get(key).unwrap_or(&Value::Null));
        compare_values(format!("{prefix}{key}"), before, after, found);
    }
}

fn compare_values(key: String, old: &Value, new: &Value, found: &mut Vec<FieldChange>) {
    match (old, new) {
        _ if old == new || is_blank(old) && is_blank(new) => {}
        (Value::Object(old), Value::Object(new)) => compare_fields(&format!("{key}."), old, new, found),
        (Value::Array(old), Value::Array(new))
            if old.len() == new.len() && old.iter().all(Value::is_object) =>
        {
            for ((old, new), number) in old.iter().zip(new).zip(1..) {
                compare_values(format!("{key}.{number}"), old, new, found);
            }
        }
        _ => found.push(FieldChange { key, old: old.clone(), new: new.clone() }),
    }
}
