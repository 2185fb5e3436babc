//! Fits ratings to a round robin, by the Bradley-Terry model on Elo's scale.
//!
//! - The order of the matches makes no difference.
//! - Each team also wins and loses equally often against an imagined team rated 1500, so that every rating is
//!   finite. Those battles grow with the real ones. If they did not, a team that always wins would rise for
//!   ever, and there would be no long-run rating for a margin to hold.

mod margin;

use schemars::JsonSchema;
use serde::Serialize;

use super::Tally;

const MIDDLE: f64 = 1500.0;
/// The points that multiply the odds of winning by e. 400 multiply them by ten.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// A team gets one imagined win and one imagined loss for each time that a match has this many battles.
const BATTLES_PER_IMAGINED_WIN: f64 = 20.0;
const MAX_PASSES: usize = 10_000;
const SETTLED: f64 = 1e-7;

/// A team's strength. One rated 400 above another wins about ten battles for each that it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Rating {
    /// The best estimate.
    pub points: i32,
    /// Half the width of a 95% interval for the rating that these teams would get from endless battles.
    pub margin: i32,
}

/// One team's tally against each of its opponents, with that opponent's index.
pub(super) type Record = Vec<(usize, Tally)>;

/// A rating for each team. `battles` is how many each match was to have.
pub(super) fn fit(records: &[Record], battles: u64) -> Vec<Rating> {
    let imagined_wins = battles.max(1) as f64 / BATTLES_PER_IMAGINED_WIN;
    let long_run = strengths(records, imagined_wins);
    // A very short tournament still gets one whole imagined win, which keeps its ratings cautious.
    let shown_wins = imagined_wins.max(1.0);
    let shown = if imagined_wins < 1.0 { strengths(records, shown_wins) } else { long_run.clone() };
    let margins = margin::margins(records, &shown, shown_wins);

    let rate = |team: usize| {
        // The margin must also reach from the cautious rating to the estimate of the long run.
        let caution = libm::log(shown[team] / long_run[team]).abs();
        Rating {
            points: (MIDDLE + SCALE * libm::log(shown[team])).round() as i32,
            margin: (SCALE * (margins[team] + caution)).ceil() as i32,
        }
    };
    (0..records.len()).map(rate).collect()
}

/// The battles won and lost. A draw is half of each.
fn won_and_lost(tally: &Tally) -> [f64; 2] {
    tally.wins.map(|wins| wins as f64 + tally.draws as f64 / 2.0)
}

/// Each team's odds of beating the imagined team, by Newman's iteration. It settles far sooner than Zermelo's.
fn strengths(records: &[Record], imagined_wins: f64) -> Vec<f64> {
    let mut strengths = vec![1.0; records.len()];
    for _ in 0..MAX_PASSES {
        let mut largest_change: f64 = 0.0;
        for (team, record) in records.iter().enumerate() {
            let own = strengths[team];
            let mut up = imagined_wins / (own + 1.0);
            let mut down = up;
            for (foe, tally) in record {
                let [won, lost] = won_and_lost(tally);
                let theirs = strengths[*foe];
                up += won * theirs / (own + theirs);
                down += lost / (own + theirs);
            }
            strengths[team] = up / down;
            largest_change = largest_change.max((up / down / own - 1.0).abs());
        }

        // Only the imagined team anchors the whole field, so one step for all saves thousands of passes.
        let imagined_score: f64 = strengths.iter().map(|own| 1.0 / (own + 1.0)).sum();
        let field_score: f64 = strengths.iter().map(|own| own / (own + 1.0)).sum();
        let shift = imagined_score / field_score;
        for own in &mut strengths {
            *own *= shift;
        }
        if largest_change.max((shift - 1.0).abs()) < SETTLED {
            break;
        }
    }
    strengths
}

#[cfg(test)]
mod tests {
    use rulepack_lang::Prng;

    use super::{Rating, Tally, fit};

    /// The chance that a team beats a lower-numbered one.
    type Chance<'a> = &'a dyn Fn(usize, usize) -> f64;

    /// A field of teams. `wins(a, b)` is how many battles team `a` wins against the lower-numbered team `b`.
    fn rate(teams: usize, battles: u64, mut wins: impl FnMut(usize, usize) -> u64) -> Vec<Rating> {
        let mut records = vec![Vec::new(); teams];
        for a in 0..teams {
            for b in 0..a {
                let won = wins(a, b);
                let tally = Tally { battles, wins: [won, battles - won], ..Tally::default() };
                records[a].push((b, tally));
                records[b].push((a, tally.reversed()));
            }
        }
        fit(&records, battles)
    }

    fn points(ratings: &[Rating]) -> Vec<i32> {
        ratings.iter().map(|rating| rating.points).collect()
    }

    /// The chance of the higher team when each is `step` points above the last.
    fn by_steps(step: f64) -> impl Fn(usize, usize) -> f64 {
        move |a, b| 1.0 / (1.0 + libm::pow(10.0, (b as f64 - a as f64) * step / 400.0))
    }

    fn long_run(teams: usize, chance: Chance<'_>) -> Vec<Rating> {
        rate(teams, 1_000_000, |a, b| (chance(a, b) * 1e6).round() as u64)
    }

    /// The share of margins that hold the long-run rating, in 300 tournaments.
    fn coverage(teams: usize, battles: u64, chance: Chance<'_>) -> f64 {
        let truth = long_run(teams, chance);
        let mut dice = Prng::new(7);
        let mut held = 0;
        for _ in 0..300 {
            let ratings = rate(teams, battles, |a, b| {
                let limit = chance(a, b) * 1e6;
                (0..battles).filter(|_| f64::from(dice.pick(1_000_000)) < limit).count() as u64
            });
            let holds =
                |&(got, true_one): &(&Rating, &Rating)| (got.points - true_one.points).abs() <= got.margin;
            held += ratings.iter().zip(&truth).filter(holds).count();
        }
        held as f64 / (300 * teams) as f64
    }

    #[test]
    fn tenfold_odds_are_about_400_points() {
        // Half of a large field beats the other half 10 times in 11.
        let ratings = rate(100, 2200, |a, b| if a / 50 == b / 50 { 1100 } else { 2000 });
        let gap = ratings[99].points - ratings[0].points;
        assert!((398..=400).contains(&gap), "{gap}");
    }

    #[test]
    fn a_strict_ladder_has_finite_ratings_in_its_order() {
        let ladder = points(&rate(20, 20, |_, _| 20));
        assert!(ladder.is_sorted_by(|a, b| a < b), "{ladder:?}");
        assert!((ladder[0] + ladder[19] - 3000).abs() <= 1, "{ladder:?}");
    }

    #[test]
    fn more_battles_narrow_the_margins_and_leave_the_ratings() {
        let few = rate(6, 20, |_, _| 20);
        let many = rate(6, 2000, |_, _| 2000);
        assert_eq!(points(&few), points(&many));
        assert!(many[0].margin * 10 < few[0].margin, "{few:?} {many:?}");
    }

    #[test]
    fn margins_hold_the_long_run_rating_on_lopsided_fields() {
        let fields: [(&str, usize, Chance<'_>); 5] = [
            ("steep", 6, &by_steps(400.0)),
            ("two teams", 2, &by_steps(550.0)),
            ("no upsets", 6, &|_, _| 1.0),
            ("rare upsets by anyone", 6, &|_, _| 0.98),
            ("a circle", 5, &|a, b| if a - b < 3 { 0.95 } else { 0.1 }),
        ];
        for (name, teams, chance) in fields {
            for battles in [1, 4, 20, 200] {
                // 300 tournaments measure a share of 95% to within about 2%.
                let share = coverage(teams, battles, chance);
                println!("{name}, {battles} battles: {share:.3}");
                assert!(share >= 0.93, "{name}, {battles} battles: {share}");
            }
        }
    }

    #[test]
    fn a_very_short_tournament_has_margins_smaller_than_its_range_of_ratings() {
        let truth = points(&long_run(6, &|_, _| 1.0));
        let widest = rate(6, 2, |_, _| 2).iter().map(|rating| rating.margin).max().unwrap();
        assert!(widest < (truth[5] - truth[0]) / 2, "{widest} {truth:?}");
    }

    #[test]
    fn margins_on_an_even_field_are_no_wider_than_they_need_be() {
        for battles in [20, 200] {
            let share = coverage(6, battles, &by_steps(50.0));
            println!("even, {battles} battles: {share:.3}");
            assert!((0.935..=0.975).contains(&share), "{battles} battles: {share}");
        }
    }
}
