//! `tournament`: a round robin of a game's trainers.

use rulepack_base::{Text, text};
use rulepack_rules::battle::Policy;
use schemars::JsonSchema;
use serde::Deserialize;

use super::field::{Absent, Field};
use super::sharing::{Sharing, foreign_part};
use super::{TournamentReport, advance, check_battles, thread_count};
use crate::Pack;
use crate::lab::{Edition, Lab, Match, Plan, RoundRobin, Shard, Tournament};
use crate::query::{Context, QueryError, TeamSource, Terms};

/// Who takes part in a round robin, and how they play.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TournamentRequest {
    /// The teams. If there are none, every trainer that the game uses takes part.
    pub teams: Vec<TeamSource>,
    /// More teams, such as the player's.
    pub with: Vec<TeamSource>,
    /// Trainers to leave out, in whose names `*` stands for anything.
    pub exclude: Vec<String>,
    /// Whether to keep the trainers that no event uses.
    pub keep_unused: bool,
    /// How many battles each two teams play.
    pub battles: u32,
    /// How every team chooses.
    pub policy: Policy,
    /// How two teams meet.
    pub terms: Terms,
    /// Decides every roll and every choice.
    pub seed: u64,
    /// How many threads to use. The default is one for each core.
    pub threads: Option<usize>,
}

impl Default for TournamentRequest {
    fn default() -> Self {
        Self {
            teams: Vec::new(),
            with: Vec::new(),
            exclude: Vec::new(),
            keep_unused: false,
            battles: 20,
            policy: Policy::Greedy,
            terms: Terms::default(),
            seed: 0,
            threads: None,
        }
    }
}

/// Plays a round robin on `pack`, and the same battles on `old_pack` if there is one. Progress counts battles.
pub fn tournament(
    pack: &Pack,
    old_pack: Option<&Pack>,
    request: &TournamentRequest,
    context: &Context,
) -> Result<TournamentReport, QueryError> {
    let report = shared(pack, old_pack, request, &mut Sharing::default(), context)?;
    Ok(report.expect("a run that is not shared is played whole"))
}

/// It has one stage, whose jobs are the matches.
pub(super) fn shared(
    pack: &Pack,
    old_pack: Option<&Pack>,
    request: &TournamentRequest,
    sharing: &mut Sharing<'_>,
    context: &Context,
) -> Result<Option<TournamentReport>, QueryError> {
    check_battles(request.battles.into())?;
    request.terms.check()?;
    let absent = Absent::find(pack, request)?;
    let mut new_field = Field::gather(pack.playable_rules()?, request, &absent);
    if !new_field.not_found.is_empty() {
        return Err(new_field.not_found.remove(0));
    }
    // A team that the old pack cannot find is a new one, which is no error.
    let old_field = match old_pack {
        Some(old_pack) => Some(Field::gather(old_pack.playable_rules()?, request, &absent)),
        None => None,
    };
    if new_field.teams.len() < 2 {
        return Err(too_few_teams(&new_field.left_out));
    }
    let play_share = |shard| play(request, &new_field, old_field.as_ref(), shard, context);
    let Some(shards) = sharing.stage(play_share)? else { return Ok(None) };
    let matches: Vec<Match> = shards.into_iter().flatten().collect();
    let team_count = new_field.teams.len();
    // A part's seal does not cover the maps, which decide the teams too.
    let has_other_team = matches.iter().flat_map(|played| played.teams).any(|team| team >= team_count);
    if has_other_team || matches.len() as u64 != match_count(&new_field) {
        return Err(foreign_part());
    }
    let played = Tournament::of(team_count, request.battles.into(), matches);
    let mut report = TournamentReport::new(request, &new_field, old_field.as_ref(), played, context.lang());
    report.unused = absent.unused;
    report.unused.retain(|id| new_field.find(id).is_none());
    Ok(Some(report))
}

fn match_count(field: &Field) -> u64 {
    let team_count = field.teams.len() as u64;
    team_count * (team_count - 1) / 2
}

fn too_few_teams(left_out: &[Text]) -> QueryError {
    let mut message = text!(
        "a tournament needs two teams; name more, give `--keep-unused`, or add trainers to PBS/trainers.txt",
        "un torneo necesita dos equipos; nombra más, indica `--keep-unused` o añade entrenadores a PBS/trainers.txt"
    );
    for reason in left_out {
        message = text!("{message}\n  {reason}", "{message}\n  {reason}"; message, reason);
    }
    QueryError::argument("teams", message)
}

fn play(
    request: &TournamentRequest,
    new_field: &Field,
    old_field: Option<&Field>,
    shard: Shard,
    context: &Context,
) -> Result<Vec<Match>, QueryError> {
    let threads = thread_count(request.threads)?;
    let total = match_count(new_field).saturating_mul(request.battles.into());
    let task = context.task(total);

    let plan = Plan::new(request.seed, [request.policy; 2]);
    let lab_for = |field: &Field| {
        let sample = field.sample(request);
        Lab::suited_on(context.engine(), field.rules.clone(), &sample, &plan, total, threads)
    };
    let new_lab = lab_for(new_field);
    let new_teams = new_field.by_id();
    let old_lab = old_field.map(lab_for);
    let old_teams = old_field.map(Field::by_id).unwrap_or_default();
    let round_robin = RoundRobin {
        now: Edition::new(&new_lab, &new_teams),
        before: old_lab.as_ref().map(|lab| Edition::new(lab, &old_teams)),
        plan,
        battles: request.battles.into(),
        setup: &|teams| request.terms.setup(teams),
        after_battles: &|battles| advance(&task, battles),
        after_match: &|| {},
    };
    let matches = round_robin.play(shard);
    context.check_cancel()?;
    Ok(matches)
}
