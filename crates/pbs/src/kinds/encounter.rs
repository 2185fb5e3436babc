//! Reads the tables of wild encounters.
//!
//! - Slots with the same species and levels are merged, then sorted by falling weight and species ID.
//! - A block replaces an earlier one of its type, in the same layer or an earlier one.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::prelude::*;
use crate::formats::SLOT_KEY;
use crate::{Fix, Safety, Span};

keys!(EncounterTable {});

impl Behaviour for EncounterTable {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        if let Some((map, version)) = read_header::<(Uint, Maybe<Uint>)>(labels::MAP_HEADER, section, cx) {
            self.map = map;
            self.version = version.unwrap_or(0);
        }
        let mut blocks: IndexMap<_, _> = self.blocks.drain(..).map(|block| (block.kind, block)).collect();
        // Each group is a row with an encounter type, and the slots under it.
        let groups: Vec<_> = section.entries.chunk_by(|_, next| is_slot(next, &cx.data)).collect();
        for group in groups {
            let [head, slots @ ..] = group else { continue };
            if is_slot(head, &cx.data) {
                report_slot_without_type(head, cx);
                continue;
            }
            let Some(block) = read_block(head, slots, cx) else { continue };
            let span = block.span;
            // A block in another file is a later layer's change, and no mistake.
            if let Some(earlier) = blocks.insert(block.kind, block)
                && earlier.span.file == span.file
            {
                report_repeated_block(&earlier, span, cx);
            }
        }
        self.blocks = blocks.into_values().collect();
    }

    fn adjust_view(&self, fields: &mut Vec<FieldView>, data: &Data) {
        for block in &self.blocks {
            let mut slots = Vec::new();
            for slot in &block.slots {
                slots.push(json!([
                    slot.weight,
                    data.species.key(slot.species),
                    slot.min_level,
                    slot.max_level
                ]));
            }
            let value = json!({"StepChance": block.step_chance, "Slots": slots});
            fields.push(FieldView::written(data.encounter_types.key(block.kind), value, block.span));
        }
    }
}

/// Whether a row is a slot, and not the line that starts a block.
fn is_slot(row: &Entry, data: &Data) -> bool {
    if let Some(cells) = &row.cells {
        return cells.len() > 2;
    }
    if row.value.text.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return true;
    }
    // A slot whose weight is missing or garbled still names a species. A type may have stray values too.
    let cells = row.value.split();
    let is_species = |cell: &Cell| data.species.find(cell.text).is_some();
    cells.len() > 2 && data.encounter_types.find(cells[0].text).is_none() && cells[..2].iter().any(is_species)
}

fn read_block(head: &Entry, rows: &[Entry], cx: &mut Context) -> Option<EncounterBlock> {
    let heading = read_cells::<(Ref<EncounterType>, Maybe<Uint>)>(
        labels::ENCOUNTER_TYPE_ROW,
        head.value,
        &head.split(),
        cx,
    );
    // The slots are read even under a wrong heading, so that one run finds every mistake.
    let slots = read_slots(rows, cx);
    let (kind, chance) = heading?;
    let step_chance = chance.unwrap_or(cx.data.encounter_types[kind].step_chance);
    Some(EncounterBlock { kind, step_chance, slots, span: head.value.span })
}

fn read_slots(rows: &[Entry], cx: &mut Context) -> Vec<EncounterSlot> {
    let mut merged: IndexMap<_, EncounterSlot> = IndexMap::new();
    for row in rows {
        let Some(slot) = read_slot(row, cx) else { continue };
        let key = (slot.species, slot.min_level, slot.max_level);
        if let Some(same) = merged.get_mut(&key) {
            same.weight = same.weight.saturating_add(slot.weight);
        } else {
            merged.insert(key, slot);
        }
    }
    let mut slots: Vec<_> = merged.into_values().collect();
    slots.sort_by_key(|slot| (Reverse(slot.weight), cx.data.species.key(slot.species)));
    slots
}

fn read_slot(row: &Entry, cx: &mut Context) -> Option<EncounterSlot> {
    let span = row.value.span;
    let cells = row.split();
    let (weight, species, min_level, max) =
        read_cells::<(Pos, Ref<Species>, Pos, Maybe<Pos>)>(SLOT_KEY, row.value, &cells, cx)?;
    let max_level = max.unwrap_or(min_level);
    checks::limits::level(min_level.max(max_level), span, cx);
    if min_level <= max_level {
        return Some(EncounterSlot { weight, species, min_level, max_level, span });
    }
    let message = text!(
        "the lowest level, {min_level}, is above the highest, {max_level}",
        "el nivel mínimo, {min_level}, es mayor que el máximo, {max_level}"
    );
    let mut report =
        Diagnostic::error("backwards-range", span, message).help(text!("swap them", "intercámbialos"));
    if let [_, _, first, second] = cells[..] {
        let swapped = format!("{max_level},{min_level}");
        report = report.fix(Fix::replace(first.span.to(second.span), swapped, Safety::NeedsReview));
    }
    cx.report(report);
    None
}

fn report_slot_without_type(slot: &Entry, cx: &mut Context) {
    let message = text!(
        "this slot comes before any encounter type",
        "esta entrada va antes de cualquier tipo de encuentro"
    );
    let help =
        text!("put a line with the encounter type above it", "pon encima una línea con el tipo de encuentro");
    cx.report(Diagnostic::error("misplaced-line", slot.value.span, message).help(help));
}

fn report_repeated_block(earlier: &EncounterBlock, span: Span, cx: &mut Context) {
    let name = cx.data.encounter_types.key(earlier.kind);
    let message = text!(
        "this map has two `{name}` blocks, and only this one counts",
        "este mapa tiene dos bloques `{name}` y solo cuenta este"
    );
    let report = Diagnostic::warning("repeated-key", span, message).help(text!("join them", "únelos"));
    cx.report(report.related(earlier.span, text!("the first block", "el primer bloque")));
}
