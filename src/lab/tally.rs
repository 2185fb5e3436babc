//! Counts outcomes. Counts are whole numbers, so they add up to the same in any order.

use std::ops::AddAssign;

use rulepack_rules::battle::{Outcome, Record};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How many standard errors a 95% interval reaches to each side.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// What some battles between two parties came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
        Self::of_outcome(record.outcome, record.rounds.into())
    }

    pub(super) fn of_outcome(outcome: Outcome, rounds: u64) -> Self {
        let wins = [Outcome::Win, Outcome::Loss].map(|decided| u64::from(outcome == decided));
        Self { battles: 1, rounds, wins, draws: 1 - wins[0] - wins[1] }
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

    /// The share of the battles that nobody won, or 0 if there were none.
    pub fn draw_rate(&self) -> f64 {
        self.draws as f64 / self.battles.max(1) as f64
    }

    /// The rounds of an average battle, or 0 if there were none.
    pub fn mean_rounds(&self) -> f64 {
        self.rounds as f64 / self.battles.max(1) as f64
    }

    /// The first party's share of the points, a draw being half a win. Without battles it is a half.
    pub fn score(&self) -> f64 {
        0.5 + (self.win_rate(0) - self.win_rate(1)) / 2.0
    }

    /// Wilson's 95% confidence interval for [`win_rate`](Self::win_rate).
    pub fn interval(&self, party: usize) -> [f64; 2] {
        let battles = self.battles as f64;
        let rate = self.win_rate(party);
        // Wilson's method counts Z * Z more battles, half of them won.
        let padded_battles = battles + Z * Z;
        let padded_wins = battles * rate + Z * Z / 2.0;
        let reach = Z * (battles * rate * (1.0 - rate) + Z * Z / 4.0).sqrt();
        let low = (padded_wins - reach) / padded_battles;
        let high = (padded_wins + reach) / padded_battles;
        // Rounding must not push an end past the rate, or past 0 or 1.
        [low.clamp(0.0, rate), high.clamp(rate, 1.0)]
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        // A tally may come from a file, so its counts can be of any size.
        self.battles = self.battles.saturating_add(other.battles);
        self.rounds = self.rounds.saturating_add(other.rounds);
        self.wins[0] = self.wins[0].saturating_add(other.wins[0]);
        self.wins[1] = self.wins[1].saturating_add(other.wins[1]);
        self.draws = self.draws.saturating_add(other.draws);
    }
}
