//! The library's writers that many commands use.

pub use rulepack::render::{diagnostic, safe};
