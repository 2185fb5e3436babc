//! The day care, its eggs, and questions about them, all answered by the pack's own rules.
//!
//! - [`BreedingPair`] gives the exact odds of two parents' eggs, and rolls real ones.
//! - [`DayCare`] is the day care as a game uses it.
//! - [`Pedigree`] finds partners, and chains of parents that pass a move down.
//! - [`FamilyTree`] says all that some species lead to.

mod carried;
mod chain;
mod check;
mod creature;
mod day_care;
mod error;
mod family_tree;
mod host;
mod layout;
mod lookup;
mod odds;
mod pairing;
mod partners;
mod pedigree;
mod possible;
mod rows;
mod save;
mod spread;
mod stock;
mod want;

pub use chain::{Breeder, Chain, ChainStart, ChainStep, Chains, Unreachable};
pub use check::{CHECKS, CONSTANT_CHECK, check, check_among, check_constants};
pub use creature::{BreedingCreature, CreatureGender, Player};
pub use day_care::{Boarder, DayCare, DayCareEvent};
pub use error::BreedingError;
pub use family_tree::{Descent, FamilyTree};
pub(crate) use layout::Layout;
pub use odds::{EggOdds, MoveOrigin};
pub use pairing::BreedingPair;
pub use partners::{Partner, Partners};
pub use pedigree::Pedigree;
pub(crate) use pedigree::Survey;
pub use save::DayCareSave;
pub use want::{Want, WantOdds};

/// The earlier name of [`BreedingCreature`].
#[deprecated = "use `BreedingCreature`"]
pub type Creature = BreedingCreature;

/// The earlier name of [`BreedingPair`].
#[deprecated = "use `BreedingPair`"]
pub type Pairing = BreedingPair;

// A re-export, because `use Gender::Male` does not work through a type alias.
/// The earlier name of [`CreatureGender`].
#[deprecated = "use `CreatureGender`"]
pub use creature::CreatureGender as Gender;
