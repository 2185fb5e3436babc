//! Sorts a pack's records into the files of today's layout.

use indexmap::IndexMap;
use rulepack_pbs::write::{Line, TableWriter};
use rulepack_pbs::{Data, Span};

use crate::Pack;
use crate::changes::records::BYTE_ORDER_MARK;

pub(super) const DIVIDER: &str = "#-------------------------------";

/// The lines of one record. The first is its header, unless it is a single row.
pub(super) type Record = Vec<Line>;

/// The records of each file, by its name.
pub(super) type Files = IndexMap<String, Vec<Record>>;

/// The records of these tables, with the values that are written at places which `is_wanted`.
pub(super) fn gather(pack: &Pack, tables: &[TableWriter], is_wanted: impl Fn(Span) -> bool) -> Files {
    let mut files = Files::new();
    for table in tables {
        for record in pack.data.records(table.table) {
            let lines = table.lines(&record, &pack.data, pack.sources(), &is_wanted);
            let Some(first) = lines.first() else { continue };
            let name = match table.schema.file {
                Some(kind) => format!("{kind}.txt"),
                // Another file names these, so they keep their names.
                None => file_name(pack.sources().path(first.span.file)).to_owned(),
            };
            files.entry(name).or_default().push(lines);
        }
    }
    files
}

pub(super) fn all_tables() -> impl Iterator<Item = TableWriter> {
    Data::tables().filter_map(TableWriter::of)
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A file as Essentials saves it.
pub(super) fn file_text(lines: &[String]) -> String {
    let mut text = BYTE_ORDER_MARK.to_owned();
    for line in lines {
        text += line;
        text += "\r\n";
    }
    text
}

/// The text of each file of some tables, or of all, with what every layer but the built-in ones gives.
pub(crate) fn as_pbs(pack: &Pack, only: &[&str]) -> Vec<(String, String)> {
    let tables: Vec<_> =
        all_tables().filter(|table| only.is_empty() || only.contains(&table.table)).collect();
    let is_users = |span| pack.stack.layer_of(span).is_some_and(|layer| !layer.built_in);
    let mut texts = Vec::new();
    for (name, records) in gather(pack, &tables, is_users) {
        let mut lines = Vec::new();
        for record in records {
            if record[0].text.starts_with('[') {
                lines.push(DIVIDER.to_owned());
            }
            lines.extend(record.into_iter().map(|line| line.text));
        }
        texts.push((name, file_text(&lines)));
    }
    texts
}
