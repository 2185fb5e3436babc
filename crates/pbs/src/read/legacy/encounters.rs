//! Encounters before version 19, when each type had a fixed number of slots with fixed weights.
//!
//! A table is a bare map number, perhaps a line of densities, and then each type's name with its rows.

use rustc_hash::FxHashMap;

use crate::csv::Cell;
use crate::data::Record;
use crate::read::{Context, Entry, Section, Sections, advice};
use crate::{Diagnostic, EncounterType, text};

/// `known` must hold the sections of the encounter types, which lower layers define.
pub(super) fn fixed_slots<'a>(
    rows: impl Iterator<Item = Cell<'a>>,
    known: &Sections<'a>,
    cx: &mut Context<'a>,
) -> Vec<Section<'a>> {
    let mut settings = FxHashMap::default();
    for section in known.get(EncounterType::KIND.file).into_iter().flatten() {
        settings
            .extend(section.entries.iter().map(|entry| ((section.header.text, entry.key.text), entry.value)));
    }
    let rows: Vec<_> = rows.collect();
    let mut tables = Vec::new();
    for table in rows.chunk_by(|_, next| !next.is_digits()) {
        let mut rest = &table[1..];
        let has_densities =
            rest.first().is_some_and(|row| row.text.starts_with(|c: char| c.is_ascii_digit()));
        let densities = if has_densities { rest.split_off_first().map(|row| row.split()) } else { None };
        let mut entries = Vec::new();
        for block in rest.chunk_by(|_, next| next.split().len() > 1) {
            let setting = |key| settings.get(&(block[0].text, key));
            let position =
                setting("Density").and_then(|cell| cell.text.parse::<usize>().ok()?.checked_sub(1));
            let density = position.and_then(|at| densities.as_ref()?.get(at).copied());
            entries.push(Entry {
                cells: Some(block[0].split().into_iter().chain(density).collect()),
                ..Entry::implied("", block[0])
            });
            add_slots(block, setting("SlotWeights").map(|weights| weights.split()), &mut entries, cx);
        }
        tables.push(Section::new(table[0], entries, cx));
    }
    tables
}

/// A type that only scripts define has no known weights, and gets equal ones.
fn add_slots<'a>(
    block: &[Cell<'a>],
    weights: Option<Vec<Cell<'a>>>,
    entries: &mut Vec<Entry<'a>>,
    cx: &mut Context,
) {
    let (name, found) = (block[0].text, block.len() - 1);
    if let Some(wanted) = weights.as_ref().map(Vec::len).filter(|&wanted| wanted != found) {
        cx.report_shared(&["slots", name, &found.to_string()], block[0].span, |cx| {
            let message = text!(
                "`{name}` has {wanted} slots, but {found} rows follow",
                "`{name}` tiene {wanted} huecos, pero siguen {found} filas"
            );
            let file = advice::own_file("encounter_types", block[0].span, cx);
            let help = text!("add or remove rows or, if the game's scripts differ, set `SlotWeights` under `[{name}]` in {file}", "añade o quita filas o, si los scripts del juego difieren, indica `SlotWeights` bajo `[{name}]` en {file}"; file);
            Diagnostic::error("slot-count", block[0].span, message).help(help)
        });
    }
    for (index, &row) in block[1..].iter().enumerate() {
        let weight =
            weights.as_ref().and_then(|weights| weights.get(index)).map_or("1", |weight| weight.text);
        let cells = std::iter::once(row.reading(weight)).chain(row.split()).collect();
        entries.push(Entry { cells: Some(cells), ..Entry::implied("", row) });
    }
}
