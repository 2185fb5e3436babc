//! What beats an army, found by playing fights.
//!
//! - The search doubles and then halves. Its answer wins, and one fewer does not.

use std::cmp::Ordering;

use super::{Arena, Army, Fight, FightOptions, HitSetup, MAX_ARMY, TroopError, TroopId, Troops};

/// The search stops at this many for each enemy, or at `LEAST_LIMIT` if that is more.
const LIMIT_PER_ENEMY: u32 = 100;
const LEAST_LIMIT: u32 = 2000;
/// It stops sooner, at this many for each enemy, if they have not scratched it.
const HARMLESS_PER_ENEMY: u32 = 32;
/// It also stops after a fight of this many ticks in which they have not scratched it.
const HARMLESS_TICKS: u32 = 600;

/// At equal cost the dearer troop has this many, or fewer if that would make the other army more than a crowd.
const DUEL_SIZE: u64 = 10;
const DUEL_CROWD: u64 = 1000;

/// How many of a troop it takes to beat an army.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BreakEven {
    /// This many win the fight given.
    Takes(u32, Box<Fight>),
    /// It cannot hurt this part of the army.
    CannotHurt(TroopId),
    /// This many did not win, and no more were tried.
    MoreThan(u32),
}

/// How one troop does against an army.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counter {
    /// The troop.
    pub troop: TroopId,
    /// The fewest that win.
    pub break_even: BreakEven,
    /// What those cost.
    pub cost: Option<u64>,
    /// How many the army's own cost buys, and at least 1. If either is free, as many as the army has.
    pub equal_count: u32,
    /// How long that many take to kill the army, if they win.
    pub seconds: Option<f64>,
}

impl Troops<'_> {
    /// How many of `troop` it takes to beat `enemy`.
    pub fn break_even(
        &self,
        troop: TroopId,
        enemy: &Army,
        options: &FightOptions,
    ) -> Result<BreakEven, TroopError> {
        Arena::for_searches(self, 1, enemy).break_even(troop, enemy, options)
    }

    /// Each of `candidates` against `enemy`: the cheapest win first, then the quickest, and last what never wins.
    pub fn counters(
        &self,
        candidates: impl IntoIterator<Item = TroopId>,
        enemy: &Army,
        options: &FightOptions,
    ) -> Result<Vec<Counter>, TroopError> {
        let candidates = Vec::from_iter(candidates);
        let arena = Arena::for_searches(self, candidates.len(), enemy);
        let mut counters = Vec::new();
        for troop in candidates {
            counters.push(arena.counter(troop, enemy, options)?);
        }
        counters.sort_by(Counter::by_cost);
        Ok(counters)
    }

    /// An army of each troop, as near in cost as whole units allow. If either is free they are equal in size.
    pub fn at_equal_cost(&self, pair: [TroopId; 2]) -> Result<[Army; 2], TroopError> {
        let [first, second] = pair;
        let cheap = self.price(first).min(self.price(second));
        let dear = self.price(first).max(self.price(second));
        let army_of = |troop| {
            let count = if cheap == 0 {
                DUEL_SIZE
            } else {
                let dear_count = (DUEL_CROWD * cheap / dear).clamp(1, DUEL_SIZE);
                let budget = dear_count * dear;
                // Adding half the price rounds to the nearest whole unit.
                (budget + self.price(troop) / 2) / self.price(troop)
            };
            self.army([(troop, count.min(MAX_ARMY.into()) as u32)])
        };
        Ok([army_of(first)?, army_of(second)?])
    }

    fn price(&self, troop: TroopId) -> u64 {
        self.record(troop).cost.into()
    }

    /// The troops of `enemy` to which the attack of `troop` does nothing.
    fn out_of_harm(&self, troop: TroopId, enemy: &Army) -> Result<Vec<TroopId>, TroopError> {
        let mut safe = Vec::new();
        for &(target, _) in enemy.squads() {
            // The search makes sure with a fight, which also shows what timed conditions and abilities do.
            if !self.hit(HitSetup::Troops(troop, target))?.is_some_and(|hit| hit.damage > 0.0) {
                safe.push(target);
            }
        }
        Ok(safe)
    }
}

impl<'t> Arena<'t> {
    /// An arena for so many searches for the fewest troops that beat `enemy`.
    pub fn for_searches(troops: &'t Troops<'t>, searches: usize, enemy: &Army) -> Self {
        let fights = searches as u64 * u64::from(halvings(enemy.size()) + 2);
        Self::new(troops, fights * 2 * u64::from(enemy.size()))
    }

    /// How many of `troop` it takes to beat `enemy`, as [`Troops::break_even`] gives it.
    pub fn break_even(
        &self,
        troop: TroopId,
        enemy: &Army,
        options: &FightOptions,
    ) -> Result<BreakEven, TroopError> {
        let out_of_harm = self.troops.out_of_harm(troop, enemy)?;
        let has_abilities = !self.troops.record(troop).abilities.is_empty();
        let limit = (enemy.size() * LIMIT_PER_ENEMY).clamp(LEAST_LIMIT, MAX_ARMY);
        let crowd = (enemy.size() * HARMLESS_PER_ENEMY).min(limit);
        let mut played = 0;
        let mut play = |count: u32, most_that_lose: u32| {
            self.spectator.search_went_on(played, 1 + halvings(count - most_that_lose));
            played += 1;
            self.send(troop, count, enemy, options)
        };

        // Double the number until it wins, or until it is clear that no number will.
        let mut most_that_lose = 0;
        let mut count = enemy.size();
        let mut victory = loop {
            let fight = play(count, most_that_lose)?;
            if fight.winner == Some(0) {
                break fight;
            }
            // An ability may hurt what the attack cannot, so a troop that has one must live to use it.
            let is_crowd = count >= crowd;
            let had_chance =
                !has_abilities || is_crowd || fight.ticks >= HARMLESS_TICKS || fight.winner.is_none();
            let mut unhurt = fight.squads[1].iter().filter(|squad| squad.damage_taken == 0.0);
            if had_chance && let Some(squad) = unhurt.find(|squad| out_of_harm.contains(&squad.troop)) {
                return Ok(BreakEven::CannotHurt(squad.troop));
            }
            let did_nothing = fight.squads[0][0].damage == 0.0;
            if count >= limit || (is_crowd && did_nothing) {
                return Ok(BreakEven::MoreThan(count));
            }
            most_that_lose = count;
            count = (count * 2).min(limit);
        };

        // Then halve the gap between a number that loses and one that wins.
        while count - most_that_lose > 1 {
            let middle = most_that_lose.midpoint(count);
            let fight = play(middle, most_that_lose)?;
            if fight.winner == Some(0) {
                count = middle;
                victory = fight;
            } else {
                most_that_lose = middle;
            }
        }
        Ok(BreakEven::Takes(count, Box::new(victory)))
    }

    /// How one troop does against `enemy`: one entry of [`Troops::counters`].
    pub fn counter(
        &self,
        troop: TroopId,
        enemy: &Army,
        options: &FightOptions,
    ) -> Result<Counter, TroopError> {
        let price = self.troops.price(troop);
        let budget = self.troops.cost(enemy);
        let equal_count = if price == 0 || budget == 0 {
            enemy.size()
        } else {
            (budget / price).clamp(1, MAX_ARMY.into()) as u32
        };
        let break_even = self.break_even(troop, enemy, options)?;
        let BreakEven::Takes(count, _) = break_even else {
            return Ok(Counter { troop, break_even, cost: None, equal_count, seconds: None });
        };
        let fight = self.send(troop, equal_count, enemy, options)?;
        Ok(Counter {
            troop,
            break_even,
            cost: Some(price * u64::from(count)),
            equal_count,
            seconds: (fight.winner == Some(0)).then_some(fight.seconds),
        })
    }

    /// Plays so many of one troop, as the first army, against `enemy`.
    fn send(
        &self,
        troop: TroopId,
        count: u32,
        enemy: &Army,
        options: &FightOptions,
    ) -> Result<Fight, TroopError> {
        let own = self.troops.army([(troop, count)])?;
        self.fight([&own, enemy], options)
    }
}

/// How often a gap must be halved to bring it down to 1.
fn halvings(gap: u32) -> u32 {
    gap.next_power_of_two().ilog2()
}

impl Counter {
    /// Orders counters by the time that they take at equal cost, with those that do not win last.
    pub fn by_time(&self, other: &Self) -> Ordering {
        let seconds = |counter: &Self| counter.seconds.unwrap_or(f64::INFINITY);
        seconds(self).total_cmp(&seconds(other))
    }

    /// Orders counters by the cost of the fewest that win and then by time, with those that never win last.
    pub fn by_cost(&self, other: &Self) -> Ordering {
        let cost = |counter: &Self| counter.cost.unwrap_or(u64::MAX);
        cost(self).cmp(&cost(other)).then_with(|| self.by_time(other))
    }
}
