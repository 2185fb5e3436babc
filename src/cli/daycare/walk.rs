//! `rulepack daycare walk`: one seeded walk, with each egg collected as it comes.

use std::io::Write;

use rulepack::pbs::text;
use rulepack::protocol::day_care::{event_json, state_json};
use rulepack::rules::breeding::{BreedingError, DayCare};
use serde_json::json;

use super::show::{write_event, write_state};
use crate::cli::breed::parent;
use crate::cli::common::{Format, Globals};

pub fn run(
    mut care: DayCare,
    steps: u64,
    mut collects: bool,
    out: &mut impl Write,
    globals: &Globals,
) -> anyhow::Result<()> {
    let (lang, mut timeline) = (globals.lang(), Vec::new());
    while care.steps() < steps {
        let events = care.walk_until(steps - care.steps(), |care| collects && care.egg_waiting())?;
        timeline.extend(events.iter().map(|event| event_json(event, lang)));
        match (collects && care.egg_waiting()).then(|| care.collect()) {
            Some(Ok(egg)) => {
                let shown = parent::describe(&egg, lang);
                let text = text!("You collect it: {shown}.", "Lo recoges: {shown}.");
                timeline.push(
                    json!({"step": care.steps(), "event": "Collected", "egg": egg, "text": text.get(lang)}),
                );
            }
            Some(Err(BreedingError::PartyFull)) => {
                collects = false;
                let text = text!(
                    "The party is full, so it stays there.",
                    "El equipo está lleno, así que se queda allí."
                );
                timeline.push(json!({"step": care.steps(), "event": "PartyFull", "text": text.get(lang)}));
            }
            Some(Err(error)) => return Err(error.into()),
            None => {}
        }
    }
    if globals.format == Format::Json {
        return Ok(writeln!(out, "{}", state_json(&care, timeline))?);
    }
    timeline.iter().try_for_each(|event| write_event(event, out))?;
    Ok(write_state(&care, out, lang)?)
}
