//! Tables of wild encounters.
//!
//! - Slots with the same species and levels are merged, then sorted by falling weight and species ID.
//! - A block replaces an earlier one of its type, in the same layer or an earlier one.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{EncounterType, Species};
use crate::checks;
use crate::formats::SLOT_KEY;
use crate::schema::prelude::*;

/// One species that can be met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EncounterSlot {
    /// How likely it is, relative to the block's other slots.
    pub weight: u32,
    /// The species, which may be a form.
    pub species: Id<Species>,
    /// The lowest level.
    pub min_level: u32,
    /// The highest level.
    pub max_level: u32,
    /// Where it is first written.
    pub span: Span,
}

/// What can be met in one way on one map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EncounterBlock {
    /// The way of meeting.
    pub kind: Id<EncounterType>,
    /// The chance in each step.
    pub step_chance: u32,
    /// What can be met.
    pub slots: Vec<EncounterSlot>,
    /// The line that starts the block.
    pub span: Span,
}

record! {
    /// The encounters of one version of a map, under the key `map,version`.
    EncounterTable {}
    and {
        /// The map's number.
        map: u32,
        /// The version of the table.
        version: u32,
        /// One block for each way of meeting.
        blocks: Vec<EncounterBlock>,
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

fn read_slot(row: &Entry, cx: &mut Context) -> Option<EncounterSlot> {
    let span = row.value.span;
    let (weight, species, min_level, max) =
        read_cells::<(Pos, Ref<Species>, Pos, Maybe<Pos>)>(SLOT_KEY, row.value, &row.split(), cx)?;
    let max_level = max.unwrap_or(min_level);
    checks::limits::level(min_level.max(max_level), span, cx);
    if min_level > max_level {
        let message = text!(
            "the lowest level, {min_level}, is above the highest, {max_level}",
            "el nivel mínimo, {min_level}, es mayor que el máximo, {max_level}"
        );
        let mut report =
            Diagnostic::error("backwards-range", span, message).help(text!("swap them", "intercámbialos"));
        if let [_, _, min, max] = row.split()[..] {
            report = report.fix(Fix::replace(
                min.span.to(max.span),
                format!("{max_level},{min_level}"),
                Safety::NeedsReview,
            ));
        }
        cx.report(report);
        return None;
    }
    Some(EncounterSlot { weight, species, min_level, max_level, span })
}

fn read_block(head: &Entry, rows: &[Entry], cx: &mut Context) -> Option<EncounterBlock> {
    let kind = read_cells::<(Ref<EncounterType>, Maybe<Uint>)>("type,chance", head.value, &head.split(), cx);
    let mut merged: IndexMap<_, EncounterSlot> = IndexMap::new();
    for slot in rows.iter().filter_map(|row| read_slot(row, cx)) {
        let same = merged.entry((slot.species, slot.min_level, slot.max_level));
        same.and_modify(|same| same.weight = same.weight.saturating_add(slot.weight)).or_insert(slot);
    }
    let mut slots: Vec<_> = merged.into_values().collect();
    slots.sort_by_key(|slot| (std::cmp::Reverse(slot.weight), cx.data.species.key(slot.species)));
    let (kind, chance) = kind?;
    let step_chance = chance.unwrap_or(cx.data.encounter_types[kind].step_chance);
    Some(EncounterBlock { kind, step_chance, slots, span: head.value.span })
}

impl Behaviour for EncounterTable {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        if let Some((map, version)) =
            read_cells::<(Uint, Maybe<Uint>)>("[map,version]", section.header, &section.header_cells(), cx)
        {
            (self.map, self.version) = (map, version.unwrap_or(0));
        }
        let mut blocks: IndexMap<_, _> = self.blocks.drain(..).map(|block| (block.kind, block)).collect();
        let groups: Vec<_> = section.entries.chunk_by(|_, next| is_slot(next, &cx.data)).collect();
        for rows in groups {
            if is_slot(&rows[0], &cx.data) {
                let message = text!(
                    "this slot comes before any encounter type",
                    "esta entrada va antes de cualquier tipo de encuentro"
                );
                let help = text!(
                    "put a line with the encounter type above it",
                    "pon encima una línea con el tipo de encuentro"
                );
                cx.report(Diagnostic::error("misplaced-line", rows[0].value.span, message).help(help));
                continue;
            }
            let Some(block) = read_block(&rows[0], &rows[1..], cx) else { continue };
            let (name, span) = (cx.data.encounter_types.key(block.kind), block.span);
            let earlier = blocks.insert(block.kind, block).map(|earlier| earlier.span);
            if let Some(earlier) = earlier.filter(|earlier| earlier.file == span.file) {
                let message = text!(
                    "this map has two `{name}` blocks, and only this one counts",
                    "este mapa tiene dos bloques `{name}` y solo cuenta este"
                );
                let report =
                    Diagnostic::warning("repeated-key", span, message).help(text!("join them", "únelos"));
                cx.report(report.related(earlier, text!("the first block", "el primer bloque")));
            }
        }
        self.blocks = blocks.into_values().collect();
    }

    fn adjust_view(&self, fields: &mut Vec<FieldView>, data: &Data) {
        let slot = |slot: &EncounterSlot| {
            json!([slot.weight, data.species.key(slot.species), slot.min_level, slot.max_level])
        };
        fields.extend(self.blocks.iter().map(|block| {
            let value = json!({"StepChance": block.step_chance, "Slots": Value::from_iter(block.slots.iter().map(slot))});
            FieldView::written(data.encounter_types.key(block.kind), value, block.span)
        }));
    }
}
