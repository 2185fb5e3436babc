//! The packs, each loaded once, and short ways to write parents and expectations.

use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use rulepack::Loader;
use rulepack::pbs::PackSource;
use rulepack::rules::Rules;
use rulepack::rules::breeding::{
    BreedingCreature, BreedingPair, CreatureGender, DayCare, EggOdds, Player, Want,
};
use serde_json::{Value, json};

pub const NURSERY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/breeding/pack");

pub static ESSENTIALS: LazyLock<Arc<Rules>> = LazyLock::new(|| nursery(Loader::new()));
pub static STANDARD: LazyLock<Arc<Rules>> = LazyLock::new(|| nursery(Loader::new().rules(["standard"])));
pub static DEMO: LazyLock<Arc<Rules>> = LazyLock::new(|| load(&Loader::new(), &Loader::new().locate("demo")));

pub fn both() -> [&'static Arc<Rules>; 2] {
    [&ESSENTIALS, &STANDARD]
}

pub fn load(loader: &Loader, source: &PackSource) -> Arc<Rules> {
    let pack = loader.load_source(source).unwrap();
    let errors: Vec<_> = pack.diagnostics.iter().filter(|report| report.is_error()).collect();
    assert!(errors.is_empty(), "{errors:#?}");
    pack.rules.unwrap()
}

pub fn nursery(loader: Loader) -> Arc<Rules> {
    load(&loader, &PackSource::folder(NURSERY))
}

/// The nursery under `essentials` and one more rule file.
pub fn overlaid(text: &str) -> Arc<Rules> {
    let overlay = PackSource::memory("overlay", [("pack.txt", "Format = 1\n"), ("rules/overlay.txt", text)]);
    nursery(Loader::new().with_pack("overlay", overlay).rules(["overlay"]))
}

/// `SPECIES[:GENDER][@ITEM]`, with more fields as JSON.
pub fn with(typed: &str, fields: Value) -> BreedingCreature {
    let (head, item) = typed.split_once('@').map_or((typed, None), |(head, item)| (head, Some(item)));
    let (species, gender) = head.split_once(':').unwrap_or((head, ""));
    let mut creature: BreedingCreature = serde_json::from_value(fields).unwrap();
    (creature.species, creature.gender, creature.item) =
        (species.into(), CreatureGender::parse(gender), item.map(String::from));
    creature
}

pub fn mon(typed: &str) -> BreedingCreature {
    with(typed, json!({}))
}

/// With these moves, parted by commas.
pub fn knowing(typed: &str, moves: &str) -> BreedingCreature {
    with(typed, json!({"moves": Vec::from_iter(moves.split_terminator(','))}))
}

/// With this IV in every stat.
pub fn all_ivs(typed: &str, iv: u32) -> BreedingCreature {
    with(typed, json!({"ivs": Value::from_iter(STATS.map(|stat| (stat, iv)))}))
}

pub const STATS: [&str; 6] = ["HP", "ATTACK", "DEFENSE", "SPECIAL_ATTACK", "SPECIAL_DEFENSE", "SPEED"];

pub fn player(fields: Value) -> Player {
    serde_json::from_value(fields).unwrap()
}

pub fn pair_for(
    rules: &Arc<Rules>,
    one: BreedingCreature,
    other: BreedingCreature,
    fields: Value,
) -> BreedingPair {
    BreedingPair::new(rules, [&one, &other], &player(fields)).unwrap()
}

pub fn pair(rules: &Arc<Rules>, one: BreedingCreature, other: BreedingCreature) -> BreedingPair {
    pair_for(rules, one, other, json!({}))
}

pub fn odds(rules: &Arc<Rules>, one: BreedingCreature, other: BreedingCreature) -> EggOdds {
    pair(rules, one, other).odds().unwrap()
}

/// The exact chance of a described egg.
pub fn chance(rules: &Arc<Rules>, pairing: &mut BreedingPair, want: &str) -> f64 {
    pairing.odds_of(&Want::parse(rules, want).unwrap()).unwrap().chance
}

/// The moves that every egg of a pair has, whichever parent is deposited first.
#[track_caller]
pub fn egg_moves(rules: &Arc<Rules>, one: BreedingCreature, other: BreedingCreature) -> String {
    let moves = odds(rules, one.clone(), other.clone()).moves;
    assert!(moves.len() == 1 && moves.keys().eq(odds(rules, other, one).moves.keys()), "{moves:?}");
    moves.into_keys().collect()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * expected, "{found} is not {expected}");
}

/// These are all the outcomes, each with its chance.
#[track_caller]
pub fn assert_odds(found: &IndexMap<String, f64>, expected: &[(&str, f64)]) {
    let agrees =
        |(key, chance): &(&str, f64)| found.get(*key).is_some_and(|found| (found - chance).abs() < 1e-12);
    assert!(found.len() == expected.len() && expected.iter().all(agrees), "{found:?} is not {expected:?}");
}

/// A count of `tries` is within five standard deviations of its chance.
#[track_caller]
pub fn assert_rate(count: usize, tries: usize, chance: f64, what: &str) {
    let mean = tries as f64 * chance;
    let slack = 5.0 * (mean * (1.0 - chance)).max(0.0).sqrt() + if chance == 0.0 { 0.0 } else { 1.0 };
    assert!((count as f64 - mean).abs() <= slack, "{what}: {count} of {tries}, at a chance of {chance}");
}

/// A day care with these deposited.
pub fn boarding<const N: usize>(rules: &Arc<Rules>, seed: u64, boarders: [BreedingCreature; N]) -> DayCare {
    let mut care = DayCare::new(rules, &Player::default(), seed).unwrap();
    for boarder in boarders {
        let member = care.join(&boarder).unwrap();
        care.deposit(member).unwrap();
    }
    care
}

pub fn boarder(care: &DayCare, slot: usize) -> BreedingCreature {
    care.slots().swap_remove(slot).unwrap().creature
}

pub fn moves_of(creature: &BreedingCreature) -> String {
    creature.moves.as_ref().unwrap().join(",")
}

/// Walks until an egg is waiting, and gives the steps taken.
pub fn wait_for_egg(care: &mut DayCare) -> u64 {
    let start = care.steps();
    care.walk_until(100_000, DayCare::egg_waiting).unwrap();
    assert!(care.egg_waiting());
    care.steps() - start
}
