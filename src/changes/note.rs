//! What a change leaves for its user to look at.

use rulepack_pbs::{Span, Text};

use crate::Pack;

/// One thing to look at, or to do by hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Note {
    pub file: Option<String>,
    pub line: Option<u32>,
    pub message: Text,
}

impl Note {
    /// A note about the whole change.
    pub fn general(message: Text) -> Self {
        Self { file: None, line: None, message }
    }

    pub fn in_file(file: impl Into<String>, message: Text) -> Self {
        Self { file: Some(file.into()), line: None, message }
    }

    pub fn at(pack: &Pack, span: Span, message: Text) -> Self {
        let sources = pack.sources();
        let file = super::own_path(pack, span.file).unwrap_or_else(|| sources.path(span.file).to_owned());
        Self { file: Some(file), line: Some(sources.line(span)), message }
    }
}
