//! `tm.txt`, which before version 19 listed the species that can be taught each move.
//!
//! - A form that the file never names keeps its species' moves.

use rustc_hash::FxHashSet;

use crate::codecs::{Ref, labels, read_value};
use crate::context::{Context, Section};
use crate::schema::Schema;
use crate::{Move, Species};

/// Adds each section's move to the tutor moves of the species under it.
pub(in crate::read) fn teach(sections: &[Section], cx: &mut Context) {
    if sections.is_empty() {
        return;
    }
    let mut learnable = FxHashSet::default();
    for (id, species) in cx.data.species.iter() {
        learnable.extend(species.tutor_moves.iter().map(|&taught| (id, taught)));
    }

    let mut named = FxHashSet::default();
    for section in sections {
        cx.enter_section(section, false);
        let taught = read_value::<Ref<Move>>(labels::MOVE_HEADER, section.header, cx);
        for cell in section.listed() {
            // The species are checked even under a move that does not exist.
            let Some(id) = read_value::<Ref<Species>>(section.header.text, cell, cx) else { continue };
            let Some(taught) = taught else { continue };
            let species = cx.data.species.edit(id);
            if named.insert(id) {
                species.mark_written("TutorMoves", cell.span);
            }
            if learnable.insert((id, taught)) {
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
