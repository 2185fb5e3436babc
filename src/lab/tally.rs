//! Counts outcomes. Counts are whole numbers, so they add up to the same in any order.

use std::ops::AddAssign;

use rulepack_rules::battle::{Outcome, Record};
use serde::{Deserialize, Serialize};

/// The normal deviate of a 95% interval.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// What some battles between two parties came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The battles that reached an end.
    pub battles: u64,
    /// Their rounds.
    pub rounds: u64,
    /// How many each party won.
    pub wins: [u64; 2],
    /// How many nobody won.
    pub draws: u64,
}

impl Tally {
    /// The tally of one battle.
    pub fn of(record: Record) -> Self {
        let wins = [Outcome::Win, Outcome::Loss].map(|outcome| u64::from(record.outcome == outcome));
        Self { battles: 1, rounds: record.rounds.into(), wins, draws: 1 - wins[0] - wins[1] }
    }

    /// The same with the parties exchanged.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { wins: [self.wins[1], self.wins[0]], ..self }
    }

    /// The share of the battles that party 0 or 1 won, or 0 if there were none.
    pub fn win_rate(&self, party: usize) -> f64 {
        self.wins[party] as f64 / self.battles.max(1) as f64
    }

    /// The first party's share of the points, a draw being half a win. Without battles it is a half.
    pub fn score(&self) -> f64 {
        0.5 + (self.win_rate(0) - self.win_rate(1)) / 2.0
    }

    /// Wilson's 95% confidence interval for [`win_rate`](Self::win_rate).
    pub fn interval(&self, party: usize) -> [f64; 2] {
        let (n, rate) = (self.battles as f64, self.win_rate(party));
        let (centre, reach) = (n * rate + Z * Z / 2.0, Z * (n * rate * (1.0 - rate) + Z * Z / 4.0).sqrt());
        let [low, high] = [centre - reach, centre + reach].map(|end| end / (n + Z * Z));
        [low.clamp(0.0, rate), high.clamp(rate, 1.0)]
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        // A tally may have been read from a file.
        let [a, b] = &mut self.wins;
        let sums = [&mut self.battles, &mut self.rounds, a, b, &mut self.draws];
        let more = [other.battles, other.rounds, other.wins[0], other.wins[1], other.draws];
        sums.into_iter().zip(more).for_each(|(sum, more)| *sum = sum.saturating_add(more));
    }
}
