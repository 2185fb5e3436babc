//! A skirmish of two armies, played to its end.
//!
//! - The armies are always played in one fixed order, so swapping them mirrors the result under any rules.

use indexmap::IndexMap;
use rulepack_lang::{JustDice, Prng, Runner};

use super::lane::{InterpretedLane, Lane, OPEN_GROUND, Squad};
use super::{Arena, Army, TroopError, TroopId, Troops};

/// The most ticks in one fight. It stops rules that never end it.
const MAX_TICKS: u32 = 1_000_000;
/// The most ticks of single units in one fight.
const MAX_WORK: u64 = 200_000_000;
/// The spectator is called once in this many ticks of single units, which is a few milliseconds.
const WORK_BETWEEN_CALLS: u64 = 20_000;

/// Where and how a fight takes place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FightOptions {
    /// The obstacle across the lane, by its ID in any case. Without one the ground is open.
    pub terrain: Option<String>,
    /// Seeds the dice of any ability that rolls them.
    pub seed: u64,
}

/// How a fight went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fight {
    /// The army that won, unless it is a draw.
    pub winner: Option<usize>,
    /// Why it ended: an ID of the rules' kind `FightEnding`.
    pub ending: String,
    /// How many ticks it took.
    pub ticks: u32,
    /// How long that is.
    pub seconds: f64,
    /// For each army, the troop that gained most from type advantage, if any did.
    pub best_counter: [Option<TroopId>; 2],
    /// Each army's squads, in data order.
    pub squads: [Vec<SquadReport>; 2],
}

impl Fight {
    /// How many units each army has left.
    pub fn survivors(&self) -> [u32; 2] {
        self.squads.each_ref().map(|squads| squads.iter().map(|squad| squad.survivors).sum())
    }

    /// The same fight with the two armies swapped.
    pub fn mirrored(mut self) -> Self {
        self.winner = self.winner.map(|side| 1 - side);
        self.best_counter.reverse();
        self.squads.reverse();
        self
    }
}

/// How all of an army's units of one kind did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SquadReport {
    /// Their kind.
    pub troop: TroopId,
    /// How many there were.
    pub count: u32,
    /// How many are left.
    pub survivors: u32,
    /// The HP that those have between them.
    pub hp: f64,
    /// The HP that they took from the enemy.
    pub damage: f64,
    /// The part of it that type advantage gave.
    pub extra_damage: f64,
    /// The HP that they lost.
    pub damage_taken: f64,
    /// The enemies that they killed.
    pub kills: i64,
    /// Each condition that is active at the end, and how many survivors have it.
    pub effects: IndexMap<String, u32>,
}

impl Troops<'_> {
    /// Plays a fight. The same armies and options always give the same result.
    pub fn fight(&self, armies: [&Army; 2], options: &FightOptions) -> Result<Fight, TroopError> {
        let units = armies[0].size() + armies[1].size();
        Arena::new(self, units.into()).fight(armies, options)
    }
}

impl Arena<'_> {
    /// Plays a fight, as [`Troops::fight`] does.
    pub fn fight(&self, armies: [&Army; 2], options: &FightOptions) -> Result<Fight, TroopError> {
        let [first, second] = armies;
        if first > second {
            return Ok(self.fight([second, first], options)?.mirrored());
        }
        let obstacle = match &options.terrain {
            Some(name) => self.troops.obstacle(name)?,
            None => OPEN_GROUND,
        };
        let open_lane = || {
            let dice = JustDice(Prng::new(options.seed));
            InterpretedLane::open(self.troops.rules, armies.map(Army::squads), obstacle, dice)
        };

        #[cfg(feature = "native")]
        if let Some(native) = &self.native {
            let lane = open_lane()?;
            if let Ok(runner) = native.runner(&lane.runner.state, lane.runner.world.clone()) {
                let result = self.play_out(lane.with_runner(runner));
                // A group of units shares one limit on steps. So after a fault, the interpreter plays the
                // fight again one unit at a time, and its answer stands.
                if !matches!(result, Err(TroopError::Rule(_))) {
                    return result;
                }
            }
        }
        self.play_out(open_lane()?)
    }

    fn play_out<R: Runner>(&self, mut lane: Lane<R>) -> Result<Fight, TroopError> {
        let rules = self.troops.rules;
        let mut ticks = 0;
        let mut work = 0;
        let mut next_call = 0;
        while lane.get(rules.troops.skirmish.ending, lane.skirmish) == 0 {
            if work >= next_call {
                next_call = work + WORK_BETWEEN_CALLS;
                self.spectator.fight_went_on(share_fallen(&lane));
                if self.spectator.wants_to_stop() {
                    return Err(TroopError::Stopped);
                }
            }
            ticks += 1;
            work += lane.squads.iter().map(|squad| squad.units.len() as u64).sum::<u64>();
            if ticks > MAX_TICKS || work > MAX_WORK {
                return Err(TroopError::too_long(rules));
            }
            lane.tick(ticks)?;
        }
        Ok(result(&lane, ticks))
    }
}

/// The share of its units that the army nearer to defeat has lost.
fn share_fallen<R: Runner>(lane: &Lane<R>) -> f64 {
    let lost_by = |side| {
        let sent: u32 = lane.squads_of(side).map(|squad| squad.sent).sum();
        let left: usize = lane.squads_of(side).map(|squad| squad.units.len()).sum();
        1.0 - left as f64 / f64::from(sent)
    };
    lost_by(0).max(lost_by(1))
}

fn result<R: Runner>(lane: &Lane<R>, ticks: u32) -> Fight {
    let layout = &lane.rules.troops;
    let victor = lane.get(layout.skirmish.victor, lane.skirmish);
    let ending = lane.get(layout.skirmish.ending, lane.skirmish);
    Fight {
        winner: lane.armies.iter().position(|&army| army == victor),
        ending: lane.rules.program().id_name(layout.endings, ending).unwrap_or_default().to_owned(),
        ticks,
        seconds: f64::from(ticks) * lane.tick_seconds(),
        best_counter: lane.armies.map(|army| TroopId::of_cell(lane.get(layout.army.best_counter, army))),
        squads: [0, 1].map(|side| lane.squads_of(side).map(|squad| squad_report(lane, squad)).collect()),
    }
}

fn squad_report<R: Runner>(lane: &Lane<R>, squad: &Squad) -> SquadReport {
    let layout = &lane.rules.troops;
    let mut hp = 0.0;
    let mut effects = IndexMap::new();
    for &unit in &squad.units {
        hp += lane.number(layout.unit.hp, unit);
        for condition in lane.conditions(unit) {
            *effects.entry(condition.to_owned()).or_default() += 1;
        }
    }
    SquadReport {
        troop: squad.troop,
        count: squad.sent,
        survivors: squad.units.len() as u32,
        hp,
        damage: lane.number(layout.squad.damage_dealt, squad.row),
        extra_damage: lane.number(layout.squad.extra_damage, squad.row),
        damage_taken: lane.number(layout.squad.damage_taken, squad.row),
        kills: lane.get(layout.squad.kills, squad.row),
        effects,
    }
}
