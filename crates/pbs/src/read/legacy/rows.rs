//! The smaller layouts with one record to a line.

use crate::csv::Cell;
use crate::read::{Context, Entry, Section};
use crate::{Diagnostic, text};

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
        let help = text!(
            "put an `=` after the ID, or a `#` before a comment",
            "pon un `=` tras el ID, o un `#` antes de un comentario"
        );
        cx.report(Diagnostic::warning("bad-line", row.span, message).help(help));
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
