//! Tells what a change of data did from what luck did.
//!
//! - The same battles are played on both packs, so only those that end differently carry any evidence.

use std::ops::AddAssign;

use serde::Serialize;

use super::Tally;

/// The greatest chance that luck alone gets any change of a family called real.
const RISK: f64 = 0.05;

/// How the battles that ended on both an old pack and a new one differ, for the first party.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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
    pub(super) fn of(before: Tally, after: Tally) -> Self {
        if before.battles == 0 || after.battles == 0 {
            return Self::default();
        }
        let (better, worse) = (after.score() > before.score(), after.score() < before.score());
        Self { before, after, better: better.into(), worse: worse.into(), beyond_noise: false }
    }

    /// The same for the second party.
    #[must_use]
    pub fn reversed(self) -> Self {
        let (before, after) = (self.before.reversed(), self.after.reversed());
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
        let n = self.better as f64 + self.worse as f64;
        let factorial = |n: f64| libm::lgamma(n + 1.0);
        let chance =
            |k: f64| libm::exp(factorial(n) - factorial(k) - factorial(n - k) - n * std::f64::consts::LN_2);
        let tail = (0..=self.better.min(self.worse)).rev().map(|k| chance(k as f64));
        (2.0 * tail.take_while(|&chance| chance > 0.0).sum::<f64>()).min(1.0)
    }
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
    let mut felt: Vec<_> = family.filter(|it| it.is_felt()).map(|it| (it.p_value(), it)).collect();
    felt.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (left, (p_value, change)) in (1..=felt.len()).rev().zip(felt) {
        if p_value * left as f64 > RISK {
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
