//! What a player can have at one point of a game: which creatures, grown how far, and knowing which moves.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_pbs::{Data, EvolutionMethod, Id, Item, Move, ParameterKind, Species};

use super::{Assumptions, Route};
use crate::game::Game;
use crate::game::obtain::{How, Obtainable, Way};
use crate::game::reach::Stop;
use crate::game::record::{Kind, Record};
use crate::query::QueryError;

/// No line is followed past this many stages, so that a web of evolutions cannot take for ever.
const LONGEST_LINE: usize = 5;

/// A creature as it is at the player's level.
#[derive(Clone, Debug)]
pub(crate) struct Grown {
    pub species: Id<Species>,
    /// All that it can know, with what its earlier stages learnt.
    pub moves: Vec<Id<Move>>,
}

/// A species that a player can catch or be given.
#[derive(Clone, Debug)]
pub(crate) struct Catch {
    pub species: Id<Species>,
    pub how: How,
    /// Where it is easiest to get.
    pub map: Option<u32>,
    pub is_starter: bool,
    /// The chance of meeting it there.
    pub(super) chance: f64,
    /// The first stage of its line.
    pub(super) family: Id<Species>,
    /// What it may have become. There is at least one.
    pub grown: Vec<Grown>,
}

/// All that a team can be made from at one point.
#[derive(Clone, Debug)]
pub(crate) struct Stock {
    pub level: u32,
    /// The most members that a team has.
    pub team_size: usize,
    pub catches: Vec<Catch>,
    /// The best healing item so far.
    pub medicine: Option<Id<Item>>,
}

/// One way to get a species.
struct Source {
    species: Id<Species>,
    how: How,
    map: Option<u32>,
    /// How many stops a player must have been to.
    stops_needed: usize,
    lowest_level: u32,
    chance: f64,
}

/// One evolution.
struct Step {
    into: Id<Species>,
    method: Id<EvolutionMethod>,
    level: Option<u32>,
    item: Option<Record>,
}

/// What a game offers along its route.
pub(crate) struct Supply<'a> {
    game: &'a Game<'a>,
    assumptions: &'a Assumptions,
    route: &'a Route,
    sources: Vec<Source>,
    /// How many stops it takes to get each item, and each move that a machine or a tutor teaches.
    found: BTreeMap<Record, usize>,
    steps: BTreeMap<Id<Species>, Vec<Step>>,
}

/// One point of a game.
#[derive(Clone, Copy)]
struct Moment {
    stops_passed: usize,
    level: u32,
    /// Every item and every way to evolve count, whether the game has them or not.
    has_everything: bool,
}

impl<'a> Supply<'a> {
    pub fn new(game: &'a Game, assumptions: &'a Assumptions, route: &'a Route) -> Result<Self, QueryError> {
        let obtainable = Obtainable::of(game)?;
        let counts: BTreeMap<Stop, usize> = route.stops.iter().copied().zip(1..).collect();
        let stops_to = |way: &Way| match (&way.map, &way.event) {
            (Some(map), _) => counts.get(&Stop::Map(map.number)).copied(),
            (None, Some(event)) => counts.get(&Stop::CommonEvent(event.number)).copied(),
            (None, None) => (way.how == How::Start).then_some(0),
        };
        let found = BTreeMap::new();
        let mut supply =
            Self { game, assumptions, route, sources: Vec::new(), found, steps: BTreeMap::new() };
        // Items come first, since an encounter may need one.
        for (record, way) in obtainable.all_ways().filter(|(record, _)| record.kind != Kind::Species) {
            if let Some(stops) = stops_to(way) {
                supply.add_found(record, stops);
            }
        }
        for (record, way) in obtainable.all_ways().filter(|(record, _)| record.kind == Kind::Species) {
            if way.how == How::Evolution {
                supply.add_step(record.typed(), way);
            } else if let Some(stops) = stops_to(way) {
                supply.add_source(record.typed(), way, stops);
            }
        }
        Ok(supply)
    }

    fn add_found(&mut self, record: Record, stops: usize) {
        let is_item = record.kind == Kind::Item;
        let taught = is_item.then(|| self.game.data.items[record.typed()].r#move).flatten();
        for record in std::iter::once(record).chain(taught.map(Record::from)) {
            let earliest = self.found.entry(record).or_insert(stops);
            *earliest = stops.min(*earliest);
        }
    }

    fn add_step(&mut self, into: Id<Species>, way: &Way) {
        let methods = &self.game.data.evolution_methods;
        let Some(from) = way.from.as_ref().and_then(|label| label.record) else { return };
        let Some(method) = way.method.as_ref().and_then(|name| methods.find(name)) else { return };
        let parameter = way.parameter.as_ref().filter(|_| methods[method].parameter == ParameterKind::Level);
        let level = parameter.and_then(|level| level.parse().ok());
        let item = way.needs.iter().filter_map(|label| label.record).find(|it| it.kind == Kind::Item);
        self.steps.entry(from.typed()).or_default().push(Step { into, method, level, item });
    }

    fn add_source(&mut self, species: Id<Species>, way: &Way, stops: usize) {
        // An event that names a species with no level may only show its picture. A later table needs some event.
        if way.how == How::Event && way.levels.is_none() || way.version > 0 {
            return;
        }
        let kind = way.method.as_ref().and_then(|name| self.game.data.encounter_types.find(name));
        let tools = kind.map_or(&[][..], |kind| self.assumptions.tools(kind));
        let mut stops_needed = stops;
        if self.game.has_events() && !tools.is_empty() {
            let Some(&to_tool) = tools.iter().filter_map(|tool| self.found.get(tool)).min() else { return };
            stops_needed = stops.max(to_tool);
        }
        self.sources.push(Source {
            species,
            how: way.how,
            map: way.map.as_ref().map(|map| map.number),
            stops_needed,
            lowest_level: way.levels.map_or(0, |(lowest, _)| lowest),
            chance: way.chance.unwrap_or(f64::from(self.assumptions.gift_chance) / 100.0),
        });
    }

    /// The maps that offer a species first, in the order of play, each with those species.
    pub fn first_offers(&self) -> Vec<(u32, Vec<Id<Species>>)> {
        let mut in_order: Vec<&Source> = self.sources.iter().collect();
        in_order.sort_by_key(|source| (source.stops_needed, source.map));
        let mut seen = BTreeSet::new();
        let mut offers: Vec<(u32, Vec<_>)> = Vec::new();
        for source in in_order.into_iter().filter(|source| seen.insert(source.species)) {
            let Some(map) = source.map else { continue };
            match offers.last_mut() {
                Some((last_map, species)) if *last_map == map => species.push(source.species),
                _ => offers.push((map, vec![source.species])),
            }
        }
        offers
    }

    /// What a player of this level has after so many stops.
    pub fn stock(&self, stops_passed: usize, level: u32) -> Stock {
        self.stock_at(Moment { stops_passed, level, has_everything: false })
    }

    /// Each species that a player of this level can have anywhere in the game, once.
    /// With `everything`, it does not matter whether the game offers a species, a machine or an item.
    pub fn roster(&self, level: u32, everything: bool) -> Vec<Grown> {
        let species = &self.game.data.species;
        let has_everything = everything || !self.game.has_events();
        let moment = Moment { stops_passed: usize::MAX, level, has_everything };
        let mut all: Vec<Grown> = self.stock_at(moment).catches.into_iter().flat_map(|it| it.grown).collect();
        if everything || self.sources.is_empty() {
            let first_stages = species.iter().filter(|(_, it)| it.form == 0 && it.evolves_from.is_none());
            all.extend(first_stages.flat_map(|(id, _)| self.grow(&[id], moment)));
        }
        // Of two ways to one species, the one through more stages knows more moves.
        all.sort_by_key(|grown| (grown.species, std::cmp::Reverse(grown.moves.len())));
        all.dedup_by_key(|grown| grown.species);
        all
    }

    fn stock_at(&self, moment: Moment) -> Stock {
        let data = self.game.data;
        let starters = &self.route.starters;
        let is_open = |source: &&Source| {
            source.stops_needed <= moment.stops_passed
                && source.lowest_level <= moment.level.saturating_add(self.assumptions.catch_margin)
                && (source.how == How::Wild || !starters.contains(&source.species))
        };
        let mut easiest = BTreeMap::<Id<Species>, &Source>::new();
        for source in self.sources.iter().filter(is_open) {
            let best = easiest.entry(source.species).or_insert(source);
            if source.chance > best.chance {
                *best = source;
            }
        }

        let starter = |species| Catch {
            species,
            how: How::Start,
            map: None,
            is_starter: true,
            chance: 1.0,
            family: family(data, species),
            grown: self.grow(&[species], moment),
        };
        let mut catches: Vec<Catch> = starters.iter().copied().map(starter).collect();
        for &Source { species, how, map, chance, .. } in easiest.into_values() {
            catches.push(Catch { how, map, is_starter: false, chance, ..starter(species) });
        }
        let by_level = 1 + moment.level / self.assumptions.levels_per_member;
        Stock {
            level: moment.level,
            team_size: by_level.min(data.limits.max_party) as usize,
            catches,
            medicine: self.assumptions.medicine.iter().copied().rfind(|&item| self.has(item.into(), moment)),
        }
    }

    fn has(&self, record: Record, moment: Moment) -> bool {
        self.found.get(&record).is_some_and(|&stops| stops <= moment.stops_passed)
    }

    /// What the last stage of a line becomes. A creature evolves as soon as it can.
    fn grow(&self, line: &[Id<Species>], moment: Moment) -> Vec<Grown> {
        let data = self.game.data;
        let species = line[line.len() - 1];
        // A form that only looks different has the steps of its species.
        let steps = self.steps.get(&species).or(self.steps.get(&data.species[species].base));
        let open_steps = steps.into_iter().flatten().filter(|step| self.is_open(step, moment));
        let next_stages: BTreeSet<_> =
            open_steps.map(|step| step.into).filter(|id| !line.contains(id)).collect();
        if next_stages.is_empty() || line.len() == LONGEST_LINE {
            return vec![Grown { species, moves: self.moves(line, moment) }];
        }
        next_stages.into_iter().flat_map(|next| self.grow(&[line, &[next]].concat(), moment)).collect()
    }

    fn is_open(&self, step: &Step, moment: Moment) -> bool {
        if self.assumptions.never_evolves.contains(&step.method) && !moment.has_everything {
            return false;
        }
        let items_are_known = self.game.has_events() && !moment.has_everything;
        match (step.level, step.item) {
            (Some(level), _) => level <= moment.level,
            (None, Some(item)) if items_are_known && !self.has(item, moment) => false,
            (None, _) => self.assumptions.other_evolution_level <= moment.level,
        }
    }

    fn moves(&self, line: &[Id<Species>], moment: Moment) -> Vec<Id<Move>> {
        let mut moves = BTreeSet::new();
        for stage in line.iter().map(|&id| &self.game.data.species[id]) {
            let is_reached = |level: i32| u32::try_from(level).is_ok_and(|level| level <= moment.level);
            moves.extend(stage.moves.iter().filter(|(level, _)| is_reached(*level)).map(|&(_, id)| id));
            let is_taught = |id: &Id<Move>| moment.has_everything || self.has((*id).into(), moment);
            moves.extend(stage.tutor_moves.iter().copied().filter(is_taught));
        }
        moves.into_iter().collect()
    }
}

fn family(data: &Data, species: Id<Species>) -> Id<Species> {
    let earlier = |&id: &Id<Species>| data.species[id].evolves_from.as_ref().map(|link| link.species);
    let line = std::iter::successors(Some(data.species[species].base), earlier);
    line.take(LONGEST_LINE).last().unwrap_or(species)
}
