//! `breed egg`: real eggs, rolled with a seed.

use rulepack_base::text;
use rulepack_lang::Prng;
use rulepack_rules::breeding::{BreedingCreature, Player};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::parent::{GivenCreature, pair};
use crate::Pack;
use crate::query::{Context, QueryError};

/// The most eggs in one report. [`breed_each_egg`] has no limit, since it keeps none.
pub const MAX_EGGS: u32 = 10_000;

/// Two parents, and how many of their eggs to roll.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BreedEggRequest {
    /// The parents.
    pub parents: [GivenCreature; 2],
    /// How many eggs to roll.
    #[serde(default = "one")]
    pub count: u32,
    /// The same seed gives the same eggs.
    #[serde(default)]
    pub seed: u64,
    /// The player's bag and whereabouts.
    #[serde(default)]
    pub player: Player,
}

fn one() -> u32 {
    1
}

impl BreedEggRequest {
    /// One egg of these parents.
    pub fn new(parents: [GivenCreature; 2]) -> Self {
        Self { parents, count: one(), seed: 0, player: Player::default() }
    }
}

/// The eggs that were rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BreedEggReport {
    /// The eggs, in order. The command prints one to a line.
    pub eggs: Vec<BreedingCreature>,
}

/// Rolls up to [`MAX_EGGS`] eggs.
pub fn breed_egg(
    pack: &Pack,
    request: &BreedEggRequest,
    context: &Context,
) -> Result<BreedEggReport, QueryError> {
    if request.count > MAX_EGGS {
        let reason = text!(
            "one request rolls at most {MAX_EGGS} eggs; ask again with another seed for more",
            "una petición genera como máximo {MAX_EGGS} huevos; repítela con otra semilla para obtener más"
        );
        return Err(QueryError::argument("count", reason));
    }
    let task = context.task(request.count.into());
    let mut eggs = Vec::new();
    for egg in breed_each_egg(pack, request)? {
        eggs.push(egg?);
        task.advance(1)?;
    }
    Ok(BreedEggReport { eggs })
}

/// The same eggs, each rolled as it is asked for.
pub fn breed_each_egg(
    pack: &Pack,
    request: &BreedEggRequest,
) -> Result<impl Iterator<Item = Result<BreedingCreature, QueryError>> + use<>, QueryError> {
    let mut pairing = pair(pack.playable_rules()?, &request.parents, &request.player)?;
    let mut dice = Prng::new(request.seed);
    Ok((0..request.count).map(move |_| Ok(pairing.lay(&mut dice)?)))
}
