//! The day care, eggs, odds and chains, on `tests/breeding/pack` and the demo pack.

mod chains;
mod check;
mod cli;
mod compatibility;
mod day_care;
mod exact_odds;
mod fixes;
mod hatching;
mod moves;
mod old_games;
mod overlays;
mod refusals;
mod saving;
mod species;
mod support;
mod traits;
