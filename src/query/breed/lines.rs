//! The answer to one line of a JSON Lines file. A bad line gets an error, and the others still run.

use rulepack_base::{Lang, Text};
use serde::Serialize;
use serde_json::Value;

use crate::json::Line;

/// A line's report, or why it has none.
pub type LineAnswer<Report> = Result<Report, LineError>;

/// Why a line has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct LineError {
    /// The line's `id`, or null.
    pub id: Value,
    /// Its file and line, and the cause.
    pub error: String,
}

impl LineError {
    pub(crate) fn new(line: &Line, cause: &Text, lang: Lang) -> Self {
        Self { id: line.id(), error: line.locate(cause).say(lang) }
    }
}
