//! The `daycare` commands: a seeded walk, scripted visits, and the counter's menu.
//!
//! - A long walk is cut into short ones, to report progress and to stop on request. That changes no result.

mod action;
mod play;
mod run;
mod state;
mod walk;

pub use action::{DayCareAction, DayCareSettings};
pub use play::{
    DayCareReply, DayCareVisitor, DaycarePlayReport, DaycarePlayRequest, daycare_menu, daycare_play,
};
pub use run::{DaycareRunReport, DaycareRunRequest, daycare_run, daycare_run_line};
pub use state::{DayCareState, WalkEvent};
pub use walk::{DaycareWalkRequest, daycare_walk};
