//! Splits a value at its commas, as Essentials does, keeping the place of each piece.
//!
//! - Pieces are trimmed. Empty ones at the end vanish, and those in the middle stay.
//! - A comma between quote marks does not split, and the marks stay in the piece.

use nom::Offset;

use crate::syntax::is_word;
use crate::values::first_value_length;
use crate::{FileId, Span, Version};

/// A piece of text and its place.
///
/// The text is what is written there, unless an old name was replaced by today's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl<'a> Cell<'a> {
    pub fn new(text: &'a str, file: FileId, start: usize) -> Self {
        Self { text, span: Span::new(file, start, start + text.len()) }
    }

    /// Other text for the same place.
    pub fn reading<'b>(self, text: &'b str) -> Cell<'b> {
        Cell { text, span: self.span }
    }

    /// The bytes `from..to`, trimmed.
    #[inline(always)]
    pub fn part(self, from: usize, to: usize) -> Self {
        let tail = self.text[from..to].trim_ascii_start();
        let text = tail.trim_ascii_end();
        // A name that replaced an old one is not in the file, so its parts have no places of their own.
        if self.text.len() != self.span.range().len() {
            return self.reading(text);
        }
        let start = self.span.start + (to - tail.len()) as u32;
        Self { text, span: Span { start, end: start + text.len() as u32, ..self.span } }
    }

    /// The cell for `slice`, which must be a slice of this cell's text. It is trimmed.
    pub fn within(self, slice: &str) -> Self {
        let from = self.text.offset(slice);
        self.part(from, from + slice.len())
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub fn is_digits(self) -> bool {
        !self.is_empty() && self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// The text without its leading zeros, which is how a number is written in a key. An empty cell gives 0.
    pub fn without_zeros(self) -> &'a str {
        match self.text.trim_start_matches('0') {
            "" => "0",
            digits => digits,
        }
    }

    pub fn is_id(self) -> bool {
        self.text.starts_with(|c: char| !c.is_ascii_digit()) && self.text.chars().all(is_word)
    }

    /// Whether it is an ID for the compiler of `version`. Before 19, Ruby took accented letters for letters.
    pub fn is_id_in(self, version: Version) -> bool {
        if version >= Version::V19 {
            return self.is_id();
        }
        let is_letter = |c: char| is_word(c) || c.is_alphabetic();
        self.text.starts_with(|c: char| !c.is_ascii_digit()) && self.text.chars().all(is_letter)
    }

    pub fn split(self) -> Vec<Cell<'a>> {
        let mut cells = Vec::new();
        self.split_into(&mut cells);
        cells
    }

    /// Like [`Self::split`], but into a list that the caller can use again.
    pub fn split_into(self, cells: &mut Vec<Cell<'a>>) {
        let mut start = 0;
        while start < self.text.len() {
            let end = start + first_value_length(&self.text[start..]);
            cells.push(self.part(start, end));
            start = end + 1;
        }
        while cells.last().is_some_and(|cell| cell.is_empty()) {
            cells.pop();
        }
    }
}

/// The pieces of one value that are still to be read.
pub(crate) struct Cells<'a> {
    /// What messages call the value: its key, as written.
    pub key: &'a str,
    pub whole: Cell<'a>,
    pub rest: &'a [Cell<'a>],
    /// A fault that spoils the rest of the value has been reported.
    pub spoilt: bool,
}

impl<'a> Cells<'a> {
    pub fn new(key: &'a str, whole: Cell<'a>, rest: &'a [Cell<'a>]) -> Self {
        Self { key, whole, rest, spoilt: false }
    }

    pub fn next(&mut self) -> Option<Cell<'a>> {
        self.rest.split_off_first().copied()
    }

    /// The place of the next piece or, if there is none, of the whole value.
    pub fn next_span(&self) -> Span {
        self.rest.first().map_or(self.whole.span, |cell| cell.span)
    }

    /// Skips the next piece if it is empty, and says whether there is nothing to read there.
    pub fn skip_blank(&mut self) -> bool {
        let blank = self.rest.first().is_none_or(|cell| cell.is_empty());
        if blank {
            self.next();
        }
        blank
    }

    /// Drops the remaining pieces: after a mistake they are in the wrong places, and each would be reported.
    pub fn abandon(&mut self) {
        self.rest = &[];
        self.spoilt = true;
    }
}
