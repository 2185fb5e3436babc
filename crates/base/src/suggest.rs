//! Finds the name that a misspelling was probably meant to be.
//!
//! - Case is ignored, and swapping two neighbouring letters is one slip.
//! - Among equally near names the first wins, so results are repeatable.

/// Longer words get no suggestion, which bounds the cost of comparing.
const LONGEST_NAME: usize = 120;

/// The candidate nearest to `name`, if one is near enough to be a slip of the hand.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    within((name.chars().count() / 3).clamp(1, 3), name, candidates)
}

/// Like [`closest`], but only so near that `name` is unlikely to be a deliberate new name.
pub fn near_miss<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // People number their own variants of a name.
    let unnumbered = |text: &'_ str| text.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    within(1, name, candidates).filter(|near| unnumbered(near) != unnumbered(name))
}

fn within<'a>(slips: usize, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.is_empty() || name.len() > LONGEST_NAME {
        return None;
    }
    let name = name.to_lowercase();
    let length = name.chars().count();
    let letters = letter_set(&name);
    candidates
        .into_iter()
        .filter(|other| other.len() <= LONGEST_NAME && other.chars().count().abs_diff(length) <= slips)
        .filter(|other| {
            let theirs = letter_set(other);
            (letters & !theirs).count_ones().max((theirs & !letters).count_ones()) as usize <= slips
        })
        .map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, other)| other)
}

/// Which ASCII letters occur. A slip adds at most one and removes at most one, so this rules most names out.
fn letter_set(text: &str) -> u32 {
    text.bytes().filter(u8::is_ascii_alphabetic).fold(0, |set, letter| set | 1 << (letter & 31))
}
