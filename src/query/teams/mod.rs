//! How a request names teams, and the terms on which two of them meet.
//!
//! - Every query builds its setups through [`Terms::setup`], so that one can replay a battle of another.

mod entrant;
mod error;
mod lineup;
mod terms;

pub use self::entrant::{Entrant, TeamFile, TeamSource};
pub use self::error::EntrantError;
pub use self::lineup::{Lineup, LineupRequest, SkippedLine};
pub use self::terms::Terms;
