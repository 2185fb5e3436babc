//! Fits ratings to a round robin, by the Bradley-Terry model on Elo's scale.
//!
//! - The order of the matches makes no difference.
//! - Each team also has one win and one loss against an imagined team rated 1500, so that every rating is finite.

use serde::Serialize;

use super::Tally;
use super::tally::Z;

const MIDDLE: f64 = 1500.0;
/// The points that multiply the odds of winning by e. 400 multiply them by ten.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
const MAX_PASSES: usize = 10_000;
const SETTLED: f64 = 1e-7;

/// A team's strength. One rated 400 above another wins ten battles for each that it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The best estimate.
    pub points: i32,
    /// Half the width of its 95% interval, taking the other ratings as right.
    pub margin: i32,
}

/// A rating for each team, from the tally of each team against each of its opponents.
pub(super) fn fit(records: &[Vec<(usize, Tally)>]) -> Vec<Rating> {
    let mut strengths = vec![1.0; records.len()];
    // The opponent's strength, and the battles won and lost.
    fn results(record: &[(usize, Tally)], strengths: &[f64]) -> impl Iterator<Item = [f64; 3]> {
        let real = record.iter().map(|(foe, tally)| {
            let [won, lost] = tally.wins.map(|wins| wins as f64 + tally.draws as f64 / 2.0);
            [strengths[*foe], won, lost]
        });
        real.chain([[1.0; 3]])
    }
    // Newman's iteration, which settles far sooner than Zermelo's.
    for _ in 0..MAX_PASSES {
        let mut moved: f64 = 0.0;
        for (team, record) in records.iter().enumerate() {
            let own = strengths[team];
            let (up, down) = results(record, &strengths).fold((0.0, 0.0), |(up, down), [foe, won, lost]| {
                (up + won * foe / (own + foe), down + lost / (own + foe))
            });
            strengths[team] = up / down;
            moved = moved.max((up / down / own - 1.0).abs());
        }
        // Only the imagined team anchors the whole field, so one step for all saves thousands of passes.
        let (up, down) = strengths
            .iter()
            .fold((0.0, 0.0), |(up, down), own| (up + 1.0 / (own + 1.0), down + own / (own + 1.0)));
        strengths.iter_mut().for_each(|own| *own *= up / down);
        if moved.max((up / down - 1.0).abs()) < SETTLED {
            break;
        }
    }
    let rate = |(record, &own): (&Vec<_>, &f64)| {
        let evidence = |[foe, won, lost]: [f64; 3]| (won + lost) * own * foe / ((own + foe) * (own + foe));
        let error = SCALE / results(record, &strengths).map(evidence).sum::<f64>().sqrt();
        Rating {
            points: (MIDDLE + SCALE * libm::log(own)).round() as i32,
            margin: (Z * error).round() as i32,
        }
    };
    records.iter().zip(&strengths).map(rate).collect()
}

#[cfg(test)]
mod tests {
    use super::{Tally, fit};

    fn points(count: usize, wins: impl Fn(usize, usize) -> u64) -> Vec<i32> {
        let tally = |a, b| Tally { wins: [wins(a, b), wins(b, a)], ..Tally::default() };
        let record = |a| (0..count).filter(|&b| b != a).map(|b| (b, tally(a, b))).collect();
        fit(&Vec::from_iter((0..count).map(record))).iter().map(|rating| rating.points).collect()
    }

    #[test]
    fn tenfold_odds_are_400_points() {
        assert_eq!(points(3, |a, _| 100_000 * 10u64.pow(a as u32)), [1100, 1500, 1900]);
    }

    #[test]
    fn a_strict_ladder_has_finite_ratings_in_its_order() {
        let ladder = points(20, |a, b| if a > b { 20 } else { 0 });
        assert!(
            ladder.is_sorted_by(|a, b| a < b) && (ladder[0] + ladder[19] - 3000).abs() <= 1,
            "{ladder:?}"
        );
    }
}
