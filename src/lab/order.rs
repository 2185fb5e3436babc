//! The order in which a run's battles are played. It changes the speed, and no result.
//!
//! Battle numbers take the pairings in rotation. Battles of one pairing run the same rules on the same records,
//! so the processor is much quicker at them if they come one after another.

/// How many battles of one pairing come together. Many more gain little.
const IN_A_ROW: u64 = 64;

/// Which of `count` battles is played in this place, if one `rotation` of battles meets every pairing.
pub(super) fn battle_in_place(place: u64, count: u64, rotation: u64) -> u64 {
    let group_size = rotation.saturating_mul(IN_A_ROW);
    let place_in_group = place % group_size;
    let group_start = place - place_in_group;
    let rotations = ((count - group_start) / rotation).min(IN_A_ROW);
    // The last rotation may not be whole, and stays as it is.
    if place_in_group >= rotations * rotation {
        return place;
    }
    let pairing = place_in_group / rotations;
    let repeat = place_in_group % rotations;
    group_start + repeat * rotation + pairing
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(count: u64, rotation: u64) -> Vec<u64> {
        (0..count).map(|place| battle_in_place(place, count, rotation)).collect()
    }

    #[test]
    fn battles_of_one_pairing_come_together() {
        assert_eq!(order(8, 3), [0, 3, 1, 4, 2, 5, 6, 7]);
    }

    #[test]
    fn every_battle_is_played_once() {
        for rotation in 1..6 {
            for count in 0..700 {
                let mut played = order(count, rotation);
                played.sort_unstable();
                assert!(played.into_iter().eq(0..count), "{count} battles, {rotation} in a rotation");
            }
        }
    }
}
