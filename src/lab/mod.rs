//! The balance lab: many battles between policies, and what they add up to.
//!
//! - A result depends on the rules, the teams and the [`Plan`], never on the threads or the back end.
//! - Memory does not grow with the number of battles.

mod run;
mod tally;

pub use run::{Lab, Plan, Run, Stopped};
pub use tally::Tally;
