//! Draws plausible teams from a [`Stock`].
//!
//! - A seed stands for one player, who likes each species and each move by an amount that depends only on its ID.
//!   So that player keeps much the same team all through a game, and in an edition of it with other data.

use rulepack_lang::Prng;
use rulepack_pbs::{Data, Id, Move, Species};
use rulepack_rules::battle::Creature;

use super::stock::Catch;
use super::{Grown, Stock};
use crate::game::obtain::How;
use crate::lab::named_seed;

/// How much a move that does no damage is liked, beside the strongest attack.
const STATUS_WEIGHT: f64 = 0.25;
/// No attack is liked less than this. Some give no true power.
const LEAST_WEIGHT: f64 = 0.05;
/// How many times as much an attack of the creature's own type is liked.
const OWN_TYPE_WEIGHT: f64 = 3.0;

/// How a creature's moves are drawn. One is always an attack, if it can know any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MoveChoice {
    /// Strong attacks of its own types are the likeliest.
    Plausible,
    Even,
}

/// One drawn creature.
#[derive(Clone)]
pub(crate) struct Member {
    pub species: Id<Species>,
    pub moves: Vec<Id<Move>>,
    pub creature: Creature,
}

/// Sorts things so that each comes first with a chance in proportion to its weight.
fn by_liking<'a, T>(seed: u64, things: impl Iterator<Item = (T, &'a str, f64)>) -> Vec<T> {
    // Each waits for a random time, which is shorter on average the more it weighs.
    let wait = |id: &str, weight: f64| {
        let share = ((named_seed(seed, id) >> 11) + 1) as f64 / (1_u64 << 53) as f64;
        -libm::log(share) / weight
    };
    let mut timed: Vec<(f64, T)> = things.map(|(thing, id, weight)| (wait(id, weight), thing)).collect();
    timed.sort_by(|a, b| a.0.total_cmp(&b.0));
    timed.into_iter().map(|(_, thing)| thing).collect()
}

impl Stock {
    /// The team of the player with this seed. Its starter leads.
    pub fn team(&self, data: &Data, seed: u64) -> Vec<Member> {
        // The root keeps a rare species rarer than a common one, but allows for players who look for it.
        let weighed = self.catches.iter().map(|it| (it, data.species.key(it.species), it.chance.sqrt()));
        let (starters, others): (Vec<&Catch>, _) =
            by_liking(seed, weighed).into_iter().partition(|catch| catch.is_starter);

        let mut chosen = Vec::from_iter(starters.first().copied());
        for catch in others {
            if chosen.len() >= self.team_size {
                break;
            }
            // The gifts of one map are most often a choice of one.
            let is_same_offer =
                |other: &Catch| catch.how != How::Wild && other.how != How::Wild && other.map == catch.map;
            if chosen.iter().all(|other| other.family != catch.family && !is_same_offer(other)) {
                chosen.push(catch);
            }
        }

        let raise = |catch: &Catch| {
            let seed = named_seed(seed, data.species.key(catch.species));
            let stages = catch.grown.iter().map(|grown| (grown, data.species.key(grown.species), 1.0));
            by_liking(seed, stages)[0].member(data, self.level, seed, MoveChoice::Plausible)
        };
        chosen.into_iter().map(raise).collect()
    }
}

impl Grown {
    /// One of its kind as a player raises it: any IVs, nature and ordinary ability, and no EVs or item.
    pub fn member(&self, data: &Data, level: u32, seed: u64, choice: MoveChoice) -> Member {
        let species = &data.species[self.species];
        let mut dice = Prng::new(seed);
        let mut creature = Creature::new(data.species.key(self.species), level);
        for (id, _) in data.stats.iter().filter(|(_, stat)| stat.main) {
            let iv = dice.pick(data.limits.max_iv.saturating_add(1));
            creature.ivs.insert(data.stats.key(id).to_owned(), iv);
        }
        let mut index_in = |count: usize| dice.pick(count.max(1) as u32) as usize;
        creature.nature = data.natures.keys().nth(index_in(data.natures.len())).map(String::from);
        let ability = species.abilities.get(index_in(species.abilities.len()));
        creature.ability = Some(ability.map(|&id| data.abilities.key(id).to_owned()));

        let mut member = Member { species: self.species, moves: Vec::new(), creature };
        member.teach(data, self.choose_moves(data, seed, choice));
        member
    }

    pub fn choose_moves(&self, data: &Data, seed: u64, choice: MoveChoice) -> Vec<Id<Move>> {
        let strongest = self.moves.iter().map(|&id| force(&data.moves[id])).fold(1.0, f64::max);
        let weight = |record: &Move| {
            if choice == MoveChoice::Even {
                return 1.0;
            }
            if record.power == 0 {
                return STATUS_WEIGHT;
            }
            let is_own_type = record.r#type.is_some_and(|id| data.species[self.species].types.contains(&id));
            let share = force(record) / strongest;
            (share * share).max(LEAST_WEIGHT) * if is_own_type { OWN_TYPE_WEIGHT } else { 1.0 }
        };
        let weighed = self.moves.iter().map(|&id| (id, data.moves.key(id), weight(&data.moves[id])));
        let liked = by_liking(seed, weighed);
        // Nobody keeps a creature that cannot attack if there is a choice.
        let attack = liked.iter().copied().find(|&id| data.moves[id].power > 0);
        let others = liked.into_iter().filter(|&id| Some(id) != attack);
        attack.into_iter().chain(others).take(data.limits.max_moves as usize).collect()
    }
}

impl Member {
    /// Gives it these moves in place of its own.
    pub fn teach(&mut self, data: &Data, moves: Vec<Id<Move>>) {
        self.creature.moves = moves.iter().map(|&id| data.moves.key(id).to_owned()).collect();
        self.moves = moves;
    }
}

/// What a player sees of an attack: its power, less its misses.
fn force(record: &Move) -> f64 {
    let hit_chance = if record.accuracy == 0 { 1.0 } else { f64::from(record.accuracy) / 100.0 };
    f64::from(record.power) * hit_chance
}
