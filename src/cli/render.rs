//! The library's writers that many commands use.

pub use rulepack::check::formats::finding_json as diagnostic_json;
pub use rulepack::render::{diagnostic, safe};
