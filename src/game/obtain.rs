//! What a player can get, and how: from encounters, events, shops, held items, evolution and breeding.
//!
//! - Every doubt counts in the game's favour. An ID that an event names in a way that we don't know is obtainable.
//! - Evolution and breeding follow the pack's own rules.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_pbs::{Evolution, Id, Item, Parameter, Species};
use rulepack_rules::breeding::{Descent, FamilyTree, Pedigree};
use schemars::JsonSchema;
use serde::Serialize;

use super::facts::Role;
use super::record::{Kind, Record};
use super::uses::parameter_record;
use super::{EventPlace, Game, MapLabel, RecordLabel};
use crate::query::QueryError;

/// A sort of way to get something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum How {
    /// It is in an encounter table.
    Wild,
    /// An event starts a wild battle with it.
    Battle,
    /// An event gives it.
    Gift,
    /// An event trades it.
    Trade,
    /// A shop sells it.
    Shop,
    /// A wild creature may hold it.
    Held,
    /// The player starts with it.
    Start,
    /// An earlier stage evolves into it.
    Evolution,
    /// It hatches from an egg.
    Egg,
    /// An event teaches it.
    Tutor,
    /// An event names it, and so may give it.
    Event,
    /// The pack says that the game's scripts give it.
    Script,
}

/// One way to get a species or an item, or to be taught a move.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Way {
    /// What sort it is.
    pub how: How,
    /// Whether a player can use it. It is false on a map that nothing leads to, or if it needs what cannot be had.
    pub is_possible: bool,
    /// The map.
    pub map: Option<MapLabel>,
    /// The event.
    pub event: Option<EventPlace>,
    /// The earlier stage, the parent, or the species that holds the item.
    pub from: Option<RecordLabel>,
    /// The encounter type, the evolution method, or the key that lists a held item.
    pub method: Option<String>,
    /// The level or other plain parameter of an evolution.
    pub parameter: Option<String>,
    /// What an evolution asks for, or what a parent must hold.
    pub needs: Vec<RecordLabel>,
    /// The chance among the encounters of its type on its map, from 0 to 1.
    pub chance: Option<f64>,
    /// The lowest and the highest level.
    pub levels: Option<(u32, u32)>,
    /// The version of an encounter table. An event switches to one above 0.
    pub version: u32,
}

impl Way {
    fn new(how: How, is_possible: bool) -> Self {
        Self {
            how,
            is_possible,
            map: None,
            event: None,
            from: None,
            method: None,
            parameter: None,
            needs: Vec::new(),
            chance: None,
            levels: None,
            version: 0,
        }
    }
}

/// All that a player of one game can get.
pub(crate) struct Obtainable<'g> {
    game: &'g Game<'g>,
    ways: BTreeMap<Record, Vec<Way>>,
    had: BTreeSet<Record>,
}

impl<'g> Obtainable<'g> {
    /// `pedigree` must be of the game's rules. It is surveyed if it was not yet.
    pub fn new(game: &'g Game, pedigree: &mut Pedigree) -> Result<Self, QueryError> {
        let tree = pedigree.family_tree()?;
        Ok(Self::with_tree(game, Some(&tree)))
    }

    /// Only what is met, given and sold, with no evolution or egg. It is quick, and needs no rules.
    pub fn at_first_hand(game: &'g Game) -> Self {
        Self::with_tree(game, None)
    }

    fn with_tree(game: &'g Game, tree: Option<&FamilyTree>) -> Self {
        let mut all = Self { game, ways: BTreeMap::new(), had: BTreeSet::new() };
        all.add_encounters();
        all.add_events();
        all.add_held_items();
        all.add_given();
        if let Some(tree) = tree {
            all.follow(tree);
            all.add_descents(tree);
        }
        for ways in all.ways.values_mut() {
            ways.sort_by_key(|way| (!way.is_possible, way.how));
        }
        all
    }

    pub fn of(game: &'g Game) -> Result<Self, QueryError> {
        Self::new(game, &mut Pedigree::for_default_player(game.pack.playable_rules()?)?)
    }

    /// Keeps chains of parents to what a player can get. Without the game's events, a gift may be missed.
    pub fn limit(&self, pedigree: &mut Pedigree) -> Result<(), QueryError> {
        if self.game.has_events() {
            pedigree.use_only(|id| self.has(id))?;
        } else if self.knows(Kind::Species) {
            pedigree.prefer(|id| self.has(id))?;
        }
        Ok(())
    }

    /// Whether the game says anything about how records of this kind are found.
    pub fn knows(&self, kind: Kind) -> bool {
        match kind {
            Kind::Species => self.game.has_events() || !self.game.data.encounters.is_empty(),
            Kind::Item => self.game.has_events(),
            _ => false,
        }
    }

    /// Whether a player can get a record, or it is not known.
    pub fn has(&self, record: impl Into<Record>) -> bool {
        let record = record.into();
        !self.knows(record.kind) || self.had.contains(&record)
    }

    /// The ways to get a record, with the possible ones first.
    pub fn ways(&self, record: Record) -> &[Way] {
        self.ways.get(&record).map_or(&[], Vec::as_slice)
    }

    /// Every way to get anything.
    pub fn all_ways(&self) -> impl Iterator<Item = (Record, &Way)> {
        self.ways.iter().flat_map(|(&record, ways)| ways.iter().map(move |way| (record, way)))
    }

    fn add(&mut self, record: Record, way: Way) {
        if way.is_possible {
            self.had.insert(record);
        }
        self.ways.entry(record).or_default().push(way);
    }

    fn add_encounters(&mut self) {
        let game = self.game;
        for table in game.data.encounters.values() {
            for block in &table.blocks {
                let total: f64 = block.slots.iter().map(|slot| f64::from(slot.weight)).sum();
                // By species: its weight, and its lowest and highest level.
                let mut joined = BTreeMap::new();
                for slot in &block.slots {
                    let (weight, lowest, highest) = joined.entry(slot.species).or_insert((0.0, u32::MAX, 0));
                    *weight += f64::from(slot.weight);
                    *lowest = slot.min_level.min(*lowest);
                    *highest = slot.max_level.max(*highest);
                }
                for (species, (weight, lowest, highest)) in joined {
                    let way = Way {
                        map: Some(game.map_label(table.map)),
                        method: Some(game.data.encounter_types.key(block.kind).to_owned()),
                        chance: Some(weight / total),
                        levels: Some((lowest, highest)),
                        version: table.version,
                        ..Way::new(How::Wild, game.is_map_reached(table.map))
                    };
                    self.add(species.into(), way);
                }
            }
        }
    }

    fn add_events(&mut self) {
        let game = self.game;
        let mut seen = BTreeSet::new();
        for mention in &game.mentions {
            for record in mention.records(game.data) {
                let how = match (record.kind, mention.role) {
                    (Kind::Move, Role::Teaches) => How::Tutor,
                    (Kind::Species | Kind::Item, Role::Gives) => How::Gift,
                    (Kind::Species | Kind::Item, Role::Sells) => How::Shop,
                    (Kind::Species | Kind::Item, Role::Trades) => How::Trade,
                    (Kind::Species, Role::WildBattle) => How::Battle,
                    (Kind::Species | Kind::Item, Role::Makes | Role::Unknown) => How::Event,
                    _ => continue,
                };
                // The pages of one event often repeat a call.
                if !seen.insert((record, how, mention.site.file, mention.site.event)) {
                    continue;
                }
                let way = Way {
                    map: game.world.files[mention.site.file].map.map(|map| game.map_label(map)),
                    event: Some(game.event_place(mention.site)),
                    levels: mention.level.map(|level| (level, level)),
                    ..Way::new(how, game.is_reached(mention.site))
                };
                self.add(record, way);
            }
        }
    }

    /// Only what is met in the wild holds these, so this comes before evolution and breeding are followed.
    fn add_held_items(&mut self) {
        for (id, species) in self.game.data.species.iter() {
            let is_met = |way: &Way| way.is_possible && matches!(way.how, How::Wild | How::Battle);
            let is_possible = self.ways(id.into()).iter().any(is_met);
            let lists = [
                ("WildItemCommon", &species.wild_item_common),
                ("WildItemUncommon", &species.wild_item_uncommon),
                ("WildItemRare", &species.wild_item_rare),
            ];
            for (key, items) in lists {
                for &item in items.iter().filter(|_| is_possible || species.form == 0) {
                    let from = Some(self.game.label(id));
                    self.add(
                        item.into(),
                        Way { from, method: Some(key.into()), ..Way::new(How::Held, is_possible) },
                    );
                }
            }
        }
    }

    fn add_given(&mut self) {
        let game = self.game;
        for &item in game.data.metadata.values().flat_map(|metadata| &metadata.start_item_storage) {
            self.add(item.into(), Way::new(How::Start, true));
        }
        for id in game.facts.list("GivenByScripts") {
            for record in [Kind::Species, Kind::Item].iter().filter_map(|kind| kind.find(game.data, id)) {
                self.add(record, Way::new(How::Script, true));
            }
        }
    }

    /// Adds all that evolving and breeding give. An evolution can need another species, so it goes on until nothing is new.
    fn follow(&mut self, tree: &FamilyTree) {
        loop {
            let count = self.had.len();
            self.add_other_forms();
            let is_had = |id: Id<Species>| self.had.contains(&id.into());
            let may_evolve = |from, into| self.links(from, into).any(|link| self.has_parameter(link));
            let descendants = tree.descendants(is_had, may_evolve, |item| self.has(item));
            self.had.extend(descendants.into_iter().map(Record::from));
            if self.had.len() == count {
                return;
            }
        }
    }

    /// Scripts choose and change forms, so one form gives the rest. That is not so for the forms of other regions.
    fn add_other_forms(&mut self) {
        let game = self.game;
        let species = &game.data.species;
        let is_regional =
            |id: Id<Species>| game.facts.list("RegionalFlags").any(|flag| species[id].has_flag(flag));
        let had = species.ids().filter(|&id| self.had.contains(&id.into()));
        let bases: BTreeSet<_> = had.map(|id| species[id].base).filter(|&base| !is_regional(base)).collect();
        let forms = species.ids().filter(|&id| bases.contains(&species[id].base));
        self.had.extend(forms.map(Record::from));
    }

    /// The lines by which one species or form evolves into another.
    fn links(&self, from: Id<Species>, into: Id<Species>) -> impl Iterator<Item = &'g Evolution> + use<'g> {
        let data = self.game.data;
        let leads_there = move |link: &&Evolution| {
            data.species[link.species].base == data.species[into].base
                && !data.evolution_methods[link.method].placeholder
        };
        data.species[from].evolutions.iter().filter(leads_there)
    }

    fn has_parameter(&self, link: &Evolution) -> bool {
        parameter_record(&link.parameter).is_none_or(|needed| self.has(needed))
    }

    fn add_descents(&mut self, tree: &FamilyTree) {
        let game = self.game;
        // A form that only looks different would repeat the line of its species.
        let is_repeat =
            |descent: &Descent| game.data.species[descent.from].form != game.data.species[descent.into].form;
        for descent in tree.evolutions() {
            if is_repeat(&descent) && !game.has_own(descent.from, "Evolutions") {
                continue;
            }
            for link in self.links(descent.from, descent.into) {
                let parameter = match &link.parameter {
                    Parameter::Number(number) => Some(number.to_string()),
                    Parameter::Text(text) => Some(text.clone()),
                    _ => None,
                };
                let way = Way {
                    from: Some(game.label(descent.from)),
                    method: Some(game.data.evolution_methods.key(link.method).to_owned()),
                    parameter,
                    needs: Vec::from_iter(parameter_record(&link.parameter).map(|needed| game.label(needed))),
                    ..Way::new(How::Evolution, self.has(descent.from) && self.has_parameter(link))
                };
                self.ways.entry(descent.into.into()).or_default().push(way);
            }
        }
        for descent in tree.eggs() {
            let is_own_egg = descent.from == descent.into;
            if is_own_egg || is_repeat(&descent) && game.data.species[descent.from].form > 0 {
                continue;
            }
            let has_items = descent.items.iter().all(|&item: &Id<Item>| self.has(item));
            let way = Way {
                from: Some(game.label(descent.from)),
                needs: descent.items.iter().map(|&item| game.label(item)).collect(),
                ..Way::new(How::Egg, self.has(descent.from) && self.has(descent.into) && has_items)
            };
            self.ways.entry(descent.into.into()).or_default().push(way);
        }
    }
}
