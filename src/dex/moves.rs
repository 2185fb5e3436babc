//! The wiki's pages of moves, abilities and types.

use rulepack_base::{Text, text};
use rulepack_pbs::{Id, Matchup, Move, Type};

use super::builder::Builder;
use super::page::{Cell, Page, Table, listed, plain};
use super::{Chapter, name_heading};
use crate::game::record::{Kind, Record};
use crate::query::LearnersReport;

pub(super) fn level_words(level: i32) -> Text {
    match level {
        ..0 => text!("Reminder", "Recordar"),
        0 => text!("Evolving", "Evolución"),
        _ => Text::same(level),
    }
}

/// A power of 1 stands for one that is worked out, and an accuracy of 0 for a move that cannot miss.
pub(super) fn figure(value: u32) -> Cell {
    if value > 1 { plain(value) } else { plain("–") }
}

pub(super) fn category(site: &Builder, record: &Move) -> Cell {
    plain(record.category.map(|id| site.word("Category", site.data.categories.key(id))).unwrap_or_default())
}

/// A table of moves, each after a cell of the caller's.
pub(super) fn table(
    site: &Builder,
    title: Text,
    first: Text,
    moves: impl Iterator<Item = (Cell, Id<Move>)>,
) -> Table {
    let rows = moves.map(|(first_cell, id)| {
        let record = &site.data.moves[id];
        let power = figure(record.power);
        [
            first_cell,
            vec![site.link(id)],
            site.links(record.r#type),
            category(site, record),
            power,
            figure(record.accuracy),
        ]
    });
    let headings = [
        first,
        text!("Move", "Movimiento"),
        text!("Type", "Tipo"),
        text!("Category", "Clase"),
        text!("Power", "Pot."),
        text!("Acc.", "Prec."),
    ];
    site.table(title, headings, rows)
}

fn plain_table(site: &Builder, title: Text, moves: impl Iterator<Item = Record>) -> Table {
    table(site, title, Text::default(), moves.map(|record| (Vec::new(), record.typed())))
}

pub(super) fn chapter(site: &Builder) -> Chapter {
    let pages = site.records(Kind::Move).map(|record| move_page(site, record)).collect();
    let list = plain_table(site, Text::default(), site.records(Kind::Move));
    Chapter { name: "moves", title: text!("Moves", "Movimientos"), list, pages }
}

pub(super) fn move_page(site: &Builder, record: Record) -> Page {
    let details = &site.data.moves[record.typed()];
    let report = LearnersReport::new(site.game, site.uses, site.obtainable, record);
    let mut page = site.page(record);
    page.badges = site.links(details.r#type);
    page.description = details.description.clone();
    let chance = Some(details.effect_chance).filter(|chance| (1..=100).contains(chance));
    let facts = [
        (text!("Category", "Clase"), category(site, details)),
        (text!("Power", "Potencia"), figure(details.power)),
        (text!("Accuracy", "Precisión"), figure(details.accuracy)),
        (text!("PP", "PP"), plain(details.total_pp)),
        (text!("Priority", "Prioridad"), plain(details.priority)),
        (
            text!("Chance of its effect", "Probabilidad del efecto"),
            plain(chance.map(|chance| site.lang.percent(f64::from(chance) / 100.0, 0)).unwrap_or_default()),
        ),
        (text!("Taught by", "Lo enseña"), listed(report.machines.iter().map(|item| site.label_link(item)))),
    ];
    page.add(site.facts(text!("About", "Datos"), facts));
    page.add(site.ways(text!("Tutors", "Tutores"), record));

    let mut rows = Vec::new();
    for learner in &report.learners {
        let Some(species) = learner.species.record.filter(|&species| site.has_page(species)) else {
            continue;
        };
        let tick = |is_so: bool| plain(if is_so { "✓" } else { "" });
        let levels = listed(learner.levels.iter().map(|&level| site.say(level_words(level)).into()));
        rows.push([
            vec![site.icon_link(species)],
            levels,
            tick(learner.is_taught),
            tick(learner.is_egg_move),
        ]);
    }
    let headings = [
        text!("Species", "Especie"),
        text!("Level", "Nivel"),
        text!("Taught", "MT o tutor"),
        text!("Egg", "Huevo"),
    ];
    page.add(site.table(text!("Who learns it", "Quién lo aprende"), headings, rows));
    page
}

pub(super) fn abilities(site: &Builder) -> Chapter {
    let pages = site.records(Kind::Ability).map(|record| ability_page(site, record)).collect();
    let rows = site
        .records(Kind::Ability)
        .map(|record| [vec![site.link(record)], plain(&site.data.abilities[record.typed()].description)]);
    let list = site.table(Text::default(), [name_heading(), text!("Effect", "Efecto")], rows);
    Chapter { name: "abilities", title: text!("Abilities", "Habilidades"), list, pages }
}

pub(super) fn ability_page(site: &Builder, record: Record) -> Page {
    let description = site.data.abilities[record.typed()].description.clone();
    let is_usual = |user: &Record| site.data.species[user.typed()].abilities.contains(&record.typed());
    let (usual, hidden): (Vec<_>, Vec<_>) =
        site.uses.users(record, Kind::Species).into_iter().partition(is_usual);
    let mut page = Page { description, ..site.page(record) };
    page.add(site.cards(text!("Who has it", "Quién la tiene"), usual));
    page.add(site.cards(text!("As a hidden ability", "Como habilidad oculta"), hidden));
    page
}

/// How many of the defender's types are weak to an attack, less those that resist it. `None` if one is immune.
///
/// The wiki says this in words, because a pack's rules choose what each step multiplies the damage by.
pub(super) fn weakness(site: &Builder, attacker: Id<Type>, defender: &[Id<Type>]) -> Option<i32> {
    let step = |&own: &Id<Type>| match site.data.types[own].matchup(attacker) {
        Matchup::Neutral => Some(0),
        Matchup::Weak => Some(1),
        Matchup::Resistant => Some(-1),
        Matchup::Immune => None,
    };
    defender.iter().map(step).sum()
}

/// The types from the most damage to the least, without those that change nothing.
pub(super) fn matchup_table(
    site: &Builder,
    title: Text,
    weakness_of: impl Fn(Id<Type>) -> Option<i32>,
) -> Table {
    let labels = [
        (Some(2), text!("Much more", "Mucho más")),
        (Some(1), text!("More", "Más")),
        (Some(-1), text!("Less", "Menos")),
        (Some(-2), text!("Much less", "Mucho menos")),
        (None, text!("No damage", "Nada")),
    ];
    let rows = labels.map(|(wanted, label)| {
        let fits = |record: &Record| weakness_of(record.typed()).map(|steps| steps.clamp(-2, 2)) == wanted;
        (label, site.links(site.records(Kind::Type).filter(fits)))
    });
    site.facts(title, rows)
}

pub(super) fn types(site: &Builder) -> Chapter {
    let pages = site.records(Kind::Type).map(|record| type_page(site, record)).collect();
    let list = site.cards(Text::default(), site.records(Kind::Type));
    Chapter { name: "types", title: text!("Types", "Tipos"), list, pages }
}

pub(super) fn type_page(site: &Builder, record: Record) -> Page {
    let own = record.typed();
    let mut page = site.page(record);
    page.add(matchup_table(site, text!("Damage dealt", "Daño causado"), |other| {
        weakness(site, own, &[other])
    }));
    page.add(matchup_table(site, text!("Damage taken", "Daño recibido"), |other| {
        weakness(site, other, &[own])
    }));
    let species = site.uses.users(record, Kind::Species).into_iter();
    let of_type = species.filter(|user| site.data.species[user.typed()].types.contains(&own));
    page.add(site.cards(text!("Species", "Especies"), of_type));
    page.add(plain_table(
        site,
        text!("Moves", "Movimientos"),
        site.uses.users(record, Kind::Move).into_iter(),
    ));
    page
}
