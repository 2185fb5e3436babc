//! Where files come from. Loading reads layers, settings, scripts and scenarios only through [`Files`].
//!
//! - [`Disk`] is the only code in this crate that touches the file system.
//! - Nothing here knows what a pack is, and nothing here writes.

mod disk;
mod memory;
mod overlay;
mod tree;

pub use disk::Disk;
pub use memory::MemoryFiles;
pub use overlay::Overlay;
pub use tree::{Files, PathKind};
pub(crate) use tree::{is_named, parent_of};
