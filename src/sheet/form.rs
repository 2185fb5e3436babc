//! One record's values as a form shows them, under the keys that `set_value` takes.

use rulepack_pbs::write::MEMBER_KEY;
use rulepack_pbs::{FileSchema, RecordView, ValueShape};

use super::table::{Column, Table};
use crate::Pack;
use crate::query::{EditableValue, ValueKind, WrittenAt};

/// How the value of a key ends, if it is a list.
const LIST_ENDING: &str = ",...";

/// The record's own values, and then those of each team member.
pub(crate) fn values(pack: &Pack, table_name: &str, record: &RecordView) -> Vec<EditableValue> {
    let table = Table::new(&pack.data, table_name);
    let schemas = rulepack_pbs::schema();
    let id = table.writer.header(&record.id);
    let mut values = Vec::new();
    for row in table.rows.iter().filter(|row| row.id == id) {
        for ((title, column), cell) in table.columns.iter().zip(&row.cells) {
            let belongs = if column.of_member { row.member_line.is_some() } else { row.member == 1 };
            if !belongs {
                continue;
            }
            let grammar = grammar(&table, column);
            let one_item = grammar.strip_suffix(LIST_ENDING).unwrap_or(grammar);
            let ids_of = table_of_word(&schemas, one_item);
            let is_choice =
                column.shape == ValueShape::Values && grammar.contains('/') && !grammar.contains(',');
            values.push(EditableValue {
                key: title.clone(),
                member: column.of_member.then_some(row.member),
                value: cell.text.clone(),
                kind: match column.shape {
                    ValueShape::Whole => ValueKind::Whole,
                    ValueShape::Decimal => ValueKind::Decimal,
                    ValueShape::Truth => ValueKind::Truth,
                    ValueShape::Text => ValueKind::Text,
                    ValueShape::Prose => ValueKind::Prose,
                    _ if grammar.contains(',') || grammar.contains(' ') => ValueKind::List,
                    _ => ValueKind::Name,
                },
                grammar: grammar.to_owned(),
                has_lines: column.repeats,
                ids_of,
                options: grammar.split('/').filter(|_| is_choice).map(str::to_owned).collect(),
                source: cell.written.map(|span| WrittenAt::new(pack, span)),
            });
        }
    }
    values
}

/// How one column's value is written, in the words of `docs/reference/files.md`.
fn grammar<'t>(table: &'t Table, column: &Column) -> &'t str {
    let writer = &table.writer;
    let keys = if column.of_member { &writer.member_keys } else { &writer.schema.keys };
    let key = keys.iter().find(|key| key.name == column.key).filter(|_| column.part.is_none());
    match (key, column.shape) {
        (Some(key), _) => &key.grammar,
        (None, ValueShape::Whole) => "positive",
        (None, ValueShape::Decimal) => "decimal",
        (None, ValueShape::Values) if column.key == MEMBER_KEY => "SPECIES",
        (None, ValueShape::Values) if writer.is_dex() => "SPECIES,...",
        (None, ValueShape::Values) => "whole | weight,SPECIES,level,[level] | ...",
        (None, _) => "prose",
    }
}

/// The table whose IDs a word such as `EGG_GROUP` stands for.
fn table_of_word(schemas: &[FileSchema], word: &str) -> Option<&'static str> {
    schemas
        .iter()
        .find(|schema| schema.noun.to_uppercase().replace(' ', "_") == word)
        .map(|schema| schema.table)
}
