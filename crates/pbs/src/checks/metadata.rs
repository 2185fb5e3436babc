//! Checks of the game's settings in `metadata.txt`.

use crate::context::Context;
use crate::data::Record;
use crate::{Diagnostic, Metadata, Span, Stack, Version, text};

/// Reports the sections without which version 21 does not compile.
pub(crate) fn required_sections(stack: &Stack, cx: &mut Context) {
    let recent_layers = stack.layers.iter().filter(|layer| layer.version >= Version::V21);
    let mut files = recent_layers.flat_map(|layer| &layer.record_files);
    let Some(file) = files.find(|file| file.kind == Metadata::KIND.file) else { return };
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
