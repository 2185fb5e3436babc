//! The rating to expect at each level of a game.

/// The trend at a level is fitted to about this share of the teams.
const NEAR_SHARE: f64 = 0.4;
/// It is fitted to no fewer teams than this.
const FEWEST_NEAR: usize = 6;
/// Below this spread, the near teams all have one level, and a slope would mean nothing.
const NO_SPREAD: f64 = 1e-6;

/// One team.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub level: f64,
    pub rating: f64,
}

/// Fits a straight line to the teams near `level`, the nearest counting most. There must be at least one team.
pub(crate) fn usual_rating(teams: &[Point], level: f64) -> f64 {
    let reach = reach(teams, level);
    let weight = |team: &Point| (1.0 - ((team.level - level) / reach).powi(2)).max(0.0);
    let weighted_sum =
        |value: &dyn Fn(&Point) -> f64| -> f64 { teams.iter().map(|team| weight(team) * value(team)).sum() };

    let total_weight = weighted_sum(&|_| 1.0);
    let mean_level = weighted_sum(&|team| team.level) / total_weight;
    let mean_rating = weighted_sum(&|team| team.rating) / total_weight;
    let spread = weighted_sum(&|team| (team.level - mean_level).powi(2));
    if spread < NO_SPREAD {
        return mean_rating;
    }
    let slope = weighted_sum(&|team| (team.level - mean_level) * (team.rating - mean_rating)) / spread;
    mean_rating + slope * (level - mean_level)
}

/// The distance in levels at which a team stops counting.
fn reach(teams: &[Point], level: f64) -> f64 {
    let mut distances: Vec<f64> = teams.iter().map(|team| (team.level - level).abs()).collect();
    distances.sort_by(f64::total_cmp);
    let share = (teams.len() as f64 * NEAR_SHARE) as usize;
    let near_count = share.max(FEWEST_NEAR).min(teams.len());
    // It goes a little past the last near team, so that this team still has some weight.
    1.25 * distances[near_count - 1] + 1.0
}
