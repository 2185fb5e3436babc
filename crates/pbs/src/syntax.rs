//! Splits a PBS file into lines and their parts, without interpreting values.
//!
//! - Reading never fails: a line that is neither a header nor an entry is kept as a row.
//! - Printing a [`Document`] gives back the input, byte for byte.
//! - Nothing here knows a schema or opens a file.

use std::fmt;

use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::char;
use nom::combinator::{map_opt, rest};
use nom::sequence::preceded;
use nom::{IResult, Parser};
use rulepack_base::is_word_byte;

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
        // Most lines have no comment, and then one search finds their end too.
        let code_length = memchr::memchr2(b'\n', b'#', rest.as_bytes()).unwrap_or(rest.len());
        let length = match &rest.as_bytes()[code_length..] {
            [b'\n', ..] => code_length + 1,
            comment => memchr::memchr(b'\n', comment).map_or(rest.len(), |at| code_length + at + 1),
        };
        let parsed = line_with_code(start, &rest[..length], code_length);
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
    line_with_code(start, whole, whole.find('#').unwrap_or(whole.len()))
}

/// Like [`line`], for a line that has no comment in its first `code_length` bytes, and no code after them.
#[inline(always)]
fn line_with_code(start: usize, whole: &str, code_length: usize) -> Line<'_> {
    let (visible, ending) = split_end(whole, |byte| matches!(byte, b'\r' | b'\n'));
    let (code, comment) = visible.split_at(code_length.min(visible.len()));
    let indent_length = code.bytes().take_while(|&byte| is_space(byte.into())).count();
    let (indent, unindented) = code.split_at(indent_length);
    let (content, gap) = split_end(unindented, |byte| is_space(byte.into()));

    let body = match content.as_bytes() {
        [] => Body::Blank,
        [b'[', ..] => header(content).unwrap_or(Body::Row(content)),
        _ => entry(content).unwrap_or(Body::Row(content)),
    };
    Line { start, indent, body, gap, comment, ending }
}

/// Splits off the ASCII characters at the end of `text` that `belongs` picks.
#[inline(always)]
fn split_end(text: &str, belongs: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().rposition(|byte| !belongs(byte)).map_or(0, |last| last + 1))
}

fn header(input: &str) -> Option<Body<'_>> {
    let inside = map_opt(rest, |tail: &str| tail.strip_suffix(']'));
    let parsed: IResult<_, _, ()> = preceded(char('['), inside).parse(input);
    parsed.ok().map(|(_, inside)| Body::Header { inside })
}

/// All before the value is ASCII, and bytes are quicker to walk than characters.
#[inline(always)]
fn entry(input: &str) -> Option<Body<'_>> {
    let spaces = || take_while(|byte: u8| is_space(byte.into()));
    let equals_sign = tag(b"=".as_slice());
    let head: IResult<_, _, ()> =
        (take_while1(is_word_byte), spaces(), equals_sign, spaces()).parse(input.as_bytes());
    let (value_bytes, (key_bytes, ..)) = head.ok()?;
    let (key, after_key) = input.split_at(key_bytes.len());
    let (equals, value) = after_key.split_at(after_key.len() - value_bytes.len());
    Some(Body::Entry { key, equals, value })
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
