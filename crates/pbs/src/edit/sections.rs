//! Reads and writes the entries of a section, or of a team member in one.
//!
//! - The empty key stands for a section's rows, as in `encounters.txt`.

use super::layout::MEMBER_KEY;
use super::lines::{Lines, Shape};
use crate::Trainer;
use crate::schema::Schema;
use crate::syntax::Body;

/// How Essentials indents a member's entries.
const MEMBER_INDENT: &str = "    ";

/// How many lines back a new line looks for a style to copy.
const STYLE_REACH: usize = 200;

/// Whether an entry is the trainer's own, even when it stands among the members.
pub(super) fn is_trainers_key(key: &str) -> bool {
    Trainer::position(key).is_some()
}

/// The key and the value of an entry or a row.
pub(super) fn field(lines: &Lines, line: usize) -> Option<(&str, &str)> {
    match lines.parsed(line).body {
        Body::Entry { key, value, .. } => Some((key, value)),
        Body::Row(row) => Some(("", row)),
        Body::Blank | Body::Header { .. } => None,
    }
}

/// The lines of the section or the member that starts on `first`, less those that are another's.
pub(super) fn own_lines(lines: &Lines, first: usize) -> Vec<usize> {
    let is_trainers = |line: usize| field(lines, line).is_some_and(|(key, _)| is_trainers_key(key));
    let mut own = Vec::new();
    if lines.starts(first) == Some(Shape::Member) {
        own.push(first);
        own.extend(lines.inside(first).filter(|&line| !is_trainers(line)));
        return own;
    }
    let mut is_among_members = false;
    for line in lines.inside(first) {
        is_among_members |= lines.starts(line).is_some();
        if !is_among_members || is_trainers(line) {
            own.push(line);
        }
    }
    own
}

/// Those of them that give `key`.
pub(super) fn lines_of(lines: &Lines, first: usize, key: &str) -> Vec<usize> {
    let mut own = own_lines(lines, first);
    own.retain(|&line| field(lines, line).is_some_and(|(found, _)| found == key));
    own
}

/// The line after which a new entry goes: the last of its own, before any member.
pub(super) fn last_own_line(lines: &Lines, first: usize) -> usize {
    let own = lines.inside(first).take_while(|&line| lines.starts(line).is_none());
    own.filter(|&line| lines.has_content(line)).last().unwrap_or(first)
}

/// Changes the value on a line, and keeps its spaces and its comment.
pub(super) fn set_value(lines: &mut Lines, line: usize, value: &str) {
    let parsed = lines.parsed(line);
    let mut gap = parsed.gap;
    let content = match parsed.body {
        Body::Entry { value: old, .. } if old == value => return,
        // The space after `Key = ` was read as the end of the line.
        Body::Entry { key, equals, value: "" } => {
            if parsed.comment.is_empty() {
                gap = "";
            }
            let space = if equals.starts_with(' ') { " " } else { "" };
            format!("{key}{equals}{space}{value}")
        }
        Body::Entry { key, equals, .. } => format!("{key}{equals}{value}"),
        _ => value.to_owned(),
    };
    let text = format!("{}{content}{gap}{}", parsed.indent, parsed.comment);
    lines.rewrite(line, text);
}

/// Adds an entry after the line `above`, in the style of the nearest one of its sort. Returns its line.
pub(super) fn insert(lines: &mut Lines, above: usize, key: &str, value: &str, is_in_member: bool) -> usize {
    let mut equals = None;
    let mut indent = None;
    let upwards = std::iter::once(above).chain(lines.above(above)).take(STYLE_REACH);
    for line in upwards.chain(lines.below(above).take(STYLE_REACH)) {
        let parsed = lines.parsed(line);
        if let Body::Entry { equals: written, value: found, .. } = parsed.body
            && !found.is_empty()
        {
            equals.get_or_insert(written);
        }
        let Some((found, _)) = field(lines, line) else { continue };
        if found.is_empty() == key.is_empty() && describes_member(lines, line, found) == is_in_member {
            indent.get_or_insert(parsed.indent);
        }
        if indent.is_some() && equals.is_some() {
            break;
        }
    }
    let indent = indent.unwrap_or(if is_in_member { MEMBER_INDENT } else { "" });
    let equals = if key.is_empty() { "" } else { equals.unwrap_or(" = ") };
    let text = format!("{indent}{key}{equals}{value}");
    lines.insert_after(above, text, None)
}

/// Whether the entry on `line` is under a member's first line, and is about that member.
fn describes_member(lines: &Lines, line: usize, key: &str) -> bool {
    let owner = lines.above(line).take(STYLE_REACH).find_map(|above| lines.starts(above));
    key != MEMBER_KEY && owner == Some(Shape::Member) && !is_trainers_key(key)
}

/// Whether a line only sets records apart: it is empty, or is a comment such as `#------`.
pub(super) fn is_divider(lines: &Lines, line: usize) -> bool {
    !lines.has_content(line) && !lines.text(line).contains(char::is_alphanumeric)
}
