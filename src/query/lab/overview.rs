//! The lab's reports, each with the figures and the sentences that a page shows beside it.
//!
//! - A front end that has one of these need not work anything out.
//! - The sentences are in every language, since a long run is not played again when the reader changes theirs.

use std::collections::HashMap;

use rulepack_base::Text;
use rulepack_rules::battle::Gap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{DifficultyReport, ScoreChange, SimReport, TournamentReport, TrainerDifficulty};
use crate::render::{self, difficulty_assumptions as assumptions, difficulty_words as words, narrate};

/// The results of `sim`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SimOverview {
    /// On the pack.
    pub now: SimFigures,
    /// On the old pack, if there is one and it has the teams.
    pub before: Option<SimFigures>,
    /// What the run went on from, and what keeps it from being exact.
    pub warnings: Vec<Text>,
}

/// The results of `sim` on one pack.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SimFigures {
    /// What `sim` gives.
    pub report: SimReport,
    /// The share of the battles that nobody won, from 0 to 1.
    pub draw_rate: f64,
    /// The rounds of an average battle.
    pub mean_rounds: f64,
}

impl SimOverview {
    pub(super) fn new(now: SimReport, before: Option<SimReport>) -> Self {
        let mut warnings = render::sim_problems(&now);
        warnings.extend(inexact(&now.gaps));
        Self { now: SimFigures::new(now), before: before.map(SimFigures::new), warnings }
    }
}

impl SimFigures {
    fn new(report: SimReport) -> Self {
        let tally = report.run.tally;
        Self { report, draw_rate: tally.draw_rate(), mean_rounds: tally.mean_rounds() }
    }
}

fn inexact<'a>(gaps: impl IntoIterator<Item = &'a Gap>) -> Option<Text> {
    let mut gaps: Vec<Gap> = gaps.into_iter().cloned().collect();
    gaps.sort();
    gaps.dedup();
    narrate::inexact(&gaps)
}

/// The results of `tournament`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TournamentOverview {
    /// What `tournament` gives.
    pub report: TournamentReport,
    /// One for each of the report's teams, in its order.
    pub teams: Vec<TeamFigures>,
    /// The teams whose results differ from the old pack's, the clearest change first.
    pub team_changes: Vec<ScoreChange>,
    /// The same for the matches.
    pub match_changes: Vec<ScoreChange>,
    /// What the run went on from, and what keeps it from being exact.
    pub warnings: Vec<Text>,
}

/// Where a team stands among the others. A score is the share of battles won, from 0 to 1, a draw being half.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TeamFigures {
    /// Its score in all its battles.
    pub score: f64,
    /// Its score against each of the report's teams. There is none where no battle ended.
    pub scores: Vec<Option<f64>>,
    /// The usual rating of the teams near its level.
    pub usual_rating: f64,
    /// How far its rating is above that.
    pub lead: f64,
    /// Whether it is among the few that are furthest from the usual rating, and by more than its margin.
    pub is_outlier: bool,
}

impl TournamentOverview {
    pub(super) fn new(report: TournamentReport) -> Self {
        let outliers = report.outliers();
        let mut teams = Vec::new();
        for team in &report.teams {
            teams.push(TeamFigures {
                score: team.tally.score(),
                scores: vec![None; report.teams.len()],
                usual_rating: team.usual_rating,
                lead: team.lead(),
                is_outlier: outliers.iter().any(|outlier| outlier.id == team.id),
            });
        }
        let places: HashMap<&String, usize> = report.teams.iter().map(|team| &team.id).zip(0..).collect();
        for played in report.matches.iter().filter(|played| played.run.tally.battles > 0) {
            let [first, second] = played.teams.each_ref().map(|id| places[id]);
            teams[first].scores[second] = Some(played.run.tally.score());
            teams[second].scores[first] = Some(played.run.tally.reversed().score());
        }
        let mut warnings = render::tournament_problems(&report);
        warnings.extend(inexact(report.teams.iter().flat_map(|team| &team.gaps)));
        let team_changes = report.team_changes();
        let match_changes = report.match_changes();
        Self { report, teams, team_changes, match_changes, warnings }
    }
}

/// The results of `difficulty`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DifficultyOverview {
    /// What `difficulty` gives.
    pub report: DifficultyReport,
    /// What was played, and how much luck is in the figures.
    pub terms: Text,
    /// Which fights are spikes. Only a whole game has this.
    pub verdict: Option<Text>,
    /// One for each of the report's fights, in its order.
    pub fights: Vec<FightFigures>,
    /// The IDs of the spikes, and then of the other fights. In each group the hardest comes first.
    pub hardest: Vec<String>,
    /// The IDs of the fights whose results differ from the old pack's, the clearest change first.
    pub changed: Vec<String>,
    /// What harm, knockouts and answers mean.
    pub key: Text,
    /// What the figures rest on. Each is a subject, and what is assumed of it.
    pub assumptions: Vec<[Text; 2]>,
    /// How to correct an assumption.
    pub advice: Text,
    /// The lines of settings that follow that advice.
    pub example: Vec<&'static str>,
    /// What the run went on from.
    pub warnings: Vec<Text>,
}

/// More about one fight.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FightFigures {
    /// Where it happens. It is empty if that is not known.
    pub place: Text,
    /// What the player brings.
    pub player: Text,
    /// How a player gets each of its answers.
    pub origins: Vec<Text>,
    /// How it differs from the old pack, if that has it.
    pub change: Option<FightChange>,
}

/// How a fight differs from the old pack. Each pair is for the casual player and the careful one.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FightChange {
    /// The shares of wins on the old pack, from 0 to 1.
    pub before: [f64; 2],
    /// The same on the new one.
    pub after: [f64; 2],
    /// Whether the two players together do worse now.
    pub is_harder: bool,
    /// Whether luck is an unlikely cause, for either player.
    pub beyond_noise: bool,
}

impl DifficultyOverview {
    pub(super) fn new(report: DifficultyReport) -> Self {
        let ids = |fights: Vec<&TrainerDifficulty>| fights.iter().map(|fight| fight.id.clone()).collect();
        Self {
            terms: Text::each(|lang| words::terms(&report, lang).say(lang)),
            verdict: report.is_whole_game.then(|| words::verdict(&report)),
            fights: report.fights.iter().map(FightFigures::new).collect(),
            hardest: ids(report.hardest()),
            changed: ids(report.changed_fights()),
            key: words::key(),
            assumptions: assumptions::with_omissions(&report),
            advice: assumptions::how_to_correct(),
            example: assumptions::EXAMPLE.to_vec(),
            warnings: render::difficulty_problems(&report),
            report,
        }
    }
}

impl FightFigures {
    fn new(fight: &TrainerDifficulty) -> Self {
        let change = fight.casual.change.zip(fight.careful.change).map(|(casual, careful)| FightChange {
            before: [casual, careful].map(|change| change.counts.before.win_rate(0)),
            after: [casual, careful].map(|change| change.counts.after.win_rate(0)),
            is_harder: fight.gain() < 0.0,
            beyond_noise: fight.is_beyond_noise(),
        });
        Self {
            place: words::place(fight),
            player: words::player(fight),
            origins: fight.answers.iter().flatten().map(words::origin).collect(),
            change,
        }
    }
}
