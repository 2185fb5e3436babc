//! What differs in meaning between two packs.
//!
//! - Records are compared as loaded, so layout, order, comments and the file that holds them do not count.
//! - A form's field is left out when both packs inherit it: the species shows that change.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use rulepack_pbs::{Data, Layer, Provenance, RecordView, Version, write};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use similar::{ChangeTag, TextDiff};

use super::{is_blank, list_item, plain, rule_sections};
use crate::Pack;

/// What became of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Difference {
    /// A table of the export, `rules` for rule files, or `pack` for rule sets, limits and the game's settings.
    pub table: &'static str,
    /// The record's ID, or the section's header.
    pub id: String,
    /// What became of it.
    pub status: Status,
    /// The fields that differ, if both packs have it.
    pub fields: Vec<FieldChange>,
}

/// One value that differs.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FieldChange {
    /// The key. A part of a value follows a dot, and the items of a team count from 1.
    pub key: String,
    /// The old value. `null` means unset.
    pub old: Value,
    /// The new value.
    pub new: Value,
    /// The same for people, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plain: Option<PlainChange>,
}

/// What a value lost and gained, as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlainChange {
    /// The old value. For a list or a value of several lines, only the items or lines that are gone.
    pub removed: Vec<String>,
    /// The same for the new value.
    pub added: Vec<String>,
}

impl FieldChange {
    /// For two lists, the items that only the old has and those that only the new has.
    /// `None` for other values, and for lists that differ only in order.
    pub fn items(&self) -> Option<[Vec<&Value>; 2]> {
        let old = self.old.as_array()?;
        let new = self.new.as_array()?;
        let removed = only_in(old, new);
        let added = only_in(new, old);
        (!removed.is_empty() || !added.is_empty()).then_some([removed, added])
    }

    /// What the value lost and gained, as text.
    pub(crate) fn to_plain(&self) -> PlainChange {
        if let Some(items) = self.items() {
            let [removed, added] = items.map(|items| items.into_iter().map(list_item).collect());
            return PlainChange { removed, added };
        }
        let old = plain(&self.old) + "\n";
        let new = plain(&self.new) + "\n";
        let diff = TextDiff::from_lines(&old, &new);
        let lines = |tag: ChangeTag| {
            let changes = diff.iter_all_changes().filter(|change| change.tag() == tag);
            let texts = changes.map(|change| change.value().trim_end().to_owned());
            texts.filter(|text| !text.is_empty()).collect()
        };
        PlainChange { removed: lines(ChangeTag::Delete), added: lines(ChangeTag::Insert) }
    }
}

/// The `items` that `others` lacks. An item that comes twice here and once there is listed once.
fn only_in<'v>(items: &'v [Value], others: &[Value]) -> Vec<&'v Value> {
    let mut unmatched: HashMap<&Value, usize> = HashMap::new();
    for other in others {
        *unmatched.entry(other).or_default() += 1;
    }
    let mut extra = Vec::new();
    for item in items {
        match unmatched.get_mut(item) {
            Some(count @ 1..) => *count -= 1,
            _ => extra.push(item),
        }
    }
    extra
}

type Records = IndexMap<String, Map<String, Value>>;
/// A record's ID, and the key of one of its fields.
type FieldName = (String, String);

/// Every difference, table by table.
pub fn diff(old: &Pack, new: &Pack) -> Vec<Difference> {
    // A built-in pack is normally compared by its name alone. But if it is one of the two packs, or one of them
    // has its own copy, then its text is compared on both sides.
    let all_layers = old.stack.layers.iter().chain(&new.stack.layers);
    let opened: HashSet<_> = all_layers.filter(|layer| !layer.built_in).map(|layer| &layer.name).collect();
    let is_compared_as_text = |layer: &Layer| opened.contains(&layer.name);

    let mut found = Vec::new();
    compare("pack", &settings(old, is_compared_as_text), &settings(new, is_compared_as_text), &mut found);
    compare("pack", &game_settings(old, new), &game_settings(new, old), &mut found);
    for table in Data::tables() {
        let old_records = records(old, table);
        let new_records = records(new, table);
        let inherited_in_both = &inherited_fields(&old_records) & &inherited_fields(&new_records);
        let before = fields_except(old_records, &inherited_in_both);
        let after = fields_except(new_records, &inherited_in_both);
        compare(table, &before, &after, &mut found);
    }
    let old_rules = rule_sections::sections(old, is_compared_as_text);
    let new_rules = rule_sections::sections(new, is_compared_as_text);
    compare("rules", &old_rules, &new_rules, &mut found);
    found
}

/// A table's records. A key that has moved to another table since an old version is compared there.
fn records(pack: &Pack, table: &str) -> Vec<RecordView> {
    let mut records = pack.data.records(table);
    for record in &mut records {
        record.fields.retain(|field| !pack.stack.has_moved(table, field));
        // Before version 21, quote marks around a trainer's name are no part of it.
        let layer = record.span.and_then(|span| pack.stack.layer_of(span));
        if layer.is_some_and(|layer| layer.version < Version::V21) {
            record.id.retain(|letter| letter != '"');
            record.fields.iter_mut().for_each(|field| write::fill_in_levels(field, &pack.data));
        }
    }
    records
}

fn inherited_fields(records: &[RecordView]) -> HashSet<FieldName> {
    let mut names = HashSet::new();
    for record in records {
        let inherited = record.fields.iter().filter(|field| field.provenance == Provenance::Inherited);
        names.extend(inherited.map(|field| (record.id.clone(), field.key.clone())));
    }
    names
}

fn fields_except(records: Vec<RecordView>, left_out: &HashSet<FieldName>) -> Records {
    let mut kept = Records::new();
    for record in records {
        let mut values = Map::new();
        for field in record.fields {
            if !left_out.contains(&(record.id.clone(), field.key.clone())) {
                values.insert(field.key, field.value);
            }
        }
        kept.insert(record.id, values);
    }
    kept
}

/// A pack's built-in rule sets and its limits, as two records.
fn settings(pack: &Pack, is_compared_as_text: impl Fn(&Layer) -> bool) -> Records {
    let bases = pack.stack.layers.iter().filter(|layer| !is_compared_as_text(layer));
    let base_names = bases.map(|layer| layer.name.as_str()).collect();
    let rule_sets = Map::from_iter([("Extends".to_owned(), base_names)]);
    let mut limits = pack.data.limits.clone();
    let numbers = limits.numbers().map(|(key, value)| (key.to_owned(), Value::from(*value)));
    IndexMap::from([("RuleSets".into(), rule_sets), ("Limits".into(), Map::from_iter(numbers))])
}

/// A game's settings, as one record.
///
/// A game that does not give a setting has the usual value. Only the `other` game's report can tell what that is.
fn game_settings(pack: &Pack, other: &Pack) -> Records {
    let mut values = Map::new();
    for setting in &other.stack.game_rules.settings {
        values.insert(setting.name.clone(), setting.usual.clone());
    }
    for setting in &pack.stack.game_rules.settings {
        let value = if setting.value.is_null() { "?".into() } else { setting.value.clone() };
        values.insert(setting.name.clone(), value);
    }
    IndexMap::from([("Settings".into(), values)])
}

fn compare(table: &'static str, old: &Records, new: &Records, found: &mut Vec<Difference>) {
    let mut note =
        |id: &str, status, fields| found.push(Difference { table, id: id.to_owned(), status, fields });
    for id in old.keys().filter(|id| !new.contains_key(*id)) {
        note(id, Status::Removed, Vec::new());
    }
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
        let before = old.get(key).unwrap_or(&Value::Null);
        let after = new.get(key).unwrap_or(&Value::Null);
        compare_values(format!("{prefix}{key}"), before, after, found);
    }
}

fn compare_values(key: String, old: &Value, new: &Value, found: &mut Vec<FieldChange>) {
    match (old, new) {
        _ if old == new || is_blank(old) && is_blank(new) => {}
        // Only the quote marks of old versions can keep a space at the end of a text, and no player sees it.
        (Value::String(old), Value::String(new)) if old.trim_ascii() == new.trim_ascii() => {}
        (Value::Object(old), Value::Object(new)) => compare_fields(&format!("{key}."), old, new, found),
        // Two teams of the same size are compared member by member.
        (Value::Array(old), Value::Array(new))
            if old.len() == new.len() && old.iter().all(Value::is_object) =>
        {
            for ((old, new), number) in old.iter().zip(new).zip(1..) {
                compare_values(format!("{key}.{number}"), old, new, found);
            }
        }
        _ => found.push(FieldChange { key, old: old.clone(), new: new.clone(), plain: None }),
    }
}
