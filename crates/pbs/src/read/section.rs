//! Groups a file's lines into sections, the form that every layout is brought to.
//!
//! - One bad line never hides the next.

use super::recover::{self, Conflict, Piece};
use crate::context::{Context, Entry, Section};
use crate::csv::Cell;
use crate::syntax::{self, Body, Line};
use crate::{FileId, Version};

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
#[inline]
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

/// The sections of a whole file.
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
    let mut conflict = Conflict::Outside;
    let mut has_reported_headless = false;
    for line in lines {
        let whole = content(text, file, &line);
        if conflict.skips(whole, cx) {
            continue;
        }
        match read_line(&line, whole, grammar, cx) {
            Piece::Header(header) => {
                // The sections of a file are mostly of one size.
                let likely_size = sections.last().map_or(0, |last| last.entries.len());
                sections.push(cx.new_section(header, Vec::with_capacity(likely_size)));
            }
            Piece::Entry(entry) => {
                if let Some(section) = sections.last_mut() {
                    section.entries.push(entry);
                } else if !has_reported_headless {
                    has_reported_headless = true;
                    recover::before_first_header(whole, cx);
                }
            }
            Piece::Nothing => {}
        }
    }
    sections
}

/// `whole` is the line's content.
#[inline(always)]
fn read_line<'a>(line: &Line, whole: Cell<'a>, grammar: Grammar, cx: &mut Context) -> Piece<'a> {
    let end = whole.text.len();
    match line.body {
        Body::Blank => {
            if grammar == Grammar::Entries && cx.version >= Version::V19 && cx.read_by_game {
                recover::check_comment(line, whole.span.file, cx);
            }
            Piece::Nothing
        }
        Body::Header { .. } => Piece::Header(whole.part(1, end - 1)),
        _ if grammar == Grammar::Rows && !whole.text.starts_with('[') => {
            Piece::Entry(Entry::implied("", whole))
        }
        Body::Entry { key, value, .. } => {
            Piece::Entry(Entry::new(whole.part(0, key.len()), whole.part(end - value.len(), end)))
        }
        Body::Row(_) => {
            let is_skipped = grammar == Grammar::LaxEntries || cx.version < Version::V19;
            recover::bad_line(whole, is_skipped, cx)
        }
    }
}
