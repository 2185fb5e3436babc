//! The answers about a whole game, as text.

mod leftovers;
mod look_up;

pub use leftovers::{dex, unobtainable, unused};
pub use look_up::{learners, uses, where_found};
use rulepack_base::{Lang, Text, text};

use super::safe;
use crate::query::RecordLabel;

fn line(text: &Text, lang: Lang) -> String {
    format!("{}\n", safe(text.get(lang)))
}

/// A record's name, and its ID if that says anything more.
fn named(label: &RecordLabel) -> String {
    if label.name.eq_ignore_ascii_case(&label.id) {
        label.name.clone()
    } else {
        format!("{} [{}]", label.name, label.id)
    }
}

fn unless_events(has_events: bool, lang: Lang) -> String {
    let note = text!(
        "The game's maps are not here, so what its events do is not known.",
        "Los mapas del juego no están aquí, así que no se sabe qué hacen sus eventos."
    );
    if has_events { String::new() } else { line(&note, lang) }
}
