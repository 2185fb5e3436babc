//! The built-in rule sets, proved on our own creatures.

mod built_in;
mod coverage;
mod game_selects;
mod no_game_ids;
mod old_names;
pub mod packs;
mod plain;
#[path = "../../examples/soak/play.rs"]
pub mod play;
mod random_battles;
mod rates;
mod scenarios;
mod special_powers;
#[path = "../../examples/soak/teams.rs"]
mod teams;
