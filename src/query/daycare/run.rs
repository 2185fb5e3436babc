//! `daycare run`: a scripted visit, with the state after each action.

use rulepack_rules::breeding::{BreedingError, DayCare, Player};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::action::{DayCareAction, DayCareSettings};
use super::state::{DayCareState, WalkEvent};
use super::walk::join_all;
use crate::Pack;
use crate::json::Line;
use crate::query::breed::{GivenCreature, LineAnswer, LineError};
use crate::query::{Context, QueryError};

/// One visit: a line of the command's file.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DaycareRunRequest {
    /// Given back with the answer. In the protocol, `id` belongs to the request instead.
    #[schemars(skip)]
    pub id: Value,
    /// The same seed gives the same visit.
    pub seed: u64,
    /// The player's bag and whereabouts.
    pub player: Player,
    /// What the day care does in place of what the rules say.
    pub settings: DayCareSettings,
    /// The party at the start.
    pub party: Vec<GivenCreature>,
    /// What the player does, in order.
    pub actions: Vec<DayCareAction>,
}

impl DaycareRunRequest {
    /// A visit with no party and no action.
    pub fn new() -> Self {
        Self::default()
    }
}

/// How a visit went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DaycareRunReport {
    /// The `id` of the line that asked, or null.
    pub id: Value,
    /// The day care after each action.
    pub states: Vec<DayCareState>,
}

/// Runs one visit. An error names the action that was refused.
pub fn daycare_run(
    pack: &Pack,
    request: &DaycareRunRequest,
    context: &Context,
) -> Result<DaycareRunReport, QueryError> {
    let rules = pack.playable_rules()?;
    let mut care = DayCare::new(rules, &request.player, request.seed)?;
    request.settings.apply(&mut care);
    join_all(&mut care, rules, &request.party)?;

    let task = context.task(request.actions.iter().map(DayCareAction::steps).sum());
    let mut states = Vec::new();
    for (at, action) in request.actions.iter().enumerate() {
        let events = action.apply_watched(&mut care, &task).map_err(|error| placed(error, at))?;
        states.push(DayCareState::new(&care, WalkEvent::each(&events, context.lang())));
    }
    Ok(DaycareRunReport { id: request.id.clone(), states })
}

fn placed(error: QueryError, action: usize) -> QueryError {
    let reason = error.text().prefixed(format!("actions[{action}]: "));
    match error {
        QueryError::Cancelled => error,
        QueryError::Breeding(BreedingError::Rule(_)) => BreedingError::Rule(reason).into(),
        _ => QueryError::argument("actions", reason),
    }
}

/// Runs the visit on one line of a file.
pub fn daycare_run_line(pack: &Pack, line: &Line, context: &Context) -> LineAnswer<DaycareRunReport> {
    let refuse = |cause| LineError::new(line, &cause, context.lang());
    let request = line.read().map_err(|error| refuse(error.text()))?;
    let report = daycare_run(pack, &request, context).map_err(|error| refuse(error.text()))?;
    Ok(DaycareRunReport { id: line.id(), ..report })
}
