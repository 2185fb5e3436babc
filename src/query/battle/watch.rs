//! `battle watch`: plays a seeded battle between two policies, and keeps every round.
//!
//! - Battle `K` under a seed is the one that a simulation plays under that number.

use rulepack_base::{Lang, text};
use rulepack_rules::battle::{Bout, Chooser, Gap, Outcome, Policy, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::film::Camera;
use super::{Film, OddsByPosition, WordedEvent, trainer_odds, worded};
use crate::Pack;
use crate::lab::Plan;
use crate::query::{Context, Lineup, LineupRequest, QueryError, SkippedLine};
use crate::render::narrate;

/// Which battle to watch.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct BattleWatchRequest {
    /// The teams.
    pub lineup: LineupRequest,
    /// Decides every roll and every choice.
    pub seed: u64,
    /// The number of the battle in a simulation with the same seed.
    pub battle: u64,
    /// How each side chooses.
    pub policy: [Policy; 2],
    /// Whether to give the odds and the reasons of the choices that the `trainer` policy weighed.
    pub why: bool,
    /// Whether the report holds a `film`.
    pub film: bool,
    /// Whether [`WatchedRound::told`] has every event with its cause, in place of what a spectator reads.
    #[serde(skip)]
    pub log: bool,
}

/// A battle between two policies, round by round.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BattleWatchReport {
    /// The request's seed.
    pub seed: u64,
    /// The request's battle number.
    pub battle: u64,
    /// Slots a side.
    pub size: usize,
    /// Who battled.
    pub sides: [WatchedSide; 2],
    /// How it ended for the first side.
    pub outcome: Option<Outcome>,
    /// How many rounds were played.
    pub rounds: u32,
    /// Whether there were no gaps.
    pub exact: bool,
    /// The effects that it met and the rules lack.
    pub gaps: Vec<Gap>,
    /// Whether a trainer had items that its policy does not use, or that `no_bag` took away.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unused_bags: bool,
    /// The opening, and each round.
    pub log: Vec<WatchedRound>,
    /// The lines of the file of teams that were left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<SkippedLine>,
    /// With `film`, each line of the log with the field after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub film: Option<Film>,
    /// Whether a team was too small for the size that was asked for.
    #[serde(skip)]
    pub is_smaller: bool,
}

/// One side of a watched battle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WatchedSide {
    /// What to type to get its team again.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// How it chose.
    pub policy: Policy,
}

/// One round of a watched battle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WatchedRound {
    /// Its number. The opening is 0.
    pub round: u32,
    /// With `why`, the choices that the `trainer` policy weighed before it, by position.
    #[serde(skip_serializing_if = "OddsByPosition::is_empty")]
    pub odds: OddsByPosition,
    /// What happened.
    pub events: Vec<WordedEvent>,
    /// The battle after it.
    pub state: View,
    /// Its events as lines for people.
    #[serde(skip)]
    pub told: Vec<String>,
}

/// A watched battle whose report grows as it is played. If a faulty rule stops it, the earlier rounds are kept.
#[derive(Clone, Debug)]
pub struct WatchedBattle {
    bout: Bout,
    report: BattleWatchReport,
    shows_causes: bool,
    shows_odds: bool,
    camera: Option<Camera>,
}

impl WatchedBattle {
    /// Finds the teams, and plays the opening.
    pub fn start(pack: &Pack, request: &BattleWatchRequest, context: &Context) -> Result<Self, QueryError> {
        let rules = pack.playable_rules()?;
        let lineup = Lineup::new(rules, &request.lineup, request.seed, context.lang())?;
        let mut plan = Plan::new(request.seed, request.policy);
        plan.mirror = request.lineup.mirror;
        let (pair, policies) = plan.battle(request.battle, lineup.setups.len());
        if request.why && !policies.contains(&Policy::Trainer) {
            let reason = text!(
                "only the policy `trainer` gives its reasons; choose it for a side",
                "solo la política `trainer` da sus motivos; elígela para algún bando"
            );
            return Err(QueryError::argument("why", reason));
        }
        let setup = lineup.setups[pair].clone();
        let sides = [0, 1].map(|side| {
            let entrant = &lineup.sides[pair][side];
            WatchedSide { id: entrant.id.clone(), name: entrant.name.clone(), policy: policies[side] }
        });
        let report = BattleWatchReport {
            seed: request.seed,
            battle: request.battle,
            size: setup.size,
            sides,
            outcome: None,
            rounds: 0,
            exact: true,
            gaps: Vec::new(),
            unused_bags: lineup.leaves_bag_unused(pair, policies),
            log: Vec::new(),
            errors: lineup.errors,
            film: None,
            is_smaller: request.lineup.terms.size.is_some_and(|asked| usize::from(asked) > setup.size),
        };
        let bout = Bout::start(rules, setup, policies, request.seed, request.battle)?;
        let names = report.sides.each_ref().map(|side| side.name.as_str());
        let camera = request.film.then(|| Camera::new(bout.battle(), bout.events(), names, context.lang()));
        let mut watched = Self { bout, report, shows_causes: request.log, shows_odds: request.why, camera };
        watched.note_round(OddsByPosition::new(), context.lang());
        Ok(watched)
    }

    /// Plays to the end.
    pub fn finish(&mut self, context: &Context) -> Result<(), QueryError> {
        while self.bout.outcome().is_none() {
            let odds =
                if self.shows_odds { self.coming_odds(context.lang())? } else { OddsByPosition::new() };
            self.bout.advance()?;
            if let Some(camera) = &mut self.camera {
                camera.record(self.bout.battle(), self.bout.events());
                camera.record_odds(self.bout.battle().rounds(), &odds);
            }
            self.note_round(odds, context.lang());
            context.check_cancel()?;
        }
        if let Some(camera) = self.camera.take() {
            self.report.film = Some(camera.finish(self.bout.battle(), self.bout.outcome()));
        }
        Ok(())
    }

    /// The rounds so far.
    pub fn report(&self) -> &BattleWatchReport {
        &self.report
    }

    /// The odds of each side that has the `trainer` policy.
    fn coming_odds(&self, lang: Lang) -> Result<OddsByPosition, QueryError> {
        let battle = self.bout.battle();
        // A copy of the dice shows what each slot will choose, which the odds of the next slot depend on.
        let mut chooser = Chooser::new(self.bout.dice().choosing().clone());
        let mut odds = OddsByPosition::new();
        for (side, WatchedSide { policy, .. }) in self.report.sides.iter().enumerate() {
            let made = chooser.choices(battle, side, *policy);
            if *policy == Policy::Trainer {
                odds.extend(trainer_odds(battle, side, &made, lang)?);
            }
        }
        Ok(odds)
    }

    fn note_round(&mut self, odds: OddsByPosition, lang: Lang) {
        let battle = self.bout.battle();
        let events = self.bout.events();
        let tell = if self.shows_causes { narrate::log } else { narrate::story };
        self.report.log.push(WatchedRound {
            round: battle.rounds(),
            odds,
            events: worded(battle, events, lang),
            state: battle.view(),
            told: tell(battle, events, lang),
        });
        self.report.outcome = self.bout.outcome();
        self.report.rounds = battle.rounds();
        self.report.exact = battle.gaps().is_empty();
        self.report.gaps = battle.gaps().to_vec();
    }
}

/// Plays a whole battle between two policies.
pub fn battle_watch(
    pack: &Pack,
    request: &BattleWatchRequest,
    context: &Context,
) -> Result<BattleWatchReport, QueryError> {
    let mut watched = WatchedBattle::start(pack, request, context)?;
    watched.finish(context)?;
    Ok(watched.report)
}
