//! Trainers before version 20, when a file could mix sections with the positional layout.
//!
//! A positional trainer is a line with its type, one with `name,version`, one with `count,items`, and then a
//! row for each team member.

use crate::context::{Context, Entry, Section};
use crate::csv::Cell;
use crate::read::section::{self, Grammar, content};
use crate::syntax::{self, Body, Line};
use crate::{Diagnostic, FileId, Version, text};

/// The keys of the columns after the species and the level.
pub(crate) const COLUMNS: [&str; 15] = [
    "Item",
    "Moves",
    "Moves",
    "Moves",
    "Moves",
    "AbilityIndex",
    "Gender",
    "Form",
    "Shiny",
    "Nature",
    "IV",
    "Happiness",
    "Name",
    "Shadow",
    "Ball",
];

pub(super) fn mixed<'a>(text: &'a str, file: FileId, cx: &mut Context<'a>) -> Vec<Section<'a>> {
    let mut lines = syntax::lines(text).filter(|line| line.body != Body::Blank).peekable();
    let mut sections = Vec::new();
    let mut lines_of_sections = Vec::new();
    let cell = |line: Line| content(text, file, &line);
    while let Some(line) = lines.next() {
        // Only a positional trainer starts with a bare ID.
        if !cell(line).is_id_in(cx.version) {
            lines_of_sections.push(line);
            continue;
        }
        let head = [Some(line), lines.next(), lines.next()].map(|line| line.map(cell));
        let is_member = |line: &Line| matches!(line.body, Body::Row(row) if row.contains(','));
        let mut members = Vec::new();
        while let Some(member) = lines.next_if(is_member) {
            members.push(cell(member));
        }
        sections.extend(positional(head, &members, cx));
    }
    // Sections came with version 18, so its compiler is the one that reads them.
    cx.version = cx.version.max(Version::V18);
    sections.extend(section::split_lines(text, lines_of_sections, file, Grammar::LaxEntries, cx));
    sections.sort_by_key(|section| section.header.span);
    sections
}

fn positional<'a>(
    head: [Option<Cell<'a>>; 3],
    members: &[Cell<'a>],
    cx: &mut Context<'a>,
) -> Option<Section<'a>> {
    let [Some(class), Some(name), Some(bag)] = head else {
        let message = text!(
            "the file ends in the middle of this trainer",
            "el archivo termina en mitad de este entrenador"
        );
        let help = text!(
            "after the trainer type come the name, the number of team members, and a row for each",
            "tras el tipo de entrenador van el nombre, el número de miembros y una fila para cada uno"
        );
        cx.report(Diagnostic::error("missing-value", head[0]?.span, message).help(help));
        return None;
    };
    let mut items = bag.split();
    let count = if items.is_empty() { bag } else { items.remove(0) };
    if count.text.parse() != Ok(members.len()) {
        let stated = count.text;
        let found = members.len();
        let message = text!(
            "this says `{stated}` team members, but {found} follow",
            "aquí se indican `{stated}` miembros, pero siguen {found}"
        );
        let help = text!("correct the number, or the rows below", "corrige el número o las filas de debajo");
        cx.report(Diagnostic::error("invalid-value", count.span, message).help(help));
    }
    let mut entries = vec![Entry::of_cells("Items", bag, items)];
    for &row in members {
        member(row, &mut entries, cx);
    }
    let mut header_parts = vec![class];
    header_parts.extend(name.split());
    Some(Section { header_parts: Some(header_parts), ..cx.new_section(name, entries) })
}

/// Adds the entries that a team member's row stands for.
fn member<'a>(row: Cell<'a>, entries: &mut Vec<Entry<'a>>, cx: &mut Context<'a>) {
    let cells = row.split();
    let (head, rest) = cells.split_at(cells.len().min(2));
    entries.push(Entry::of_cells("Pokemon", row, head.to_vec()));
    for (key, &cell) in COLUMNS.into_iter().zip(rest) {
        match key {
            _ if cell.is_empty() => {}
            "Moves" => add_move(cell, entries),
            // The column's own name is the usual way of saying yes.
            "Shiny" | "Shadow" if cell.text.eq_ignore_ascii_case(key) => {
                entries.push(Entry::implied(key, cell.reading("true")));
            }
            _ => entries.push(Entry::implied(key, cell)),
        }
    }
    if let Some(extra) = rest.iter().skip(COLUMNS.len()).find(|cell| !cell.is_empty()) {
        cx.report_shared(&["extra columns", cx.sources.path(row.span.file)], extra.span, |_| {
            let message = text!(
                "stock Essentials has no column here, so the rest of the row is left out",
                "Essentials de serie no tiene esta columna, así que el resto de la fila se omite"
            );
            let help = text!(
                "unless the game's scripts read it, look for a stray comma before it",
                "salvo que la lean los scripts del juego, busca una coma de más antes de ella"
            );
            Diagnostic::warning("extra-values", extra.span, message).help(help)
        });
    }
}

/// The four columns of moves become one entry.
fn add_move<'a>(cell: Cell<'a>, entries: &mut Vec<Entry<'a>>) {
    match entries.last_mut() {
        Some(Entry { key, cells: Some(moves), .. }) if key.text == "Moves" => moves.push(cell),
        _ => entries.push(Entry::of_cells("Moves", cell, vec![cell])),
    }
}
