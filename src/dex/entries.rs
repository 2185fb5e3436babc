//! The wiki as data for its makers: an index of its pages, and one page without the rest.
//!
//! - Only a species' page needs the rules. With errors in them, it lacks its evolutions and its chains of parents.

use rulepack_base::{Lang, text};
use rulepack_pbs::{Id, Type};
use rulepack_rules::breeding::Pedigree;

use super::builder::{Builder, Readers};
use super::page::{Cell, DexKind, Page};
use super::species::SpeciesPages;
use super::{items, moves, places, trainers};
use crate::Pack;
use crate::game::Game;
use crate::game::obtain::Obtainable;
use crate::game::record::{Kind, Record};
use crate::game::uses::Uses;
use crate::inspect::find_one_of;
use crate::query::{DexEntryReport, DexListing, QueryError, RecordLabel};

/// What stands between the facts of a summary.
const BETWEEN_FACTS: &str = " · ";

pub(crate) fn index(pack: &Pack, lang: Lang) -> Vec<DexListing> {
    let game = Game::read(pack);
    let uses = Uses::new(&game);
    let obtainable = Obtainable::at_first_hand(&game);
    let site = Builder::new(&game, &uses, &obtainable, lang, Readers::Makers);
    let mut entries = Vec::new();
    for kind in DexKind::ALL {
        match kind.of_records() {
            Some(records) => entries.extend(site.records(records).map(|record| listing(&site, kind, record))),
            None => entries.extend(map_listings(&site)),
        }
    }
    entries
}

fn listing(site: &Builder, kind: DexKind, record: Record) -> DexListing {
    let data = site.data;
    let mut icon = site.icon_link(record).icon;
    let mut types: Vec<Id<Type>> = Vec::new();
    let summary = match record.kind {
        Kind::Species => {
            let species = &data.species[record.typed()];
            types.extend(&species.types);
            format!("{} {}", site.say(text!("Total", "Total")), species.base_stats.total())
        }
        Kind::Move => {
            let details = &data.moves[record.typed()];
            types.extend(details.r#type);
            let power = if details.power > 0 { moves::figure(details.power) } else { Cell::new() };
            let facts = moves::category(site, details).into_iter().chain(power);
            Vec::from_iter(facts.map(|piece| piece.text)).join(BETWEEN_FACTS)
        }
        Kind::Ability => data.abilities[record.typed()].description.clone(),
        Kind::Item => data.items[record.typed()].description.clone(),
        Kind::Trainer => {
            let trainer = &data.trainers[record.typed()];
            icon = trainer.trainer_type.and_then(|id| site.picture("TrainerPicture", id.into()));
            let members = trainer.team.iter().map(|member| {
                format!("{} {}", Record::from(site.game.form_of(member)).name(data), member.level)
            });
            Vec::from_iter(members).join(BETWEEN_FACTS)
        }
        _ => {
            types.push(record.typed());
            String::new()
        }
    };
    let types = types.into_iter().map(|id| data.types.key(id).to_owned()).collect();
    DexListing { kind, id: record.id(data).to_owned(), name: record.name(data), icon, types, summary }
}

fn map_listings(site: &Builder) -> Vec<DexListing> {
    let mut listings = Vec::new();
    for (map, contents) in places::contents(site) {
        let counts = [
            (text!("Species", "Especies"), contents.count(Kind::Species)),
            (text!("Items", "Objetos"), contents.count(Kind::Item)),
            (text!("Trainers", "Entrenadores"), contents.trainers.len()),
        ];
        let given = counts.into_iter().filter(|&(_, count)| count > 0);
        let facts = given.map(|(label, count)| format!("{}: {count}", site.say(label)));
        listings.push(DexListing {
            kind: DexKind::Places,
            id: map.to_string(),
            name: site.map_link(map).text,
            icon: None,
            types: Vec::new(),
            summary: Vec::from_iter(facts).join(BETWEEN_FACTS),
        });
    }
    listings
}

pub(crate) fn entry(
    pack: &Pack,
    kind: DexKind,
    typed: &str,
    lang: Lang,
) -> Result<DexEntryReport, QueryError> {
    let game = Game::read(pack);
    let uses = Uses::new(&game);
    let Some(kind) = kind.of_records() else { return map_entry(&game, &uses, typed, lang) };
    let found = find_one_of(&pack.data, &[kind], None, typed);
    let record = found.map_err(|error| QueryError::argument("record", error.text()))?;

    let mut chains = Vec::new();
    let obtainable = match &pack.rules {
        Some(rules) if kind == Kind::Species => {
            let mut pedigree = Pedigree::for_default_player(rules)?;
            let obtainable = Obtainable::new(&game, &mut pedigree)?;
            if !pack.data.species[record.typed()].egg_moves.is_empty() {
                obtainable.limit(&mut pedigree)?;
                chains = pedigree.chains_to(record.id(&pack.data), None)?.chains;
            }
            obtainable
        }
        _ => Obtainable::at_first_hand(&game),
    };
    let site = Builder::new(&game, &uses, &obtainable, lang, Readers::Makers);
    let page: Page = match kind {
        _ if !site.has_page(record) => return Err(no_page(typed)),
        Kind::Species => SpeciesPages::new(&site, &chains).page(record),
        Kind::Move => moves::move_page(&site, record),
        Kind::Ability => moves::ability_page(&site, record),
        Kind::Item => items::page(&site, record),
        Kind::Trainer => trainers::page(&site, record),
        _ => moves::type_page(&site, record),
    };
    Ok(DexEntryReport {
        id: record.id(&pack.data).to_owned(),
        page,
        records: vec![game.label(record)],
        is_complete: kind != Kind::Species || pack.rules.is_some(),
    })
}

fn map_entry(game: &Game, uses: &Uses, typed: &str, lang: Lang) -> Result<DexEntryReport, QueryError> {
    let obtainable = Obtainable::at_first_hand(game);
    let site = Builder::new(game, uses, &obtainable, lang, Readers::Makers);
    let map: u32 = typed.trim().parse().map_err(|_| no_page(typed))?;
    let mut contents = places::contents(&site).remove(&map).ok_or_else(|| no_page(typed))?;

    let id = map.to_string();
    let encounters = &game.data.encounters;
    let tables = encounters.keys().zip(encounters.values()).filter(|(_, table)| table.map == map);
    let mut records: Vec<RecordLabel> = tables.map(|(id, _)| game.section_label("encounters", id)).collect();
    records.extend(game.data.map_metadata.get(&id).map(|_| game.section_label("map_metadata", &id)));
    Ok(DexEntryReport { id, page: places::page(&site, map, &mut contents), records, is_complete: true })
}

fn no_page(typed: &str) -> QueryError {
    let reason = text!(
        "the dex has no page for `{typed}`; choose one from its list",
        "la dex no tiene página para `{typed}`; elige una de su lista"
    );
    QueryError::argument("record", reason)
}
