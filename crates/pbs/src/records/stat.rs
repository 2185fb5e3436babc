//! Stats, natures, and lists with one number for each stat.

use serde::{Deserialize, Serialize};

use crate::{Id, Origin};

/// A stat. Its place in the registry is the order in which rules go through the stats.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stat {
    /// The `Name` key.
    pub name: String,
    /// The `ShortName` key.
    pub short_name: String,
    /// The `ShowdownName` key. Its label in teams written in Showdown's text format.
    pub showdown_name: String,
    /// The `Main` key. Whether creatures have a base value, an IV and an EV for it.
    pub main: bool,
    /// The `Battle` key. Whether it has stages in battle.
    pub battle: bool,
    /// The `PBSOrder` key. Its position in lines such as `BaseStats`, counted from 0.
    pub pbs_order: Option<u32>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A nature.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Nature {
    /// The `Name` key.
    pub name: String,
    /// The `StatChanges` key. Each stat that it changes, with the change in percent.
    pub stat_changes: Vec<(Id<Stat>, i32)>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A number for each stat. A stat that was given none has 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatValues(pub(crate) Vec<u32>);

impl StatValues {
    /// The number for one stat.
    pub fn get(&self, stat: Id<Stat>) -> u32 {
        self.0.get(stat.index()).copied().unwrap_or(0)
    }

    /// The sum over all stats.
    pub fn total(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }

    pub(crate) fn highest(&self) -> u32 {
        self.0.iter().copied().max().unwrap_or(0)
    }
}
