//! Battles of one to three slots a side.

mod layout;
mod script;

pub(crate) use layout::Layout;
pub use script::play_script;
