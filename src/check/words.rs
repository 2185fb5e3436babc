//! What the readers of settings, comments and baselines share.

use rulepack_pbs::{FileId, Span};

/// Whether `c` shows as a space or as nothing. Text that is pasted from a web page often has the unusual ones.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

/// The span of `part`, which must be a slice of `whole`, the text of `file`.
pub(super) fn span_of(part: &str, file: FileId, whole: &str) -> Span {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    Span::new(file, start, start + part.len())
}
