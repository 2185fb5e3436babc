//! The smaller layouts with one record to a line.

use crate::context::{Context, Entry, Section};
use crate::csv::Cell;
use crate::{Diagnostic, text, values};

/// A count of cells that takes all that are left.
const REST: usize = usize::MAX;

/// An entry for the next `count` cells, or for all that are left.
fn take<'a>(key: &'a str, count: usize, cells: &mut Vec<Cell<'a>>, row: Cell<'a>) -> Entry<'a> {
    let taken: Vec<_> = cells.drain(..count.min(cells.len())).collect();
    let span = match taken[..] {
        [] => row.span,
        [only] => only.span,
        [first, .., last] => first.span.to(last.span),
    };
    Entry::of_cells(key, Cell { span, ..row }, taken)
}

/// A row of `ID = values`.
pub(super) fn assignment<'a>(kind: &str, row: Cell<'a>, cx: &mut Context<'a>) -> Option<Section<'a>> {
    let Some((id, listed)) = values::assignment(row.text) else {
        let message =
            text!("each line here must be `ID = values`", "aquí cada línea debe ser `ID = valores`");
        let help = text!(
            "put an `=` after the ID, or a `#` before a comment",
            "pon un `=` tras el ID, o un `#` antes de un comentario"
        );
        cx.report(Diagnostic::warning("bad-line", row.span, message).help(help));
        return None;
    };
    let mut cells = row.within(listed).split();
    let keys: &[_] = match kind {
        "berry_plants" => &[("HoursPerStage", 1), ("DryingPerHour", 1), ("Yield", REST)],
        _ => &[("Moves", REST)],
    };
    let entries = keys.iter().map(|&(key, count)| take(key, count, &mut cells, row)).collect();
    Some(cx.new_section(row.within(id), entries))
}

/// A row of `map,edge,offset,map,edge,offset`.
pub(super) fn connection<'a>(row: Cell<'a>, cx: &Context) -> Section<'a> {
    let mut cells = row.split();
    let from = take("From", 3, &mut cells, row);
    let to = take("To", REST, &mut cells, row);
    cx.new_section(row, vec![from, to])
}

/// A row of `species;item;nature;EV stats;moves`.
pub(super) fn facility_member<'a>(row: Cell<'a>, cx: &Context) -> Section<'a> {
    let keys = ["Species", "Item", "Nature", "EVs", "Moves"];
    let mut entries = Vec::with_capacity(keys.len());
    for (key, field) in keys.into_iter().zip(values::semicolon_fields(row.text)) {
        let cell = row.within(field);
        if !cell.is_empty() {
            entries.push(Entry::implied(key, cell));
        }
    }
    cx.new_section(row, entries)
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
        for row in &topic.entries {
            default.entries.push(Entry::new(topic.header.reading(key), row.value));
        }
    }
    vec![default]
}
