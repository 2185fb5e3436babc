//! `rulepack daycare run`: visits given as JSON Lines. A bad line gets an error, and the others still run.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::Rules;
use rulepack::rules::breeding::{BreedingError, Creature, DayCare, DayCareEvent, Player};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{MAX_STEPS, event_json, state_json};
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

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    gain_exp: Option<bool>,
    share_egg_moves: Option<bool>,
}

/// Places in the party and slots count from 0.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Join(Box<Creature>),
    Release(usize),
    Deposit(usize),
    Withdraw(usize),
    Walk(u64),
    Collect,
}

impl Action {
    /// Does it, and gives what happened if it was a walk.
    pub fn apply(&self, care: &mut DayCare) -> Result<Vec<DayCareEvent>, BreedingError> {
        match *self {
            Self::Join(ref creature) => drop(care.join(creature)?),
            Self::Release(member) => drop(care.release(member)?),
            Self::Deposit(member) => drop(care.deposit(member)?),
            Self::Withdraw(slot) => drop(care.withdraw(slot)?),
            Self::Collect => drop(care.collect()?),
            Self::Walk(steps @ ..=MAX_STEPS) => return care.walk(steps),
            Self::Walk(_) => {
                let limit = text!(
                    "walk at most {MAX_STEPS} steps at once",
                    "camina como mucho {MAX_STEPS} pasos de una vez"
                );
                return Err(BreedingError::Input(limit));
            }
        }
        Ok(Vec::new())
    }
}

fn states(rules: &Arc<Rules>, visit: &Visit, lang: Lang) -> Result<Vec<Value>, Text> {
    let mut care = DayCare::new(rules, &visit.player, visit.seed).map_err(|error| error.text())?;
    visit.settings.gain_exp.into_iter().for_each(|on| care.set_gains_exp(on));
    visit.settings.share_egg_moves.into_iter().for_each(|on| care.set_shares_moves(on));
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
