//! `troops counters`: what beats a troop or an army.

use rulepack_base::text;
use rulepack_rules::troops::{Arena, Counter};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fight::{self, FewestToWin};
use super::long::{self, Follower, Measure, UNITS_EACH};
use super::named::{Reporter, SentArmy};
use crate::Pack;
use crate::query::{Context, QueryError};

/// The most units in the army to beat. Each troop plays about 15 fights of that size.
pub const MAX_COUNTERED: u32 = 5000;
/// How many of a troop there are if the army gives no number.
const UNNUMBERED: u32 = 10;

/// An army to beat.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopsCountersRequest {
    /// The army, as `ID:N,ID:N`. A troop with no number stands for 10.
    pub army: String,
    /// The one faction whose troops to try. Without it, all are tried.
    #[serde(default)]
    pub faction: Option<String>,
    /// What to rank by.
    #[serde(default)]
    pub by: CounterOrder,
    /// An obstacle across the lane. Without one the ground is open.
    #[serde(default)]
    pub terrain: Option<String>,
    /// Seeds the dice of any ability that rolls them.
    #[serde(default)]
    pub seed: u64,
}

impl TroopsCountersRequest {
    /// Tries every troop against this army, on open ground.
    pub fn new(army: impl Into<String>) -> Self {
        Self { army: army.into(), faction: None, by: CounterOrder::default(), terrain: None, seed: 0 }
    }
}

/// What counters are ranked by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum CounterOrder {
    /// The cost of the fewest that win.
    #[default]
    Cost,
    /// The time to kill the army, with as many as its own cost buys.
    Time,
}

/// Each troop against one army.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopsCountersReport {
    /// What the army costs.
    pub cost: u64,
    /// The best first, and last those that never win.
    pub counters: Vec<CounterLine>,
    /// The army.
    #[serde(skip)]
    pub enemy: SentArmy,
}

/// How one troop does against the army.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CounterLine {
    /// The fewest that win.
    #[serde(flatten)]
    pub verdict: FewestToWin,
    /// How many the army's own cost buys.
    pub equal_count: u32,
    /// How long that many take to kill the army, if they win.
    pub seconds: Option<f64>,
}

/// Ranks what beats an army, by playing fights.
pub fn troops_counters(
    pack: &Pack,
    request: &TroopsCountersRequest,
    context: &Context,
) -> Result<TroopsCountersReport, QueryError> {
    let reporter = Reporter::of(pack, context)?;
    let troops = &reporter.troops;
    let enemy = troops.parse_army(&request.army, UNNUMBERED)?;
    if enemy.size() > MAX_COUNTERED {
        let size = enemy.size();
        let reason = text!(
            "`counters` plays many fights for each troop, so the army can have {MAX_COUNTERED} units, not {size}; use a smaller one in the same proportions",
            "`counters` juega muchos combates con cada tropa, así que el ejército puede tener {MAX_COUNTERED} unidades, no {size}; usa uno más pequeño con las mismas proporciones"
        );
        return Err(QueryError::argument("army", reason));
    }
    let mut candidates = match &request.faction {
        Some(name) => troops.members(troops.faction(name)?),
        None => troops.ids().collect(),
    };
    candidates.retain(|&id| reporter.can_fight(id));

    let options = fight::options(request.terrain.as_deref(), request.seed);
    let task = context.task(UNITS_EACH * candidates.len() as u64);
    let arena = Arena::for_searches(troops, candidates.len(), &enemy);
    let mut found = long::for_each(&candidates, |&troop| {
        let follower = Follower::new(&task, Measure::Fights);
        follower.finish(arena.clone().watched_by(&follower).counter(troop, &enemy, &options))
    })?;
    // The sort is stable, so cost still decides between equal times.
    found.sort_by(Counter::by_cost);
    if request.by == CounterOrder::Time {
        found.sort_by(Counter::by_time);
    }

    let line = |counter: &Counter| CounterLine {
        verdict: reporter.verdict(counter.troop, &counter.break_even),
        equal_count: counter.equal_count,
        seconds: counter.seconds,
    };
    Ok(TroopsCountersReport {
        cost: troops.cost(&enemy),
        counters: found.iter().map(line).collect(),
        enemy: reporter.sent_army(&enemy),
    })
}
