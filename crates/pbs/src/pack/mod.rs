//! Finds the layers of a pack and decodes their files.
//!
//! - Every file is read through [`Files`](crate::Files), so a pack in memory loads as it does from disk.
//! - Rule files and scenario files are decoded but not interpreted.

mod decode;
mod doubt;
mod error;
mod gather;
mod layer;
mod layout;
mod listing;
mod manifest;
mod names;
mod source;
mod stack;
mod unread;

pub(crate) use decode::ends_lines_with_returns;
pub(crate) use doubt::{review_advice, review_removals};
pub use error::{LoadError, MAX_FILE_BYTES, MAX_FILES, MAX_LINE_BYTES, MAX_NESTING};
pub(crate) use layout::MACHINES_FILE;
pub use manifest::PACK_FORMAT;
pub use source::{PackSource, game_folder};
pub(crate) use stack::RecordFile;
pub use stack::{Layer, LayerReason, Stack, StackOptions};
