//! `daycare play`: the counter's menu, one command a line.
//!
//! - A command that is refused changes nothing.

use std::sync::Arc;

use rulepack_base::{Text, text};
use rulepack_rules::Rules;
use rulepack_rules::breeding::{BreedingError, DayCare, DayCareSave, Player};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::DayCareAction;
use super::state::{DayCareState, WalkEvent};
use super::walk::join_all;
use crate::Pack;
use crate::query::breed::GivenCreature;
use crate::query::{Context, QueryError};

/// A day care to open, and what to type at its counter.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct DaycarePlayRequest {
    /// The text of a save. Only without one do the party, the seed and the player apply.
    pub save: Option<String>,
    /// Whether to go on with a save that was made before the pack or its rules changed.
    pub migrate: bool,
    /// The party of a new day care.
    pub party: Vec<GivenCreature>,
    /// The same seed gives the same walk.
    pub seed: u64,
    /// The player's bag and whereabouts.
    pub player: Player,
    /// The menu's commands, such as `deposit 1` and `walk 500`. Their numbers count from 1.
    pub commands: Vec<String>,
}

impl DaycarePlayRequest {
    /// A new day care with an empty party.
    pub fn new() -> Self {
        Self::default()
    }
}

/// What the counter answered, and the day care afterwards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DaycarePlayReport {
    /// The day care as it was opened, and then one reply for each command, up to a `quit`.
    pub replies: Vec<DayCareReply>,
    /// The text of the save.
    pub save: String,
}

/// The answer to one command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DayCareReply {
    /// Why nothing was done, if the command was refused.
    pub refusal: Option<String>,
    /// What the player pays, if a creature was taken back.
    pub fee: Option<i64>,
    /// Whether the day care changed, so that it should be saved.
    pub changed: bool,
    /// The day care, with what happened.
    pub state: DayCareState,
}

/// Opens a day care, and gives it each command in turn.
pub fn daycare_play(
    pack: &Pack,
    request: &DaycarePlayRequest,
    context: &Context,
) -> Result<DaycarePlayReport, QueryError> {
    let mut visitor = DayCareVisitor::open(pack, request)?;
    let mut replies = vec![visitor.look(context)];
    for command in &request.commands {
        let Some(reply) = visitor.command(command, context)? else { break };
        replies.push(reply);
    }
    Ok(DaycarePlayReport { replies, save: visitor.save() })
}

/// The commands that the counter takes.
pub fn daycare_menu() -> Text {
    text!(
        "Commands: add CREATURE, deposit N, walk STEPS, collect, withdraw N, release N, look, quit",
        "Órdenes: añadir CRIATURA, dejar N, caminar PASOS, recoger, retirar N, liberar N, ver, salir"
    )
}

/// A player at the counter, for a front end that reads one command at a time.
#[derive(Clone, Debug)]
pub struct DayCareVisitor {
    rules: Arc<Rules>,
    care: DayCare,
}

impl DayCareVisitor {
    /// Opens the request's save, or else a new day care. Its `commands` are not run.
    pub fn open(pack: &Pack, request: &DaycarePlayRequest) -> Result<Self, QueryError> {
        let rules = pack.playable_rules()?.clone();
        let care = match &request.save {
            Some(written) => load(&rules, written, request.migrate)?,
            None => {
                let mut care = DayCare::new(&rules, &request.player, request.seed)?;
                join_all(&mut care, &rules, &request.party)?;
                care
            }
        };
        Ok(Self { rules, care })
    }

    /// The text of a save of the day care as it stands.
    pub fn save(&self) -> String {
        serde_json::to_string_pretty(&self.care.save()).expect("every key in a save is text")
    }

    /// The day care as it stands.
    pub fn look(&self, context: &Context) -> DayCareReply {
        let state = DayCareState::worded(&self.care, Vec::new(), context.lang());
        DayCareReply { refusal: None, fee: None, changed: false, state }
    }

    /// Does one command, in English or Spanish. There is no reply to `quit`.
    pub fn command(&mut self, typed: &str, context: &Context) -> Result<Option<DayCareReply>, QueryError> {
        let typed = typed.trim_start_matches('\u{feff}').trim();
        let (verb, rest) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
        let done = match verb.to_lowercase().as_str() {
            "quit" | "salir" => return Ok(None),
            "look" | "ver" | "" => Ok(self.look(context)),
            other => self.action(other, rest.trim()).and_then(|action| self.act(&action, context)),
        };
        match done {
            Ok(reply) => Ok(Some(reply)),
            Err(QueryError::Cancelled) => Err(QueryError::Cancelled),
            Err(error) => Ok(Some(DayCareReply {
                refusal: Some(error.text().say(context.lang())),
                ..self.look(context)
            })),
        }
    }

    fn action(&self, verb: &str, rest: &str) -> Result<DayCareAction, QueryError> {
        let unreadable = || QueryError::argument("commands", daycare_menu());
        // The menu counts from 1, and actions from 0.
        let place =
            || rest.parse::<usize>().ok().and_then(|shown| shown.checked_sub(1)).ok_or_else(unreadable);
        Ok(match verb {
            "add" | "añadir" => {
                DayCareAction::Join(Box::new(GivenCreature::from(rest).read(self.rules.data())?))
            }
            "deposit" | "dejar" => DayCareAction::Deposit(place()?),
            "withdraw" | "retirar" => DayCareAction::Withdraw(place()?),
            "release" | "liberar" => DayCareAction::Release(place()?),
            "walk" | "caminar" => DayCareAction::Walk(rest.parse().map_err(|_| unreadable())?),
            "collect" | "recoger" => DayCareAction::Collect,
            _ => return Err(unreadable()),
        })
    }

    fn act(&mut self, action: &DayCareAction, context: &Context) -> Result<DayCareReply, QueryError> {
        let lang = context.lang();
        let fee = action.fee(&self.care);
        // A walk may fail halfway, so it is done on a copy.
        let mut next = self.care.clone();
        let events = action.apply_watched(&mut next, &context.task(action.steps()))?;
        self.care = next;
        let state = DayCareState::worded(&self.care, WalkEvent::each(&events, lang), lang);
        Ok(DayCareReply { refusal: None, fee, changed: true, state })
    }
}

fn load(rules: &Arc<Rules>, written: &str, migrate: bool) -> Result<DayCare, BreedingError> {
    let save: DayCareSave = serde_json::from_str(written).map_err(|error| {
        let line = error.line();
        BreedingError::Save(text!(
            "this is cut off or is not a saved day care ({error}); use an earlier copy, or name another file",
            "esto está cortado o no es una guardería guardada (falla en la línea {line}); usa una copia anterior o indica otro archivo"
        ))
    })?;
    if migrate {
        return DayCare::migrate(rules, &save);
    }
    match save.refusal(rules) {
        Some(what_changed) => Err(BreedingError::Save(what_changed)),
        None => DayCare::load(rules, &save),
    }
}
