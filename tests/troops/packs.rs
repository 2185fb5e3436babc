//! The packs that the tests share, and short ways to ask about them.

use std::sync::LazyLock;

use rulepack::pbs::PackSource;
use rulepack::rules::troops::{Fight, FightOptions, Hit, HitSetup, Troops};
use rulepack::{Loader, Pack};

const TROOPS: &str = include_str!("troops.txt");
const RULES: &str = include_str!("abilities.txt");
const BUILDINGS: &str = "[CASTLE]\nHitPoints = 1000\nArmorPoints = 10\n[RANGE]\nHitPoints = 100\n";

/// A pack in memory, on these bases.
pub fn load(extends: &str, files: &[(&str, &str)]) -> Pack {
    let manifest = format!("Format = 1\nExtends = {extends}\n");
    let files = files.iter().copied().chain([("pack.txt", manifest.as_str())]);
    let pack = Loader::new().load_source(&PackSource::memory("test", files)).unwrap();
    assert!(!pack.has_errors(), "{:#?}", pack.diagnostics);
    pack
}

pub fn troops(pack: &Pack) -> Troops<'_> {
    Troops::new(pack.rules.as_ref().unwrap()).unwrap()
}

/// The troops of `troops.txt`, under the standard rules.
pub fn field() -> Troops<'static> {
    static PACK: LazyLock<Pack> = LazyLock::new(|| {
        load(
            "standard",
            &[("PBS/troops.txt", TROOPS), ("PBS/buildings.txt", BUILDINGS), ("rules/a.txt", RULES)],
        )
    });
    troops(&PACK)
}

pub fn demo() -> Troops<'static> {
    static PACK: LazyLock<Pack> = LazyLock::new(|| Pack::load("demo").unwrap());
    troops(&PACK)
}

/// The demo's troops under the other table.
pub fn frozen_throne() -> Troops<'static> {
    static PACK: LazyLock<Pack> =
        LazyLock::new(|| Loader::new().rules(["frozen-throne"]).load("demo").unwrap());
    troops(&PACK)
}

/// The damage of a hit from bare figures.
pub fn dealt(troops: &Troops, damage: f64, attack: &str, armor: &str, points: i32, resistance: f64) -> f64 {
    let (attack, armor) = (troops.attack_type(attack).unwrap(), troops.armor_type(armor).unwrap());
    troops.hit(HitSetup::Figures { attack, armor, damage, points, resistance }).unwrap().unwrap().damage
}

pub fn hit(troops: &Troops, attacker: &str, defender: &str) -> Option<Hit> {
    troops.hit(HitSetup::Troops(troops.find(attacker).unwrap(), troops.find(defender).unwrap())).unwrap()
}

pub fn fight(troops: &Troops, first: &str, second: &str) -> Fight {
    fight_across(troops, first, second, None)
}

pub fn fight_across(troops: &Troops, first: &str, second: &str, terrain: Option<&str>) -> Fight {
    let mut options = FightOptions::default();
    options.terrain = terrain.map(String::from);
    let armies = [first, second].map(|army| troops.parse_army(army, 1).unwrap());
    troops.fight(armies.each_ref(), &options).unwrap()
}

/// Equal but for the last bits of a float.
#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-13 * expected.abs(), "{found} is not {expected}");
}
