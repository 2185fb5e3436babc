//! A stretch of a creature's text that knows where it is.

use std::ops::Range;

use super::{NotationError, NotationErrorKind};

/// Whether `letter` parts words. Text that is pasted from a web page brings no-break and zero-width spaces.
pub fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200B}' | '\u{2060}' | '\u{FEFF}')
}

/// It is always trimmed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'t> {
    pub text: &'t str,
    start: usize,
}

impl<'t> Piece<'t> {
    pub fn new(text: &'t str, start: usize) -> Self {
        let spaces = text.len() - text.trim_start_matches(is_space).len();
        Self { text: text.trim_matches(is_space), start: start + spaces }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn error(self, kind: NotationErrorKind) -> NotationError {
        NotationError { kind, part: self.text.to_owned(), range: self.range() }
    }

    fn part(self, bytes: Range<usize>) -> Self {
        Self::new(&self.text[bytes.clone()], self.start + bytes.start)
    }

    /// What comes before the first separator, and what comes after it if there is one.
    pub fn split_once(self, is_separator: impl Fn(char) -> bool) -> (Self, Option<Self>) {
        match self.text.char_indices().find(|&(_, letter)| is_separator(letter)) {
            Some((at, letter)) => {
                (self.part(0..at), Some(self.part(at + letter.len_utf8()..self.text.len())))
            }
            None => (self, None),
        }
    }

    /// The parts between separators, without the empty ones.
    pub fn split(self, is_separator: impl Fn(char) -> bool) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut rest = Some(self);
        while let Some(piece) = rest {
            let (first, after) = piece.split_once(&is_separator);
            if !first.text.is_empty() {
                parts.push(first);
            }
            rest = after;
        }
        parts
    }

    /// The elements of a list.
    pub fn elements(self) -> Vec<Self> {
        self.split(|letter| letter == '/' || is_space(letter))
    }

    /// A key, and its value without any `=`.
    pub fn key_and_value(self) -> (Self, Self) {
        let end = self.text.find(|letter: char| letter == '=' || is_space(letter));
        let end = end.unwrap_or(self.text.len());
        let value = self.part(end..self.text.len());
        let sign = usize::from(value.text.starts_with('='));
        (self.part(0..end), value.part(sign..value.text.len()))
    }

    /// The one word that it must be.
    pub fn only(self) -> Result<Self, NotationError> {
        match self.split_once(is_space) {
            _ if self.text.is_empty() => Err(self.error(NotationErrorKind::Missing)),
            (_, Some(rest)) => Err(rest.error(NotationErrorKind::LeftOver)),
            (word, None) => Ok(word),
        }
    }

    pub fn number(self) -> Result<u32, NotationError> {
        self.text.parse().map_err(|_| self.error(NotationErrorKind::NotANumber))
    }

    /// The empty place just after it.
    pub fn end(self) -> Self {
        self.part(self.text.len()..self.text.len())
    }
}
