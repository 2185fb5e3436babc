//! One match-up, for `rulepack demo`.

use rulepack_rules::troops::{Edge, FightOptions, HitSetup, TroopError, TroopId, Troops};
use schemars::JsonSchema;
use serde::Serialize;

use super::fight::{FewestToWin, FightReport};
use super::hit::TroopsHitReport;
use super::named::Reporter;
use crate::Pack;
use crate::query::{Context, QueryError};

/// A troop and one that it is strong against.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SampleMatchup {
    /// Its hit, and the hit that it takes back.
    pub hits: [TroopsHitReport; 2],
    /// Their fight at equal cost.
    pub fight: FightReport,
    /// How many of the weaker troop it takes to turn that fight.
    pub revenge: FewestToWin,
}

/// The first troop that is strong against another, if any is.
pub fn troops_sample(pack: &Pack, context: &Context) -> Result<Option<SampleMatchup>, QueryError> {
    let reporter = Reporter::of(pack, context)?;
    let troops = &reporter.troops;
    let Some([counter, prey]) = first_counter(troops)? else { return Ok(None) };
    let options = FightOptions::default();
    let [own, enemy] = troops.at_equal_cost([counter, prey])?;
    Ok(Some(SampleMatchup {
        hits: [
            reporter.hit(HitSetup::Troops(counter, prey))?,
            reporter.hit(HitSetup::Troops(prey, counter))?,
        ],
        fight: reporter.fight([&own, &enemy], &troops.fight([&own, &enemy], &options)?),
        revenge: reporter.verdict(prey, &troops.break_even(prey, &own, &options)?),
    }))
}

fn first_counter(troops: &Troops) -> Result<Option<[TroopId; 2]>, TroopError> {
    for attacker in troops.ids() {
        for defender in troops.ids() {
            if troops.hit(HitSetup::Troops(attacker, defender))?.is_some_and(|hit| hit.edge == Edge::Strong) {
                return Ok(Some([attacker, defender]));
            }
        }
    }
    Ok(None)
}
