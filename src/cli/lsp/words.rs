//! Finds words in text, for the places where loading has noted no name.

use std::ops::Range;

pub fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The word that touches `offset`. It is empty if none does.
pub fn around(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = text.split_at(offset);
    before.trim_end_matches(is_word).len()..text.len() - after.trim_start_matches(is_word).len()
}

/// Where `name` stands on its own, or as the part of a word that underscores set apart.
pub fn find<'t>(text: &'t str, name: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
    let joins = |c: char| c.is_alphanumeric();
    (text.match_indices(name).map(|(at, _)| at..at + name.len()))
        .filter(move |found| !text[..found.start].ends_with(joins) && !text[found.end..].starts_with(joins))
}

/// What comes before `offset` on its line, and what comes after, without the line's end.
pub fn line_around(text: &str, offset: usize) -> (&str, &str) {
    let (before, after) = text.split_at(offset);
    let ends = ['\n', '\r'];
    (before.rsplit(ends).next().unwrap_or_default(), after.split(ends).next().unwrap_or_default())
}

/// The line of the key or header that `offset` belongs to, in a file where indented lines continue a key.
pub fn key_line(text: &str, offset: usize) -> &str {
    let end = offset + line_around(text, offset).1.len();
    let is_key = |line: &&str| line.starts_with(|c: char| !c.is_whitespace() && c != '#');
    text[..end].lines().rev().find(is_key).unwrap_or_default()
}

/// The first word in the header of the section that `offset` is in.
pub fn section_sort(text: &str, offset: usize) -> &str {
    let header = text[..offset].lines().rev().find_map(|line| line.strip_prefix('['));
    header.and_then(|header| header.split([',', ']']).next()).unwrap_or_default().trim()
}

/// Whether `offset` of a rule file is in text for people: a message, a trait's meaning, or a reason.
pub fn is_rule_prose(text: &str, offset: usize) -> bool {
    let (before, key) = (line_around(text, offset).0, key_line(text, offset));
    let is_value = before.contains('=') || before.starts_with(char::is_whitespace);
    let key = key.split(|c| !is_word(c)).next().unwrap_or_default();
    let is_worded =
        matches!(section_sort(text, offset), "Messages" | "Traits") && !matches!(key, "Get" | "Do");
    is_value && (key == "Inert" || is_worded)
}
