//! `breed partners` and `breed chain`: who can breed with whom, and how a move can pass from one to the next.

use std::ops::ControlFlow;

use rulepack_base::text;
use rulepack_rules::breeding::{Chains, Partners, Pedigree, Player};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Pack;
use crate::game::Game;
use crate::game::obtain::Obtainable;
use crate::query::{Context, QueryError};

/// A species whose partners to list.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BreedPartnersRequest {
    /// A species, or `SPECIES_1` for a form.
    pub species: String,
}

impl BreedPartnersRequest {
    /// The partners of this species.
    pub fn new(species: impl Into<String>) -> Self {
        Self { species: species.into() }
    }
}

/// Lists who a species can breed with.
pub fn breed_partners(
    pack: &Pack,
    request: &BreedPartnersRequest,
    _context: &Context,
) -> Result<Partners, QueryError> {
    let mut pedigree = Pedigree::new(pack.playable_rules()?, &Player::default())?;
    Ok(pedigree.partners(&request.species)?)
}

/// The chains to find.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct BreedChainRequest {
    /// A species, or `SPECIES_1` for a form. Without one, every species is answered for.
    pub species: Option<String>,
    /// A move. Without one, each egg move of the species is answered for.
    pub r#move: Option<String>,
    /// The player's bag and whereabouts.
    pub player: Player,
    /// Also uses parents that a player of this game cannot get.
    pub any_parent: bool,
}

impl BreedChainRequest {
    /// Every egg move of every species.
    pub fn new() -> Self {
        Self::default()
    }
}

/// Finds the shortest chains of parents that bring moves to species.
pub fn breed_chain(
    pack: &Pack,
    request: &BreedChainRequest,
    context: &Context,
) -> Result<Chains, QueryError> {
    let mut pedigree = Pedigree::new(pack.playable_rules()?, &request.player)?;
    if !request.any_parent {
        let game = Game::read(pack);
        Obtainable::new(&game, &mut pedigree)?.limit(&mut pedigree)?;
    }
    if let Some(species) = &request.species {
        return Ok(pedigree.chains_to(species, request.r#move.as_deref())?);
    }
    if request.r#move.is_some() {
        let reason = text!(
            "a move needs a species; give `species` too",
            "un movimiento necesita una especie; indica también `species`"
        );
        return Err(QueryError::argument("species", reason));
    }
    all_chains(&mut pedigree, context)
}

/// Chains, with the sentences that go with them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WordedChains {
    /// What `breed_chain` gives.
    #[serde(flatten)]
    pub found: Chains,
    /// For each chain, how its first creature gets the move. The words follow that creature's name.
    pub starts: Vec<String>,
}

/// As [`breed_chain`], with words.
pub fn breed_chain_worded(
    pack: &Pack,
    request: &BreedChainRequest,
    context: &Context,
) -> Result<WordedChains, QueryError> {
    let found = breed_chain(pack, request, context)?;
    let starts = found.chains.iter().map(|chain| chain.start.text.say(context.lang())).collect();
    Ok(WordedChains { found, starts })
}

pub(crate) fn all_chains(pedigree: &mut Pedigree, context: &Context) -> Result<Chains, QueryError> {
    // Only the search knows how many moves it has to follow.
    let mut task = None;
    let found = pedigree.all_chains_watched(|move_count| {
        match task.get_or_insert_with(|| context.task(move_count as u64)).advance(1) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    })?;
    found.ok_or(QueryError::Cancelled)
}
