//! A battle as one side sees it.
//!
//! - Foes are numbered in their order of appearance, since a party index would give away a bench or a disguise.
//! - Seen events have no cause, which could name an item or an ability that has not shown itself.

use indexmap::IndexMap;
use rulepack_pbs::Lang;
use schemars::JsonSchema;
use serde::Serialize;

use super::exposure::{Exposure, percent};
use super::{
    ActiveView, Battle, Effect, Event, EventKind, Language, MemberRef, Outcome, SideView, Sighting,
    TrainerView, Value, View,
};

/// A battle without what one side should not know: see [`Battle::seen_by`].
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint<'b> {
    battle: &'b Battle,
    side: usize,
}

/// All that one side can see of a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SeenView {
    /// Its own side, in full.
    pub own: SideView,
    /// The other side.
    pub foe: FoeView,
    /// The weather.
    pub weather: Option<String>,
    /// The terrain.
    pub terrain: Option<String>,
    /// The field's conditions.
    pub conditions: Vec<String>,
    /// How it ended, as the first side sees it.
    pub outcome: Option<Outcome>,
    /// The money that the player won.
    pub prize: i64,
}

/// What is known of the other side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FoeView {
    /// How many members it has.
    pub members: usize,
    /// How many of them have not fainted.
    pub able: usize,
    /// Those that have appeared, in that order. A disguised one counts as whom it passes for.
    pub seen: Vec<Sighting>,
    /// Each slot's battler, unless it is empty.
    pub active: Vec<Option<ActiveFoe>>,
    /// The side's conditions.
    pub conditions: Vec<String>,
    /// The conditions of each of its slots.
    pub slot_conditions: Vec<Vec<String>>,
    /// Its trainers, if it has more than one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trainers: Vec<TrainerView>,
}

/// A foe on the field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ActiveFoe {
    /// Its place in [`FoeView::seen`]. Two foes share one while one passes for the other.
    pub seen: usize,
    /// Its HP out of 100.
    pub hp_percent: i64,
    /// Its status.
    pub status: Option<String>,
    /// The stages that are not 0, by stat.
    pub stages: IndexMap<String, i64>,
    /// Its conditions, without those that came from an ability or an item.
    pub conditions: Vec<String>,
    /// The pack's own fields that are on show, of the member and of the battler.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub shown: IndexMap<String, serde_json::Value>,
}

impl SeenView {
    /// What the side `viewer` sees of a view. `exposure` is what the other side has shown.
    pub(super) fn new(view: View, viewer: usize, exposure: &Exposure) -> Self {
        let [first, second] = view.sides;
        let (own, foe) = if viewer == 0 { (first, second) } else { (second, first) };
        let foe = FoeView {
            members: foe.party.len(),
            able: foe.able(),
            seen: exposure.seen(&foe),
            active: foe.active.iter().map(|active| exposure.active_foe(&foe, active.as_ref()?)).collect(),
            conditions: foe.conditions,
            slot_conditions: foe.slot_conditions,
            trainers: foe.trainers,
        };
        Self {
            own,
            foe,
            weather: view.weather,
            terrain: view.terrain,
            conditions: view.conditions,
            outcome: view.outcome,
            prize: view.prize,
        }
    }
}

impl Exposure {
    /// The sightings of a side, each with the gender and the nickname of the member that it seemed to be.
    pub fn seen(&self, side: &SideView) -> Vec<Sighting> {
        let complete = |(index, sighting): &(usize, Sighting)| {
            let member = side.party.get(*index);
            Sighting {
                gender: member.and_then(|member| member.gender.clone()),
                name: member.and_then(|member| member.name.clone()),
                ..sighting.clone()
            }
        };
        self.sightings.iter().map(complete).collect()
    }

    /// What is seen of one of a side's battlers, once it is on show.
    pub fn active_foe(&self, side: &SideView, active: &ActiveView) -> Option<ActiveFoe> {
        let front = self.fronts.iter().find(|front| front.member == active.party)?;
        let member = &side.party[active.party];
        Some(ActiveFoe {
            seen: self.number_of(front.seems)?,
            hp_percent: percent(member.hp, member.max_hp),
            status: member.status.clone(),
            stages: active.stages.clone(),
            conditions: active
                .conditions
                .iter()
                .filter(|id| front.conditions.contains(id))
                .cloned()
                .collect(),
            shown: member.shown.clone().into_iter().chain(active.shown.clone()).collect(),
        })
    }
}

impl Battle {
    /// The battle as the side at a position sees it: 0 is the player's side, and 1 the other.
    ///
    /// It shows nothing of a foe's bench, exact HP or disguise, and only those of its moves, its item and its
    /// ability that the battle has revealed.
    pub fn seen_by(&self, side: usize) -> Viewpoint<'_> {
        Viewpoint { battle: self, side: side % 2 }
    }
}

impl Viewpoint<'_> {
    fn exposure(&self) -> &Exposure {
        &self.battle.exposure[1 - self.side]
    }

    /// The battle as it stands.
    pub fn view(&self) -> SeenView {
        SeenView::new(self.battle.view(), self.side, self.exposure())
    }

    /// What it sees of events that this battle gave. A foe's index is its place in [`FoeView::seen`], and a
    /// change of its HP is one of the field `hp_percent`.
    pub fn events(&self, events: &[Event]) -> Vec<Event> {
        let mut seen = Vec::new();
        for event in events {
            let asides = |is_after: bool| {
                let own =
                    event.asides.iter().filter(move |it| it.viewer == self.side && it.is_after == is_after);
                own.map(|aside| Event::new(aside.kind.clone(), None))
            };
            seen.extend(asides(false));
            seen.extend(as_seen(event, self.side, self.exposure()));
            seen.extend(asides(true));
        }
        for at in 0..seen.len() {
            let is_unknown =
                |effect: &Effect| self.battle.board().is_secret(effect) && !is_named(effect, &seen);
            if seen[at].source.as_ref().is_some_and(|source| is_unknown(&source.effect)) {
                seen[at].source = None;
            }
        }
        seen
    }

    fn real_index(&self, number: usize) -> Option<usize> {
        self.exposure().sightings.get(number).map(|(index, _)| *index)
    }

    /// The sentence for one of [`events`](Self::events), in which the foe is the other side.
    pub fn word(&self, event: &Event, lang: Lang) -> Option<String> {
        self.word_in(event, &lang.into())
    }

    /// As [`word`](Self::word), in any language of the pack.
    pub fn word_in(&self, event: &Event, language: &Language) -> Option<String> {
        let mut kind = event.kind.clone();
        renumber(&mut kind, self.side, |number| self.real_index(number))?;
        self.battle.sentence(&kind, self.side, language)
    }

    /// What its sentences call a member, numbered as its events number it.
    pub fn name_of(&self, mut member: MemberRef, lang: Lang) -> Option<String> {
        if member.side != self.side {
            member.index = self.real_index(member.index)?;
        }
        Some(self.battle.name_for(self.side, &Value::Member(member), &lang.into()))
    }
}

/// An event as the side `viewer` gets it, if it does. `exposure` is what the other side has shown.
pub(super) fn as_seen(event: &Event, viewer: usize, exposure: &Exposure) -> Option<Event> {
    if event.veil.hidden_from[viewer] {
        return None;
    }
    let mut kind = event.kind.clone();
    if let EventKind::Changed { subject: Value::Member(member), field, old, new, .. } = &mut kind
        && member.side != viewer
    {
        let (seems, max_hp) = event.veil.front?;
        *member = seems;
        if let ("hp", Value::Int(old), Value::Int(new)) = (field.as_str(), old, new) {
            *old = percent(*old, max_hp);
            *new = percent(*new, max_hp);
            *field = "hp_percent".into();
        }
    }
    renumber(&mut kind, viewer, |index| exposure.number_of(index))?;
    Some(Event {
        targets: event.targets.clone(),
        position: event.position,
        source: event.source.clone(),
        ..Event::new(kind, None)
    })
}

/// Gives a new index to each foe of `viewer` that an event of the rules names.
fn renumber(kind: &mut EventKind, viewer: usize, new: impl Fn(usize) -> Option<usize>) -> Option<()> {
    let values: Vec<&mut Value> = match kind {
        EventKind::Message { values, .. } => values.values_mut().collect(),
        EventKind::MoveUsed { who: subject, .. }
        | EventKind::Changed { subject, .. }
        | EventKind::ConditionAdded { subject, .. }
        | EventKind::ConditionRemoved { subject, .. } => vec![subject],
        _ => Vec::new(),
    };
    for value in values {
        if let Value::Member(member) | Value::Battler { seems: member, .. } = value
            && member.side != viewer
        {
            member.index = new(member.index)?;
        }
    }
    Some(())
}

/// Whether a message among these events names an effect.
fn is_named(effect: &Effect, events: &[Event]) -> bool {
    let is_it = |value: &Value| matches!(value, Value::Id(named) if named == effect);
    events
        .iter()
        .any(|event| matches!(&event.kind, EventKind::Message { values, .. } if values.values().any(is_it)))
}
