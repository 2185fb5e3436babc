//! A creature outside battle, and its way through every host.
//!
//! The expected numbers are worked out by hand from the formulas in the scripts of Essentials v21.1.

mod battles;
mod evolving;
mod forms;
mod items;
mod lossless;
mod making;
mod moves;
mod options;
mod patches;
mod protocol;
mod rpg;

use std::sync::{Arc, LazyLock};

use rulepack::Loader;
use rulepack::lang::Prng;
use rulepack::pbs::{Lang, PackSource};
use rulepack::rules::Rules;
use rulepack::rules::creatures::{self, Change, Creature, CreatureError};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const PACK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/creatures/pack");
const STATS: [&str; 6] = ["HP", "ATTACK", "DEFENSE", "SPECIAL_ATTACK", "SPECIAL_DEFENSE", "SPEED"];

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| patched(&[("rules/none.txt", "")]));

/// The rules of the pack with these files laid over it.
fn patched(files: &[(&str, &str)]) -> Arc<Rules> {
    let pack = Loader::new().mods([PackSource::memory("patch", files.iter().copied())]).load(PACK).unwrap();
    assert!(!pack.has_errors(), "{:#?}", pack.diagnostics);
    pack.rules.unwrap()
}

#[track_caller]
fn typed<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

/// A creature with these keys. Unless they say otherwise it is a PUP of level 50 with IVs of 20, and so has 115 HP.
fn pup(keys: Value) -> Creature {
    let ivs = serde_json::Map::from_iter(STATS.map(|stat| (stat.to_owned(), json!(20))));
    let mut creature = json!({"species": "PUP", "level": 50, "ivs": ivs, "moves": ["TAP", "JAB"]});
    creature.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    typed(creature)
}

fn try_in(rules: &Rules, game: Value, creature: &Creature, action: Value) -> Result<Change, CreatureError> {
    creatures::change(rules, creature, &typed(action), &typed(game), Lang::En, &mut Prng::new(0))
}

/// What comes of an action that the rules allow.
#[track_caller]
fn done(creature: &Creature, action: Value) -> Change {
    let change = try_in(&RULES, json!({}), creature, action).unwrap();
    assert_eq!(change.refusal, None);
    assert!(!change.events.is_empty(), "nothing was said");
    change
}

/// The name of the reason for which the rules turn an action down.
#[track_caller]
fn refusal(creature: &Creature, action: Value) -> String {
    let change = try_in(&RULES, json!({}), creature, action).unwrap();
    assert_eq!(&change.creature, creature);
    assert!(!change.used_up && change.events.is_empty());
    change.refusal.expect("it was allowed").id
}

fn item(id: &str) -> Value {
    json!({"use_item": {"item": id}})
}

fn item_on(id: &str, on_move: &str) -> Value {
    json!({"use_item": {"item": id, "on_move": on_move}})
}

fn said(change: &Change) -> Vec<&str> {
    change.events.iter().map(|event| event.id.as_str()).collect()
}
