//! Splits a PBS file into lines and their parts, without interpreting values.
//!
//! - Reading never fails: a line that is neither a header nor an entry is kept as a row.
//! - Printing a [`Document`] gives back the input, byte for byte.
//! - Nothing here knows a schema or opens a file.

use std::fmt;

use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::char;
use nom::combinator::{fail, map_opt, rest};
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// What a line holds, apart from its indentation and comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body<'a> {
    /// Nothing.
    Blank,
    /// `[inside]`.
    Header {
        /// All that is between the brackets.
        inside: &'a str,
    },
    /// `key = value`.
    Entry {
        /// ASCII letters, digits and underscores.
        key: &'a str,
        /// The equals sign and the spaces around it.
        equals: &'a str,
        /// The rest, which may be empty.
        value: &'a str,
    },
    /// Anything else. Some kinds of file are made of rows; in the others a row is a mistake.
    Row(&'a str),
}

/// One line. Its parts, in order, are the whole of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// The offset of the line in the text.
    pub start: usize,
    /// Leading white space.
    pub indent: &'a str,
    /// The content.
    pub body: Body<'a>,
    /// White space after the content.
    pub gap: &'a str,
    /// The comment with its `#`, or nothing.
    pub comment: &'a str,
    /// The line break, or nothing at the end of the file.
    pub ending: &'a str,
}

/// A whole file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document<'a> {
    /// Every line, in order.
    pub lines: Vec<Line<'a>>,
}

impl<'a> Document<'a> {
    /// Parses any text.
    pub fn parse(text: &'a str) -> Self {
        Self { lines: lines(text).collect() }
    }
}

/// The lines of `text`, parsed one at a time.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &text[start..];
        if rest.is_empty() {
            return None;
        }
        let length = memchr::memchr(b'\n', rest.as_bytes()).map_or(rest.len(), |at| at + 1);
        let parsed = line(start, &rest[..length]);
        start += length;
        Some(parsed)
    })
}

/// The white space that Essentials trims. A no-break space is not among it.
pub(crate) fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r')
}

/// Whether `c` looks like a space or like nothing, but is not trimmed.
pub(crate) fn is_invisible(c: char) -> bool {
    !c.is_ascii() && c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

/// Whether `c` may be part of a key or an ID.
pub(crate) fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Parses one line, which starts at the offset `start`.
pub(crate) fn line(start: usize, whole: &str) -> Line<'_> {
    let ending_start = whole.trim_end_matches(['\r', '\n']).len();
    let (visible, ending) = whole.split_at(ending_start);

    let comment_start = memchr::memchr(b'#', visible.as_bytes()).unwrap_or(visible.len());
    let (code, comment) = visible.split_at(comment_start);

    let unindented = code.trim_start_matches(is_space);
    let indent = &code[..code.len() - unindented.len()];
    let content = unindented.trim_end_matches(is_space);
    let gap = &unindented[content.len()..];

    let body = match entry.or(header).parse(content) {
        Ok((_, body)) => body,
        Err(_) if content.is_empty() => Body::Blank,
        Err(_) => Body::Row(content),
    };
    Line { start, indent, body, gap, comment, ending }
}

fn header(input: &str) -> IResult<&str, Body<'_>> {
    let inside = map_opt(rest, |tail: &str| tail.strip_suffix(']'));
    preceded(char('['), inside).map(|inside| Body::Header { inside }).parse(input)
}

/// All before the value is ASCII, and bytes are quicker to walk than characters.
fn entry(input: &str) -> IResult<&str, Body<'_>> {
    let spaces = || take_while(|byte: u8| is_space(byte.into()));
    let word = take_while1(|byte: u8| is_word(byte.into()));
    let head: IResult<_, _, ()> = (word, spaces(), char('='), spaces()).parse(input.as_bytes());
    let Ok((value_bytes, (key_bytes, ..))) = head else { return fail().parse(input) };
    let (key, after_key) = input.split_at(key_bytes.len());
    let (equals, value) = after_key.split_at(after_key.len() - value_bytes.len());
    Ok(("", Body::Entry { key, equals, value }))
}

impl fmt::Display for Body<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => Ok(()),
            Self::Header { inside } => write!(f, "[{inside}]"),
            Self::Entry { key, equals, value } => write!(f, "{key}{equals}{value}"),
            Self::Row(row) => f.write_str(row),
        }
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}{}{}", self.indent, self.body, self.gap, self.comment, self.ending)
    }
}

impl fmt::Display for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.lines {
            line.fmt(f)?;
        }
        Ok(())
    }
}
