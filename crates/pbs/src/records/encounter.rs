//! Tables of wild encounters.

use serde::{Deserialize, Serialize};

use super::species::Species;
use super::vocabulary::EncounterType;
use crate::{Id, Origin, Span};

/// One species that can be met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EncounterSlot {
    /// How likely it is, relative to the block's other slots.
    pub weight: u32,
    /// The species, which may be a form.
    pub species: Id<Species>,
    /// The lowest level.
    pub min_level: u32,
    /// The highest level.
    pub max_level: u32,
    /// Where it is first written.
    pub span: Span,
}

/// What can be met in one way on one map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EncounterBlock {
    /// The way of meeting.
    pub kind: Id<EncounterType>,
    /// The chance in each step.
    pub step_chance: u32,
    /// What can be met.
    pub slots: Vec<EncounterSlot>,
    /// The line that starts the block.
    pub span: Span,
}

/// The encounters of one version of a map, under the key `map,version`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EncounterTable {
    /// The map's number.
    pub map: u32,
    /// The version of the table.
    pub version: u32,
    /// One block for each way of meeting.
    pub blocks: Vec<EncounterBlock>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}
