//! Makes users' text harmless to a terminal.

use std::borrow::Cow;

/// `text` without the characters that could move a terminal's cursor or reorder what it shows.
pub fn safe(text: &str) -> Cow<'_, str> {
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{FFFD}").into() } else { text.into() }
}

/// One [`safe`] line with its line break, and no spaces at its end.
pub(super) fn line(words: impl AsRef<str>) -> String {
    format!("{}\n", safe(words.as_ref().trim_end()))
}

fn is_unsafe(character: char) -> bool {
    let moves_the_cursor = character.is_control() && character != '\t';
    let changes_direction = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    moves_the_cursor || changes_direction
}
