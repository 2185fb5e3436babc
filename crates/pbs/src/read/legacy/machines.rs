//! `tm.txt`, which before version 19 listed the species that can be taught each move.
//!
//! - A form that the file never names keeps its species' moves.

use rustc_hash::FxHashSet;

use crate::read::{Context, Entry, Section};
use crate::schema::Schema;
use crate::schema::apply::read_value;
use crate::schema::reference::Ref;
use crate::{Move, Species};

/// Adds each section's move to the tutor moves of the species under it.
pub(in crate::read) fn teach(sections: &[Section], cx: &mut Context) {
    let mut known: FxHashSet<_> = FxHashSet::default();
    if !sections.is_empty() {
        known.extend(
            cx.data
                .species
                .iter()
                .flat_map(|(id, species)| species.tutor_moves.iter().map(move |&taught| (id, taught))),
        );
    }
    let mut named = FxHashSet::default();
    for section in sections {
        cx.enter_section(section, false);
        let taught = read_value::<Ref<Move>>("[MOVE]", section.header, cx);
        for cell in section.entries.iter().flat_map(Entry::split).filter(|cell| !cell.is_empty()) {
            let (Some(id), Some(taught)) =
                (read_value::<Ref<Species>>(section.header.text, cell, cx), taught)
            else {
                continue;
            };
            let species = cx.data.species.edit(id);
            if named.insert(id) {
                species.mark_written("TutorMoves", cell.span);
            }
            if known.insert((id, taught)) {
                species.tutor_moves.push(taught);
            }
        }
    }
    for id in cx.data.species.ids() {
        let form = &cx.data.species[id];
        if named.contains(&form.base) && form.written("TutorMoves").is_none() {
            cx.data.species.edit(id).tutor_moves = cx.data.species[form.base].tutor_moves.clone();
        }
    }
}
