//! Guesses the order of play. From the maps that are open, a player always takes the one with the lowest level.
//!
//! - Switches are not followed, so only levels keep a player from a late map that lies beside an early one.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_pbs::{Data, Id, Species, Trainer};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Assumptions, Cast, levels};
use crate::game::Game;
use crate::game::facts::Role;
use crate::game::reach::Stop;
use crate::game::record::Kind;

/// Another team of the same person on the same map is a rematch if it is this many levels higher.
const REMATCH_LEAD: u32 = 3;
/// A name that this many events of one map fight is that of a crowd, such as the grunts of a hideout.
const CROWD: usize = 3;
/// A level is far above another if it is over twice as high, and over this many levels higher.
const FAR_LEAD: u32 = 10;

/// What gave a fight its place in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Placement {
    /// It happens when the player first gets to its map.
    Map,
    /// It is a rematch, or far too strong for its map. So the player comes back when the game reaches its level.
    LaterVisit,
    /// Its map is not known, so it happens when the game reaches its level.
    Level,
}

/// One trainer, at its point of the game.
#[derive(Clone, Debug)]
pub(crate) struct Fight {
    pub trainer: Id<Trainer>,
    /// The level of its strongest member.
    pub top_level: u32,
    /// The level that gives it its place, and from which the player's level is guessed.
    pub(super) place_level: u32,
    pub map: Option<u32>,
    pub placement: Placement,
    /// How many of the route's stops the player has been to.
    pub stops_passed: usize,
    pub player_level: u32,
    /// Whether the settings give the player's level.
    pub level_is_set: bool,
    /// The slots on each side.
    pub size: u32,
    /// It is no part of the game, and has no say in the level of any other fight.
    pub(super) is_extra: bool,
}

/// The level of each trainer's strongest member.
pub(crate) type TrainerLevels = BTreeMap<Id<Trainer>, u32>;

/// A creature that a map gives.
#[derive(Clone, Copy)]
struct Gift {
    species: Id<Species>,
    level: Option<u32>,
}

pub(crate) struct Route {
    pub(super) stops: Vec<Stop>,
    pub fights: Vec<Fight>,
    /// A team has exactly one of these, if there are any.
    pub starters: Vec<Id<Species>>,
}

impl Route {
    /// `extras` are trainers to place by their levels, although the cast leaves them out.
    ///
    /// A trainer in `old_levels` is placed by that level and not by its own. Otherwise a raised trainer would move
    /// to where the player is stronger, and seem no harder than in the old edition.
    pub fn new(
        game: &Game,
        assumptions: &Assumptions,
        cast: &Cast,
        extras: &[Id<Trainer>],
        old_levels: &TrainerLevels,
    ) -> Self {
        let survey = Survey::new(game, assumptions, cast, old_levels);
        let stops = survey.walk();
        let mut fights = survey.meet(&stops, extras);

        let first_fight = fights.iter().find(|fight| !fight.is_extra);
        let opening = &stops[..first_fight.map_or(stops.len(), |fight| fight.stops_passed)];
        let offer = survey.starters(opening, first_fight);
        let starter_level = offer.iter().filter_map(|gift| gift.level).min();
        let wild_levels = opening.iter().flat_map(|&stop| survey.wild_levels(stop));
        let first_level = wild_levels.chain(starter_level).max();
        levels::expect(&mut fights, first_level, game.data, assumptions);

        let mut starters = assumptions.starters.clone();
        if starters.is_empty() {
            starters.extend(species_of(&offer));
        }
        Self { stops, fights, starters }
    }

    /// The map of the weakest fight, if the first is far above it. Makers often leave the start on a map under test.
    pub fn likelier_start(&self) -> Option<u32> {
        let on_maps = || self.fights.iter().filter(|fight| fight.placement == Placement::Map);
        let first = on_maps().next()?;
        let weakest = on_maps().min_by_key(|fight| fight.place_level)?;
        weakest.map.filter(|_| is_far_above(first.place_level, weakest.place_level))
    }
}

/// What each stop holds.
struct Survey<'a> {
    game: &'a Game<'a>,
    assumptions: &'a Assumptions,
    cast: &'a Cast,
    old_levels: &'a TrainerLevels,
    /// From the weakest to the strongest.
    trainers: BTreeMap<Stop, Vec<Id<Trainer>>>,
    gifts: BTreeMap<Stop, Vec<Gift>>,
}

fn top_level(data: &Data, trainer: Id<Trainer>) -> u32 {
    data.trainers[trainer].team.iter().map(|member| member.level).max().unwrap_or(0)
}

fn place_level(data: &Data, old_levels: &TrainerLevels, trainer: Id<Trainer>) -> u32 {
    old_levels.get(&trainer).copied().unwrap_or_else(|| top_level(data, trainer))
}

fn is_far_above(level: u32, other: u32) -> bool {
    level > other + other.max(FAR_LEAD)
}

fn species_of(gifts: &[Gift]) -> BTreeSet<Id<Species>> {
    gifts.iter().map(|gift| gift.species).collect()
}

/// The middle value, or the lower of the middle two.
fn lower_median(mut values: Vec<u32>) -> Option<u32> {
    values.sort_unstable();
    values.get(values.len().checked_sub(1)? / 2).copied()
}

impl<'a> Survey<'a> {
    fn new(
        game: &'a Game,
        assumptions: &'a Assumptions,
        cast: &'a Cast,
        old_levels: &'a TrainerLevels,
    ) -> Self {
        let mut trainers = BTreeMap::<Stop, Vec<_>>::new();
        for (&trainer, places) in &cast.foes {
            for &stop in places {
                trainers.entry(stop).or_default().push(trainer);
            }
        }
        for list in trainers.values_mut() {
            list.dedup();
            list.sort_by_key(|&trainer| place_level(game.data, old_levels, trainer));
        }

        let mut gifts = BTreeMap::<Stop, Vec<Gift>>::new();
        for mention in game.mentions.iter().filter(|it| matches!(it.role, Role::Gives | Role::Makes)) {
            for record in mention.records(game.data).into_iter().filter(|it| it.kind == Kind::Species) {
                let gift = Gift { species: record.typed(), level: mention.level };
                gifts.entry(Stop::of(&game.world, mention.site)).or_default().push(gift);
            }
        }
        gifts.retain(|stop, _| stop.map().is_some());
        Self { game, assumptions, cast, old_levels, trainers, gifts }
    }

    fn place_level(&self, trainer: Id<Trainer>) -> u32 {
        place_level(self.game.data, self.old_levels, trainer)
    }

    /// The widest choice that any of these stops offers, without the gifts that are far above the first fight.
    fn starters(&self, opening: &[Stop], first_fight: Option<&Fight>) -> Vec<Gift> {
        let suits_the_start = |gift: &Gift| match (gift.level, first_fight) {
            (Some(level), Some(fight)) => !is_far_above(level, fight.place_level),
            _ => true,
        };
        let all_gifts = opening.iter().filter_map(|stop| self.gifts.get(stop));
        let offers = all_gifts.map(|gifts| Vec::from_iter(gifts.iter().copied().filter(suits_the_start)));
        offers.rev().max_by_key(|offer| species_of(offer).len()).unwrap_or_default()
    }

    /// The highest level of each encounter slot that needs no tool.
    fn wild_levels(&self, stop: Stop) -> Vec<u32> {
        let tables = self.game.data.encounters.values();
        let first_tables = tables.filter(|table| Some(table.map) == stop.map() && table.version == 0);
        // Without events, nothing says when a tool is found.
        let is_open = |kind| !self.game.has_events() || self.assumptions.tools(kind).is_empty();
        let blocks = first_tables.flat_map(|table| &table.blocks).filter(|block| is_open(block.kind));
        blocks.flat_map(|block| &block.slots).map(|slot| slot.max_level).collect()
    }

    fn trainers_at(&self, stop: Stop) -> &[Id<Trainer>] {
        self.trainers.get(&stop).map_or(&[], Vec::as_slice)
    }

    /// The usual level of a map's trainers, among whom its wild creatures count as one. It is 0 for a quiet map.
    fn level(&self, stop: Stop) -> u32 {
        let Some(map) = stop.map() else { return 0 };
        let trainers = self.trainers_at(stop).iter().map(|&trainer| self.place_level(trainer));
        let all = trainers.chain(lower_median(self.wild_levels(stop))).collect();
        self.assumptions.map(map).level.or(lower_median(all)).unwrap_or(0)
    }

    /// The maps that the settings or the encounter tables have, and that no path may lead to.
    fn loose_maps(&self) -> Vec<Stop> {
        let mut maps: Vec<Stop> = self.trainers.keys().copied().collect();
        if !self.game.has_events() {
            maps.extend(self.game.data.encounters.values().map(|table| Stop::Map(table.map)));
            return maps;
        }
        let open = self.game.reach.in_play(|map| self.assumptions.map(map).skip);
        maps.retain(|stop| !open.contains(stop));
        maps
    }

    /// The stops, in the order of play.
    fn walk(&self) -> Vec<Stop> {
        let is_skipped = |stop: Stop| stop.map().is_some_and(|map| self.assumptions.map(map).skip);
        let listed = self.assumptions.route.iter().map(|&map| Stop::Map(map));
        // A listed map opens only after the one before it.
        let mut seen = BTreeSet::from([Stop::Start]);
        let listed: Vec<Stop> = listed.filter(|&stop| !is_skipped(stop) && seen.insert(stop)).collect();
        let mut next_listed = listed.iter().copied();

        // Each open stop has its level and then its turn, so that the first to open wins a tie.
        let mut open = BTreeSet::from([(0, 0, Stop::Start)]);
        let mut stops = Vec::new();
        let mut has_fought = false;
        while let Some((_, _, stop)) = open.pop_first() {
            stops.push(stop);
            has_fought |= stop.map().is_some() && !self.trainers_at(stop).is_empty();
            if (stop == Stop::Start || listed.contains(&stop))
                && let Some(next) = next_listed.next()
            {
                open.insert((self.level(next), 0, next));
            }
            let mut neighbours = self.game.reach.next_to(stop).to_vec();
            if stop == Stop::Start {
                neighbours.extend(self.loose_maps());
            }
            for next in neighbours {
                if is_skipped(next) || !seen.insert(next) {
                    continue;
                }
                // A player gets a first creature before going out to fight.
                let may_give_starter = !has_fought && self.gifts.contains_key(&next);
                let level = if may_give_starter { 0 } else { self.level(next) };
                open.insert((level, seen.len(), next));
            }
        }
        stops
    }

    /// The fights along the stops. A trainer of several maps is fought on the first.
    fn meet(&self, stops: &[Stop], extras: &[Id<Trainer>]) -> Vec<Fight> {
        let without_map =
            self.cast.foes.iter().filter(|(_, places)| places.iter().all(|it| it.map().is_none()));
        let unplaced = without_map.map(|(&trainer, _)| trainer).chain(extras.iter().copied());
        let mut waiting: Vec<Fight> = unplaced.map(|id| self.fight(id, None, Placement::Level)).collect();
        let mut met: BTreeSet<_> = waiting.iter().map(|fight| fight.trainer).collect();
        let mut fights = Vec::new();
        let mut highest_map_level = 0;
        let mut has_creatures = false;
        for (index, &stop) in stops.iter().enumerate() {
            let Some(map) = stop.map() else { continue };
            let level = self.level(stop);
            highest_map_level = highest_map_level.max(level);
            if has_creatures {
                fights.extend(take_below(&mut waiting, level, index));
            }
            has_creatures |= self.gifts.contains_key(&stop) || !self.wild_levels(stop).is_empty();
            for &trainer in self.trainers_at(stop) {
                if !met.insert(trainer) {
                    continue;
                }
                if self.is_for_later(trainer, stop, highest_map_level) {
                    waiting.push(self.later_fight(trainer, map));
                } else {
                    let fight = self.fight(trainer, Some(map), Placement::Map);
                    fights.push(Fight { stops_passed: index + 1, ..fight });
                }
            }
        }
        fights.extend(take_below(&mut waiting, u32::MAX, stops.len()));
        fights
    }

    fn is_for_later(&self, trainer: Id<Trainer>, stop: Stop, highest_map_level: u32) -> bool {
        let is_too_strong = is_far_above(self.place_level(trainer), highest_map_level);
        self.assumptions.trainer(trainer).map.is_none() && (is_too_strong || self.is_rematch(trainer, stop))
    }

    fn is_rematch(&self, trainer: Id<Trainer>, stop: Stop) -> bool {
        let event_of = |id| self.cast.events.get(&(id, stop));
        let is_namesake = |&other: &Id<Trainer>| levels::is_same_person(self.game.data, trainer, other);
        let mut teams: Vec<_> = self.trainers_at(stop).iter().copied().filter(is_namesake).collect();
        let events: BTreeSet<_> = teams.iter().filter_map(|&id| event_of(id)).collect();
        // In a crowd, each event is another person.
        if events.len() >= CROWD {
            teams.retain(|&id| event_of(id) == event_of(trainer));
        }
        teams.iter().any(|&id| self.place_level(id) + REMATCH_LEAD <= self.place_level(trainer))
    }

    /// The fight of a trainer that this map is too early for. It has no map if a script may mean it for another.
    fn later_fight(&self, trainer: Id<Trainer>, map: u32) -> Fight {
        let has_other_places = self.cast.foes[&trainer].iter().any(|&place| place != Stop::Map(map));
        if has_other_places && self.cast.uncertain.contains(&trainer) {
            self.fight(trainer, None, Placement::Level)
        } else {
            self.fight(trainer, Some(map), Placement::LaterVisit)
        }
    }

    fn fight(&self, trainer: Id<Trainer>, map: Option<u32>, placement: Placement) -> Fight {
        let size_on_map = map.and_then(|map| self.assumptions.map(map).size);
        let size_in_event = if self.cast.in_doubles.contains(&trainer) { 2 } else { 1 };
        Fight {
            trainer,
            top_level: top_level(self.game.data, trainer),
            place_level: self.place_level(trainer),
            map,
            placement,
            stops_passed: 0,
            player_level: 0,
            level_is_set: false,
            size: self.assumptions.trainer(trainer).size.or(size_on_map).unwrap_or(size_in_event),
            is_extra: !self.cast.foes.contains_key(&trainer),
        }
    }
}

/// Takes the waiting fights that are below a level, the weakest first, to be fought after so many stops.
fn take_below(waiting: &mut Vec<Fight>, level: u32, stops_passed: usize) -> Vec<Fight> {
    let mut due: Vec<Fight> = waiting.extract_if(.., |fight| fight.place_level < level).collect();
    due.sort_by_key(|fight| fight.place_level);
    for fight in &mut due {
        fight.stops_passed = stops_passed;
    }
    due
}
