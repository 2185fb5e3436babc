//! Finds the name that a misspelling was probably meant to be.
//!
//! - Case is ignored, and swapping two neighbouring letters counts as one edit.
//! - Among equally near names the first wins, so results are repeatable.

/// Longer words get no suggestion, which bounds the cost of comparing.
const LONGEST_NAME: usize = 120;

/// The candidate nearest to `name`, if one is near enough to be a typing mistake.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // A longer name may have more mistakes and still be recognised.
    let most_edits = (name.chars().count() / 3).clamp(1, 3);
    within(most_edits, name, candidates)
}

/// Like [`closest`], but only so near that `name` is unlikely to be a deliberate new name.
pub fn near_miss<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let near = within(1, name, candidates)?;
    // People number their own variants of a name.
    if without_number(near) == without_number(name) { None } else { Some(near) }
}

fn without_number(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

/// The nearest of the candidates that are at most `most_edits` away from `name`.
fn within<'a>(
    most_edits: usize,
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if name.is_empty() || name.len() > LONGEST_NAME {
        return None;
    }
    let wanted = name.to_lowercase();
    let length = wanted.chars().count();
    let letters = letter_set(&wanted);

    let mut nearest = None;
    let mut distance_to_beat = most_edits + 1;
    for candidate in candidates {
        // These two cheap tests rule out most names before the costly comparison.
        if candidate.len() > LONGEST_NAME || candidate.chars().count().abs_diff(length) > most_edits {
            continue;
        }
        if fewest_edits(letters, letter_set(candidate)) > most_edits {
            continue;
        }
        let distance = strsim::osa_distance(&wanted, &candidate.to_lowercase());
        if distance < distance_to_beat {
            distance_to_beat = distance;
            nearest = Some(candidate);
        }
    }
    nearest
}

/// One bit for each ASCII letter that occurs, in either case.
fn letter_set(text: &str) -> u32 {
    let mut set = 0;
    for letter in text.bytes().filter(u8::is_ascii_alphabetic) {
        set |= 1 << (letter.to_ascii_lowercase() - b'a');
    }
    set
}

/// An edit adds at most one letter to the set, and removes at most one.
fn fewest_edits(from: u32, to: u32) -> usize {
    let removed = (from & !to).count_ones();
    let added = (to & !from).count_ones();
    removed.max(added) as usize
}
