//! Checks of meaning, past what the schema can tell.
//!
//! - An error means that the game does not compile, or breaks. A guess is a warning or a note.
//! - Every code used here is in the [`catalogue`].

pub(crate) mod battle;
pub(crate) mod catalogue;
pub(crate) mod evolution;
pub(crate) mod limits;
pub(crate) mod names;
pub(crate) mod team;
pub(crate) mod usual;

use rustc_hash::FxHashMap;

use crate::data::Record;
use crate::read::{Context, Section};
use crate::{Diagnostic, Metadata, Span, Species, Stack, Version, text};

/// The checks that need every record.
pub(crate) fn whole_pack(stack: &Stack, sections: &FxHashMap<&str, Vec<Section>>, cx: &mut Context) {
    evolution::cycles(cx);
    evolution::singular_key(sections.get(Species::KIND.file).map_or(&[], Vec::as_slice), cx);
    required_metadata(stack, cx);
}

fn required_metadata(stack: &Stack, cx: &mut Context) {
    let files = stack
        .layers
        .iter()
        .filter(|layer| layer.version >= Version::V21)
        .flat_map(|layer| &layer.record_files);
    let Some(file) = files.into_iter().find(|file| file.kind == Metadata::KIND.file) else { return };
    for id in ["0", "1"] {
        if cx.data.metadata.find(id).is_none() {
            let message =
                text!("this file needs a section `[{id}]`", "este archivo necesita una sección `[{id}]`");
            let help = text!(
                "`[0]` holds the game's settings, and `[1]` the first player character",
                "`[0]` contiene los ajustes del juego y `[1]`, el primer personaje"
            );
            cx.report(Diagnostic::error("missing-key", Span::new(file.file, 0, 0), message).help(help));
        }
    }
}
