//! `battle run`: plays one battle whose teams, choices and luck are all given.

use std::collections::BTreeMap;

use rulepack_base::text;
use rulepack_rules::battle::{Barred, Battle, Event, EventKind, Gap, Policy, Script, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{OddsByPosition, trainer_odds};
use crate::Pack;
use crate::query::{Context, QueryError};
use crate::render::narrate;

/// One line of the file that `battle run` reads.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BattleRunRequest {
    /// The teams, the luck and the rounds.
    pub script: Script,
    /// Any value. The report gives it back.
    #[serde(default)]
    pub script_id: Value,
    /// Whether to list every event with the effect that caused it.
    #[serde(default)]
    pub log: bool,
    /// The policy whose odds to give for the second side. Only `trainer` has them.
    #[serde(default)]
    pub odds: Option<Policy>,
    /// Whether to fill in [`BattleRunReport::story`].
    #[serde(skip)]
    pub story: bool,
}

impl BattleRunRequest {
    /// A request for the states alone.
    pub fn new(script: Script) -> Self {
        Self { script, script_id: Value::Null, log: false, odds: None, story: false }
    }
}

/// How a scripted battle went, as far as it could be played.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BattleRunReport {
    /// The request's `script_id`.
    pub id: Value,
    /// The battle after the opening, and after each round.
    pub states: Vec<ScriptedState>,
    /// For each round, what could not be chosen, by position.
    pub barred: Vec<Option<BTreeMap<usize, Barred>>>,
    /// With `odds`, the chances of the second side's choices in each round, by position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<Vec<OddsByPosition>>,
    /// The effects that it met and the rules lack.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<Gap>,
    /// With `log`, the events of the opening and of each round.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<Vec<String>>,
    /// Why it stopped early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// With `story`, what a spectator reads of the opening and of each round.
    #[serde(skip)]
    pub story: Vec<Vec<String>>,
}

/// A battle at the end of a round.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ScriptedState {
    /// How it stands. Types are in alphabetical order here, so that states are simple to compare.
    #[serde(flatten)]
    pub view: View,
    /// Each move that was used in the round, after its user's position.
    pub used: Vec<(usize, String)>,
}

impl BattleRunReport {
    /// The report for a line that is not a script.
    pub fn unreadable(id: Value, error: String) -> Self {
        Self { id, error: Some(error), ..Self::default() }
    }
}

impl ScriptedState {
    fn new(battle: &Battle, events: Vec<Event>) -> Self {
        let mut view = battle.view();
        for active in view.sides.iter_mut().flat_map(|side| side.active.iter_mut().flatten()) {
            active.types.sort();
        }
        let used = events.into_iter().filter_map(|event| match event.kind {
            EventKind::MoveUsed { position, id, .. } => Some((position, id)),
            _ => None,
        });
        Self { view, used: used.collect() }
    }
}

/// Plays a script. A choice that is refused ends it early, with the reason in the report's `error`.
pub fn battle_run(
    pack: &Pack,
    request: &BattleRunRequest,
    context: &Context,
) -> Result<BattleRunReport, QueryError> {
    let lang = context.lang();
    let mut report = BattleRunReport { id: request.script_id.clone(), ..BattleRunReport::default() };
    if request.odds.is_some_and(|policy| policy != Policy::Trainer) {
        let reason =
            text!("only `trainer` has odds; ask for those", "solo `trainer` tiene probabilidades; pide esas");
        return Err(QueryError::argument("odds", reason));
    }
    report.odds = request.odds.map(|_| Vec::new());
    let mut failure_of_odds = None;
    let ended = request.script.play(pack.playable_rules()?.clone(), |battle, played| {
        if request.log {
            report.log.push(narrate::log(battle, &played.events, lang));
        }
        if request.story {
            report.story.push(narrate::story(battle, &played.events, lang));
        }
        if battle.rounds() > 0 {
            report.barred.push(Some(played.barred).filter(|barred| !barred.is_empty()));
        }
        if let Some(all_odds) = report.odds.as_mut().filter(|_| failure_of_odds.is_none())
            && let Some(next) = request.script.rounds.get(battle.rounds() as usize)
        {
            match trainer_odds(battle, 1, &next.choices[1], lang) {
                Ok(odds) => all_odds.push(odds),
                Err(error) => failure_of_odds = Some((all_odds.len() + 1, error)),
            }
        }
        report.gaps = battle.gaps().to_vec();
        report.states.push(ScriptedState::new(battle, played.events));
    });
    // The opening is the first state, so their count is the number of the round that failed.
    let failure_of_play = ended.err().map(|error| (report.states.len(), error));
    if let Some((round, error)) = failure_of_play.or(failure_of_odds) {
        let reason = error.text();
        let placed = match round {
            0 => reason,
            round => text!("round {round}: {reason}", "turno {round}: {reason}"; reason),
        };
        report.error = Some(placed.say(lang));
    }
    Ok(report)
}
