//! The wiki's pages of maps: what is met and found on each, and who is there.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_base::{Text, text};

use super::builder::{Builder, levels, map_file, out_of_reach};
use super::page::{Page, listed, plain};
use super::{Chapter, name_heading};
use crate::game::obtain::{How, Way};
use crate::game::record::{Kind, Record};

#[derive(Default)]
pub(super) struct Contents<'g> {
    ways: Vec<(Record, &'g Way)>,
    pub trainers: Vec<Record>,
}

impl Contents<'_> {
    /// How many records of one kind are found here.
    pub fn count(&self, kind: Kind) -> usize {
        let records = self.ways.iter().map(|&(record, _)| record).filter(|record| record.kind == kind);
        BTreeSet::from_iter(records).len()
    }
}

/// What is on each map that has a page.
pub(super) fn contents<'g>(site: &Builder<'g>) -> BTreeMap<u32, Contents<'g>> {
    let mut maps: BTreeMap<u32, Contents> = site.maps.iter().map(|&map| (map, Contents::default())).collect();
    for record in [Kind::Species, Kind::Item, Kind::Move].into_iter().flat_map(|kind| site.records(kind)) {
        for way in site.shown_ways(record) {
            let Some(map) = &way.map else { continue };
            maps.entry(map.number).or_default().ways.push((record, way));
        }
    }
    for trainer in site.records(Kind::Trainer) {
        for map in site.maps_of(trainer) {
            maps.entry(map).or_default().trainers.push(trainer);
        }
    }
    maps
}

pub(super) fn chapter(site: &Builder) -> Chapter {
    let mut rows = Vec::new();
    let mut pages = Vec::new();
    for (&map, contents) in &mut contents(site) {
        let count = |count: usize| if count > 0 { plain(count) } else { Vec::new() };
        rows.push([
            vec![site.map_link(map)],
            count(contents.count(Kind::Species)),
            count(contents.count(Kind::Item)),
            count(contents.trainers.len()),
        ]);
        pages.push(page(site, map, contents));
    }
    let headings = [
        name_heading(),
        text!("Species", "Especies"),
        text!("Items", "Objetos"),
        text!("Trainers", "Entrenadores"),
    ];
    Chapter {
        name: "places",
        title: text!("Places", "Lugares"),
        list: site.table(Text::default(), headings, rows),
        pages,
    }
}

pub(super) fn page(site: &Builder, map: u32, contents: &mut Contents) -> Page {
    let mut page =
        Page { file: map_file(map), title: site.map_name(&site.game.map_label(map)), ..Page::default() };
    if !site.game.is_map_reached(map) {
        page.badges = plain(site.say(out_of_reach()));
    }
    let mut neighbours = Vec::new();
    for connection in site.data.map_connections.values() {
        let ends = [connection.from.0, connection.to.0];
        neighbours.extend(ends.into_iter().filter(|&end| end != map && ends.contains(&map)));
    }
    let next_to = listed(
        neighbours.into_iter().filter(|other| site.maps.contains(other)).map(|other| site.map_link(other)),
    );
    page.add(site.facts(text!("About", "Datos"), [(text!("Next to", "Junto a"), next_to)]));

    let order = |way: &Way| (way.how, way.version, way.method.clone());
    contents.ways.sort_by(|(_, first), (_, second)| {
        let likeliest_first = second.chance.unwrap_or(0.0).total_cmp(&first.chance.unwrap_or(0.0));
        order(first).cmp(&order(second)).then(likeliest_first)
    });
    let (wild, others): (Vec<_>, Vec<_>) =
        contents.ways.iter().copied().partition(|(_, way)| way.how == How::Wild);
    for group in wild.chunk_by(|(_, first): &(Record, &Way), (_, second)| order(first) == order(second)) {
        let title = Vec::from_iter(site.how(group[0].1).into_iter().map(|piece| piece.text)).join(" ");
        let rows = group.iter().map(|&(record, way)| {
            [vec![site.icon_link(record)], levels(way), plain(way.chance_text(site.lang))]
        });
        page.add(site.table(
            Text::same(title),
            [name_heading(), text!("Level", "Nivel"), text!("Chance", "Prob.")],
            rows,
        ));
    }
    let parts = [
        (text!("Other species", "Otras especies"), Kind::Species),
        (text!("Items", "Objetos"), Kind::Item),
        (text!("Tutors", "Tutores"), Kind::Move),
    ];
    for (title, kind) in parts {
        let ways = others.iter().filter(|(record, _)| record.kind == kind);
        let rows = ways.map(|&(record, way)| [vec![site.icon_link(record)], site.how(way), levels(way)]);
        page.add(site.table(title, [name_heading(), text!("How", "Cómo"), text!("Level", "Nivel")], rows));
    }
    page.add(super::trainers::table(
        site,
        text!("Trainers", "Entrenadores"),
        contents.trainers.iter().copied(),
    ));
    page
}
