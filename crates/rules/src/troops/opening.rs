//! The timed conditions that units start a fight with, such as a charge that lasts five seconds.
//!
//! - A hit and a sheet give the figures that remain once these have ended, and name them apart.
//! - They end by the rules' own clock, so whatever their `On Expire` does is counted too.

use rulepack_lang::{Cell, Runner};

use super::lane::{Lane, fixed_dice};
use super::{HitSetup, TroopError, Troops};

/// A condition that would last more ticks than this counts as permanent.
const LONGEST_WAIT: Cell = 50_000;

/// A condition that a unit has early in a fight, and that runs out by itself.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimedCondition {
    /// Its ID.
    pub id: String,
    /// Who has it: 0 for the attacker or the troop of a sheet, and 1 for the defender.
    pub side: usize,
    /// When it begins, in seconds. It is 0 unless the condition takes the place of another.
    pub begins: f64,
    /// When it ends, in seconds from the start of the fight.
    pub ends: f64,
}

/// A hit at the very start of a fight, while timed conditions still hold.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpeningHit {
    /// The conditions of both troops, in the order in which they end.
    pub conditions: Vec<TimedCondition>,
    /// The damage of that hit. There is none if the defender is then out of reach.
    pub damage: Option<f64>,
}

/// A condition whose `Turns` are above 0.
struct Countdown {
    side: usize,
    id: String,
    turns: Cell,
    /// The tick in which it was first seen.
    since: Cell,
}

impl Countdown {
    fn is(&self, side: usize, id: &str) -> bool {
        self.side == side && self.id == id
    }
}

impl Troops<'_> {
    /// The hit at the very start of a fight, if either troop then has a condition that runs out.
    pub fn opening_hit(&self, setup: HitSetup) -> Result<Option<OpeningHit>, TroopError> {
        let conditions = self.stage(setup, fixed_dice())?.outlast_timed_conditions()?;
        if conditions.is_empty() {
            return Ok(None);
        }
        let hit = self.quote(&mut self.stage(setup, fixed_dice())?)?;
        Ok(Some(OpeningHit { conditions, damage: hit.map(|hit| hit.damage) }))
    }
}

impl<R: Runner> Lane<'_, R> {
    /// Lets time pass, with nobody acting, until no condition counts down. Gives those that ended.
    ///
    /// The lane must be [ready](Self::ready), and have one unit a side at most.
    pub fn outlast_timed_conditions(&mut self) -> Result<Vec<TimedCondition>, TroopError> {
        let mut ended: Vec<TimedCondition> = Vec::new();
        let mut counting = self.countdowns(0);
        for tick in 1..=LONGEST_WAIT {
            if counting.is_empty() {
                break;
            }
            self.wait(tick)?;
            let mut now = self.countdowns(tick);
            // A condition that comes back, such as a cooldown, is waited for only once.
            now.retain(|new| !ended.iter().any(|old| new.is(old.side, &old.id)));

            let mut has_moved = false;
            for before in counting {
                match now.iter_mut().find(|after| after.is(before.side, &before.id)) {
                    Some(after) if after.turns < before.turns => {
                        after.since = before.since;
                        has_moved = true;
                    }
                    // Its count stood still or was set again, so the clock does not end it.
                    Some(_) => {}
                    None => {
                        let begins = before.since as f64 * self.tick_seconds();
                        let ends = tick as f64 * self.tick_seconds();
                        ended.push(TimedCondition { id: before.id, side: before.side, begins, ends });
                        has_moved = true;
                    }
                }
            }
            counting = if has_moved { now } else { Vec::new() };
        }
        Ok(ended)
    }

    /// Plays a tick in which nobody acts. The question is about unhurt troops, so their HP is put back.
    fn wait(&mut self, tick: Cell) -> Result<(), TroopError> {
        let layout = &self.rules.troops;
        let units = self.rows(layout.unit.table);
        let health = Vec::from_iter(units.iter().map(|unit| self.get(layout.unit.hp, unit)));
        self.fire_for_units(layout.settles)?;
        for (unit, hp) in units.iter().zip(health) {
            self.set(layout.unit.hp, unit, hp);
        }
        self.set(layout.skirmish.ticks, self.skirmish, tick);
        self.ready()
    }

    fn countdowns(&self, tick: Cell) -> Vec<Countdown> {
        let table = self.rules.troops.unit.table;
        let mut countdowns = Vec::new();
        for squad in &self.squads {
            let Some(&unit) = squad.units.first() else { continue };
            for id in self.conditions(unit) {
                let Some(field) = self.rules.program().field(table, &format!("{id}.turns")) else { continue };
                let turns = self.get(field, unit);
                if (1..=LONGEST_WAIT).contains(&turns) {
                    countdowns.push(Countdown { side: squad.side, id: id.to_owned(), turns, since: tick });
                }
            }
        }
        countdowns
    }
}
