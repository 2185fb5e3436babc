//! A client that knows a battle only by the JSON of its events. It does what `docs/events.md` says, and no more.

use rulepack::rules::battle::{Battle, Event};
use serde_json::{Value, json};

/// The client of the whole battle, and that of each side.
#[derive(Default)]
pub struct Screens([Value; 3]);

impl Screens {
    /// Gives each client a step's events, and fails if one then differs from its view.
    pub fn follow(&mut self, battle: &Battle, events: &[Event]) -> Result<(), String> {
        for (view, viewer) in self.0.iter_mut().zip([None, Some(0), Some(1)]) {
            let (told, truth) = match viewer.map(|side| battle.seen_by(side)) {
                Some(seen) => (json!(seen.events(events)), json!(seen.view())),
                None => (json!(events), json!(battle.view())),
            };
            let mut screen = Screen { view, viewer };
            told.as_array().unwrap().iter().for_each(|event| screen.follow(event));
            let kept = sorted(view.clone(), false);
            let truth = sorted(truth, false);
            if kept != truth {
                return Err(format!(
                    "round {}, {viewer:?}:\n{kept}\nis not\n{truth}\nafter\n{told}",
                    battle.rounds()
                ));
            }
        }
        Ok(())
    }
}

/// The order of conditions means nothing.
fn sorted(value: Value, lists_conditions: bool) -> Value {
    match value {
        Value::Object(keys) => {
            let sort =
                |(key, value): (String, Value)| (key.clone(), sorted(value, key.ends_with("conditions")));
            Value::Object(keys.into_iter().map(sort).collect())
        }
        Value::Array(mut items) if lists_conditions && items.iter().all(Value::is_string) => {
            items.sort_by_key(Value::to_string);
            items.into()
        }
        Value::Array(items) => items.into_iter().map(|item| sorted(item, lists_conditions)).collect(),
        other => other,
    }
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

struct Screen<'a> {
    view: &'a mut Value,
    viewer: Option<usize>,
}

impl Screen<'_> {
    fn is_foe(&self, side: usize) -> bool {
        self.viewer.is_some_and(|viewer| viewer != side)
    }

    fn side(&mut self, side: usize) -> &mut Value {
        match self.viewer {
            None => &mut self.view["sides"][side],
            Some(viewer) => &mut self.view[if viewer == side { "own" } else { "foe" }],
        }
    }

    fn slot(&mut self, position: &Value) -> &mut Value {
        &mut self.side(number(position) % 2)["active"][number(position) / 2]
    }

    fn subject(&mut self, subject: &Value) -> &mut Value {
        if let Some(member) = subject.get("member") {
            let side = number(&member["side"]);
            let list = if self.is_foe(side) { "seen" } else { "party" };
            return &mut self.side(side)[list][number(&member["index"])];
        }
        match (subject.get("battler"), subject.get("side")) {
            (Some(battler), _) => self.slot(&battler["position"]),
            (_, Some(side)) => self.side(number(side)),
            _ => self.view,
        }
    }

    fn conditions(&mut self, subject: &Value) -> Option<&mut Vec<Value>> {
        match subject.get("slot").map(number) {
            Some(position) => self.side(position % 2)["slot_conditions"][position / 2].as_array_mut(),
            None => self.subject(subject).get_mut("conditions")?.as_array_mut(),
        }
    }

    fn follow(&mut self, event: &Value) {
        match event["event"].as_str().unwrap() {
            "opened" => *self.view = event["view"].clone(),
            "entered" => {
                let before = std::mem::replace(self.slot(&event["position"]), event["active"].clone());
                assert!(before.is_null(), "the slot was not empty: {event}");
            }
            "left" => {
                let leaver = self.slot(&event["position"]).take();
                assert_eq!(
                    leaver["conditions"],
                    json!([]),
                    "nobody was there, or a condition never ended: {event}"
                );
            }
            "swapped" => {
                let [one, other] = [0, 1].map(|at| self.slot(&event["positions"][at]).take());
                *self.slot(&event["positions"][0]) = other;
                *self.slot(&event["positions"][1]) = one;
            }
            "sighted" => {
                let seen = self.view["foe"]["seen"].as_array_mut().unwrap();
                seen.insert(number(&event["index"]), event["sighting"].clone());
            }
            "updated" => {
                let keys = self.subject(&event["subject"]).as_object_mut().unwrap();
                let field = event["field"].as_str().unwrap();
                match event.get("value") {
                    Some(value) => keys.insert(field.into(), value.clone()),
                    None => keys.remove(field),
                };
            }
            kind @ ("condition_added" | "condition_removed") => {
                if let Some(conditions) = self.conditions(&event["subject"]) {
                    conditions.retain(|id| *id != event["id"]);
                    conditions.extend((kind == "condition_added").then(|| event["id"].clone()));
                }
            }
            "changed" => self.change(event),
            _ => {}
        }
    }

    fn change(&mut self, event: &Value) {
        let subject = &event["subject"];
        let field = event["field"].as_str().unwrap();
        let new = event["new"].get("id").unwrap_or(&event["new"]).clone();
        let fields: &[&str] = match (subject.get("member"), subject.get("battler")) {
            (Some(member), _) if self.is_foe(number(&member["side"])) => {
                let foe = self.slot(&event["position"]);
                if foe.is_object() && ["hp_percent", "status"].contains(&field) {
                    foe[field] = new.clone();
                }
                &["hp_percent", "status", "form", "level"]
            }
            (Some(_), _) => &["hp", "status", "form", "level", "item"],
            (_, Some(battler)) if self.is_foe(number(&battler["position"]) % 2) => &["stages"],
            (_, Some(_)) => &["stages", "ability"],
            _ if subject == "field" => &["weather", "terrain"],
            _ => &[],
        };
        let holder = self.subject(subject);
        if holder.is_null() || !fields.contains(&field) {
            return;
        }
        match event["key"].as_str() {
            Some(stat) if new == 0 => _ = holder[field].as_object_mut().unwrap().remove(stat),
            Some(stat) => holder[field][stat] = new,
            None => holder[field] = new,
        }
    }
}
