//! Reads the events of RPG Maker XP maps, and the calls in their scripts.
//!
//! - Files are data, and scripts are text. Nothing is ever run.
//! - Time and memory grow in proportion to the bytes that are given, whatever they hold.
//! - Nothing here opens a file, or knows what any call means.

mod events;
mod files;
mod reader;
pub mod ruby;

pub use events::{Event, Script, Step};
pub use files::{read_events, read_map_names, read_start_map, rewrite_events};
pub use reader::MapError;
