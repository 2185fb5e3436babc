//! Encounters before version 19, when each type had a fixed number of slots with fixed weights.
//!
//! A table is a bare map number, perhaps a line of densities, and then each type's name with its rows.

use rustc_hash::FxHashMap;

use crate::checks::advice;
use crate::context::{Context, Entry, Section, Sections};
use crate::csv::Cell;
use crate::data::Record;
use crate::{Diagnostic, EncounterType, text};

/// The values in `encounter_types.txt`, by the type and the key.
type Settings<'a> = FxHashMap<(&'a str, &'a str), Cell<'a>>;

/// `earlier` must hold the sections of the encounter types, which lower layers define.
pub(super) fn fixed_slots<'a>(
    lines: impl Iterator<Item = Cell<'a>>,
    earlier: &Sections<'a>,
    cx: &mut Context<'a>,
) -> Vec<Section<'a>> {
    // No record has been read yet, so the types' values are taken from their sections.
    let mut settings = Settings::default();
    for section in earlier.get(EncounterType::KIND.file).into_iter().flatten() {
        for entry in &section.entries {
            settings.insert((section.header.text, entry.key.text), entry.value);
        }
    }
    let rows: Vec<_> = lines.collect();
    let mut tables = Vec::new();
    for table in rows.chunk_by(|_, next| !next.is_digits()) {
        let entries = table_entries(&table[1..], &settings, cx);
        tables.push(cx.new_section(table[0], entries));
    }
    tables
}

/// Today's rows for the rows under one map number.
fn table_entries<'a>(mut rows: &[Cell<'a>], settings: &Settings<'a>, cx: &mut Context) -> Vec<Entry<'a>> {
    let mut densities = Vec::new();
    if let [first, rest @ ..] = rows
        && first.text.starts_with(|c: char| c.is_ascii_digit())
    {
        densities = first.split();
        rows = rest;
    }
    let mut entries = Vec::new();
    // A type's name stands alone on its line, and a slot has commas.
    for block in rows.chunk_by(|_, next| next.split().len() > 1) {
        let [name, ref slots @ ..] = *block else { continue };
        let setting = |key| settings.get(&(name.text, key)).copied();

        let mut heading = name.split();
        heading.extend(density(setting("Density"), &densities));
        entries.push(Entry::of_cells("", name, heading));

        let weights = setting("SlotWeights").map(Cell::split);
        if let Some(weights) = &weights
            && weights.len() != slots.len()
        {
            report_slot_count(name, weights.len(), slots.len(), cx);
        }
        for (index, &slot) in slots.iter().enumerate() {
            // A type that only scripts define has no known weights, and gets equal ones.
            let weight = weights.as_ref().and_then(|weights| weights.get(index));
            let mut cells = vec![slot.reading(weight.map_or("1", |weight| weight.text))];
            cells.extend(slot.split());
            entries.push(Entry::of_cells("", slot, cells));
        }
    }
    entries
}

/// The one among a map's densities that a type's `Density` names, counted from 1.
fn density<'a>(setting: Option<Cell>, densities: &[Cell<'a>]) -> Option<Cell<'a>> {
    let number: usize = setting?.text.parse().ok()?;
    densities.get(number.checked_sub(1)?).copied()
}

fn report_slot_count(heading: Cell, wanted: usize, found: usize, cx: &mut Context) {
    let Cell { text: name, span } = heading;
    cx.report_shared(&["slots", name, &found.to_string()], span, |cx| {
        let message = text!(
            "`{name}` has {wanted} slots, but {found} rows follow",
            "`{name}` tiene {wanted} huecos, pero siguen {found} filas"
        );
        let file = advice::own_file("encounter_types", span, cx);
        let help = text!(
            "add or remove rows or, if the game's scripts differ, set `SlotWeights` under `[{name}]` in {file}",
            "añade o quita filas o, si los scripts del juego difieren, indica `SlotWeights` bajo `[{name}]` en {file}";
            file
        );
        Diagnostic::error("slot-count", span, message).help(help)
    });
}
