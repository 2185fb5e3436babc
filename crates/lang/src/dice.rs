//! Sources of chance. They live outside the state.
//!
//! - The numbers that [`Prng`] gives for a seed are part of the interface, and never change.

use std::collections::VecDeque;

use rand::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::Site;

/// Decides every roll. `n` is at least 1, and `k` at most `n`.
pub trait Dice {
    /// A number from 0 to `n - 1`. The rules read anything larger as `n - 1`.
    fn roll(&mut self, n: u32, site: Site) -> u32;

    /// Whether a chance of `k` in `n` comes up.
    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        self.roll(n, site) < k
    }

    /// The generator, if these dice are a [`Prng`] and nothing more. Machine code can then borrow its state.
    fn as_prng(&mut self) -> Option<&mut Prng> {
        None
    }
}

impl<D: Dice + ?Sized> Dice for &mut D {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        (**self).roll(n, site)
    }

    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        (**self).below(k, n, site)
    }

    fn as_prng(&mut self) -> Option<&mut Prng> {
        (**self).as_prng()
    }
}

/// Seeded dice: xoshiro256++, whose state is the first four outputs of SplitMix64 from the seed.
///
/// A roll multiplies the top 32 bits of one output by `n` and keeps the top half. It draws again in the
/// rare case that would be biased (Lemire's method).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prng(Xoshiro256PlusPlus);

/// Output number `index` of SplitMix64, counted from 0.
fn split_mix(seed: u64, index: u64) -> u64 {
    let z = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

impl Prng {
    /// The dice of this seed.
    pub fn new(seed: u64) -> Self {
        let mut bytes = [0; 32];
        for (index, word) in (0..).zip(bytes.chunks_exact_mut(8)) {
            word.copy_from_slice(&split_mix(seed, index).to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(bytes))
    }

    /// The dice of run number `stream` in a series: [`Prng::new`] of [`Prng::stream_seed`].
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self::new(Self::stream_seed(seed, stream))
    }

    /// The seed of run number `stream`: that output of SplitMix64, started from its first output for `seed`.
    pub fn stream_seed(seed: u64, stream: u64) -> u64 {
        split_mix(split_mix(seed, 0), stream)
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `n - 1`, evenly, or 0 if `n` is 0.
    #[inline]
    pub fn pick(&mut self, n: u32) -> u32 {
        pick(&mut self.0, n)
    }
}

#[inline]
fn pick(generator: &mut impl RngCore, n: u32) -> u32 {
    loop {
        let product = (generator.next_u64() >> 32) * u64::from(n);
        let low = product as u32;
        // Only the lowest 2^32 mod n values are biased. That is less than n, so the division is rarely
        // needed.
        if low >= n || low >= n.wrapping_neg() % n {
            return (product >> 32) as u32;
        }
    }
}

/// Lets anything that takes a generator of the `rand` crate draw on these dice.
impl RngCore for Prng {
    #[inline]
    fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    #[inline]
    fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }
}

/// Dice that draw on any generator of the `rand` crate, in the way that [`Prng`] draws on its own.
///
/// ```
/// use rand::SeedableRng;
/// use rulepack_lang::{JustDice, RngDice};
///
/// let world = JustDice(RngDice(rand_xoshiro::Xoshiro256StarStar::seed_from_u64(7)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RngDice<R>(pub R);

impl<R: RngCore> Dice for RngDice<R> {
    #[inline]
    fn roll(&mut self, n: u32, _: Site) -> u32 {
        pick(&mut self.0, n)
    }
}

impl Dice for Prng {
    #[inline]
    fn roll(&mut self, n: u32, _: Site) -> u32 {
        self.pick(n)
    }

    fn as_prng(&mut self) -> Option<&mut Prng> {
        Some(self)
    }
}

/// Constant luck, from 0 to 999: a roll of `n` always gives `luck * n / 1000`, rounded down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Luck(pub u32);

impl Dice for Luck {
    fn roll(&mut self, n: u32, _: Site) -> u32 {
        (u64::from(self.0.min(999)) * u64::from(n) / 1000) as u32
    }
}

/// Dice that give listed results in order. [`Scripted::finish`] says whether the list fitted the run.
#[derive(Clone, Debug, Default)]
pub struct Scripted {
    rolls: VecDeque<u32>,
    error: Option<ScriptError>,
}

/// How a script of rolls failed to fit a run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScriptError {
    /// These results were never used.
    #[error("the scripted rolls {0:?} were left over")]
    LeftOver(Vec<u32>),
    /// The roll at this site came after the last result. It got 0.
    #[error("the scripted rolls ran out")]
    RanOut(Site),
    /// The roll at this site cannot give this result. It got 0.
    #[error("the scripted roll {1} is out of range")]
    OutOfRange(Site, u32),
}

impl Scripted {
    /// Dice that give these results.
    pub fn new(rolls: impl IntoIterator<Item = u32>) -> Self {
        Self { rolls: rolls.into_iter().collect(), error: None }
    }

    /// Checks that every result was used, was in range, and that no more were needed.
    pub fn finish(&self) -> Result<(), ScriptError> {
        match &self.error {
            Some(error) => Err(error.clone()),
            None if self.rolls.is_empty() => Ok(()),
            None => Err(ScriptError::LeftOver(self.rolls.iter().copied().collect())),
        }
    }
}

impl Dice for Scripted {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        let error = match self.rolls.pop_front() {
            Some(result) if result < n => return result,
            Some(result) => ScriptError::OutOfRange(site, result),
            None => ScriptError::RanOut(site),
        };
        self.error.get_or_insert(error);
        0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SITE: Site = Site(0);

    #[test]
    fn a_seed_always_gives_the_documented_numbers() {
        let rolls = |mut dice: Prng| [(); 5].map(|()| dice.roll(1000, SITE));
        assert_eq!(rolls(Prng::new(7)), [55, 172, 717, 427, 963]);
        assert_eq!(rolls(Prng::stream(7, 3)), [229, 287, 495, 424, 191]);
    }

    #[test]
    fn the_dice_are_a_generator_of_rand_and_accept_one() {
        let mut wrapped = RngDice(Prng::new(7));
        assert_eq!([(); 5].map(|()| wrapped.roll(1000, SITE)), [55, 172, 717, 427, 963]);
        assert_eq!(RngCore::next_u64(&mut Prng::new(7)), Prng::new(7).next_u64());
    }

    #[test]
    fn a_huge_die_is_unbiased() {
        let mut dice = Prng::new(1);
        let multiples = (0..30_000).filter(|_| dice.pick(3 << 30).is_multiple_of(3)).count();
        assert!((9_600..10_400).contains(&multiples), "{multiples}; without redrawing it would be half");
    }

    #[test]
    fn saved_dice_carry_on_where_they_were() {
        let mut dice = Prng::new(1);
        dice.pick(6);
        let mut restored: Prng = serde_json::from_str(&serde_json::to_string(&dice).unwrap()).unwrap();
        assert_eq!(restored.next_u64(), dice.next_u64());
    }

    #[test]
    fn luck_scales_to_the_die_and_stays_on_it() {
        assert_eq!([0, 499, 500, 999, 5000].map(|luck| Luck(luck).roll(16, SITE)), [0, 7, 8, 15, 15]);
    }

    #[test]
    fn a_script_must_fit_the_run_exactly() {
        let two_rolls = |script: &[u32]| {
            let mut dice = Scripted::new(script.iter().copied());
            let rolled = (dice.roll(6, SITE), dice.below(1, 2, SITE));
            dice.finish().map(|()| rolled)
        };
        assert_eq!(two_rolls(&[5, 0]), Ok((5, true)));
        assert_eq!(two_rolls(&[5, 0, 9]), Err(ScriptError::LeftOver(vec![9])));
        assert_eq!(two_rolls(&[5]), Err(ScriptError::RanOut(SITE)));
        assert_eq!(two_rolls(&[6, 0]), Err(ScriptError::OutOfRange(SITE, 6)));
    }
}
