//! Finds words in text, for the places where loading has noted no name.

use std::ops::Range;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

pub fn is_indented(line: &str) -> bool {
    line.starts_with(char::is_whitespace)
}

/// `text` in pieces, cut at each character that cannot be in a word. Some pieces are empty.
pub fn split(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|character| !is_word(character))
}

/// `text`, cut after `limit` characters.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The word that touches `offset`. It is empty if none does.
pub fn around(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = text.split_at(offset);
    let start = before.trim_end_matches(is_word).len();
    let end = text.len() - after.trim_start_matches(is_word).len();
    start..end
}

/// Where `name` stands on its own, or as the part of a word that underscores set apart.
pub fn find<'t>(text: &'t str, name: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
    let is_set_apart = move |found: &Range<usize>| {
        !text[..found.start].ends_with(char::is_alphanumeric)
            && !text[found.end..].starts_with(char::is_alphanumeric)
    };
    text.match_indices(name).map(|(at, _)| at..at + name.len()).filter(is_set_apart)
}

/// What comes before `offset` on its line.
pub fn line_before(text: &str, offset: usize) -> &str {
    text[..offset].rsplit(LINE_ENDS).next().unwrap_or_default()
}

/// What comes after `offset` on its line, without the line's end.
pub fn line_after(text: &str, offset: usize) -> &str {
    text[offset..].split(LINE_ENDS).next().unwrap_or_default()
}

/// Whether `offset` of a rule file is in text for people: a message, a trait's meaning, or a reason.
pub fn is_rule_prose(text: &str, offset: usize) -> bool {
    let before = line_before(text, offset);
    let is_value = before.contains('=') || is_indented(before);
    let key = split(key_line(text, offset)).next().unwrap_or_default();
    let is_worded =
        matches!(section_sort(text, offset), "Messages" | "Traits") && !matches!(key, "Get" | "Do");
    is_value && (key == "Inert" || is_worded)
}

/// The line of the key or header that `offset` belongs to. Indented lines continue a key.
fn key_line(text: &str, offset: usize) -> &str {
    let end = offset + line_after(text, offset).len();
    let is_key = |line: &&str| line.starts_with(|first: char| !first.is_whitespace() && first != '#');
    text[..end].lines().rev().find(is_key).unwrap_or_default()
}

/// The first word in the header of the section that `offset` is in.
fn section_sort(text: &str, offset: usize) -> &str {
    let header = text[..offset].lines().rev().find_map(|line| line.strip_prefix('['));
    header.and_then(|header| header.split([',', ']']).next()).unwrap_or_default().trim()
}
