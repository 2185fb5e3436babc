//! The answers of the balance lab: `sim`, `tournament`, `difficulty`, `rank` and `damage`.

mod damage;
mod damage_summary;
mod difficulty;
mod field;
mod merge;
mod overview;
mod rank;
mod shared_run;
mod sharing;
mod sim;
mod tournament;
mod tournament_report;

use std::ops::ControlFlow;

use rulepack_base::text;
use rulepack_pbs::Data;

pub use self::damage::{DamageExplanation, DamageRange, DamageReport, DamageRequest, damage};
pub use self::damage_summary::{CombatantSummary, DamageRow, DamageSummary};
pub use self::difficulty::*;
pub use self::merge::{ShardFile, SimMergeRequest, sim_merge};
pub use self::overview::{
    DifficultyOverview, FightChange, FightFigures, SimFigures, SimOverview, TeamFigures, TournamentOverview,
};
pub use self::rank::{RankReport, RankRequest, RankedRecord, Ranking, rank};
pub use self::shared_run::{
    LabPartReport, LabPartRequest, LabReport, LabReportRequest, LabRun, lab_part, lab_report,
};
pub use self::sim::{SimReport, SimRequest, sim};
pub use self::tournament::{TournamentRequest, tournament};
pub use self::tournament_report::{MatchReport, RatedTeam, ScoreChange, TestedChange, TournamentReport};
use super::{QueryError, Task};

const MAX_THREADS: usize = 1024;

/// The number of threads as [`Lab`](crate::lab::Lab) takes it, where 0 means one for each core.
fn thread_count(threads: Option<usize>) -> Result<usize, QueryError> {
    match threads {
        None => Ok(0),
        Some(count @ 1..=MAX_THREADS) => Ok(count),
        Some(_) => {
            let reason = text!("use from 1 to {MAX_THREADS} threads", "usa de 1 a {MAX_THREADS} hilos");
            Err(QueryError::argument("threads", reason))
        }
    }
}

fn check_battles(battles: u64) -> Result<(), QueryError> {
    if battles == 0 {
        let reason = text!("ask for at least one battle", "pide al menos un combate");
        return Err(QueryError::argument("battles", reason));
    }
    Ok(())
}

fn check_level(level: Option<u32>, data: &Data) -> Result<(), QueryError> {
    let highest = data.limits.max_level;
    if level.is_some_and(|level| !(1..=highest).contains(&level)) {
        let reason = text!("give a level from 1 to {highest}", "indica un nivel de 1 a {highest}");
        return Err(QueryError::argument("level", reason));
    }
    Ok(())
}

/// Counts battles as played, and tells the lab whether to go on.
fn advance(task: &Task<'_>, battles: u64) -> ControlFlow<()> {
    if task.advance(battles).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
