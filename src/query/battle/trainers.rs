//! `battle trainers`: lists the trainers that the other battle commands can name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Pack;
use crate::query::{Context, Entrant, QueryError};

/// It has no options.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BattleTrainersRequest {}

/// The trainers that can battle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BattleTrainersReport {
    /// Every trainer that has a team, in file order.
    pub trainers: Vec<Entrant>,
}

/// Lists a pack's trainers. Its rule files may have errors.
pub fn battle_trainers(
    pack: &Pack,
    _: &BattleTrainersRequest,
    _: &Context,
) -> Result<BattleTrainersReport, QueryError> {
    Ok(BattleTrainersReport { trainers: Entrant::trainers(&pack.data) })
}
