//! The balance lab: many battles between policies, and what they add up to.
//!
//! - A result depends on the rules, the teams and the [`Plan`], never on the threads or the back end.
//! - Memory does not grow with the number of battles.

mod change;
pub(crate) mod difficulty;
mod order;
mod rating;
mod run;
mod shard;
pub mod showdown;
mod tally;
mod tournament;
pub(crate) mod trend;

pub use change::Change;
pub use rating::Rating;
pub use run::{Lab, Plan, Run, Stopped};
pub use shard::Shard;
pub use tally::Tally;
pub use tournament::{Edition, Match, Standing, Tournament};
pub(crate) use tournament::{RoundRobin, named_seed};
