//! How far luck can have moved each rating.
//!
//! One more win in a match moves every rating a little. A rating's variance is the sum, over all matches, of
//! that effect squared times the variance of the match's wins (the sandwich estimator). So it includes the
//! doubt about the other teams, and it holds even when strengths do not explain who beats whom.

use super::{Record, won_and_lost};
use crate::lab::tally::Z;

// A match that one team won 20 to 0 looks as if luck had no part in it. So its variance is worked out as if
// it had some more battles. The coverage tests chose these two numbers.
/// Extra battles in each match, which end as the ratings predict.
const PREDICTED_BATTLES: f64 = 4.0;
/// Extra wins, and as many losses, that each team shares out among its matches.
const UNSEEN_UPSETS: f64 = 0.5;

/// Half the width of a 95% interval for the logarithm of each strength.
pub(super) fn margins(records: &[Record], strengths: &[f64], imagined_wins: f64) -> Vec<f64> {
    // `effects[a][t] - effects[b][t]` is how far team `t` moves when `a` takes one more win from `b`.
    let effects = inverse(information(records, strengths, imagined_wins));
    let mut variances = vec![0.0; records.len()];
    for (team, record) in records.iter().enumerate() {
        let upsets = UNSEEN_UPSETS / record.len() as f64;
        // Each match is in the records of both its teams, and must count once.
        for (foe, tally) in record.iter().filter(|(foe, _)| *foe < team) {
            let [won, lost] = won_and_lost(tally);
            let predicted = strengths[team] / (strengths[team] + strengths[*foe]);
            let battles = won + lost;
            let rate =
                (won + PREDICTED_BATTLES * predicted + upsets) / (battles + PREDICTED_BATTLES + 2.0 * upsets);
            // The one extra battle allows for the rate being measured on these same battles.
            let variance_of_wins = (battles + 1.0) * rate * (1.0 - rate);
            for (moved, variance) in variances.iter_mut().enumerate() {
                let effect = effects[team][moved] - effects[*foe][moved];
                *variance += variance_of_wins * effect * effect;
            }
        }
    }
    variances.into_iter().map(|variance: f64| Z * variance.sqrt()).collect()
}

/// How each team's expected wins change with the logarithm of each strength.
fn information(records: &[Record], strengths: &[f64], imagined_wins: f64) -> Vec<Vec<f64>> {
    let evidence =
        |battles: f64, own: f64, theirs: f64| battles * (own / (own + theirs)) * (theirs / (own + theirs));
    let mut matrix = vec![vec![0.0; records.len()]; records.len()];
    for (team, record) in records.iter().enumerate() {
        matrix[team][team] = evidence(2.0 * imagined_wins, strengths[team], 1.0);
        for (foe, tally) in record {
            let shared = evidence(tally.battles as f64, strengths[team], strengths[*foe]);
            matrix[team][team] += shared;
            matrix[team][*foe] -= shared;
        }
    }
    matrix
}

/// Gauss-Jordan elimination in place. Each row's diagonal outweighs the rest of it, so no rows need swapping.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for step in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[step]);
        let pivot = std::mem::replace(&mut pivot_row[step], 1.0);
        for value in &mut pivot_row {
            *value /= pivot;
        }
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[step]);
            for (value, above) in row.iter_mut().zip(&pivot_row) {
                *value -= factor * above;
            }
        }
        matrix[step] = pivot_row;
    }
    matrix
}
