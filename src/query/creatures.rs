//! A creature outside battle: the functions of [`rulepack_rules::creatures`], with a seed for their dice.

use rulepack_lang::Prng;
use rulepack_rules::creatures::{
    self, Action, Change, Creature, Encounter, GameState, Habitat, Origin, Sheet,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Context, QueryError};
use crate::Pack;

/// Which creature to make.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CreatureMakeRequest {
    /// Its species and its level, and whatever else the game wants it to have.
    pub creature: Creature,
    /// How it comes into the game.
    #[serde(default)]
    pub origin: Origin,
    /// What only the game knows.
    #[serde(default)]
    pub game: GameState,
    /// The same seed gives the same creature, so give another each time.
    #[serde(default)]
    pub seed: u64,
}

impl CreatureMakeRequest {
    /// A request for a gift.
    pub fn new(creature: Creature, seed: u64) -> Self {
        Self { creature, origin: Origin::default(), game: GameState::default(), seed }
    }
}

/// A new creature.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CreatureMakeReport {
    /// Its whole record.
    pub creature: Creature,
}

/// Makes a starter, a gift, an egg or a wild creature.
pub fn creature_make(
    pack: &Pack,
    request: &CreatureMakeRequest,
    _: &Context,
) -> Result<CreatureMakeReport, QueryError> {
    let rules = pack.playable_rules()?;
    let mut dice = Prng::new(request.seed);
    let creature = creatures::make(rules, &request.creature, request.origin, &request.game, &mut dice)?;
    Ok(CreatureMakeReport { creature })
}

/// Where to roll an encounter.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CreatureEncounterRequest {
    /// The map, and the way of meeting.
    pub habitat: Habitat,
    /// What only the game knows.
    #[serde(default)]
    pub game: GameState,
    /// The same seed gives the same creature, so give another each time.
    #[serde(default)]
    pub seed: u64,
}

impl CreatureEncounterRequest {
    /// A request with no facts and no party.
    pub fn new(habitat: Habitat, seed: u64) -> Self {
        Self { habitat, game: GameState::default(), seed }
    }
}

/// Rolls a wild creature from a map's tables.
pub fn creature_encounter(
    pack: &Pack,
    request: &CreatureEncounterRequest,
    _: &Context,
) -> Result<Encounter, QueryError> {
    let rules = pack.playable_rules()?;
    Ok(creatures::encounter(rules, &request.habitat, &request.game, &mut Prng::new(request.seed))?)
}

/// What to do to a creature.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CreatureChangeRequest {
    /// The creature.
    pub creature: Creature,
    /// What is done to it.
    pub action: Action,
    /// What only the game knows.
    #[serde(default)]
    pub game: GameState,
    /// For a pack whose own rules roll dice here. The built-in rules roll none.
    #[serde(default)]
    pub seed: u64,
}

impl CreatureChangeRequest {
    /// A request with no facts and no party.
    pub fn new(creature: Creature, action: Action) -> Self {
        Self { creature, action, game: GameState::default(), seed: 0 }
    }
}

/// Uses an item on a creature, or teaches, trains, evolves, heals or refits it.
pub fn creature_change(
    pack: &Pack,
    request: &CreatureChangeRequest,
    context: &Context,
) -> Result<Change, QueryError> {
    let rules = pack.playable_rules()?;
    let CreatureChangeRequest { creature, action, game, seed } = request;
    Ok(creatures::change(rules, creature, action, game, context.lang(), &mut Prng::new(*seed))?)
}

/// Which creature to read.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CreatureReadRequest {
    /// The creature.
    pub creature: Creature,
}

impl CreatureReadRequest {
    /// A request for this creature.
    pub fn new(creature: Creature) -> Self {
        Self { creature }
    }
}

/// Works out a creature's stats and its way to the next level.
pub fn creature_read(
    pack: &Pack,
    request: &CreatureReadRequest,
    context: &Context,
) -> Result<Sheet, QueryError> {
    Ok(creatures::read(pack.playable_rules()?, &request.creature, context.lang())?)
}
