//! The wiki's pages of trainers.

use rulepack_base::{Text, text};

use super::builder::Builder;
use super::page::{Page, Table, listed, plain};
use super::{Chapter, name_heading};
use crate::game::record::{Kind, Record};

pub(super) fn chapter(site: &Builder) -> Chapter {
    let pages = site.records(Kind::Trainer).map(|record| page(site, record)).collect();
    let list = table(site, Text::default(), site.records(Kind::Trainer));
    Chapter { name: "trainers", title: text!("Trainers", "Entrenadores"), list, pages }
}

/// Trainers, each with its team in short.
pub(super) fn table(site: &Builder, title: Text, trainers: impl Iterator<Item = Record>) -> Table {
    let rows = trainers.map(|record| {
        let team = &site.data.trainers[record.typed()].team;
        let highest_level = team.iter().map(|member| member.level).max().unwrap_or(0);
        [
            vec![site.link(record)],
            site.links(team.iter().map(|member| site.game.form_of(member))),
            plain(highest_level),
        ]
    });
    site.table(title, [name_heading(), text!("Team", "Equipo"), text!("Level", "Nivel")], rows)
}

pub(super) fn page(site: &Builder, record: Record) -> Page {
    let trainer = &site.data.trainers[record.typed()];
    let mut page = site.page(record);
    page.picture = trainer.trainer_type.and_then(|id| site.picture("TrainerPicture", id.into()));
    let facts = [
        (text!("Where", "Dónde"), listed(site.maps_of(record).into_iter().map(|map| site.map_link(map)))),
        (text!("Items", "Objetos"), site.links(trainer.items.iter().copied())),
    ];
    page.add(site.facts(text!("About", "Datos"), facts));
    for member in &trainer.team {
        let form = site.game.form_of(member);
        let facts = [
            (text!("Species", "Especie"), vec![site.icon_link(form)]),
            (text!("Types", "Tipos"), site.links(site.data.species[form].types.iter().copied())),
            (text!("Level", "Nivel"), plain(member.level)),
            (text!("Item", "Objeto"), site.links(member.item)),
            (text!("Ability", "Habilidad"), site.links(member.ability)),
            (text!("Moves", "Movimientos"), site.links(member.moves.iter().flatten().copied())),
        ];
        let name = member.name.clone().unwrap_or_else(|| Record::from(form).name(site.data));
        page.add(site.facts(Text::same(name), facts));
    }
    page
}
