//! A day care as it stands, and the events that led there.

use indexmap::IndexMap;
use rulepack_base::Lang;
use rulepack_rules::breeding::{Boarder, BreedingCreature, DayCare, DayCareEvent};
use schemars::JsonSchema;
use serde::Serialize;

use crate::query::creature_words;

/// A day care as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DayCareState<Event = WalkEvent> {
    /// The steps walked since it was made.
    pub steps: u64,
    /// Whether there is an egg to collect.
    pub egg_waiting: bool,
    /// Who is in each slot.
    pub slots: Vec<Option<Boarder>>,
    /// The party, eggs included.
    pub party: Vec<BreedingCreature>,
    /// What happened on the way here.
    pub events: Vec<Event>,
    /// How the deposited pair gets on, as a sentence. Only reports that are shown as text have it.
    #[serde(skip)]
    pub courtship: Option<String>,
}

impl<Event> DayCareState<Event> {
    pub(crate) fn new(care: &DayCare, events: Vec<Event>) -> Self {
        Self {
            steps: care.steps(),
            egg_waiting: care.egg_waiting(),
            slots: care.slots(),
            party: care.party(),
            events,
            courtship: None,
        }
    }

    /// The state with its sentence about the pair.
    pub(super) fn worded(care: &DayCare, events: Vec<Event>, lang: Lang) -> Self {
        // If the rules fail on the pair, the next egg check says so.
        let pairing = care.pairing().ok().flatten();
        let courtship = pairing.map(|pairing| creature_words::courtship(&pairing).say(lang));
        Self { courtship, ..Self::new(care, events) }
    }
}

/// Something that happened on a walk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WalkEvent {
    /// The steps walked since the day care was made.
    pub step: u64,
    /// The name of the rules' message, or else `Collected` or `PartyFull`.
    pub event: String,
    /// The message's values, by parameter. A creature is given by its species.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<IndexMap<String, String>>,
    /// The slot of the creature that it is about, from 0, if that one is deposited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<usize>,
    /// Its place in the party, from 0, if it is there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<usize>,
    /// The egg that was collected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub egg: Option<BreedingCreature>,
    /// The event as a sentence.
    pub text: String,
}

impl WalkEvent {
    pub(crate) fn new(event: &DayCareEvent, lang: Lang) -> Self {
        Self {
            step: event.step,
            event: event.event.clone(),
            values: Some(event.values.clone()),
            slot: event.slot,
            member: event.member,
            egg: None,
            text: event.text.say(lang),
        }
    }

    pub(crate) fn each(events: &[DayCareEvent], lang: Lang) -> Vec<Self> {
        events.iter().map(|event| Self::new(event, lang)).collect()
    }
}
