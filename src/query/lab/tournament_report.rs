//! The results of a round robin, with the teams by their IDs.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rulepack_base::Lang;
use rulepack_rules::battle::{Gap, Policy};
use schemars::JsonSchema;
use serde::Serialize;

use super::TournamentRequest;
use super::field::Field;
use crate::lab::{Change, Rating, Run, Tally, Tournament, trend};

/// The version of the report's JSON.
const FORMAT: u32 = 1;
/// The most outliers on each side of the trend.
const OUTLIERS: usize = 4;

/// The results of a round robin.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TournamentReport {
    /// The version of this format.
    pub format: u32,
    /// The request's seed.
    pub seed: u64,
    /// How every team chose.
    pub policy: Policy,
    /// How many battles each two teams played.
    pub battles: u32,
    /// The slots on each side.
    pub size: u8,
    /// The level at which every member played, if there was one.
    pub level: Option<u32>,
    /// The teams, the strongest first.
    pub teams: Vec<RatedTeam>,
    /// One for each two teams.
    pub matches: Vec<MatchReport>,
    /// For each team that cannot battle, the reason.
    pub left_out: Vec<String>,
    /// The trainers that were left out because no event that a player can get to uses them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unused: Vec<String>,
    /// Whether a team had items in its bag that it was not allowed to use.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unused_bags: bool,
    /// With an old pack, the teams that only the new one has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added: Option<Vec<String>>,
    /// With an old pack, the teams that only the old one has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub removed: Option<Vec<String>>,
}

/// How one team did against all the others.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RatedTeam {
    /// What to type to get it again.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// The mean level of its members in the game, whatever level they played at.
    pub level: f64,
    /// Its strength.
    pub rating: Rating,
    /// Its battles, with this team as the first side.
    pub tally: Tally,
    /// Whether `gaps` is empty.
    pub exact: bool,
    /// The effects that it uses and the rules lack, in either pack.
    pub gaps: BTreeSet<Gap>,
    /// How it differs from the old pack, against the teams that both packs have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<TestedChange>,
    /// The usual rating of the teams near its level.
    #[serde(skip)]
    pub usual_rating: f64,
}

impl RatedTeam {
    /// How far its rating is above the trend.
    pub(crate) fn lead(&self) -> f64 {
        f64::from(self.rating.points) - self.usual_rating
    }
}

/// The battles between two teams.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchReport {
    /// What they came to.
    #[serde(flatten)]
    pub run: Run,
    /// The teams' IDs. The first has the first side in the even battles, and the second in the odd ones.
    pub teams: [String; 2],
    /// The seed of its battles.
    pub seed: u64,
    /// Whether the rules have every effect that the two teams bring.
    pub exact: bool,
    /// How it differs from the old pack, if that has both teams.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<TestedChange>,
}

/// A change between two packs, with the result of its test.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TestedChange {
    /// The battles before and after.
    #[serde(flatten)]
    pub counts: Change,
    /// The chance of so large a change by luck alone.
    pub p_value: f64,
}

impl TestedChange {
    pub(super) fn new(counts: Change) -> Self {
        Self { counts, p_value: counts.p_value() }
    }
}

/// How a team's score differs from the old pack. A score is the share of battles won, a draw being half.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ScoreChange {
    /// The team's ID. In a match, it is the one that gained.
    pub team: String,
    /// The other team, if this is about one match.
    pub foe: Option<String>,
    /// Its score on the old pack, from 0 to 1.
    pub before: f64,
    /// Its score on the new one.
    pub after: f64,
    /// How much that rose.
    pub gain: f64,
    /// Whether luck is an unlikely cause, given how many changes were looked at.
    pub beyond_noise: bool,
}

impl ScoreChange {
    /// There is none if every battle ends as it did.
    fn new(team: &str, foe: Option<&str>, change: Change) -> Option<Self> {
        change.is_felt().then(|| Self {
            team: team.to_owned(),
            foe: foe.map(str::to_owned),
            before: change.before.score(),
            after: change.after.score(),
            gain: change.gain(),
            beyond_noise: change.beyond_noise,
        })
    }

    /// The changes that are beyond noise come first. In each group, the largest come first.
    fn ranked(changes: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut changes: Vec<Self> = changes.collect();
        changes.sort_by(|a, b| b.gain.abs().total_cmp(&a.gain.abs()));
        changes.sort_by_key(|change| !change.beyond_noise);
        changes
    }
}

impl TournamentReport {
    /// Whether the battles were also played on an old pack.
    pub fn has_old_pack(&self) -> bool {
        self.added.is_some()
    }

    /// The teams furthest above the trend and furthest below it, by more than their margins.
    pub(crate) fn outliers(&self) -> Vec<&RatedTeam> {
        let is_far = |team: &&RatedTeam| team.lead().abs() > team.rating.margin.into();
        let mut far: Vec<_> = self.teams.iter().filter(is_far).collect();
        far.sort_by(|a, b| b.lead().total_cmp(&a.lead()));
        let (above, below) = far.split_at(far.partition_point(|team| team.lead() > 0.0));
        let highest = &above[..OUTLIERS.min(above.len())];
        let lowest = &below[below.len().saturating_sub(OUTLIERS)..];
        [highest, lowest].concat()
    }

    /// The teams whose results differ from the old pack's, the clearest change first.
    pub(crate) fn team_changes(&self) -> Vec<ScoreChange> {
        let change = |team: &RatedTeam| ScoreChange::new(&team.id, None, team.change?.counts);
        ScoreChange::ranked(self.teams.iter().filter_map(change))
    }

    /// The same for the matches.
    pub(crate) fn match_changes(&self) -> Vec<ScoreChange> {
        let change = |played: &MatchReport| {
            let counts = played.change?.counts;
            let [first, second] = &played.teams;
            if counts.gain() < 0.0 {
                return ScoreChange::new(second, Some(first), counts.reversed());
            }
            ScoreChange::new(first, Some(second), counts)
        };
        ScoreChange::ranked(self.matches.iter().filter_map(change))
    }

    pub(super) fn new(
        request: &TournamentRequest,
        new_field: &Field,
        old_field: Option<&Field>,
        played: Tournament,
        lang: Lang,
    ) -> Self {
        let mut teams = rated_teams(new_field, old_field, &played);
        let mut matches = Vec::new();
        for one in played.matches {
            let sides = one.teams.map(|index| &teams[index]);
            matches.push(MatchReport {
                run: one.run,
                teams: sides.map(|team| team.id.clone()),
                seed: one.seed,
                exact: sides.iter().all(|team| team.exact),
                change: one.change.map(TestedChange::new),
            });
        }
        // Only now can the order change: a match names its teams by their places in the field.
        teams.sort_by_cached_key(|team| (Reverse(team.rating.points), team.id.clone()));
        let uses_bags = request.policy == Policy::Trainer && !request.terms.no_bag;
        Self {
            format: FORMAT,
            seed: request.seed,
            policy: request.policy,
            battles: request.battles,
            size: request.terms.size.unwrap_or(1),
            level: request.terms.level,
            teams,
            matches,
            left_out: new_field.left_out.iter().map(|reason| reason.say(lang)).collect(),
            unused: Vec::new(),
            unused_bags: !uses_bags && new_field.teams.iter().any(|team| !team.entrant.team.items.is_empty()),
            added: old_field.map(|old_field| new_field.ids_not_in(old_field)),
            removed: old_field.map(|old_field| old_field.ids_not_in(new_field)),
        }
    }
}

/// The teams in the order of the field.
fn rated_teams(new_field: &Field, old_field: Option<&Field>, played: &Tournament) -> Vec<RatedTeam> {
    let results = || new_field.teams.iter().zip(&played.standings);
    let points: Vec<_> = results()
        .map(|(team, standing)| trend::Point { level: team.level(), rating: standing.rating.points.into() })
        .collect();
    let mut teams = Vec::new();
    for (team, standing) in results() {
        let mut gaps = BTreeSet::from_iter(team.gaps.iter().cloned());
        if let Some(old_team) = old_field.and_then(|field| field.find(&team.entrant.id)) {
            gaps.extend(old_team.gaps.iter().cloned());
        }
        teams.push(RatedTeam {
            id: team.entrant.id.clone(),
            name: team.entrant.name.clone(),
            level: team.level(),
            rating: standing.rating,
            tally: standing.tally,
            exact: gaps.is_empty(),
            gaps,
            change: standing.change.map(TestedChange::new),
            usual_rating: trend::usual_rating(&points, team.level()),
        });
    }
    teams
}
