//! Moves, items, abilities, trainer types and ribbons before version 20, each a row of `number,ID,...`.
//!
//! - A compiler has one layout for a file, so the layout that most rows have is taken for all of them.

use super::keys::expand;
use super::letters;
use super::numbers::Numbers;
use super::row::Need::Required;
use super::row::{
    Column, ITEM_COLUMNS, MOVE_COLUMNS, NUMBER_AND_ID, OTHER_COLUMNS, Row, TRAINER_TYPE_COLUMNS, most_rows,
};
use crate::context::{Context, Entry, Section};
use crate::csv::Cell;
use crate::read::{recover, section};
use crate::syntax::{self, Body};
use crate::{Diagnostic, FileId, Text, Version, text};

/// One file's columns, and what its coded values mean.
struct Layout {
    kind: &'static str,
    columns: Vec<Column>,
    has_oldest_flags: bool,
}

/// The records of a file, in a game of the version `game`.
pub(super) fn split<'a>(
    kind: &'static str,
    file: FileId,
    game: Version,
    cx: &mut Context<'a>,
) -> Vec<Section<'a>> {
    let rows = rows(kind, file, game, cx);
    let has_oldest_flags = kind == "moves" && game <= Version::V16 && letters::are_oldest(&rows, file, cx);
    let layout = Layout { kind, columns: columns(kind, &rows, cx), has_oldest_flags };
    let mut numbers = Numbers::new(kind, game);
    let mut sections = Vec::with_capacity(rows.len());
    for row in &rows {
        if let [number, _, ..] = row.cells[..] {
            numbers.check(number, cx);
        }
        sections.extend(layout.record(row, cx));
    }
    sections
}

fn rows<'a>(kind: &str, file: FileId, game: Version, cx: &mut Context<'a>) -> Vec<Row<'a>> {
    let text = cx.sources.text(file);
    // In these files only a `#` that is first on its line starts a comment. Any other is text.
    let keeps_hashes =
        kind == "items" && game < Version::V20 || kind == "trainer_types" && game == Version::V19;
    if !keeps_hashes || !cx.read_by_game {
        return section::rows(text, file).map(Row::new).collect();
    }
    let mut rows = Vec::new();
    for line in syntax::lines(text) {
        if line.body == Body::Blank {
            recover::check_comment(&line, file, cx);
            continue;
        }
        let content = section::content(text, file, &line).span;
        let end = content.end as usize + line.gap.len() + line.comment.len();
        let start = content.start as usize;
        rows.push(Row::new(Cell::new(text[start..end].trim_ascii_end(), file, start)));
    }
    rows
}

fn columns(kind: &str, rows: &[Row], cx: &Context) -> Vec<Column> {
    let mut columns = match kind {
        "moves" => MOVE_COLUMNS,
        "items" => ITEM_COLUMNS,
        "trainer_types" => TRAINER_TYPE_COLUMNS,
        _ => OTHER_COLUMNS,
    }
    .to_vec();
    let names_contest = |row: &Row| {
        cx.conventions.old_name("Codes", "contest_types", row.move_column("ContestType")).is_some()
    };
    if kind == "moves" && !most_rows(rows, names_contest) {
        columns.retain(|(key, _)| *key != "ContestType");
    }
    if kind == "items" && most_rows(rows, |row| row.lacks_plural()) {
        columns.retain(|(key, _)| *key != "NamePlural");
    }
    columns
}

impl Layout {
    fn record<'a>(&self, row: &Row<'a>, cx: &mut Context<'a>) -> Option<Section<'a>> {
        let [_, id, ref values @ ..] = row.cells[..] else {
            self.report_short(row, cx);
            return None;
        };
        let mut entries = Vec::with_capacity(self.columns.len());
        let mut is_aligned = true;
        for (&(key, need), &cell) in self.columns.iter().zip(values) {
            if cell.is_empty() && need == Required {
                self.report_empty(key, cell, cx);
                cx.mark_faulty(id.span);
            } else if !cell.is_empty() && !self.read_column(key, cell, &mut entries, cx) {
                // The later columns are in the wrong places, and each would be reported.
                is_aligned = false;
                // The pocket is often the first column to be wrong, though it looks like a number.
                entries.retain(|entry| entry.key.text != "Pocket");
                cx.mark_faulty(id.span);
                break;
            }
        }
        let absent = self.columns.get(values.len()..).unwrap_or_default();
        if is_aligned && absent.iter().any(|&(_, need)| need == Required) {
            self.report_short(row, cx);
            cx.mark_faulty(id.span);
        } else if is_aligned {
            self.check_length(row, cx);
        }
        // With no column for the plural, the game shows the name.
        if self.kind == "items" && !self.columns.iter().any(|(key, _)| *key == "NamePlural") {
            entries.extend(values.first().map(|&name| Entry::implied("NamePlural", name)));
        }
        Some(cx.new_section(id, entries))
    }

    /// Adds the entries that a cell stands for. Returns `false` if it cannot belong in this column.
    fn read_column<'a>(
        &self,
        key: &'static str,
        cell: Cell<'a>,
        entries: &mut Vec<Entry<'a>>,
        cx: &mut Context<'a>,
    ) -> bool {
        match (self.kind, key) {
            ("moves", "Target") if cell.is_digits() => expand("move_targets", cell, entries, cx),
            ("moves", "Flags") => entries.push(letters::flags(cell, self.has_oldest_flags, cx)),
            ("moves", "ContestType") => expand("contest_types", cell, entries, cx),
            ("items", "Pocket" | "Price" | "FieldUse" | "BattleUse" | "Flags") if !cell.is_digits() => {
                // A wrong number is reported, with its fix, when it is read as today's key.
                let is_near_number = cell.text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
                if is_near_number && matches!(key, "Pocket" | "Price") {
                    entries.push(Entry::implied(key, cell));
                    return true;
                }
                self.report_not_a_number(key, cell, cx);
                return false;
            }
            ("items", "FieldUse") => expand("field_uses", cell, entries, cx),
            ("items", "BattleUse") if cx.version < Version::V18 => {
                expand("battle_uses_before_v18", cell, entries, cx);
            }
            ("items", "BattleUse") => expand("battle_uses", cell, entries, cx),
            ("items", "Flags") => expand("item_kinds", cell, entries, cx),
            _ => entries.push(Entry::implied(key, cell)),
        }
        true
    }

    fn order(&self) -> Text {
        let keys: Vec<_> = self.columns.iter().map(|&(key, _)| key).collect();
        let order = keys.join(", ");
        text!("a row is a number, an ID, then {order}", "cada fila lleva un número, un ID y después {order}")
    }

    fn report_short(&self, row: &Row, cx: &mut Context) {
        let message = text!("this row has too few values", "a esta fila le faltan valores");
        cx.report_alike("", Diagnostic::error("missing-value", row.whole.span, message).help(self.order()));
    }

    fn report_empty(&self, key: &str, cell: Cell, cx: &mut Context) {
        let message = text!("this row has no value for `{key}`", "esta fila no tiene valor para `{key}`");
        cx.report_alike(key, Diagnostic::error("missing-value", cell.span, message).help(self.order()));
    }

    fn report_not_a_number(&self, key: &str, cell: Cell, cx: &mut Context) {
        let found = cell.text;
        let message = text!(
            "the column for `{key}` needs a whole number, not `{found}`",
            "la columna de `{key}` necesita un número entero, no `{found}`"
        );
        let order = self.order();
        let help = text!(
            "{order}; text with a comma goes between quote marks, and a comment goes on a line of its own",
            "{order}; un texto con comas va entre comillas, y un comentario va en su propia línea";
            order
        );
        cx.report_alike(key, Diagnostic::error("invalid-value", cell.span, message).help(help));
    }

    /// Reports values past the last column, unless the game's scripts add columns for them.
    fn check_length(&self, row: &Row, cx: &mut Context) {
        let extra = row.cells.get(NUMBER_AND_ID + self.columns.len()..).unwrap_or_default();
        let Some(first) = extra.iter().find(|cell| !cell.is_empty()) else { return };
        let last = extra.last().unwrap_or(first);
        // The game ignores these columns, so a comment there does no harm.
        if first.text.starts_with('#') {
            return;
        }
        // Ribbons have the format of abilities.
        let formats_of = if self.kind == "ribbons" { "abilities" } else { self.kind };
        if cx.known.schemas.formats(formats_of).any(|format| format.has_room_for(row.cells.len())) {
            return;
        }
        let span = first.span.to(last.span);
        let last_key = self.columns.last().map_or("", |&(key, _)| key);
        let last_value = row.cells[NUMBER_AND_ID + self.columns.len() - 1].text;
        let message = text!(
            "this row has too many values: the game takes `{last_value}` for `{last_key}`, and ignores the rest",
            "a esta fila le sobran valores: el juego toma `{last_value}` como `{last_key}` e ignora el resto"
        );
        let order = self.order();
        let help = text!(
            "{order}; text with a comma goes between quote marks",
            "{order}; un texto con comas va entre comillas";
            order
        );
        cx.report_alike(self.kind, Diagnostic::warning("extra-values", span, message).help(help));
    }
}
