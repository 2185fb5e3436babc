//! The reports of `show` and `export` as text, laid out like a PBS file.

use rulepack_base::{Lang, text};
use rulepack_pbs::{Provenance, RecordView};
use serde_json::Value;

use super::{Table, safe};
use crate::inspect::{is_blank, plain};
use crate::query::{ExportReport, ShowReport, WrittenAt};

/// The column where sources start, unless a value reaches past it.
const SOURCE_COLUMN: usize = 44;

/// A record, with a comment on each line that says where its value comes from.
pub fn show(report: &ShowReport, lang: Lang) -> String {
    let mut lines =
        commented(format!("[{}]", report.id), Some(report.table.to_owned()), report.source.as_ref());
    for field in &report.fields {
        let how = match field.provenance {
            Provenance::Written => None,
            _ if is_blank(&field.value) => continue,
            Provenance::Inherited => Some(text!("inherited", "heredado")),
            Provenance::Derived => Some(text!("worked out", "calculado")),
            _ => Some(text!("default", "por defecto")),
        };
        let entry = format!("{} = {}", field.key, plain(&field.value));
        lines += &commented(entry, how.map(|how| how.say(lang)), field.source.as_ref());
    }
    lines
}

fn commented(content: String, remark: Option<String>, source: Option<&WrittenAt>) -> String {
    let place = source.map(|at| format!("{}:{} ({})", at.file, at.line, at.layer));
    let remarks: Vec<_> = remark.into_iter().chain(place).collect();
    // Each line is a table of its own, so that one long value does not push every comment aside.
    let row = [content, format!("# {}", remarks.join(", "))];
    Table::new([row]).least_widths(&[SOURCE_COLUMN]).to_string()
}

/// Every record, without its unset fields.
pub fn export(report: &ExportReport, lang: Lang) -> String {
    let heading = rulepack_base::text!(
        "# This is a listing to read, not a PBS file. For files that Essentials takes, use `rulepack export --pbs DIR`.\n\n",
        "# Esto es un listado para leer, no un archivo PBS. Para archivos que acepte Essentials, usa `rulepack export --pbs DIR`.\n\n"
    );
    let mut text = heading.say(lang);
    for (table, records) in report.tables.iter().filter(|(_, records)| !records.is_empty()) {
        text += &format!("# {table} ({})\n\n", records.len());
        text.extend(records.iter().map(section));
    }
    text
}

fn section(record: &RecordView) -> String {
    let mut text = format!("[{}]\n", safe(&record.id));
    for field in record.fields.iter().filter(|field| !is_blank(&field.value)) {
        // Each member of a team has a line of its own.
        let values = match &field.value {
            Value::Array(items) if items.iter().all(Value::is_object) => items,
            value => std::slice::from_ref(value),
        };
        for value in values {
            text += &format!("{} = {}\n", safe(&field.key), safe(&plain(value)));
        }
    }
    text + "\n"
}
