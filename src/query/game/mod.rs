//! A maker's questions about the whole game: where something is found, who learns or uses it, and what is left over.

mod dex;
mod leftovers;
mod look_up;

pub use dex::{DexReport, DexRequest, dex};
pub use leftovers::{LeftoverGroup, LeftoverReport, LeftoverRequest, unobtainable, unused};
pub use look_up::{
    Learner, LearnersReport, RecordRequest, RecordUse, UsesReport, WhereReport, learners, uses, where_found,
};

pub use crate::game::obtain::{How, Way};
pub use crate::game::{EventPlace, MapLabel, RecordLabel};
