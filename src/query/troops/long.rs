//! What long work on troops shares: its progress, its cancelling, and the use of every core.

use std::sync::atomic::{AtomicU64, Ordering};

use rulepack_rules::troops::{Spectator, TroopError};

use crate::query::{QueryError, Task};

/// The units of a task that one fight or one search is worth.
pub(super) const UNITS_EACH: u64 = 100;

/// What a [`Follower`] measures its progress by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    /// The units that have fallen in a fight.
    Losses,
    /// The fights that a search has played.
    Fights,
}

/// Turns one fight or one search into [`UNITS_EACH`] units of a task, and stops it if the task is cancelled.
pub(super) struct Follower<'t> {
    task: &'t Task<'t>,
    measure: Measure,
    reported: AtomicU64,
}

impl<'t> Follower<'t> {
    pub fn new(task: &'t Task<'t>, measure: Measure) -> Self {
        Self { task, measure, reported: AtomicU64::new(0) }
    }

    /// Takes the result of the work that it followed, and counts what is left of its share as done.
    pub fn finish<T>(&self, result: Result<T, TroopError>) -> Result<T, QueryError> {
        let value = result.map_err(|error| match error {
            TroopError::Stopped => QueryError::Cancelled,
            other => other.into(),
        })?;
        self.reach(1.0)?;
        Ok(value)
    }

    /// A search can find that it has further to go than it thought, but progress never goes back.
    fn reach(&self, share: f64) -> Result<(), QueryError> {
        let units = (share * UNITS_EACH as f64) as u64;
        let before = self.reported.fetch_max(units, Ordering::Relaxed);
        self.task.advance(units.saturating_sub(before))
    }
}

// `wants_to_stop` notices when the task is cancelled, so the other two methods can ignore that error.
impl Spectator for Follower<'_> {
    fn wants_to_stop(&self) -> bool {
        self.task.advance(0).is_err()
    }

    fn fight_went_on(&self, share_fallen: f64) {
        if self.measure == Measure::Losses {
            self.reach(share_fallen).ok();
        }
    }

    fn search_went_on(&self, played: u32, left: u32) {
        if self.measure == Measure::Fights {
            self.reach(f64::from(played) / f64::from(played + left)).ok();
        }
    }
}

/// Does `work` for each item, on every core if it may. The results, and the first error, are those of one core.
pub(super) fn for_each<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R, QueryError> + Send + Sync,
) -> Result<Vec<R>, QueryError> {
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        // Items differ greatly in the time that they take, so each is a job of its own.
        let results: Vec<_> = items.par_iter().with_max_len(1).map(work).collect();
        results.into_iter().collect()
    }
    #[cfg(not(feature = "parallel"))]
    items.iter().map(work).collect()
}
