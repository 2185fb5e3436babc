//! Layouts with one record to a line.

use super::keys::{expand, meaning};
use crate::csv::Cell;
use crate::read::{Context, Entry, Section};
use crate::{Diagnostic, Version, text};

/// The keys of the columns after a row's number and ID, and how many of them a row must have.
fn columns(kind: &str) -> (&'static [&'static str], usize) {
    match kind {
        "moves" => (
            &[
                "Name",
                "FunctionCode",
                "Power",
                "Type",
                "Category",
                "Accuracy",
                "TotalPP",
                "EffectChance",
                "Target",
                "Priority",
                "Flags",
                "Description",
            ],
            10,
        ),
        "items" => (
            &[
                "Name",
                "NamePlural",
                "Pocket",
                "Price",
                "Description",
                "FieldUse",
                "BattleUse",
                "Flags",
                "Move",
            ],
            4,
        ),
        "trainer_types" => (
            &[
                "Name",
                "BaseMoney",
                "BattleBGM",
                "VictoryBGM",
                "IntroBGM",
                "Gender",
                "SkillLevel",
                "SkillCode",
            ],
            1,
        ),
        _ => (&["Name", "Description"], 1),
    }
}

/// A row of `number,ID,...`.
pub(super) fn record<'a>(kind: &str, row: Cell<'a>, cx: &mut Context<'a>) -> Option<Section<'a>> {
    let mut cells = row.split();
    let (keys, required) = columns(kind);
    // The oldest games have no plural, and so have the pocket in its place.
    if kind == "items"
        && matches!(cells.get(3..6), Some([pocket, _, after]) if pocket.is_digits() && !after.is_digits())
    {
        cells.insert(3, cells[2]);
    }
    if cells.len() < required + 2 {
        let order = keys.join(", ");
        let message = text!("this row has too few values", "a esta fila le faltan valores");
        let help = text!(
            "a row is a number, an ID, then {order}",
            "cada fila lleva un número, un ID y después {order}"
        );
        cx.report(Diagnostic::error("missing-value", row.span, message).help(help));
    }
    let id = *cells.get(1)?;
    let mut entries = Vec::with_capacity(keys.len());
    for (&key, &cell) in keys.iter().zip(&cells[2..]).filter(|(_, cell)| !cell.is_empty()) {
        match (kind, key) {
            ("moves", "Target") if cell.is_digits() => expand("move_targets", cell, &mut entries, cx),
            ("moves", "Flags") => entries.push(flag_letters(cell, cx)),
            ("items", "FieldUse") => expand("field_uses", cell, &mut entries, cx),
            ("items", "BattleUse") if cx.version < Version::V18 => {
                expand("battle_uses_before_v18", cell, &mut entries, cx)
            }
            ("items", "BattleUse") => expand("battle_uses", cell, &mut entries, cx),
            ("items", "Flags") => expand("item_kinds", cell, &mut entries, cx),
            _ => entries.push(Entry::implied(key, cell)),
        }
    }
    Some(Section::new(id, entries, cx))
}

/// One letter for each flag. Letters that later versions dropped are left out.
fn flag_letters<'a>(letters: Cell<'a>, cx: &Context<'a>) -> Entry<'a> {
    let flags = letters
        .text
        .split_inclusive(|_| true)
        .filter_map(|letter| meaning("move_flags", letter, cx))
        .flatten();
    Entry {
        cells: Some(flags.map(|(_, flag)| letters.reading(flag)).collect()),
        ..Entry::implied("Flags", letters)
    }
}

/// An entry for the next `count` cells, or for all that are left.
fn take<'a>(key: &'a str, count: usize, cells: &mut Vec<Cell<'a>>, row: Cell<'a>) -> Entry<'a> {
    let taken: Vec<_> = cells.drain(..count.min(cells.len())).collect();
    let span = taken.first().zip(taken.last()).map_or(row.span, |(first, last)| first.span.to(last.span));
    Entry { cells: Some(taken), ..Entry::implied(key, Cell { span, ..row }) }
}

/// A row of `ID = values`.
pub(super) fn assignment<'a>(kind: &str, row: Cell<'a>, cx: &mut Context<'a>) -> Option<Section<'a>> {
    let Some(at) = row.text.find('=') else {
        let message =
            text!("each line here must be `ID = values`", "aquí cada línea debe ser `ID = valores`");
        cx.report(Diagnostic::warning("bad-line", row.span, message));
        return None;
    };
    let mut cells = row.part(at + 1, row.text.len()).split();
    let keys: &[_] = match kind {
        "berry_plants" => &[("HoursPerStage", 1), ("DryingPerHour", 1), ("Yield", usize::MAX)],
        _ => &[("Moves", usize::MAX)],
    };
    let entries = keys.iter().map(|&(key, count)| take(key, count, &mut cells, row)).collect();
    Some(Section::new(row.part(0, at), entries, cx))
}

/// A row of `map,edge,offset,map,edge,offset`.
pub(super) fn connection<'a>(row: Cell<'a>, cx: &Context) -> Section<'a> {
    let mut cells = row.split();
    Section::new(row, vec![take("From", 3, &mut cells, row), take("To", usize::MAX, &mut cells, row)], cx)
}

/// A row of `species;item;nature;EV stats;moves`.
pub(super) fn facility_member<'a>(row: Cell<'a>, cx: &Context) -> Section<'a> {
    let mut start = 0;
    let fields = row.text.split(';').map(|field| {
        let from = start;
        start += field.len() + 1;
        row.part(from, from + field.len())
    });
    let given = ["Species", "Item", "Nature", "EVs", "Moves"]
        .into_iter()
        .zip(fields)
        .filter(|(_, cell)| !cell.is_empty());
    Section::new(row, given.map(|(key, cell)| Entry::implied(key, cell)).collect(), cx)
}

/// Free lines under headers such as `[<Generics>]`, which are all the default contact's.
pub(super) fn phone(topics: Vec<Section<'_>>) -> Vec<Section<'_>> {
    let Some(mut default) = topics.first().cloned() else { return topics };
    default.header.text = "Default";
    default.entries.clear();
    for topic in topics {
        let key = match topic.header.text.trim_matches(['<', '>']) {
            "Generics" => "Body",
            "Bodies1" => "Body1",
            "Bodies2" => "Body2",
            "BattleRequests" => "BattleRequest",
            "Greetings" => "Intro",
            "GreetingsMorning" => "IntroMorning",
            "GreetingsEvening" => "IntroEvening",
            other => other,
        };
        default
            .entries
            .extend(topic.entries.iter().map(|row| Entry::new(topic.header.reading(key), row.value)));
    }
    vec![default]
}
