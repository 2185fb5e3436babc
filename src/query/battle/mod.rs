//! The answers of the `battle` commands.

mod film;
mod following;
mod members;
mod odds;
mod play;
mod run;
mod trainers;
mod watch;
mod worded;

pub use self::film::{Film, Frame, FrameBattler, FrameMember, FrameSide, WeighedChoice};
pub use self::members::{BuiltMember, MembersReport, MembersRequest, members};
pub use self::odds::{OddsByPosition, WordedOdds, trainer_odds};
pub use self::play::*;
pub use self::run::{BattleRunReport, BattleRunRequest, ScriptedState, battle_run};
pub use self::trainers::{BattleTrainersReport, BattleTrainersRequest, battle_trainers};
pub use self::watch::{
    BattleWatchReport, BattleWatchRequest, WatchedBattle, WatchedRound, WatchedSide, battle_watch,
};
pub use self::worded::{WordedEvent, worded};
