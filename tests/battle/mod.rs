//! Battles through the step-by-step API and the commands.

mod bots;
mod bouts;
mod commands;
mod defaults;
mod events;
mod films;
mod growth;
mod input;
mod keys;
mod limits;
mod notation;
mod options;
mod outliving;
mod partners;
mod saves;
mod screen;
mod steps;
mod views;

use std::sync::{Arc, LazyLock};

use rulepack::Pack;
use rulepack::lang::Luck;
use rulepack::rules::Rules;
use rulepack::rules::battle::{Battle, Choice, Event, Setup, Team};

const PACK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/battle/pack");
/// Moves hit, and nothing that is left to chance happens.
const LUCK: u32 = 500;

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    let pack = Pack::load(PACK).unwrap();
    assert!(!pack.has_errors(), "{:#?}", pack.diagnostics);
    pack.rules.unwrap()
});

/// The rules of a pack with these files laid over it.
fn patched(pack: &str, files: &[(&str, &str)]) -> Arc<Rules> {
    let patch = rulepack::pbs::PackSource::memory("patch", files.iter().copied());
    let pack = rulepack::Loader::new().mods([patch]).load(pack).unwrap();
    assert!(!pack.has_errors(), "{:#?}", pack.diagnostics);
    pack.rules.unwrap()
}

/// Two teams, whose members are written as in a scenario.
fn setup(allies: &[&str], foes: &[&str]) -> Setup {
    let member = |line: &&str| rulepack::rules::notation::for_battle(line, RULES.data()).unwrap();
    Setup::new(Team::new(allies.iter().map(member)), Team::new(foes.iter().map(member)))
}

fn start(setup: Setup) -> Battle {
    Battle::start(RULES.clone(), setup, &mut Luck(LUCK)).unwrap().0
}

fn round(battle: &mut Battle, ally: &str, foe: &str) -> Vec<Event> {
    battle.submit([&[Choice::fight(ally)], &[Choice::fight(foe)]], &mut Luck(LUCK)).unwrap()
}
