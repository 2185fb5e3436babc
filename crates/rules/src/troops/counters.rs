//! What beats an army, found by playing fights.
//!
//! - The search doubles and then halves. Its answer wins, and one fewer does not.

use super::{Army, Blow, Fight, FightOptions, MAX_ARMY, TroopError, TroopId, Troops};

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
        let play = |count| self.fight([&self.army([(troop, count)])?, enemy], options);
        let mut spared = Vec::new();
        for &(target, _) in enemy.squads() {
            if !self.hit(Blow::Troops(troop, target))?.is_some_and(|hit| hit.damage > 0.0) {
                spared.push(target);
            }
        }
        // An ability may hurt what the attack cannot, and only a fight shows it.
        let has_abilities = !self.record(troop).abilities.is_empty();
        let limit = (enemy.size() * LIMIT_PER_ENEMY).clamp(LEAST_LIMIT, MAX_ARMY);
        let (mut loses, mut count) = (0, enemy.size());
        let mut won = loop {
            let fight = play(count)?;
            if fight.winner == Some(0) {
                break fight;
            }
            let is_crowd = count >= (enemy.size() * HARMLESS_PER_ENEMY).min(limit);
            let had_chance =
                is_crowd || fight.ticks >= HARMLESS_TICKS || !has_abilities || fight.winner.is_none();
            let mut unhurt = fight.squads[1].iter().filter(|squad| squad.damage_taken == 0.0);
            if let Some(squad) = unhurt.find(|squad| had_chance && spared.contains(&squad.troop)) {
                return Ok(BreakEven::CannotHurt(squad.troop));
            }
            if count >= limit || is_crowd && fight.squads[0][0].damage == 0.0 {
                return Ok(BreakEven::MoreThan(count));
            }
            (loses, count) = (count, (count * 2).min(limit));
        };
        while count - loses > 1 {
            let middle = loses.midpoint(count);
            match play(middle)? {
                fight if fight.winner == Some(0) => (count, won) = (middle, fight),
                _ => loses = middle,
            }
        }
        Ok(BreakEven::Takes(count, Box::new(won)))
    }

    /// An army of each troop, as near in cost as whole units allow. If either is free they are equal in size.
    pub fn at_equal_cost(&self, pair: [TroopId; 2]) -> Result<[Army; 2], TroopError> {
        let prices = pair.map(|troop| u64::from(self.record(troop).cost));
        let (cheap, dear) = (prices[0].min(prices[1]), prices[0].max(prices[1]));
        let [first, second] = [0, 1].map(|side| {
            let count = if cheap == 0 {
                DUEL_SIZE
            } else {
                let budget = (DUEL_CROWD * cheap / dear).clamp(1, DUEL_SIZE) * dear;
                (budget + prices[side] / 2) / prices[side]
            };
            self.army([(pair[side], count.min(MAX_ARMY.into()) as u32)])
        });
        Ok([first?, second?])
    }

    /// Each of `candidates` against `enemy`: the cheapest win first, then the quickest, and last what never wins.
    pub fn counters(
        &self,
        candidates: impl IntoIterator<Item = TroopId>,
        enemy: &Army,
        options: &FightOptions,
    ) -> Result<Vec<Counter>, TroopError> {
        let (mut counters, budget) = (Vec::new(), self.cost(enemy));
        for troop in candidates {
            let (break_even, price) =
                (self.break_even(troop, enemy, options)?, u64::from(self.record(troop).cost));
            let bought = budget.checked_div(price).filter(|_| budget > 0);
            let equal_count = bought.map_or(enemy.size(), |count| count.clamp(1, MAX_ARMY.into()) as u32);
            let (mut cost, mut seconds) = (None, None);
            if let BreakEven::Takes(count, _) = break_even {
                let fight = self.fight([&self.army([(troop, equal_count)])?, enemy], options)?;
                cost = Some(price * u64::from(count));
                seconds = (fight.winner == Some(0)).then_some(fight.seconds);
            }
            counters.push(Counter { troop, break_even, cost, equal_count, seconds });
        }
        counters.sort_by(Counter::by_time);
        counters.sort_by_key(|counter| counter.cost.unwrap_or(u64::MAX));
        Ok(counters)
    }
}

impl Counter {
    /// Orders counters by the time that they take at equal cost, with those that do not win last.
    pub fn by_time(&self, other: &Self) -> std::cmp::Ordering {
        self.seconds.unwrap_or(f64::INFINITY).total_cmp(&other.seconds.unwrap_or(f64::INFINITY))
    }
}
