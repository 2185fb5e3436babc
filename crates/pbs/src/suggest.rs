//! Finds the name that a misspelling was probably meant to be.
//!
//! - Case is ignored, and swapping two neighbouring letters is one slip.
//! - Among equally near names the first wins, so results are repeatable.

/// Longer words get no suggestion, which bounds the cost of comparing.
const LONGEST_NAME: usize = 120;

/// The candidate nearest to `name`, if one is near enough to be a slip of the hand.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.is_empty() || name.len() > LONGEST_NAME {
        return None;
    }
    let name = name.to_lowercase();
    let allowed = (name.chars().count() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
