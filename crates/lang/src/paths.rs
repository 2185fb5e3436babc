//! Dice that take a run down every path of rolls in turn, with the exact weight of each.
//!
//! - A chance splits a path in two, and a roll of `n` in `n`. No path has weight 0, and they add up to 1.
//! - Passing a limit is an error, never an approximation.

use rulepack_base::{Text, text};

use crate::{Dice, Site};

/// An exact probability, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weight {
    numerator: u128,
    denominator: u128,
}

fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        let remainder = a % b;
        a = b;
        b = remainder;
    }
    a
}

impl Weight {
    /// Never.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };
    /// Always.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };

    fn reduced(numerator: u128, denominator: u128) -> Self {
        let common = gcd(numerator, denominator);
        Self { numerator: numerator / common, denominator: denominator / common }
    }

    /// The numerator and the denominator.
    pub fn fraction(self) -> (u128, u128) {
        (self.numerator, self.denominator)
    }

    /// The probability as a float.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// The sum, if it fits.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let denominator =
            (self.denominator / gcd(self.denominator, other.denominator)).checked_mul(other.denominator)?;
        let scaled = |weight: Self| weight.numerator.checked_mul(denominator / weight.denominator);
        Some(Self::reduced(scaled(self)?.checked_add(scaled(other)?)?, denominator))
    }

    /// The product, if it fits.
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        // Cancelling across first keeps the products small, and leaves the result in lowest terms.
        let a = Self::reduced(self.numerator, other.denominator);
        let b = Self::reduced(other.numerator, self.denominator);
        Some(Self {
            numerator: a.numerator.checked_mul(b.numerator)?,
            denominator: a.denominator.checked_mul(b.denominator)?,
        })
    }
}

/// Why the paths of a run could not all be weighed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum PathError {
    /// There are more paths than this cap.
    TooMany(u64),
    /// A weight does not fit in 128 bits.
    TooFine,
}

impl PathError {
    /// What happened and what to do about it.
    pub fn text(self) -> Text {
        match self {
            Self::TooMany(cap) => text!(
                "the rolls have more than {cap} outcomes to go through; use fewer or smaller rolls",
                "las tiradas tienen más de {cap} resultados que recorrer; usa menos tiradas o más pequeñas"
            ),
            Self::TooFine => text!(
                "a probability is too small to keep exact; use fewer rolls",
                "una probabilidad es demasiado pequeña para ser exacta; usa menos tiradas"
            ),
        }
    }
}

/// A roll on the current path: which of its ways was taken.
#[derive(Clone, Copy, Debug)]
struct Fork {
    taken: u32,
    ways: u32,
}

/// Dice that enumerate. Each run must start from the same state, so that equal rolls lead to the same place.
///
/// ```
/// # fn play(_: &mut rulepack_lang::Paths) {}
/// let mut paths = rulepack_lang::Paths::new(10_000);
/// while paths.next_path()? {
///     play(&mut paths);
///     println!("{}", paths.weight()?.to_f64());
/// }
/// # Ok::<(), rulepack_lang::PathError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Paths {
    forks: Vec<Fork>,
    /// How many of the forks this run has passed.
    passed: usize,
    /// Absent once it no longer fits.
    weight: Option<Weight>,
    /// How many paths have been started.
    started: u64,
    cap: u64,
}

impl Paths {
    /// Dice that go down at most `cap` paths.
    pub fn new(cap: u64) -> Self {
        Self { forks: Vec::new(), passed: 0, weight: Some(Weight::ONE), started: 0, cap }
    }

    /// Starts the first or the next path, or gives `false` once all have been taken.
    pub fn next_path(&mut self) -> Result<bool, PathError> {
        if self.started > 0 {
            // Go back to the last roll that has a way left, and take its next one.
            while self.forks.pop_if(|fork| fork.taken + 1 == fork.ways).is_some() {}
            let Some(fork) = self.forks.last_mut() else { return Ok(false) };
            fork.taken += 1;
        }
        if self.started == self.cap {
            return Err(PathError::TooMany(self.cap));
        }
        self.started += 1;
        self.passed = 0;
        self.weight = Some(Weight::ONE);
        Ok(true)
    }

    /// The probability of the rolls made on this path so far.
    pub fn weight(&self) -> Result<Weight, PathError> {
        self.weight.ok_or(PathError::TooFine)
    }

    fn fork(&mut self, ways: u32) -> u32 {
        if self.passed == self.forks.len() {
            self.forks.push(Fork { taken: 0, ways });
        }
        self.passed += 1;
        self.forks[self.passed - 1].taken
    }

    fn weigh(&mut self, k: u32, n: u32) {
        self.weight = self.weight.and_then(|weight| weight.checked_mul(Weight::reduced(k.into(), n.into())));
    }
}

impl Dice for Paths {
    fn roll(&mut self, n: u32, _: Site) -> u32 {
        if n <= 1 {
            return 0;
        }
        self.weigh(1, n);
        self.fork(n)
    }

    fn below(&mut self, k: u32, n: u32, _: Site) -> bool {
        if k == 0 || k >= n {
            return k > 0;
        }
        let hit = self.fork(2) == 0;
        self.weigh(if hit { k } else { n - k }, n);
        hit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SITE: Site = Site(0);

    fn outcomes(cap: u64, play: impl Fn(&mut Paths) -> u32) -> Result<Vec<(u32, Weight)>, PathError> {
        let mut paths = Paths::new(cap);
        let mut found = Vec::new();
        while paths.next_path()? {
            found.push((play(&mut paths), paths.weight()?));
        }
        Ok(found)
    }

    fn chance_then_roll(dice: &mut Paths) -> u32 {
        if dice.below(100, 100, SITE) && dice.below(30, 100, SITE) { dice.roll(3, SITE) } else { 9 }
    }

    #[test]
    fn every_path_is_taken_once_with_its_exact_weight() {
        let found = outcomes(4, chance_then_roll).unwrap();
        let fractions: Vec<_> = found.iter().map(|(result, weight)| (*result, weight.fraction())).collect();
        assert_eq!(fractions, [(0, (1, 10)), (1, (1, 10)), (2, (1, 10)), (9, (7, 10))]);
        assert_eq!(
            found.iter().try_fold(Weight::ZERO, |sum, path| sum.checked_add(path.1)),
            Some(Weight::ONE)
        );
    }

    #[test]
    fn passing_a_limit_is_an_error() {
        assert_eq!(outcomes(3, chance_then_roll), Err(PathError::TooMany(3)));
        let five_huge_rolls = |dice: &mut Paths| (0..5).map(|_| dice.roll(u32::MAX, SITE)).sum();
        assert_eq!(outcomes(3, five_huge_rolls), Err(PathError::TooFine));
    }
}
