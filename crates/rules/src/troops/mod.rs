//! Troops: single hits, live hits, sheets, skirmishes of two armies, and counters.
//!
//! [`Troops::new`] is the way in, and [`HitResolver`] deals the hits of a game that moves its own units.
//! Every formula, threshold and choice of target is in the rules; this module
//! stores the units and runs the loop of ticks.

mod arena;
mod army;
mod check;
mod counters;
mod error;
mod explain;
mod fight;
mod hit;
mod lane;
mod layout;
mod live;
mod names;
mod opening;
mod sheet;

use std::sync::Arc;

pub use arena::{Arena, Spectator};
pub use army::{Army, MAX_ARMY};
pub use check::{CHECKS, check};
pub use counters::{BreakEven, Counter};
pub use error::TroopError;
pub use explain::Working;
pub use fight::{Fight, FightOptions, SquadReport};
pub use hit::{Edge, Hit, HitFigures, HitSetup, HitSummary, Kill, Points};
use indexmap::IndexMap;
pub(crate) use layout::Layout;
pub use live::{
    Aura, BatchAura, BatchHit, BatchOutcome, BatchReport, BatchUnit, HitBatch, HitOutcome, HitResolver,
    HitResult, LiveHit, LiveUnit, Strike, UnitCondition, UnitValue, Upgrade,
};
pub use opening::{OpeningHit, TimedCondition};
use rulepack_lang::Cell;
use rulepack_pbs::{Building, Faction, Id, Troop};
pub use sheet::{Matchups, OpeningStats, Sheet, WeaponFigures};

use crate::Rules;

// A re-export, because `use Blow::Troops` does not work through a type alias.
/// The earlier name of [`HitSetup`].
#[deprecated = "use `HitSetup`"]
pub use hit::HitSetup as Blow;

/// A troop or a building. They sort in data order, troops first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TroopId(usize);

impl TroopId {
    /// The rules count IDs from 1, and keep 0 for `none`.
    fn cell(self) -> Cell {
        self.0 as Cell + 1
    }

    fn of_cell(cell: Cell) -> Option<Self> {
        (cell as usize).checked_sub(1).map(Self)
    }
}

impl From<Id<Troop>> for TroopId {
    fn from(id: Id<Troop>) -> Self {
        Self(id.index())
    }
}

/// The troops of one pack. IDs from another pack may panic.
#[derive(Debug)]
pub struct Troops<'r> {
    rules: &'r Rules,
    roster: Arc<IndexMap<String, Troop>>,
}

impl<'r> Troops<'r> {
    /// Fails if the pack has no troop rules, or if time does not pass under them.
    pub fn new(rules: &'r Rules) -> Result<Self, TroopError> {
        let troops = Self { rules, roster: Arc::new(crate::catalog::troops::roster(rules.data())) };
        let tick_seconds = troops.empty_lane()?.tick_seconds();
        if tick_seconds > 0.0 {
            return Ok(troops);
        }
        // Without troop rules the tick is 0 too, but then no fight has a way to end.
        let has_rules = rules.program().ids(rules.troops.endings).next().is_some();
        Err(if has_rules { TroopError::bad_tick(rules, tick_seconds) } else { TroopError::NoRules })
    }

    /// The rules.
    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    /// Every troop, then every building.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = TroopId> + Clone + use<> {
        (0..self.roster.len()).map(TroopId)
    }

    /// A building, as something that can be hit.
    pub fn building(&self, id: Id<Building>) -> TroopId {
        TroopId(self.rules.data().troops.len() + id.index())
    }

    /// A faction's buildings and then its troops: those that it lists, and those that its buildings make.
    pub fn members(&self, faction: Id<Faction>) -> Vec<TroopId> {
        let Faction { buildings, troops, .. } = &self.rules.data().factions[faction];
        let mut members = Vec::new();
        members.extend(buildings.iter().map(|&id| self.building(id)));
        members.extend(troops.iter().map(|&id| TroopId::from(id)));
        for (id, troop) in self.rules.data().troops.iter() {
            let is_made_here = troop.building.is_some_and(|building| buildings.contains(&building));
            if is_made_here && !troops.contains(&id) {
                members.push(id.into());
            }
        }
        members
    }

    /// Whether it is a building.
    pub fn is_building(&self, id: TroopId) -> bool {
        id.0 >= self.rules.data().troops.len()
    }

    /// Its record. A building's is that of a troop that stands still.
    pub fn record(&self, id: TroopId) -> &Troop {
        &self.roster[id.0]
    }

    /// Its ID as the PBS files write it.
    pub fn key(&self, id: TroopId) -> &str {
        self.roster.get_index(id.0).map_or("", |(key, _)| key)
    }
}
