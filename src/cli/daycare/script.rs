//! `rulepack daycare run`: visits given as JSON Lines. A bad line gets an error, and the others still run.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use rulepack::pbs::{Lang, Text, text};
use rulepack::protocol::day_care::{Action, Settings, event_json, state_json};
use rulepack::rules::Rules;
use rulepack::rules::breeding::{Creature, DayCare, Player};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::cli::input::json_lines;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Visit {
    #[serde(rename = "id")]
    _id: Value,
    seed: u64,
    player: Player,
    settings: Settings,
    party: Vec<Creature>,
    actions: Vec<Action>,
}

fn states(rules: &Arc<Rules>, visit: &Visit, lang: Lang) -> Result<Vec<Value>, Text> {
    let mut care = DayCare::new(rules, &visit.player, visit.seed).map_err(|error| error.text())?;
    visit.settings.apply(&mut care);
    visit.party.iter().try_for_each(|member| care.join(member).map(drop)).map_err(|error| error.text())?;
    let states = visit.actions.iter().enumerate().map(|(at, action)| {
        let events = action.apply(&mut care).map_err(|error| {
            let Text { en, es } = error.text();
            text!("actions[{at}]: {en}", "actions[{at}]: {es}")
        })?;
        Ok(state_json(&care, events.iter().map(|event| event_json(event, lang)).collect()))
    });
    states.collect()
}

/// Tells whether every line ran.
pub fn run(rules: &Arc<Rules>, file: &Path, out: &mut impl Write, lang: Lang) -> anyhow::Result<bool> {
    let mut all_ran = true;
    for line in json_lines(file)? {
        let found =
            line.parse(|value| Visit::deserialize(value)).and_then(|visit| states(rules, &visit, lang));
        all_ran &= found.is_ok();
        let answer = match found {
            Ok(states) => json!({"id": line.id(), "states": states}),
            Err(error) => json!({"id": line.id(), "error": line.locate(&error).get(lang)}),
        };
        writeln!(out, "{answer}")?;
    }
    Ok(all_ran)
}
