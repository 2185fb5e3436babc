//! The `breed` commands: exact breed_odds, real eggs, partners, and chains of parents.

mod eggs;
mod lines;
mod odds;
mod parent;
mod pedigree;

pub use eggs::{BreedEggReport, BreedEggRequest, MAX_EGGS, breed_each_egg, breed_egg};
pub use lines::{LineAnswer, LineError};
pub use odds::{
    BreedOddsReport, BreedOddsRequest, BreedOddsWords, PairDefaults, breed_odds, breed_odds_of_line,
};
pub use parent::GivenCreature;
pub(crate) use pedigree::all_chains;
pub use pedigree::{
    BreedChainRequest, BreedPartnersRequest, WordedChains, breed_chain, breed_chain_worded, breed_partners,
};
