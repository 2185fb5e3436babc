//! A game as a player meets it: the order of its maps and trainers, and the teams that can be had at each point.
//!
//! - Each guess can be corrected in `rulepack.txt`. The defaults are in `data/player.txt`.
//! - Nothing here plays a battle.

mod assumptions;
mod cast;
mod levels;
mod route;
mod stock;
mod team;

pub(crate) use self::assumptions::{Assumptions, Style};
pub(crate) use self::cast::Cast;
pub use self::cast::Omission;
pub use self::route::Placement;
pub(crate) use self::route::{Fight, Route, TrainerLevels};
pub(crate) use self::stock::{Grown, Stock, Supply};
pub(crate) use self::team::{Member, MoveChoice};
