//! The wiki's pages of species and forms.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rulepack_base::{Text, text};
use rulepack_pbs::{Gender, Id, Move, Species};
use rulepack_rules::breeding::Chain;

use super::builder::Builder;
use super::page::{Cell, Page, Piece, Table, listed, plain};
use super::{Chapter, moves};
use crate::game::obtain::How;
use crate::game::record::{Kind, Record};

/// By species and move.
type Chains<'c> = HashMap<(&'c str, &'c str), &'c Chain>;

/// What the pages of all species share.
pub(super) struct SpeciesPages<'s> {
    site: &'s Builder<'s>,
    chains: Chains<'s>,
    highest_stat: u32,
    families: BTreeMap<Id<Species>, Vec<Record>>,
}

pub(super) fn chapter<'s>(site: &'s Builder<'s>, chains: &'s [Chain]) -> Chapter {
    let writer = SpeciesPages::new(site, chains);
    let without_forms =
        site.records(Kind::Species).filter(|record| site.data.species[record.typed()].form == 0);
    let list = site.cards(Text::default(), without_forms);
    let pages = site.records(Kind::Species).map(|record| writer.page(record)).collect();
    Chapter { name: "species", title: text!("Species", "Especies"), list, pages }
}

impl<'s> SpeciesPages<'s> {
    pub fn new(site: &'s Builder<'s>, chains: &'s [Chain]) -> Self {
        let chains = chains.iter().map(|chain| ((&*chain.species, &*chain.r#move), chain)).collect();
        let stats = site.data.stats.ids();
        let highest_stat = site
            .data
            .species
            .values()
            .flat_map(|species| stats.clone().map(|stat| species.base_stats.get(stat)))
            .max();
        Self { site, chains, highest_stat: highest_stat.unwrap_or(1).max(1), families: families(site) }
    }

    pub fn page(&self, record: Record) -> Page {
        let site = self.site;
        let mut page = start(site, record);
        page.add(base_stats(site, record, self.highest_stat));
        page.add(matchups(site, record));
        page.add(evolutions(site, &self.families[&root(site, record.typed())]));
        page.add(site.ways(text!("Where to find it", "Dónde encontrarlo"), record));
        page.add(site.cards(text!("Other forms", "Otras formas"), other_forms(site, record)));
        add_moves(site, record, &self.chains, &mut page);
        page.add(site.cards(text!("Trainers", "Entrenadores"), site.uses.users(record, Kind::Trainer)));
        page
    }
}

fn start(site: &Builder, record: Record) -> Page {
    let data = site.data;
    let species = &data.species[record.typed()];
    let mut page = site.page(record);
    page.picture = site.picture("Front", record);
    page.badges = site.links(species.types.iter().copied());
    page.description = species.pokedex.clone();

    let in_tenths =
        |value: u32, unit: &str| plain(format!("{} {unit}", site.lang.decimal(f64::from(value) / 10.0, 1)));
    let egg_groups =
        species.egg_groups.iter().map(|&group| site.word("EggGroup", data.egg_groups.key(group)).into());
    let growth = species.growth_rate.map(|rate| site.word("GrowthRate", data.growth_rates.key(rate)));
    let held = [&species.wild_item_common, &species.wild_item_uncommon, &species.wild_item_rare];
    let held: BTreeSet<_> = held.into_iter().flatten().copied().collect();
    let facts = [
        (text!("Category", "Categoría"), plain(&species.category)),
        (text!("Abilities", "Habilidades"), site.links(species.abilities.iter().copied())),
        (text!("Hidden ability", "Habilidad oculta"), site.links(species.hidden_abilities.iter().copied())),
        (text!("Height", "Altura"), in_tenths(species.height, "m")),
        (text!("Weight", "Peso"), in_tenths(species.weight, "kg")),
        (text!("Gender", "Sexo"), genders(site, species)),
        (text!("Egg groups", "Grupos huevo"), listed(egg_groups)),
        (text!("Steps to hatch", "Pasos para eclosionar"), plain(species.hatch_steps)),
        (text!("Catch rate", "Ratio de captura"), plain(species.catch_rate)),
        (text!("Growth", "Crecimiento"), plain(growth.unwrap_or_default())),
        (text!("May hold", "Puede llevar"), site.links(held)),
        (text!("Mega Stone", "Megapiedra"), site.links(species.mega_stone)),
    ];
    page.add(site.facts(text!("About", "Datos"), facts));
    page
}

fn genders(site: &Builder, species: &Species) -> Cell {
    let Some(ratio) = species.gender_ratio.map(|ratio| &site.data.gender_ratios[ratio]) else {
        return Vec::new();
    };
    let words = match (ratio.always, ratio.female_chance) {
        (Some(Gender::Male), _) => text!("Always male", "Siempre macho"),
        (Some(Gender::Female), _) => text!("Always female", "Siempre hembra"),
        (Some(Gender::Unknown), _) => text!("No gender", "Sin sexo"),
        (None, Some(chance)) => {
            let share = site.lang.chance(f64::from(chance) / f64::from(ratio.out_of.max(1)));
            text!("{share} female", "{share} hembra")
        }
        (None, None) => return Vec::new(),
    };
    plain(site.say(words))
}

fn base_stats(site: &Builder, record: Record, highest: u32) -> Table {
    let species = &site.data.species[record.typed()];
    let mut rows = Vec::new();
    for (id, _) in site.data.stats.iter().filter(|(_, stat)| stat.main) {
        let value = species.base_stats.get(id);
        let bar = Piece {
            bar: Some((100 * u64::from(value) / u64::from(highest)) as u32),
            ..value.to_string().into()
        };
        rows.push((Text::same(site.name_in_rules("Stat", site.data.stats.key(id))), vec![bar]));
    }
    rows.push((text!("Total", "Total"), plain(species.base_stats.total())));
    site.facts(text!("Base stats", "Características de base"), rows)
}

fn matchups(site: &Builder, record: Record) -> Table {
    let types = &site.data.species[record.typed()].types;
    moves::matchup_table(site, text!("Damage taken", "Daño recibido"), |attacker| {
        moves::weakness(site, attacker, types)
    })
}

/// The first stage of a species' family. A family that goes round in a circle is cut short.
fn root(site: &Builder, id: Id<Species>) -> Id<Species> {
    let species = &site.data.species;
    let earlier = |&stage: &Id<Species>| species[stage].evolves_from.as_ref().map(|link| link.species);
    std::iter::successors(Some(species[id].base), earlier).take(16).last().unwrap_or(id)
}

/// By first stage: every species and form of its family.
fn families(site: &Builder) -> BTreeMap<Id<Species>, Vec<Record>> {
    let mut families: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for record in site.records(Kind::Species) {
        families.entry(root(site, record.typed())).or_default().push(record);
    }
    families
}

fn evolutions(site: &Builder, family: &[Record]) -> Table {
    let mut rows = Vec::new();
    for &member in family {
        for way in site.obtainable.ways(member).iter().filter(|way| way.how == How::Evolution) {
            let Some(from) = way.from.as_ref().and_then(|from| from.record) else { continue };
            rows.push([vec![site.icon_link(from)], site.how(way), vec![site.icon_link(member)]]);
        }
    }
    site.table(
        text!("Evolutions", "Evoluciones"),
        [text!("From", "De"), text!("How", "Cómo"), text!("Into", "A")],
        rows,
    )
}

fn other_forms<'s>(site: &'s Builder, record: Record) -> impl Iterator<Item = Record> + 's {
    let species = &site.data.species;
    let base = species[record.typed()].base;
    species
        .ids()
        .filter(move |&id| species[id].base == base)
        .map(Record::from)
        .filter(move |&form| form != record)
}

fn add_moves(site: &Builder, record: Record, chains: &Chains, page: &mut Page) {
    let species = &site.data.species[record.typed()];
    let by_level = species.moves.iter().map(|&(level, id)| (plain(site.say(moves::level_words(level))), id));
    page.add(moves::table(
        site,
        text!("Moves by level", "Movimientos por nivel"),
        text!("Level", "Nivel"),
        by_level,
    ));

    let machines = |id: Id<Move>| site.links(site.uses.users(id.into(), Kind::Item));
    let taught = species.tutor_moves.iter().map(|&id| (machines(id), id));
    page.add(moves::table(
        site,
        text!("Machines and tutors", "Máquinas y tutores"),
        text!("Item", "Objeto"),
        taught,
    ));

    let rows = species.egg_moves.iter().map(|&id| {
        let chain = chains.get(&(record.id(site.data), site.data.moves.key(id)));
        let steps = chain.map(|chain| chain_of_parents(site, chain)).unwrap_or_default();
        [vec![site.link(id)], site.links(site.data.moves[id].r#type), steps]
    });
    let headings =
        [text!("Move", "Movimiento"), text!("Type", "Tipo"), text!("Chain of parents", "Cadena de crianza")];
    page.add(site.table(text!("Egg moves", "Movimientos huevo"), headings, rows));
}

/// Who learns the move first, and each egg that it then passes to.
fn chain_of_parents(site: &Builder, chain: &Chain) -> Cell {
    let link = |id: &str| site.data.species.find(id).map_or_else(|| id.into(), |id| site.link(id));
    let mut cell = vec![link(&chain.start.species)];
    for step in &chain.steps {
        cell.push("→".into());
        cell.push(link(&step.egg.species));
    }
    cell
}
