//! The reports of `where`, `learners` and `uses` as text.

use rulepack_base::{Lang, Text, text};

use super::{line, named, unless_events};
use crate::query::{LearnersReport, UsesReport, Way, WhereReport};
use crate::render::Table;

/// Each way to get a species or an item.
pub fn where_found(report: &WhereReport, lang: Lang) -> String {
    let name = named(&report.record);
    let verdict = match report.is_obtainable {
        Some(true) => text!("{name} can be obtained.", "{name} se puede conseguir."),
        Some(false) => text!(
            "{name} cannot be obtained, unless a Ruby script gives it.",
            "{name} no se puede conseguir, salvo que lo dé un script de Ruby."
        ),
        None => Text::same(name),
    };
    let mut out = line(&verdict, lang) + &ways(&report.ways, lang);
    if !report.other_forms.is_empty() {
        let forms = Vec::from_iter(report.other_forms.iter().map(named)).join(", ");
        out += &line(&text!("Its other forms: {forms}", "Sus otras formas: {forms}"), lang);
    }
    out + &unless_events(report.has_events, lang)
}

fn ways(ways: &[Way], lang: Lang) -> String {
    Table::new(ways.iter().map(|way| way_row(way, lang))).indent(2).to_string()
}

fn way_row(way: &Way, lang: Lang) -> [String; 3] {
    let place = match (&way.event, &way.map, &way.from) {
        (Some(event), ..) => event.text().say(lang),
        (_, Some(map), _) => map.text().say(lang),
        (.., from) => from.as_ref().map(named).unwrap_or_default(),
    };
    let mut details = Vec::from_iter(way.method.iter().chain(&way.parameter).cloned());
    details.extend(way.needs.iter().map(named));
    details.extend(way.chance.map(|_| way.chance_text(lang)));
    details.extend(way.levels.map(|_| text!("level {}", "nivel {}", way.level_text()).say(lang)));
    if way.version > 0 {
        details.push(text!("version {}", "versión {}", way.version).say(lang));
    }
    if !way.is_possible {
        details.push(text!("(out of reach)", "(fuera de alcance)").say(lang));
    }
    [way.how.text().say(lang), place, details.join(", ")]
}

/// A table of the species that can learn a move.
pub fn learners(report: &LearnersReport, lang: Lang) -> String {
    let name = named(&report.record);
    let count = report.learners.len();
    let mut out = line(
        &text!("Species that can learn {name}: {count}", "Especies que pueden aprender {name}: {count}"),
        lang,
    );
    let mut rows = Vec::new();
    for learner in &report.learners {
        let mut ways = Vec::new();
        for &level in &learner.levels {
            ways.push(match level {
                ..0 => text!("move reminder", "recuerdamovimientos"),
                0 => text!("on evolving", "al evolucionar"),
                _ => text!("level {level}", "nivel {level}"),
            });
        }
        ways.extend(learner.is_taught.then(|| text!("machine or tutor", "máquina o tutor")));
        ways.extend(learner.is_egg_move.then(|| text!("egg move", "movimiento huevo")));
        ways.extend((!learner.is_obtainable).then(|| text!("(out of reach)", "(fuera de alcance)")));
        rows.push([named(&learner.species), Vec::from_iter(ways.iter().map(|way| way.get(lang))).join(", ")]);
    }
    out += &Table::new(rows).indent(2).to_string();
    if !report.machines.is_empty() {
        let machines = Vec::from_iter(report.machines.iter().map(named)).join(", ");
        out += &line(&text!("Items that teach it: {machines}", "Objetos que lo enseñan: {machines}"), lang);
    }
    if !report.tutors.is_empty() {
        out += &line(&text!("Events that teach it:", "Eventos que lo enseñan:"), lang);
        out += &ways(&report.tutors, lang);
    }
    out
}

/// A table of the places that name a record.
pub fn uses(report: &UsesReport, lang: Lang) -> String {
    let name = named(&report.record);
    let count = report.uses.len();
    let mut rows = Vec::new();
    for one in &report.uses {
        let user = match (&one.by, &one.event) {
            (Some(by), _) => format!("{} {}", by.table, by.id),
            (_, event) => event.as_ref().map(|event| event.text().say(lang)).unwrap_or_default(),
        };
        let detail = match (one.key, &one.script) {
            (Some(key), _) => format!("{key}, {}:{}", one.file, one.line),
            (_, script) => script.as_deref().unwrap_or_default().trim().to_owned(),
        };
        rows.push([user, detail]);
    }
    let title = line(&text!("Uses of {name}: {count}", "Usos de {name}: {count}"), lang);
    title + &Table::new(rows).indent(2).to_string() + &unless_events(report.has_events, lang)
}
