//! The answers of the `battle` commands.

mod play;
mod run;
mod trainers;
mod watch;
mod worded;

pub use self::play::*;
pub use self::run::{BattleRunReport, BattleRunRequest, ScriptedState, battle_run};
pub use self::trainers::{BattleTrainersReport, BattleTrainersRequest, battle_trainers};
pub use self::watch::{
    BattleWatchReport, BattleWatchRequest, WatchedBattle, WatchedRound, WatchedSide, battle_watch,
};
pub use self::worded::{WordedEvent, worded};
