//! `lab_part` and `lab_report`: a simulation, a tournament or a difficulty report that several engines play.
//!
//! - Each engine plays its share of a stage with `lab_part`. The next stage, or `lab_report`, is given all the parts.
//! - Progress counts an engine's own work against the whole run's, so the counts of all the engines add up.

use rulepack_base::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sharing::{Sharing, foreign_part};
use super::{
    DifficultyOverview, DifficultyRequest, ShardFile, SimMergeRequest, SimOverview, SimReport, SimRequest,
    TournamentOverview, TournamentRequest, difficulty, sim, sim_merge, tournament,
};
use crate::Pack;
use crate::lab::{Shard, named_seed};
use crate::query::{Context, Lineup, QueryError};

/// What to play: the arguments of one operation, under its name.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LabRun {
    /// Many battles between the same teams.
    Sim(Box<SimRequest>),
    /// A round robin.
    Tournament(Box<TournamentRequest>),
    /// Plausible players against each trainer.
    Difficulty(Box<DifficultyRequest>),
}

/// One engine's share of a run.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LabPartRequest {
    /// The whole run.
    pub run: LabRun,
    /// The share to play, as `I/N`.
    #[schemars(with = "String")]
    pub shard: Shard,
    /// Every part of the stages before this one, in any order.
    #[serde(default)]
    pub parts: Vec<String>,
}

impl LabPartRequest {
    /// A share of the stage that follows these parts.
    pub fn new(run: LabRun, shard: Shard, parts: Vec<String>) -> Self {
        Self { run, shard, parts }
    }
}

/// What one engine's share came to.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LabPartReport {
    /// Text to pass on unchanged. Only the same version of rulepack reads it, so it is not for storing.
    pub part: String,
    /// Whether no stage follows this one.
    pub is_last_stage: bool,
}

/// A run, and what has been played of it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LabReportRequest {
    /// The whole run.
    pub run: LabRun,
    /// Every part of the stages that have been played, in any order. The other stages are played now.
    #[serde(default)]
    pub parts: Vec<String>,
}

impl LabReportRequest {
    /// The report of a run, from these parts of it.
    pub fn new(run: LabRun, parts: Vec<String>) -> Self {
        Self { run, parts }
    }
}

/// The report of a run under its operation's name, with the figures and the sentences that a page shows beside it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LabReport {
    /// That of `sim`.
    Sim(Box<SimOverview>),
    /// That of `tournament`.
    Tournament(Box<TournamentOverview>),
    /// That of `difficulty`.
    Difficulty(Box<DifficultyOverview>),
}

/// Plays one share of the first stage that the request has no parts of.
pub fn lab_part(
    pack: &Pack,
    old_pack: Option<&Pack>,
    request: &LabPartRequest,
    context: &Context,
) -> Result<LabPartReport, QueryError> {
    let run = &request.run;
    let mut sharing = Sharing::new(run.key(pack, old_pack)?, &request.parts, Some(request.shard))?;
    run.play(pack, old_pack, &mut sharing, context)?;
    let is_last_stage = sharing.stages_begun() == run.stage_count();
    let Some(part) = sharing.played else {
        let reason = text!(
            "every stage has been played; give these parts to `lab_report`",
            "ya se han jugado todas las etapas; pasa estas partes a `lab_report`"
        );
        return Err(QueryError::argument("parts", reason));
    };
    Ok(LabPartReport { part, is_last_stage })
}

/// Adds up the parts of a run. Its report is the one that a single engine would give.
pub fn lab_report(
    pack: &Pack,
    old_pack: Option<&Pack>,
    request: &LabReportRequest,
    context: &Context,
) -> Result<LabReport, QueryError> {
    let run = &request.run;
    let mut sharing = Sharing::new(run.key(pack, old_pack)?, &request.parts, None)?;
    let report = run.play(pack, old_pack, &mut sharing, context)?;
    Ok(report.expect("with no shard, every stage is played"))
}

impl LabRun {
    /// A hash of all that decides the results.
    fn key(&self, pack: &Pack, old_pack: Option<&Pack>) -> Result<u64, QueryError> {
        let mut run = self.clone();
        match &mut run {
            Self::Sim(request) => request.threads = None,
            Self::Tournament(request) => request.threads = None,
            Self::Difficulty(request) => request.threads = None,
        }
        let mut key = named_seed(0, &format!("{} {run:?}", env!("CARGO_PKG_VERSION")));
        for pack in std::iter::once(pack).chain(old_pack) {
            key = named_seed(key, &pack.playable_rules()?.fingerprint());
        }
        Ok(key)
    }

    fn stage_count(&self) -> usize {
        match self {
            // The answers are looked for in the fights that turned out hardest.
            Self::Difficulty(request) if request.answers > 0 => 2,
            _ => 1,
        }
    }

    fn play(
        &self,
        pack: &Pack,
        old_pack: Option<&Pack>,
        sharing: &mut Sharing<'_>,
        context: &Context,
    ) -> Result<Option<LabReport>, QueryError> {
        Ok(match self {
            Self::Sim(request) => {
                let overview = shared_sim(pack, old_pack, request, sharing, context)?;
                overview.map(|overview| LabReport::Sim(overview.into()))
            }
            Self::Tournament(request) => {
                let report = tournament::shared(pack, old_pack, request, sharing, context)?;
                report.map(|report| LabReport::Tournament(TournamentOverview::new(report).into()))
            }
            Self::Difficulty(request) => {
                let report = difficulty::shared(pack, old_pack, request, sharing, context)?;
                report.map(|report| LabReport::Difficulty(DifficultyOverview::new(report).into()))
            }
        })
    }
}

/// Plays the same battles on each pack that has the teams.
fn shared_sim(
    pack: &Pack,
    old_pack: Option<&Pack>,
    request: &SimRequest,
    sharing: &mut Sharing<'_>,
    context: &Context,
) -> Result<Option<SimOverview>, QueryError> {
    if request.shard.is_some() {
        let reason = text!(
            "a shared run is split by `lab_part`; take `shard` out of `sim`",
            "una simulación repartida se divide con `lab_part`; quita `shard` de `sim`"
        );
        return Err(QueryError::argument("run", reason));
    }
    // A team that the old pack cannot find is a new one, which is no error.
    let has_teams = |old_pack: &&Pack| {
        let lineup = |rules| Lineup::new(rules, &request.lineup, request.seed, context.lang());
        old_pack.playable_rules().and_then(lineup).is_ok()
    };
    let packs: Vec<&Pack> = std::iter::once(pack).chain(old_pack.filter(has_teams)).collect();
    let task = context.task(request.battles.saturating_mul(packs.len() as u64));
    let play = |shard| -> Result<Vec<SimReport>, QueryError> {
        let share = SimRequest { shard: Some(shard), ..request.clone() };
        packs.iter().map(|pack| sim::play(pack, &share, context, Some(&task))).collect()
    };
    let Some(shares) = sharing.stage(play)? else { return Ok(None) };

    let merge = |edition: usize| {
        let mut shards = SimMergeRequest::default();
        for share in &shares {
            let report = share.get(edition).ok_or_else(foreign_part)?;
            let text = serde_json::to_string(report).expect("a report is plain data");
            shards.shards.push(ShardFile::new("parts", text));
        }
        sim_merge(&shards, context)
    };
    let before = if packs.len() > 1 { Some(merge(1)?) } else { None };
    Ok(Some(SimOverview::new(merge(0)?, before)))
}
