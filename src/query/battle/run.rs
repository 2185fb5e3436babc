//! `battle run`: plays one battle whose teams, choices and luck are all given.

use std::collections::BTreeMap;

use rulepack_base::text;
use rulepack_rules::battle::{Barred, Battle, Event, EventKind, Gap, Script, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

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
    /// Whether to fill in [`BattleRunReport::story`].
    #[serde(skip)]
    pub story: bool,
}

impl BattleRunRequest {
    /// A request for the states alone.
    pub fn new(script: Script) -> Self {
        Self { script, script_id: Value::Null, log: false, story: false }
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
        report.gaps = battle.gaps().to_vec();
        report.states.push(ScriptedState::new(battle, played.events));
    });
    if let Err(error) = ended {
        let reason = error.text();
        // The opening is the first state, so their count is the number of the round that failed.
        let placed = match report.states.len() {
            0 => reason,
            round => text!("round {round}: {reason}", "turno {round}: {reason}"; reason),
        };
        report.error = Some(placed.say(lang));
    }
    Ok(report)
}
