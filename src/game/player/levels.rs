//! Guesses the player's level at each fight, from the trainers before it and after it.
//!
//! - A trainer's own level is not among those. If it were, a trainer could never be too strong for its place.
//! - Trainers count with the levels that placed them, so the player does not rise with a change that is being compared.

use rulepack_pbs::{Data, Id, Trainer};

use super::{Assumptions, Fight, Placement};

/// How many trainers count on each side.
const NEIGHBOURS: usize = 3;

pub(super) fn is_same_person(data: &Data, one: Id<Trainer>, other: Id<Trainer>) -> bool {
    let person = |id: Id<Trainer>| (data.trainers[id].trainer_type, &data.trainers[id].name);
    person(one) == person(other)
}

/// Fills in each fight's level. `first_level` is that of the creatures which can be had before any fight.
pub(super) fn expect(fights: &mut [Fight], first_level: Option<u32>, data: &Data, assumptions: &Assumptions) {
    let mut level_so_far = 1;
    let mut highest_met = 0;
    for index in 0..fights.len() {
        let fight = &fights[index];
        let before = neighbours(fights[..index].iter().rev(), fight, data);
        let after = neighbours(fights[index + 1..].iter(), fight, data);
        let ceiling = highest_met.max(fight.place_level);
        let by_trainers = level_between(&before, &after).unwrap_or(fight.place_level).min(ceiling);
        let guess = match first_level {
            Some(level) if before.is_empty() => {
                let by_creatures = level.min(median(after).unwrap_or(level));
                // With no map, nothing says that the fight comes straight after those creatures. They may be
                // far weaker than all else in the game.
                if fight.placement == Placement::Level { by_creatures.max(by_trainers) } else { by_creatures }
            }
            _ => by_trainers,
        };

        let first_visit = fight.map.filter(|_| fight.placement == Placement::Map);
        let set_for_map = first_visit.and_then(|map| assumptions.map(map).level);
        let set_level = assumptions.trainer(fight.trainer).level.or(set_for_map);
        let level = set_level.unwrap_or(guess.max(level_so_far)).min(data.limits.max_level);
        if !fight.is_extra {
            level_so_far = level;
            highest_met = highest_met.max(fight.place_level);
        }
        fights[index].player_level = level;
        fights[index].level_is_set = set_level.is_some();
    }
}

/// As many count on each side, so that a steady rise gives the level in the middle.
fn level_between(before: &[u32], after: &[u32]) -> Option<u32> {
    let count = before.len().min(after.len()).max(1);
    let near = before.iter().take(count).chain(after.iter().take(count));
    median(near.copied().collect())
}

/// The levels of the nearest few. A rival with a team for each starter counts once, and never for itself.
fn neighbours<'a>(nearest_first: impl Iterator<Item = &'a Fight>, own: &'a Fight, data: &Data) -> Vec<u32> {
    let mut counted = vec![own];
    for fight in nearest_first.filter(|fight| !fight.is_extra) {
        let is_repeat = |other: &&Fight| {
            other.stops_passed == fight.stops_passed
                && other.place_level.abs_diff(fight.place_level) <= 1
                && is_same_person(data, other.trainer, fight.trainer)
        };
        if !counted.iter().any(is_repeat) {
            counted.push(fight);
        }
        if counted.len() > NEIGHBOURS {
            break;
        }
    }
    counted[1..].iter().map(|fight| fight.place_level).collect()
}

/// The middle value, or the whole number at or below the mean of the middle two.
fn median(mut levels: Vec<u32>) -> Option<u32> {
    levels.sort_unstable();
    let lower = levels[levels.len().checked_sub(1)? / 2];
    Some(lower.midpoint(levels[levels.len() / 2]))
}
