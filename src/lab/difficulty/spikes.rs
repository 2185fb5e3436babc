//! Finds the fights that are much harder than those around them.

use crate::lab::Tally;

/// How many fights on each side say what is usual.
const NEIGHBOURS: usize = 4;
/// How far below the usual share of wins a spike is, at least.
const DEPTH: f64 = 0.3;

/// For the battles of each fight in the order of play, whether it is a spike.
pub(crate) fn spikes(fights: &[Tally]) -> Vec<bool> {
    let is_spike = |(index, fight): (usize, &Tally)| {
        let before = fights[..index].iter().rev().take(NEIGHBOURS);
        let after = fights[index + 1..].iter().take(NEIGHBOURS);
        let mut rates: Vec<f64> = before.chain(after).map(|tally| tally.win_rate(0)).collect();
        rates.sort_by(f64::total_cmp);
        let Some(&usual) = rates.get(rates.len() / 2) else { return false };
        let [_, highest] = fight.interval(0);
        fight.battles > 0 && fight.win_rate(0) <= usual - DEPTH && highest < usual
    };
    fights.iter().enumerate().map(is_spike).collect()
}

#[cfg(test)]
mod tests {
    use super::{Tally, spikes};

    fn marked(battles: u64, wins: &[u64]) -> Vec<usize> {
        let tally = |&won: &u64| Tally { battles, wins: [won, battles - won], ..Tally::default() };
        let flags = spikes(&Vec::from_iter(wins.iter().map(tally)));
        (0..wins.len()).filter(|&index| flags[index]).collect()
    }

    #[test]
    fn a_spike_is_a_deep_and_certain_dip() {
        assert_eq!(marked(100, &[95, 100, 50, 90, 85, 100]), [2]);
        assert_eq!(marked(100, &[40, 45, 40, 35, 40]), [0; 0], "a game that is hard all through");
        assert_eq!(marked(3, &[2, 2, 1, 2, 2]), [0; 0], "too few battles to tell");
        assert_eq!(marked(100, &[0]), [0; 0]);
    }
}
