//! The answers of the `battle` commands.

mod run;
mod worded;

pub use self::run::{BattleRunReport, BattleRunRequest, ScriptedState, battle_run};
pub use self::worded::{WordedEvent, worded};
