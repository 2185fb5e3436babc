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
    fn new(counts: Change) -> Self {
        Self { counts, p_value: counts.p_value() }
    }
}

impl TournamentReport {
    /// Whether the battles were also played on an old pack.
    pub fn has_old_pack(&self) -> bool {
        self.added.is_some()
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
