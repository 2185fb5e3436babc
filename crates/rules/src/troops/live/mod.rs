//! Hits for a game that moves its own units: it keeps their state, and asks what each hit does.
//!
//! - A hit depends only on its two units and the dice. Nothing stays behind from one hit to the next.
//! - Once the lists of the units have room, a hit allocates nothing.
//! - Machine code and the interpreter give the same results.

mod batch;
mod stage;
mod unit;
mod vocabulary;

use std::fmt;
use std::sync::Arc;

pub use batch::{BatchAura, BatchHit, BatchOutcome, BatchReport, BatchUnit, HitBatch};
use indexmap::IndexMap;
use rulepack_lang::{JustDice, Mode, Prng, Runner};
use rulepack_pbs::{Troop, text};
use stage::Stage;
pub use unit::{Aura, HitOutcome, HitResult, LiveHit, LiveUnit, Strike};
use vocabulary::Vocabulary;
pub use vocabulary::{UnitCondition, UnitValue, Upgrade};

use super::hit::check_damage;
use super::lane::{InterpretedLane, OPEN_GROUND, fixed_dice};
use super::{TroopError, TroopId, Troops};
use crate::Rules;

type AnyRunner = Box<dyn Runner<World = JustDice<Prng>> + Send + Sync>;

/// Deals hits between units whose state the game keeps. Make one for each thread, by cloning.
///
/// IDs, and units that hold them, are good only for the rules that they came from. Those of other rules may panic.
pub struct HitResolver {
    rules: Arc<Rules>,
    roster: Arc<IndexMap<String, Troop>>,
    vocabulary: Arc<Vocabulary>,
    stage: Stage,
    runner: AnyRunner,
    #[cfg(feature = "native")]
    native: Option<rulepack_lang::Native>,
}

impl HitResolver {
    /// A resolver on the interpreter, which starts at once. It fails as [`Troops::new`] does.
    pub fn new(rules: &Arc<Rules>) -> Result<Self, TroopError> {
        let roster = Troops::new(rules)?.roster;
        let stage = Stage::new(rules)?;
        Ok(Self {
            rules: rules.clone(),
            roster,
            vocabulary: Arc::new(Vocabulary::of(rules)),
            runner: interpreter(rules, &stage),
            stage,
            #[cfg(feature = "native")]
            native: None,
        })
    }

    /// A resolver on machine code, which takes a moment to make and is then several times as fast.
    ///
    /// Without the feature `native`, or where machine code cannot run, it is the same as [`new`](Self::new).
    pub fn compiled(rules: &Arc<Rules>) -> Result<Self, TroopError> {
        let resolver = Self::new(rules)?;
        #[cfg(feature = "native")]
        let resolver =
            resolver.on(rulepack_lang::Native::new(rules.program(), &[rules.troops.live_hit]).ok());
        Ok(resolver)
    }

    #[cfg(feature = "native")]
    fn on(mut self, native: Option<rulepack_lang::Native>) -> Self {
        if let Some(native) = native
            && let Ok(runner) = native.runner(self.stage.blank(), fixed_dice())
        {
            self.runner = Box::new(runner);
            self.native = Some(native);
        }
        self
    }

    /// Whether its hits run as machine code.
    pub fn is_native(&self) -> bool {
        #[cfg(feature = "native")]
        return self.native.is_some();
        #[cfg(not(feature = "native"))]
        false
    }

    /// The pack's troops, to look up IDs and ask about them.
    pub fn troops(&self) -> Troops<'_> {
        Troops { rules: &self.rules, roster: self.roster.clone() }
    }

    /// A new unit, with the HP, the conditions and the values that it would start a fight with.
    pub fn muster(&self, troop: TroopId) -> Result<LiveUnit, TroopError> {
        let layout = &self.rules.troops;
        let lane = InterpretedLane::open(&self.rules, [&[(troop, 1)], &[]], OPEN_GROUND, fixed_dice())?;
        let row = lane.rows(layout.unit.table).get(0);
        let mut unit = LiveUnit::new(troop, lane.number(layout.unit.hp, row));
        unit.values = self.vocabulary.changed_values(lane.runner.cells(), row, self.stage.blank_unit());
        self.vocabulary.read_back(lane.runner.cells(), row, &mut unit);
        Ok(unit)
    }

    /// Deals the hits in order, and changes the units as it goes. `outcomes` is emptied, and gets one for each hit.
    ///
    /// After an error, the hits that have an outcome stand, and the rest have changed nothing.
    pub fn resolve(
        &mut self,
        units: &mut [LiveUnit],
        hits: &[LiveHit],
        dice: &mut Prng,
        outcomes: &mut Vec<HitOutcome>,
    ) -> Result<(), TroopError> {
        outcomes.clear();
        for (at, hit) in hits.iter().enumerate() {
            self.check_hit(hit, units).map_err(|error| error.at(format_args!("hits[{at}]")))?;
            outcomes.push(self.deal(hit, units, dice)?);
        }
        Ok(())
    }

    fn check_hit(&self, hit: &LiveHit, units: &[LiveUnit]) -> Result<(), TroopError> {
        let count = units.len();
        for (key, index) in [("attacker", hit.attacker), ("defender", hit.defender)] {
            if index >= count {
                let reason = text!(
                    "there is no unit {index}; the batch has {count}, counted from 0",
                    "no existe la unidad {index}; el lote tiene {count}, contadas desde 0"
                );
                return Err(TroopError::Input(reason).at(key));
            }
        }
        if hit.attacker == hit.defender {
            let reason = text!(
                "a unit cannot hit itself; name another",
                "una unidad no puede golpearse a sí misma; indica otra"
            );
            return Err(TroopError::Input(reason).at("defender"));
        }
        check_amount(hit.distance).map_err(|error| error.at("distance"))?;
        match hit.strike {
            Strike::Attack => Ok(()),
            // The full check counts a reference, which threads would fight over.
            Strike::Weapon(weapon) if self.roster[units[hit.attacker].troop.0].weapons.contains(&weapon) => {
                Ok(())
            }
            Strike::Weapon(weapon) => self
                .troops()
                .check_weapon(units[hit.attacker].troop, weapon)
                .map_err(|error| error.at("weapon")),
            Strike::Damage(_, damage) => check_damage(damage).map_err(|error| error.at("damage")),
        }
    }

    fn deal(
        &mut self,
        hit: &LiveHit,
        units: &mut [LiveUnit],
        dice: &mut Prng,
    ) -> Result<HitOutcome, TroopError> {
        let layout = &self.rules.troops;
        let (cells, world) = self.runner.parts();
        world.0.clone_from(dice);
        self.stage.set(cells, layout, hit);
        for (side, [index, other]) in
            [[hit.attacker, hit.defender], [hit.defender, hit.attacker]].into_iter().enumerate()
        {
            let in_unit = |error: TroopError| error.at(format_args!("units[{index}]"));
            let unit = &units[index];
            self.stage.enter(cells, layout, &self.roster, side, unit, units[other].troop).map_err(in_unit)?;
            self.vocabulary.write(cells, self.stage.combatant(side), unit).map_err(in_unit)?;
        }

        let ended = self.runner.call(layout.live_hit, &[self.stage.quote()]);
        ended.map_err(|stop| TroopError::of_stop(&self.rules, stop))?;

        let (cells, world) = self.runner.parts();
        let outcome = self.stage.outcome(cells, &self.rules)?;
        dice.clone_from(&world.0);
        units[hit.attacker].hp = outcome.attacker_hp;
        units[hit.defender].hp = outcome.hp;
        self.vocabulary.read_back(cells, self.stage.combatant(0), &mut units[hit.attacker]);
        self.vocabulary.read_back(cells, self.stage.combatant(1), &mut units[hit.defender]);
        Ok(outcome)
    }
}

fn interpreter(rules: &Arc<Rules>, stage: &Stage) -> AnyRunner {
    Box::new(crate::rules::interpreter(rules, Mode::Quiet, stage.blank().clone(), fixed_dice()))
}

/// For HP and distances.
fn check_amount(amount: f64) -> Result<(), TroopError> {
    if (0.0..f64::INFINITY).contains(&amount) {
        return Ok(());
    }
    Err(TroopError::Input(text!(
        "this is `{amount}`; give a number of 0 or more",
        "esto vale `{amount}`; indica un número igual o mayor que 0"
    )))
}

impl Clone for HitResolver {
    /// Another resolver, which shares the rules and any machine code.
    fn clone(&self) -> Self {
        let copy = Self {
            rules: self.rules.clone(),
            roster: self.roster.clone(),
            vocabulary: self.vocabulary.clone(),
            stage: self.stage.clone(),
            runner: interpreter(&self.rules, &self.stage),
            #[cfg(feature = "native")]
            native: None,
        };
        #[cfg(feature = "native")]
        let copy = copy.on(self.native.clone());
        copy
    }
}

impl fmt::Debug for HitResolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HitResolver").field("native", &self.is_native()).finish_non_exhaustive()
    }
}
