//! The operations on a day care that stays open between requests.

use rulepack_pbs::Lang;
use rulepack_rules::breeding::{BreedingCreature, DayCare, DayCareEvent, Player};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::query_table::to_json;
use super::{Args, Error, Handle, Result, Server, crossing};
/// The earlier names of [`DayCareAction`] and [`DayCareSettings`].
pub use crate::query::{DayCareAction as Action, DayCareSettings as Settings};
use crate::query::{DayCareAction, DayCareSettings, DayCareState, WalkEvent};

/// An event, with its sentence under `text`.
pub fn event_json(event: &DayCareEvent, lang: Lang) -> Value {
    as_json(WalkEvent::new(event, lang))
}

/// A day care as it stands, with the events that led there.
pub fn state_json(care: &DayCare, events: Vec<Value>) -> Value {
    as_json(DayCareState::new(care, events))
}

fn as_json(part: impl Serialize) -> Value {
    // Only a map with keys that are not text can fail to become JSON, and a day care has none.
    serde_json::to_value(part).unwrap_or_default()
}

/// The result of every operation here.
#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    state: DayCareState,
    day_care: Handle,
    /// What the player pays, after `withdraw`.
    #[serde(skip_serializing_if = "Option::is_none")]
    fee: Option<i64>,
    /// How well the pair gets on, for `view`.
    #[serde(skip_serializing_if = "Option::is_none")]
    compatibility: Option<i64>,
}

impl Answer {
    fn new(handle: Handle, care: &DayCare, events: Vec<WalkEvent>) -> Self {
        Self { state: DayCareState::new(care, events), day_care: handle, fee: None, compatibility: None }
    }
}

impl Server {
    /// Gives a day care a handle.
    pub(super) fn admit_day_care(&mut self, care: DayCare) -> Value {
        let handle = self.next_handle();
        let answer = Answer::new(handle, &care, Vec::new());
        self.day_cares.insert(handle, care);
        crossing::out_of_day_care(as_json(answer))
    }

    pub(super) fn open_day_care(&mut self, mut args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Open {
            pack: Handle,
            #[serde(default)]
            seed: u64,
            #[serde(default)]
            player: Player,
            #[serde(default)]
            settings: DayCareSettings,
            #[serde(default)]
            party: Vec<BreedingCreature>,
        }
        let pack = args.peek("pack").and_then(|handle| self.packs.get(handle).ok());
        let rules = pack.map(|pack| &**pack.rules());
        if let Some(Value::Array(party)) = args.fields.get_mut("party") {
            for member in party {
                crossing::into_day_care(rules, member);
            }
        }
        let open: Open = args.read()?;
        let mut care = DayCare::new(self.packs.get(open.pack)?.rules(), &open.player, open.seed)?;
        open.settings.apply(&mut care);
        for (at, member) in open.party.iter().enumerate() {
            care.join(member).map_err(|error| Error::from(error).with("place", format!("party[{at}]")))?;
        }
        Ok(self.admit_day_care(care))
    }

    pub(super) fn visit(&mut self, mut args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Visit {
            day_care: Handle,
            action: DayCareAction,
        }
        let care = args.peek("day_care").and_then(|handle| self.day_cares.get(handle).ok());
        if let Some(joining) = args.fields.get_mut("action").and_then(|action| action.get_mut("join")) {
            crossing::into_day_care(care.map(|care| &**care.rules()), joining);
        }
        let lang = args.lang;
        let Visit { day_care, action } = args.read()?;
        let care = self.day_cares.get_mut(day_care)?;
        // The action is done on a copy, so that even a panic leaves the day care as it was.
        let mut next = care.clone();
        let events = action.apply(&mut next)?;
        let mut answer = Answer::new(day_care, &next, WalkEvent::each(&events, lang));
        answer.fee = action.fee(care);
        *care = next;
        to_json(answer).map(crossing::out_of_day_care)
    }

    pub(super) fn view_day_care(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct View {
            day_care: Handle,
        }
        let View { day_care } = args.read()?;
        let care = self.day_cares.get(day_care)?;
        let mut answer = Answer::new(day_care, care, Vec::new());
        answer.compatibility = Some(care.compatibility()?);
        to_json(answer).map(crossing::out_of_day_care)
    }
}
