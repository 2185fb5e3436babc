//! Keeps a view up to date from a battle's events, as `docs/events.md` says.
//!
//! - Only what a [`Frame`](super::Frame) shows is followed, and a battler that faints keeps its slot.

use rulepack_rules::battle::{ActiveView, Entrant, EventKind, Scene, Value, View};

/// Changes the parts of a view that a frame shows.
pub(super) fn follow(view: &mut View, event: &EventKind) {
    match event {
        EventKind::Opened { view: Scene::Whole(opening), .. } => *view = View::clone(opening),
        EventKind::Entered { position, active: Entrant::Known(active), .. } => {
            // A member that was revived may still be shown in the slot where it fainted.
            for slot in &mut view.sides[position % 2].active {
                slot.take_if(|other| other.party == active.party);
            }
            view.sides[position % 2].active[position / 2] = Some(ActiveView::clone(active));
        }
        EventKind::Left { position, .. } => {
            let side = &mut view.sides[position % 2];
            side.active[position / 2].take_if(|active| side.party[active.party].hp > 0);
        }
        EventKind::Swapped { positions: [one, other], .. } => {
            view.sides[one % 2].active.swap(one / 2, other / 2)
        }
        EventKind::ConditionAdded { subject, id } => {
            if let Some(conditions) = conditions_of(view, subject)
                && !conditions.contains(id)
            {
                conditions.push(id.clone());
            }
        }
        EventKind::ConditionRemoved { subject, id } => {
            if let Some(conditions) = conditions_of(view, subject) {
                conditions.retain(|other| other != id);
            }
        }
        EventKind::Changed {
            subject: Value::Battler { position, .. }, field, key: Some(stat), new, ..
        } if field == "stages" => {
            if let (Some(active), &Value::Int(stage)) = (battler_at(view, *position), new) {
                active.stages.insert(stat.clone(), stage);
                active.stages.retain(|_, stage| *stage != 0);
            }
        }
        EventKind::Changed { subject, field, new, .. } => {
            let value = match new {
                Value::Id(effect) => effect.id.as_str().into(),
                Value::Int(number) => (*number).into(),
                _ => serde_json::Value::Null,
            };
            set(view, subject, field, &value);
        }
        EventKind::Updated { subject, field, value, .. } => {
            set(view, subject, field, value.as_ref().unwrap_or(&serde_json::Value::Null));
        }
        _ => {}
    }
}

fn set(view: &mut View, subject: &Value, field: &str, value: &serde_json::Value) {
    match subject {
        Value::Field if field == "weather" => take(&mut view.weather, value),
        Value::Field if field == "terrain" => take(&mut view.terrain, value),
        Value::Member(member) => {
            let member = &mut view.sides[member.side].party[member.index];
            match field {
                "species" => take(&mut member.species, value),
                "form" => take(&mut member.form, value),
                "level" => take(&mut member.level, value),
                "hp" => take(&mut member.hp, value),
                "max_hp" => take(&mut member.max_hp, value),
                "status" => take(&mut member.status, value),
                _ => {}
            }
        }
        Value::Battler { position, .. } => match (battler_at(view, *position), field) {
            (Some(active), "disguise") => take(&mut active.disguise, value),
            (Some(active), "types") => take(&mut active.types, value),
            (Some(active), "stages") => take(&mut active.stages, value),
            _ => {}
        },
        _ => {}
    }
}

/// A pack may report a field of its own under one of these names. A value of another type is passed over.
fn take<'v, T: serde::Deserialize<'v>>(place: &mut T, value: &'v serde_json::Value) {
    if let Ok(value) = T::deserialize(value) {
        *place = value;
    }
}

fn battler_at(view: &mut View, position: usize) -> Option<&mut ActiveView> {
    view.sides[position % 2].active.get_mut(position / 2)?.as_mut()
}

fn conditions_of<'v>(view: &'v mut View, subject: &Value) -> Option<&'v mut Vec<String>> {
    match *subject {
        Value::Field => Some(&mut view.conditions),
        Value::Side(side) => Some(&mut view.sides.get_mut(side)?.conditions),
        Value::Battler { position, .. } => Some(&mut battler_at(view, position)?.conditions),
        _ => None,
    }
}
