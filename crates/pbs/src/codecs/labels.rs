//! What messages call the headers and rows that have no key.

use crate::formats::SLOT_KEY;
use crate::{Text, text};

pub(crate) const FORM_HEADER: &str = "[SPECIES,form]";
pub(crate) const TRAINER_HEADER: &str = "[TYPE,name,version]";
pub(crate) const MAP_HEADER: &str = "[map,version]";
pub(crate) const MOVE_HEADER: &str = "[MOVE]";
pub(crate) const ENCOUNTER_TYPE_ROW: &str = "type,chance";
pub(crate) const DEX_ROW: &str = "species";

/// A key or one of the labels above, as a message shows it. A real key is the same in every language.
pub(super) fn shown(key: &str) -> Text {
    match key {
        FORM_HEADER => text!("{key}", "[ESPECIE,forma]"),
        TRAINER_HEADER => text!("{key}", "[TIPO,nombre,versión]"),
        MAP_HEADER => text!("{key}", "[mapa,versión]"),
        MOVE_HEADER => text!("{key}", "[MOVIMIENTO]"),
        ENCOUNTER_TYPE_ROW => text!("{key}", "tipo,probabilidad"),
        SLOT_KEY => text!("{key}", "peso,especie,mín,máx"),
        DEX_ROW => text!("{key}", "especie"),
        _ => Text::same(key),
    }
}
