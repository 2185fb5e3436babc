//! Finds the species that answer a trainer, by playing each one against each of the trainer's members.
//!
//! - Every species gets a first try. The best play again with other dice, and only those battles are reported,
//!   so that a lucky first try flatters nobody.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};

use rulepack_lang::Prng;
use rulepack_rules::battle::{Pairing, Setup, Worker};
use serde::{Deserialize, Serialize};

use super::{Challenge, FULL_HP, Toll, hp_share, plan, player_team};
use crate::game::player::{Grown, MoveChoice};
use crate::lab::{Lab, named_seed};

/// The first try has at least this many duels in all.
const FIRST_DUELS: u64 = 4;
/// How many times each of the best then meets each member.
const FINAL_TRIES: u64 = 10;
/// How many species play again for each one that is asked for.
const FINALISTS_PER_ANSWER: usize = 3;

/// A species of a challenge's stock.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Duellist {
    /// The place in the stock of the catch that it comes from.
    pub catch: usize,
    /// Its place among what that catch can grow into.
    grown: usize,
}

/// How one species did against a trainer's members.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Duels {
    pub duellist: Duellist,
    /// How many times it met each member.
    pub tries: u64,
    /// For each member, how often it won.
    pub wins: Vec<u64>,
    // In these sums, a duel with a more harmful member counts for more.
    weight: u128,
    won: u128,
    hp_taken: u128,
    hp_kept: u128,
}

impl Duels {
    /// The share of the duels that it won, where the more harmful members count for more.
    pub fn win_rate(&self) -> f64 {
        self.won as f64 / self.weight.max(1) as f64
    }

    /// The share of a member's HP that it took, counted in the same way.
    pub fn damage(&self) -> f64 {
        self.hp_taken as f64 / (self.weight.max(1) * u128::from(FULL_HP)) as f64
    }
}

impl Challenge {
    /// What a duellist is at the player's level. There is none if it is of another stock.
    pub fn grown(&self, duellist: Duellist) -> Option<&Grown> {
        self.stock.catches.get(duellist.catch)?.grown.get(duellist.grown)
    }

    /// The best `count` species of the stock, the best first. `go_on` is asked after each, and can stop the search.
    pub fn answers(
        &self,
        lab: &Lab,
        toll: &Toll,
        seed: u64,
        count: usize,
        go_on: &(dyn Fn() -> ControlFlow<()> + Sync),
    ) -> Vec<Duels> {
        let ring = Ring { lab, challenge: self, toll, seed: named_seed(seed, &self.id), go_on };
        // What is there for every player comes before a starter, which only some have.
        let mut in_order: Vec<_> = self.stock.catches.iter().enumerate().collect();
        in_order.sort_by_key(|(_, catch)| catch.is_starter);
        let mut seen = BTreeSet::new();
        let mut entrants = Vec::new();
        for (index, catch) in in_order {
            let unseen = catch.grown.iter().enumerate().filter(|(_, it)| seen.insert(it.species));
            entrants.extend(unseen.map(|(grown, _)| Duellist { catch: index, grown }));
        }

        let first_tries = FIRST_DUELS.div_ceil(self.foe.party.len() as u64);
        let tried = ring.rank(&entrants, 0..first_tries);
        let best = tried.iter().take(count.saturating_mul(FINALISTS_PER_ANSWER));
        let finalists: Vec<_> = best.map(|duels| duels.duellist).collect();
        let mut answers = ring.rank(&finalists, first_tries..first_tries + FINAL_TRIES);
        answers.sort_by_key(|duels| Reverse(duels.won));
        answers.truncate(count);
        answers
    }
}

struct Ring<'a> {
    lab: &'a Lab,
    challenge: &'a Challenge,
    toll: &'a Toll,
    seed: u64,
    go_on: &'a (dyn Fn() -> ControlFlow<()> + Sync),
}

impl Ring<'_> {
    fn grown(&self, duellist: Duellist) -> &Grown {
        &self.challenge.stock.catches[duellist.catch].grown[duellist.grown]
    }

    /// The best come first, by the HP that they took and kept. That tells more than the wins of a few duels.
    fn rank(&self, entrants: &[Duellist], tries: Range<u64>) -> Vec<Duels> {
        let play_job = |played: &mut Vec<Duels>, worker: &mut Worker, job: u64| {
            played.push(self.play(worker, entrants[job as usize], tries.clone()));
            (self.go_on)()
        };
        let mut all =
            self.lab.spread(entrants.len() as u64, || self.lab.simulator.worker(), play_job).concat();
        all.sort_by_key(|duels| {
            (Reverse(duels.hp_taken + duels.hp_kept), self.grown(duels.duellist).species)
        });
        all
    }

    /// Half of a member's weight is its harm. The other half is even, since a lead that beats every team hides the rest.
    fn weight(&self, member: usize) -> u128 {
        let all_harm: u64 = self.toll.harm.iter().map(|harm| harm.hp).sum();
        let own_harm = self.toll.harm.get(member).map_or(0, |harm| harm.hp);
        u128::from(1 + own_harm + all_harm / self.challenge.foe.party.len() as u64)
    }

    fn play(&self, worker: &mut Worker, duellist: Duellist, tries: Range<u64>) -> Duels {
        let grown = self.grown(duellist);
        let rules = self.lab.simulator.rules();
        let data = rules.data();
        let Challenge { foe, stock, styles: [_, careful], .. } = self.challenge;
        let plan = plan(named_seed(self.seed, data.species.key(grown.species)));
        let wins = vec![0; foe.party.len()];
        let count = tries.end - tries.start;
        let mut duels = Duels { duellist, tries: count, wins, weight: 0, won: 0, hp_taken: 0, hp_kept: 0 };
        for number in tries {
            let seed = Prng::stream_seed(plan.seed, number);
            let member = grown.member(data, stock.level, seed, MoveChoice::Plausible);
            let player = player_team(&[member], careful.skill, Vec::new());
            for (index, creature) in foe.party.iter().enumerate() {
                let weight = self.weight(index);
                duels.weight += weight;
                let mut alone = foe.clone();
                alone.party = vec![creature.clone()];
                // The whole bag is not for one member.
                alone.items.clear();
                let pairing = Pairing::new(rules, &Setup::new(player.clone(), alone));
                let views = pairing.and_then(|it| worker.trace(&it, plan.policies, seed, index as u64));
                // The trainer's own battles report a faulty rule. Here it is a duel that was not won.
                let Some(end) = views.ok().and_then(|mut views| views.pop()) else { continue };
                let [own_hp, foe_hp] = end.sides.each_ref().map(|side| hp_share(&side.party[0]));
                let is_won = foe_hp == 0 && own_hp > 0;
                duels.wins[index] += u64::from(is_won);
                duels.won += weight * u128::from(is_won);
                duels.hp_taken += weight * u128::from(FULL_HP.saturating_sub(foe_hp));
                duels.hp_kept += weight * u128::from(own_hp);
            }
        }
        duels
    }
}
