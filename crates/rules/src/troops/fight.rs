//! A skirmish of two armies, played to its end.
//!
//! - The armies are always played in one fixed order, so swapping them mirrors the result under any rules.

use indexmap::IndexMap;
use rulepack_lang::{JustDice, Prng};
use rulepack_pbs::text;

use super::lane::{Lane, Squad};
use super::{Army, TroopError, TroopId, Troops, look_up};

/// The most ticks, and the most ticks of single units, in one fight. They stop rules that never end it.
const MAX_TICKS: u32 = 1_000_000;
const MAX_WORK: usize = 200_000_000;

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
        let (at, program) = (&self.rules.troops, self.rules.program());
        let obstacle = options.terrain.as_deref().map(|name| {
            let keys = Vec::from_iter(program.ids(at.obstacles).map(|(_, key)| key));
            let named = |at: usize, lang| self.rules.display_name("Obstacle", keys[at], lang);
            look_up(name, keys.iter().copied(), named, text!("terrain", "ningún terreno"))
        });
        let obstacle = obstacle.transpose()?.map_or(0, |index| index as i64 + 1);
        // This order is its own inverse: it also gives the side on which each army plays.
        let order = if armies[0] <= armies[1] { [0, 1] } else { [1, 0] };
        let sides = order.map(|army| armies[army].squads());
        let mut lane = Lane::open(self.rules, sides, obstacle, JustDice(Prng::new(options.seed)))?;
        let (mut ticks, mut work) = (0, 0);
        while lane.get(at.skirmish.ending, lane.skirmish) == 0 {
            ticks += 1;
            work += lane.squads.iter().map(|squad| squad.units.len()).sum::<usize>();
            if ticks > MAX_TICKS || work > MAX_WORK {
                return Err(TroopError::TooLong);
            }
            lane.tick(ticks)?;
        }
        let (victor, ending) =
            (lane.get(at.skirmish.victor, lane.skirmish), lane.get(at.skirmish.ending, lane.skirmish));
        Ok(Fight {
            winner: order.iter().position(|&side| lane.armies[side] == victor),
            ending: program.id_name(at.endings, ending).unwrap_or_default().to_owned(),
            ticks,
            seconds: f64::from(ticks) * lane.tick_seconds(),
            best_counter: order.map(|side| {
                (lane.get(at.army.best_counter, lane.armies[side]) as usize).checked_sub(1).map(TroopId)
            }),
            squads: order.map(|side| {
                let own = lane.squads.iter().filter(|squad| squad.side == side);
                own.zip(sides[side]).map(|(squad, &(_, count))| self.report(&lane, squad, count)).collect()
            }),
        })
    }

    fn report(&self, lane: &Lane, squad: &Squad, count: u32) -> SquadReport {
        let at = &self.rules.troops;
        let mut effects = IndexMap::new();
        for effect in squad.units.iter().flat_map(|&unit| lane.effects(unit)) {
            *effects.entry(effect.to_owned()).or_default() += 1;
        }
        SquadReport {
            troop: squad.troop,
            count,
            survivors: squad.units.len() as u32,
            hp: squad.units.iter().fold(0.0, |sum, &unit| sum + lane.number(at.unit.hp, unit)),
            damage: lane.number(at.squad.damage_dealt, squad.row),
            extra_damage: lane.number(at.squad.extra_damage, squad.row),
            damage_taken: lane.number(at.squad.damage_taken, squad.row),
            kills: lane.get(at.squad.kills, squad.row),
            effects,
        }
    }
}
