//! The events that turn one part of a view into another.

use serde::Serialize;
use serde_json::Value as Json;

use crate::battle::{EventKind, MemberRef, Value};

/// A battler in a slot of a view.
pub(super) trait Occupant {
    /// Its real party index.
    fn member(&self) -> usize;
    /// The index by which events name it.
    fn seems(&self) -> usize;
    fn conditions(&self) -> &[String];

    /// It, as the subject of an event.
    fn subject(&self, side: usize, slot: usize) -> Value {
        Value::Battler { position: 2 * slot + side, seems: MemberRef { side, index: self.seems() } }
    }
}

/// Takes away those who have left the slots of a side, and moves those who have changed places.
pub(super) fn rearrange<T: Occupant>(
    side: usize,
    known: &mut [Option<T>],
    now: &[Option<T>],
    told: &mut Vec<EventKind>,
) {
    let slot_among = |slots: &[Option<T>], wanted: &T| {
        slots.iter().position(|slot| slot.as_ref().map(T::member) == Some(wanted.member()))
    };
    for (slot, occupant) in known.iter_mut().enumerate() {
        if let Some(leaver) = occupant.take_if(|occupant| slot_among(now, occupant).is_none()) {
            conditions(&leaver.subject(side, slot), leaver.conditions(), &[], told);
            told.push(EventKind::Left { position: 2 * slot + side });
        }
    }
    for (slot, occupant) in now.iter().enumerate() {
        let old_slot = occupant.as_ref().and_then(|occupant| slot_among(known, occupant));
        if let Some(old_slot) = old_slot.filter(|&old_slot| old_slot != slot) {
            known.swap(old_slot, slot);
            told.push(EventKind::Swapped { positions: [2 * old_slot + side, 2 * slot + side] });
        }
    }
}

/// Tells of each key of a subject's JSON that differs, except its conditions.
pub(super) fn keys<T: Serialize + PartialEq>(subject: &Value, known: &T, now: &T, told: &mut Vec<EventKind>) {
    if known == now {
        return;
    }
    let (Ok(Json::Object(mut known)), Ok(Json::Object(now))) =
        (serde_json::to_value(known), serde_json::to_value(now))
    else {
        return;
    };
    let updated = |field, value| EventKind::Updated { subject: subject.clone(), field, value };
    for (field, value) in now {
        if known.shift_remove(&field).as_ref() != Some(&value) && field != "conditions" {
            told.push(updated(field, Some(value)));
        }
    }
    // What remains is no longer in the view.
    told.extend(known.into_iter().map(|(field, _)| updated(field, None)));
}

/// Tells of each condition that has ended or begun.
pub(super) fn conditions(subject: &Value, known: &[String], now: &[String], told: &mut Vec<EventKind>) {
    for id in known.iter().filter(|id| !now.contains(id)) {
        told.push(EventKind::ConditionRemoved { subject: subject.clone(), id: id.clone() });
    }
    for id in now.iter().filter(|id| !known.contains(id)) {
        told.push(EventKind::ConditionAdded { subject: subject.clone(), id: id.clone() });
    }
}
