//! Other models of damage, and the built-in ones over other packs, with no change to the engine.

use rulepack::Loader;
use rulepack::rules::troops::{Edge, TroopError, Troops};

use crate::troops::packs::{dealt, fight, hit, load, troops};

const ROSTER: &str = "
[PIKE]\nHitPoints = 30\nDamage = 7.9\nAttackRate = 1\nRange = 30\nAttackType = Normal\nArmorType = Medium\n
[KNIGHT]\nHitPoints = 20\nArmorType = Medium\nArmorPoints = 3\n";

#[test]
fn an_overlay_makes_attack_minus_armour_at_least_one_in_whole_numbers() {
    let rule = "[Hook,Blow]\nStep Total = dealt = max(1, floor(damage) - points)\n";
    let pack = load("standard", &[("PBS/troops.txt", ROSTER), ("rules/flat.txt", rule)]);
    let troops = troops(&pack);
    assert_eq!(
        [0, 3, 50].map(|points| dealt(&troops, 12.5, "Normal", "Medium", points, 0.0)),
        [12.0, 9.0, 1.0]
    );
    assert_eq!(hit(&troops, "PIKE", "KNIGHT").unwrap().kill.unwrap().hits, 5);
    // The first hit lands at once, and the fifth four seconds later.
    assert_eq!(fight(&troops, "PIKE", "KNIGHT").ticks, 41);
}

#[test]
fn an_overlay_changes_one_cell_the_spell_row_and_a_threshold() {
    let table = "[Pierce]\nHeavy = 110\n[Spell]\nHeroic = 70\n";
    let rule = "[Constants]\nStrongFromPercent = 110\n";
    let pack = load("standard", &[("PBS/attack_types.txt", table), ("rules/edge.txt", rule)]);
    let troops = troops(&pack);
    let cells = [("Pierce", "Heavy"), ("Pierce", "Light"), ("Spell", "Heroic"), ("Spell", "Light")];
    assert_eq!(
        cells.map(|(attack, armor)| dealt(&troops, 100.0, attack, armor, 0, 0.0)),
        [110.0, 175.0, 70.0, 100.0]
    );
    let cell = troops.cell(troops.attack_type("pierce").unwrap(), troops.armor_type("heavy").unwrap());
    assert_eq!(cell.unwrap().unwrap().edge, Edge::Strong);
}

#[test]
fn a_pack_can_bring_a_table_of_its_own() {
    let files = [
        ("PBS/armor_types.txt", "[Medium]\n"),
        ("PBS/attack_types.txt", "[Normal]\nMedium = 300\n"),
        ("PBS/troops.txt", ROSTER),
    ];
    let pack = load("troops", &files);
    assert_eq!((pack.data.attack_types.len(), pack.data.armor_types.len()), (1, 1));
    assert_eq!(fight(&troops(&pack), "PIKE", "KNIGHT").ticks, 1);
}

#[test]
fn the_demo_keeps_the_troop_rules_that_it_needs_under_any_rule_set() {
    let pack = Loader::new().rules(["essentials"]).load("demo").unwrap();
    assert!(!pack.has_errors(), "{:#?}", pack.diagnostics);
    assert!(pack.stack.layers.iter().all(|layer| layer.name != "Standard rules"));
}

#[test]
fn essentials_alone_has_no_troop_rules() {
    let pack = load("essentials", &[]);
    assert_eq!(Troops::new(pack.rules.as_ref().unwrap()).unwrap_err(), TroopError::NoRules);
}
