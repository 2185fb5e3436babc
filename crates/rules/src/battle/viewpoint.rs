//! A battle as one side sees it.
//!
//! - Foes are numbered in their order of appearance, since a party index would give away a bench or a disguise.
//! - Seen events have no cause, which could name an item or an ability that has not shown itself.

use indexmap::IndexMap;
use rulepack_pbs::Lang;
use schemars::JsonSchema;
use serde::Serialize;

use super::exposure::{Exposure, percent};
use super::{Battle, Event, EventKind, MemberRef, Outcome, SideView, Sighting, Value};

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
        let view = self.battle.view();
        let exposure = self.exposure();
        let [first, second] = view.sides;
        let (own, foe) = if self.side == 0 { (first, second) } else { (second, first) };
        let active = foe.active.into_iter().map(|active| {
            let mut active = active?;
            let front = exposure.fronts.iter().find(|front| front.member == active.party)?;
            let member = &foe.party[active.party];
            active.conditions.retain(|id| front.conditions.contains(id));
            Some(ActiveFoe {
                seen: exposure.number_of(front.seems)?,
                hp_percent: percent(member.hp, member.max_hp),
                status: member.status.clone(),
                stages: active.stages,
                conditions: active.conditions,
                shown: member.shown.clone().into_iter().chain(active.shown).collect(),
            })
        });
        let foe = FoeView {
            members: foe.party.len(),
            able: foe.party.iter().filter(|member| member.hp > 0).count(),
            seen: exposure.sightings.iter().map(|(_, sighting)| sighting.clone()).collect(),
            active: active.collect(),
            conditions: foe.conditions,
            slot_conditions: foe.slot_conditions,
        };
        SeenView {
            own,
            foe,
            weather: view.weather,
            terrain: view.terrain,
            conditions: view.conditions,
            outcome: view.outcome,
            prize: view.prize,
        }
    }

    /// What it sees of events that this battle gave. A foe's index is its place in [`FoeView::seen`], and a
    /// change of its HP is one of the field `hp_percent`.
    pub fn events(&self, events: &[Event]) -> Vec<Event> {
        events.iter().filter_map(|event| self.event(event)).collect()
    }

    fn event(&self, event: &Event) -> Option<Event> {
        if event.veil.hidden_from[self.side] {
            return None;
        }
        let mut kind = event.kind.clone();
        if let EventKind::Changed { subject: Value::Member(member), field, old, new, .. } = &mut kind
            && member.side != self.side
        {
            let (seems, max_hp) = event.veil.front?;
            *member = seems;
            if let ("hp", Value::Int(old), Value::Int(new)) = (field.as_str(), old, new) {
                *old = percent(*old, max_hp);
                *new = percent(*new, max_hp);
                *field = "hp_percent".into();
            }
        }
        self.renumber(&mut kind, |index| self.exposure().number_of(index))?;
        Some(Event::new(kind, None))
    }

    fn renumber(&self, kind: &mut EventKind, new: impl Fn(usize) -> Option<usize>) -> Option<()> {
        let values: Vec<&mut Value> = match kind {
            EventKind::Message { values, .. } => values.values_mut().collect(),
            EventKind::MoveUsed { who: subject, .. }
            | EventKind::Changed { subject, .. }
            | EventKind::ConditionAdded { subject, .. }
            | EventKind::ConditionRemoved { subject, .. } => vec![subject],
            EventKind::Handled { .. } => Vec::new(),
        };
        for value in values {
            if let Value::Member(member) | Value::Battler { seems: member, .. } = value
                && member.side != self.side
            {
                member.index = new(member.index)?;
            }
        }
        Some(())
    }

    fn real_index(&self, number: usize) -> Option<usize> {
        self.exposure().sightings.get(number).map(|(index, _)| *index)
    }

    /// The sentence for one of [`events`](Self::events), in which the foe is the other side.
    pub fn word(&self, event: &Event, lang: Lang) -> Option<String> {
        let mut kind = event.kind.clone();
        self.renumber(&mut kind, |number| self.real_index(number))?;
        self.battle.sentence(&kind, self.side, lang)
    }

    /// What its sentences call a member, numbered as its events number it.
    pub fn name_of(&self, mut member: MemberRef, lang: Lang) -> Option<String> {
        if member.side != self.side {
            member.index = self.real_index(member.index)?;
        }
        Some(self.battle.name_for(self.side, &Value::Member(member), lang))
    }
}
