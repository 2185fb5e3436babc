//! The effect language of rulepack.

mod ir;
mod site;
mod types;

pub use ir::Cell;
pub use site::{EffectId, Site, SiteInfo, SiteKind};
pub use types::{KindId, MessageId, Shape, TableId, Ty};
