//! Gives the rules the PBS keys that they ask for, with a line such as `sweetness = Int from key Sweetness`.

use std::collections::BTreeSet;

use rulepack_lang::KeyColumn;
use rulepack_pbs::{Data, FieldView, Layer, RecordView, Sources, Span};
use serde_json::Value;

use crate::sections::sections_of;

/// The kinds whose keys rules can read, each with the tables that hold its records.
const TABLES: &[(&str, &[&str])] = &[
    ("Type", &["types"]),
    ("Ability", &["abilities"]),
    ("Move", &["moves"]),
    ("Item", &["items"]),
    ("Nature", &["natures"]),
    ("TrainerType", &["trainer_types"]),
    ("Species", &["species"]),
    ("Form", &["forms"]),
    ("Troop", &["troops", "buildings"]),
];

/// Each kind and key that the rule files of these layers read.
pub(crate) fn keys_read<'s>(layers: &[Layer], sources: &'s Sources) -> BTreeSet<(&'s str, &'s str)> {
    let mut found = BTreeSet::new();
    let texts = layers.iter().flat_map(|layer| &layer.rule_files).map(|&file| sources.text(file));
    // Most files have no such section, and a search is far quicker than a skim.
    for text in texts.filter(|text| text.contains("Properties")) {
        for section in sections_of("Properties", text) {
            let words: Vec<&str> = section.lines.iter().flat_map(|line| line.split_whitespace()).collect();
            for phrase in words.windows(3) {
                if let ["from", "key", key] = *phrase {
                    found.insert((section.name, key));
                }
            }
        }
    }
    found
}

/// The values of a key for these IDs, unless the kind has no records.
pub(crate) fn key_column(data: &Data, kind: &str, key: &str, ids: &[String]) -> Option<KeyColumn> {
    let (_, tables) = TABLES.iter().find(|(known, _)| *known == kind)?;
    let value_of = |id: &String| {
        let record = tables.iter().find_map(|table| data.record(table, id));
        let own = record.and_then(|record| written(&record, key));
        if kind != "Form" || own.is_some() {
            return own;
        }
        // A form that does not state the key has its species' value.
        let (species, _number) = id.rsplit_once('_')?;
        written(&data.record("species", species)?, key)
    };
    Some(KeyColumn::new(kind, key, ids.iter().map(value_of).collect()))
}

/// A key's value as a PBS file would write it, and its place. If a key is repeated, the last one counts.
fn written(record: &RecordView, key: &str) -> Option<(String, Option<Span>)> {
    let FieldView { value, span, .. } = record.fields.iter().rfind(|field| field.key == key)?;
    let text = as_text(value);
    (!text.is_empty()).then_some((text, *span))
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(elements) => elements.iter().map(as_text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
