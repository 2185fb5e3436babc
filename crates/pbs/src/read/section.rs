//! Groups a file's lines into sections, the form that every layout is brought to.
//!
//! - One bad line never hides the next.

use super::Context;
use super::recover::Recovery;
use crate::csv::Cell;
use crate::syntax::{self, Body, Line};
use crate::{FileId, Version};

/// One `key = value`, or a row, which has no key.
#[derive(Clone, Debug)]
pub(crate) struct Entry<'a> {
    pub key: Cell<'a>,
    pub value: Cell<'a>,
    /// The value's pieces, if an old layout does not have them side by side.
    pub cells: Option<Vec<Cell<'a>>>,
}

impl<'a> Entry<'a> {
    pub fn new(key: Cell<'a>, value: Cell<'a>) -> Self {
        Self { key, value, cells: None }
    }

    /// An entry for a value that an old layout gives without a key.
    pub fn implied(key: &'a str, value: Cell<'a>) -> Self {
        Self::new(value.reading(key), value)
    }

    pub fn split(&self) -> Vec<Cell<'a>> {
        self.cells.clone().unwrap_or_else(|| self.value.split())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Section<'a> {
    /// What is between the brackets.
    pub header: Cell<'a>,
    /// The header's pieces, if an old layout does not have them side by side.
    pub header_parts: Option<Vec<Cell<'a>>>,
    pub entries: Vec<Entry<'a>>,
    pub version: Version,
    pub fork: bool,
    /// It comes from a file of forms.
    pub is_form: bool,
}

impl<'a> Section<'a> {
    pub fn new(header: Cell<'a>, entries: Vec<Entry<'a>>, cx: &Context) -> Self {
        Self { header, header_parts: None, entries, version: cx.version, fork: cx.fork, is_form: false }
    }

    pub fn header_cells(&self) -> Vec<Cell<'a>> {
        self.header_parts.clone().unwrap_or_else(|| self.header.split())
    }

    pub fn all(&self, key: &str) -> impl DoubleEndedIterator<Item = &Entry<'a>> {
        self.entries.iter().filter(move |entry| entry.key.text == key)
    }

    /// The entry that counts for `key`: the last.
    pub fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.all(key).next_back()
    }

    /// Whether it defines a rule set's own move.
    pub fn is_hidden(&self) -> bool {
        self.get("Hidden").is_some_and(|entry| syntax::truth(entry.value.text) == Some(true))
    }
}

/// What a kind of file has under its headers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grammar {
    /// Entries. Any other line is an error.
    Entries,
    /// Entries. Any other line is an error, but a comment may be indented.
    EntriesByLine,
    /// Entries. The game skips any other line.
    LaxEntries,
    /// Rows.
    Rows,
}

/// A line's content, without its indentation and comment.
pub(super) fn content<'a>(text: &'a str, file: FileId, line: &Line) -> Cell<'a> {
    let start = line.start + line.indent.len();
    let length = match line.body {
        Body::Blank => 0,
        Body::Header { inside } => inside.len() + 2,
        Body::Entry { key, equals, value } => key.len() + equals.len() + value.len(),
        Body::Row(row) => row.len(),
    };
    Cell::new(&text[start..start + length], file, start)
}

/// The content of each line that has any, for files without headers.
pub(super) fn rows(text: &str, file: FileId) -> impl Iterator<Item = Cell<'_>> {
    syntax::lines(text).map(move |line| content(text, file, &line)).filter(|row| !row.is_empty())
}

/// What a line adds to the sections.
pub(super) enum Piece<'a> {
    Header(Cell<'a>),
    Entry(Entry<'a>),
    Nothing,
}

pub(super) fn split<'a>(text: &'a str, file: FileId, grammar: Grammar, cx: &mut Context) -> Vec<Section<'a>> {
    split_lines(text, syntax::lines(text), file, grammar, cx)
}

/// Like [`split`], for some of the lines of `text`.
pub(super) fn split_lines<'a>(
    text: &'a str,
    lines: impl IntoIterator<Item = Line<'a>>,
    file: FileId,
    grammar: Grammar,
    cx: &mut Context,
) -> Vec<Section<'a>> {
    let mut sections: Vec<Section> = Vec::new();
    let mut recovery = Recovery::new(grammar);
    for line in lines {
        let whole = content(text, file, &line);
        let end = whole.text.len();
        if recovery.skips(whole, cx) {
            continue;
        }
        let piece = match line.body {
            Body::Blank => recovery.blank(&line, file, cx),
            Body::Header { .. } => Piece::Header(whole.part(1, end - 1)),
            _ if grammar == Grammar::Rows && !whole.text.starts_with('[') => {
                Piece::Entry(Entry::implied("", whole))
            }
            Body::Entry { key, value, .. } => {
                Piece::Entry(Entry::new(whole.part(0, key.len()), whole.part(end - value.len(), end)))
            }
            Body::Row(_) => recovery.bad_line(whole, cx),
        };
        match (piece, sections.last_mut()) {
            (Piece::Header(header), last) => {
                let likely = last.map_or(0, |last| last.entries.len());
                sections.push(Section::new(header, Vec::with_capacity(likely), cx));
            }
            (Piece::Entry(entry), Some(section)) => section.entries.push(entry),
            (Piece::Entry(_), None) => recovery.before_first_header(whole, cx),
            (Piece::Nothing, _) => {}
        }
    }
    sections
}
