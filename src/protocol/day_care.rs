//! The day care in JSON, as the protocol and `rulepack daycare` both speak it.

use rulepack_pbs::Lang;
use rulepack_rules::breeding::{BreedingError, Creature, DayCare, DayCareEvent, Player};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Args, Error, Handle, Result, Server, crossing};

/// What a day care does in place of what the rules say.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    gain_exp: Option<bool>,
    share_egg_moves: Option<bool>,
}

impl Settings {
    /// Sets those that are given.
    pub fn apply(&self, care: &mut DayCare) {
        self.gain_exp.into_iter().for_each(|on| care.set_gains_exp(on));
        self.share_egg_moves.into_iter().for_each(|on| care.set_shares_moves(on));
    }
}

/// One thing that the player does. Places in the party and slots count from 0.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// Adds a creature or an egg to the party.
    Join(Box<Creature>),
    /// Takes this member out of the party.
    Release(usize),
    /// Leaves this member at the day care.
    Deposit(usize),
    /// Takes back the creature in this slot.
    Withdraw(usize),
    /// Walks this many steps.
    Walk(u64),
    /// Takes the waiting egg.
    Collect,
    /// Changes the player's bag or whereabouts.
    Player(Player),
}

impl Action {
    /// Does it, and gives what happened if it was a walk.
    pub fn apply(&self, care: &mut DayCare) -> std::result::Result<Vec<DayCareEvent>, BreedingError> {
        match *self {
            Self::Join(ref creature) => drop(care.join(creature)?),
            Self::Release(member) => drop(care.release(member)?),
            Self::Deposit(member) => drop(care.deposit(member)?),
            Self::Withdraw(slot) => drop(care.withdraw(slot)?),
            Self::Collect => drop(care.collect()?),
            Self::Player(ref player) => care.set_player(player)?,
            Self::Walk(steps) => return care.walk(steps),
        }
        Ok(Vec::new())
    }
}

/// An event, with its sentence under `text`.
pub fn event_json(event: &DayCareEvent, lang: Lang) -> Value {
    let mut value = json!(event);
    value["text"] = event.text.get(lang).into();
    value
}

/// A day care as it stands, with the events that led there.
pub fn state_json(care: &DayCare, events: Vec<Value>) -> Value {
    json!({
        "steps": care.steps(), "egg_waiting": care.egg_waiting(), "slots": care.slots(), "party": care.party(),
        "events": events,
    })
}

fn answer(handle: Handle, care: &DayCare, events: Vec<Value>) -> Value {
    let mut state = state_json(care, events);
    state["day_care"] = handle.into();
    state
}

impl Server {
    /// Gives a day care a handle.
    pub(super) fn admit_day_care(&mut self, care: DayCare) -> Value {
        let handle = self.next_handle();
        let state = answer(handle, &care, Vec::new());
        self.day_cares.insert(handle, care);
        state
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
            settings: Settings,
            #[serde(default)]
            party: Vec<Creature>,
        }
        let party = args.fields.get_mut("party").and_then(Value::as_array_mut);
        party.into_iter().flatten().for_each(crossing::into_day_care);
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
            action: Action,
        }
        let joining = args.fields.get_mut("action").and_then(|action| action.get_mut("join"));
        joining.into_iter().for_each(crossing::into_day_care);
        let (lang, Visit { day_care, action }) = (args.lang, args.read()?);
        let care = self.day_cares.get_mut(day_care)?;
        let mut next = care.clone();
        let events = action.apply(&mut next)?;
        let mut state = answer(day_care, &next, events.iter().map(|event| event_json(event, lang)).collect());
        if let Action::Withdraw(slot) = action {
            state["fee"] = json!(care.slots().into_iter().nth(slot).flatten().map(|boarder| boarder.fee));
        }
        *care = next;
        Ok(state)
    }

    pub(super) fn view_day_care(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct View {
            day_care: Handle,
        }
        let View { day_care } = args.read()?;
        let care = self.day_cares.get(day_care)?;
        let mut state = answer(day_care, care, Vec::new());
        state["compatibility"] = care.compatibility()?.into();
        Ok(state)
    }
}
