//! Names and figures of troops as a player reads them.

use rulepack_base::{Lang, Text, text};

use crate::query::{ConditionSpan, NamedId, SentArmy};
pub(super) use crate::render::terminal::line;
use crate::render::{Align, Table};

/// What stands in a cell that has nothing to say.
pub const BLANK: &str = "-";

/// Damage or HP in a fight.
pub fn amount(number: f64, lang: Lang) -> String {
    lang.decimal(number, 2)
}

/// A number with the decimals that it needs, up to four.
pub fn figure(number: f64, lang: Lang) -> String {
    lang.rounded(number, 4)
}

pub fn seconds(seconds: f64, lang: Lang) -> String {
    format!("{} s", lang.decimal(seconds, 1))
}

pub fn name_of(named: Option<&NamedId>) -> &str {
    named.map_or(BLANK, |named| &named.name)
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let items = Vec::from_iter(items);
    if items.is_empty() { BLANK.into() } else { items.join(", ") }
}

pub fn names(all: &[NamedId]) -> String {
    list(all.iter().map(|named| named.name.clone()))
}

pub fn army(sent_army: &SentArmy) -> String {
    list(sent_army.squads.iter().map(|(troop, count)| format!("{count} × {}", troop.name)))
}

/// Why a troop has no hit on another.
pub fn unreachable() -> Text {
    text!("unreachable", "fuera de alcance")
}

/// When a timed condition holds.
pub fn duration(span: &ConditionSpan, lang: Lang) -> String {
    let begins = seconds(span.begins, lang);
    let ends = seconds(span.ends, lang);
    if span.begins == 0.0 {
        text!("for {ends}", "durante {ends}").say(lang)
    } else {
        text!("from {begins} to {ends}", "de {begins} a {ends}").say(lang)
    }
}

pub fn headings(cells: impl IntoIterator<Item = Text>, lang: Lang) -> Vec<String> {
    cells.into_iter().map(|cell| cell.say(lang)).collect()
}

/// The rows as an indented table, with each column of figures set to the right.
pub fn columns(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    Table::new(rows).align(&[Align::Left, Align::Figures]).indent(2).to_string()
}
