//! Tells what a change of data did from what luck did.
//!
//! - The same battles are played on both packs, so only those that end differently carry any evidence.

use std::ops::AddAssign;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Tally;

/// The greatest chance that luck alone gets any change of a family called real.
const RISK: f64 = 0.05;

/// How the battles that ended on both an old pack and a new one differ, for the first party.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Change {
    /// What they came to on the old pack.
    pub before: Tally,
    /// What they came to on the new one.
    pub after: Tally,
    /// How many end better now.
    pub better: u64,
    /// How many end worse.
    pub worse: u64,
    /// Whether luck is an unlikely cause, given how many changes were looked at.
    pub beyond_noise: bool,
}

impl Change {
    /// The change in one battle.
    pub(super) fn of(before: Tally, after: Tally) -> Self {
        // A battle that was stopped on either pack cannot be compared.
        if before.battles == 0 || after.battles == 0 {
            return Self::default();
        }
        let better = u64::from(after.score() > before.score());
        let worse = u64::from(after.score() < before.score());
        Self { before, after, better, worse, beyond_noise: false }
    }

    /// The same for the second party.
    #[must_use]
    pub fn reversed(self) -> Self {
        let before = self.before.reversed();
        let after = self.after.reversed();
        Self { before, after, better: self.worse, worse: self.better, ..self }
    }

    /// How much the first party's score rose, from -1 to 1.
    pub fn gain(&self) -> f64 {
        self.after.score() - self.before.score()
    }

    /// Whether any battle ends differently.
    pub fn is_felt(&self) -> bool {
        self.better > 0 || self.worse > 0
    }

    /// The chance of so uneven a split between better and worse by luck alone: an exact two-sided sign test.
    pub fn p_value(&self) -> f64 {
        let differing = self.better as f64 + self.worse as f64;
        let mut one_tail = 0.0;
        for fewer in (0..=self.better.min(self.worse)).rev() {
            let chance = chance_of_heads(fewer as f64, differing);
            // Each split is less likely than the last, so the rest would add nothing.
            if chance == 0.0 {
                break;
            }
            one_tail += chance;
        }
        f64::min(2.0 * one_tail, 1.0)
    }
}

/// The chance that a fair coin gives exactly this many heads. Logarithms keep the factorials from overflowing.
fn chance_of_heads(heads: f64, tosses: f64) -> f64 {
    let log_factorial = |count: f64| libm::lgamma(count + 1.0);
    let log_orders = log_factorial(tosses) - log_factorial(heads) - log_factorial(tosses - heads);
    libm::exp(log_orders - tosses * std::f64::consts::LN_2)
}

impl AddAssign for Change {
    fn add_assign(&mut self, other: Self) {
        self.before += other.before;
        self.after += other.after;
        self.better += other.better;
        self.worse += other.worse;
    }
}

/// Marks the changes that are beyond noise, by Holm's method.
pub(super) fn judge<'a>(family: impl Iterator<Item = &'a mut Change>) {
    let mut felt: Vec<&mut Change> = family.filter(|change| change.is_felt()).collect();
    // A chance is never negative, so its bits sort as the number does.
    felt.sort_by_cached_key(|change| change.p_value().to_bits());
    let count = felt.len();
    // The clearest change must pass a test `count` times as strict, the next `count - 1` times, and so on.
    for (rank, change) in felt.into_iter().enumerate() {
        if change.p_value() * (count - rank) as f64 > RISK {
            break;
        }
        change.beyond_noise = true;
    }
}

#[cfg(test)]
mod tests {
    use super::{Change, judge};

    fn split(better: u64, worse: u64) -> Change {
        Change { better, worse, ..Change::default() }
    }

    #[test]
    fn the_sign_test_gives_binomial_tails() {
        for (change, p_value) in
            [(split(10, 0), 2.0 / 1024.0), (split(2, 8), 112.0 / 1024.0), (split(5, 5), 1.0)]
        {
            assert!((change.p_value() - p_value).abs() < 1e-12, "{change:?}");
        }
        assert!((split(5_098, 4_902).p_value() - 0.051).abs() < 1e-3);
    }

    #[test]
    fn a_change_must_be_clearer_among_many() {
        let marked = |others: usize, other: Change| {
            let mut family = [vec![split(7, 0)], vec![other; others]].concat();
            judge(family.iter_mut());
            family.iter().filter(|change| change.beyond_noise).count()
        };
        assert_eq!([marked(2, split(3, 2)), marked(3, split(3, 2)), marked(50, split(0, 0))], [1, 0, 1]);
    }
}
