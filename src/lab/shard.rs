//! Splits a run's battles among machines.

use std::ops::Range;
use std::str::FromStr;

use rulepack_pbs::{Text, text};
use serde::{Deserialize, Serialize};

/// One of the nearly equal parts of a run, written `i/n` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The only part of a run that is not split.
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// Part `index` of `count`, if there is such a part.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&index).then_some(Self { index, count })
    }

    fn read(written: &str) -> Option<Self> {
        let (index, count) = written.split_once('/')?;
        Self::new(index.parse().ok()?, count.parse().ok()?)
    }

    /// Which part it is, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many parts there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Its battles' numbers, in a run of this many.
    pub fn numbers(self, battles: u64) -> Range<u64> {
        // The product can be too large for 64 bits.
        let edge = |part: u32| (u128::from(battles) * u128::from(part) / u128::from(self.count)) as u64;
        edge(self.index - 1)..edge(self.index)
    }

    /// The number of its job `nth`, when jobs are dealt out in turn. Neighbours are alike, so that evens out the work.
    pub(crate) fn dealt_job(self, nth: u64) -> u64 {
        nth * u64::from(self.count) + u64::from(self.index - 1)
    }

    /// How many jobs it is dealt, out of this many.
    pub(crate) fn dealt_count(self, jobs: u64) -> u64 {
        jobs.saturating_sub(u64::from(self.index - 1)).div_ceil(self.count.into())
    }
}

impl FromStr for Shard {
    // The first release gave `Text` here, and a trait cannot have a second, typed form.
    type Err = Text;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        Self::read(written).ok_or_else(|| {
            text!(
                "write a shard as `i/n`, with i from 1 to n, as in `2/4`",
                "escribe el fragmento como `i/n`, con i de 1 a n, como en `2/4`"
            )
        })
    }
}

impl TryFrom<String> for Shard {
    type Error = Text;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        written.parse()
    }
}

impl From<Shard> for String {
    fn from(Shard { index, count }: Shard) -> Self {
        format!("{index}/{count}")
    }
}
