//! Trainers before version 20, when a file could mix sections with the positional layout.
//!
//! A positional trainer is a line with its type, one with `name,version`, one with `count,items`, and then a
//! row for each team member.

use crate::csv::Cell;
use crate::read::section::{self, Grammar, content};
use crate::read::{Context, Entry, Section};
use crate::syntax::{self, Body, Line};
use crate::{Diagnostic, FileId, Version, text};

/// The keys of the columns after the species and the level.
const COLUMNS: [&str; 15] = [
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
    let (mut sections, mut sectioned) = (Vec::new(), Vec::new());
    let cell = |line: Line| content(text, file, &line);
    while let Some(line) = lines.next() {
        if !cell(line).is_id_in(cx.version) {
            sectioned.push(line);
            continue;
        }
        let head = [Some(line), lines.next(), lines.next()].map(|line| line.map(cell));
        let is_member = |line: &Line| matches!(line.body, Body::Row(row) if row.contains(','));
        let members: Vec<_> = std::iter::from_fn(|| lines.next_if(is_member)).map(cell).collect();
        sections.extend(positional(head, &members, cx));
    }
    // Sections came with version 18, so its compiler is the one that reads them.
    cx.version = cx.version.max(Version::V18);
    sections.extend(section::split_lines(text, sectioned, file, Grammar::LaxEntries, cx));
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
        let (stated, found) = (count.text, members.len());
        let message = text!(
            "this says `{stated}` team members, but {found} follow",
            "aquí se indican `{stated}` miembros, pero siguen {found}"
        );
        let help = text!("correct the number, or the rows below", "corrige el número o las filas de debajo");
        cx.report(Diagnostic::error("invalid-value", count.span, message).help(help));
    }
    let mut entries = vec![Entry { cells: Some(items), ..Entry::implied("Items", bag) }];
    for &row in members {
        member(row, &mut entries, cx);
    }
    let header_parts = Some(std::iter::once(class).chain(name.split()).collect());
    Some(Section { header_parts, ..Section::new(name, entries, cx) })
}

fn member<'a>(row: Cell<'a>, entries: &mut Vec<Entry<'a>>, cx: &mut Context<'a>) {
    let cells = row.split();
    let (head, rest) = cells.split_at(cells.len().min(2));
    entries.push(Entry { cells: Some(head.to_vec()), ..Entry::implied("Pokemon", row) });
    for (key, &cell) in COLUMNS.into_iter().zip(rest).filter(|(_, cell)| !cell.is_empty()) {
        match (key, entries.last_mut()) {
            ("Moves", Some(Entry { key: last, cells: Some(moves), .. })) if last.text == key => {
                moves.push(cell)
            }
            ("Moves", _) => entries.push(Entry { cells: Some(vec![cell]), ..Entry::implied(key, cell) }),
            // The column's own name is the usual way of saying yes.
            ("Shiny" | "Shadow", _) if cell.text.eq_ignore_ascii_case(key) => {
                entries.push(Entry::implied(key, cell.reading("true")))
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
