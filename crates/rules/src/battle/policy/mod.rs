//! Policies that choose for a side. None knows an effect by name: they learn what a choice does by playing it
//! on a copy of the battle, and ask the rules what the result is worth.
//!
//! - A policy rolls its own dice, and overwrites every command before it looks ahead. So it sees neither the
//!   battle's future rolls nor the foe's choice. It does see the foe's team.
//! - A choice depends only on the state and the policy's dice, whichever back end runs the rules.

mod chooser;
mod greedy;
mod legal;
mod mind;
mod replace;
mod search;
mod trainer;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::chooser::Chooser;
pub(crate) use self::legal::{Commands, at_random, pick, play_at_random};
pub(crate) use self::mind::{Dream, Mind, write};
pub use self::trainer::ChoiceOdds;
pub(crate) use self::trainer::TrainerLayout;
pub(super) use self::trainer::{TrainerCode, bag_size, fill_bags};

/// A way to choose. None flees or shifts, and each takes an option, such as a Mega form, as soon as it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Policy {
    /// Evenly among the legal moves and switches, and then among the move's targets.
    #[default]
    Random,
    /// The move that gains most this round against a foe that does nothing.
    Greedy,
    /// The move or switch that does best over the next rounds, if both sides go on greedily.
    Search,
    /// As the game's own trainers and wild creatures do, by the side's skill. It alone uses the side's bag.
    Trainer,
}
