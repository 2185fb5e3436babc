//! The damage model of Age of Empires II, with units of our own.
//!
//! A hit deals its damage less the armour against its type, plus each bonus less that class's armour, and at least 1.

use std::sync::LazyLock;

use rulepack::Pack;
use rulepack::check::{Options, check};
use rulepack::pbs::Lang;
use rulepack::query::{self, Context, TroopsCountersRequest, TroopsHitRequest, TroopsShowRequest};
use rulepack::rules::troops::{Edge, HitSetup, Troops};
use serde_json::json;

use crate::troops::packs::{fight, hit, load, troops};

const RULES: &str = "[Constants]\nArmorSubtracts = true\nLeastDamage = 1\nDamageStep = 1\n";
const ARMORS: &str =
    "[Foot]\nDefault = 100\n[Horse]\nDefault = 100\n[Spear]\nDefault = 100\n[Engine]\nDefault = 100\n";
const ATTACKS: &str = "[Melee]\n[Missile]\n";
const WEAPONS: &str = "
[DART]\nName = Dart\nDamage = 3\nAttackRate = 0.5\nRange = 6\nAttackType = Missile\nReach = Ground,Air\nBonusDamage = Spear,4\n";
const TROOPS: &str = "
[BILLMAN]\nHitPoints = 60\nDamage = 6\nAttackRate = 0.33\nMoveSpeed = 1\nCost = 60\nAttackType = Melee
ArmorType = Foot\nArmorClasses = Spear\nBonusDamage = Horse,32\n
[SWORDSMAN]\nHitPoints = 60\nDamage = 9\nAttackRate = 0.5\nMoveSpeed = 1\nCost = 80\nAttackType = Melee\nArmorType = Foot\n
[LANCER]\nHitPoints = 100\nDamage = 10\nAttackRate = 0.55\nMoveSpeed = 1.35\nCost = 135\nAttackType = Melee
ArmorType = Horse\nArmorPoints = 2\n
[IRONRIDER]\nHitPoints = 110\nArmorType = Horse\nArmorPoints = 2\nClassArmor = Horse,12\n
[SHED]\nHitPoints = 175\nArmorType = Engine\nArmorAgainst = Melee,-3,Missile,180\n
[KITE]\nHitPoints = 10\nArmorType = Engine\nArmorPoints = 0.25\nFlies = true\n
[SKIRMISHER]\nHitPoints = 40\nDamage = 4\nMaxDamage = 8\nAttackRate = 1\nMoveSpeed = 1\nCost = 60\nAttackType = Melee
ArmorType = Foot\nWeapons = DART\n";

pub static PACK: LazyLock<Pack> = LazyLock::new(|| {
    let files = [
        ("rules/model.txt", RULES),
        ("PBS/armor_types.txt", ARMORS),
        ("PBS/attack_types.txt", ATTACKS),
        ("PBS/troop_weapons.txt", WEAPONS),
        ("PBS/troops.txt", TROOPS),
    ];
    load("troops", &files)
});

fn damage(attacker: &str, defender: &str) -> f64 {
    hit(&troops(&PACK), attacker, defender).unwrap().damage
}

fn strong_against<'t>(troops: &'t Troops, name: &str) -> Vec<&'t str> {
    let sheet = troops.sheet(troops.find(name).unwrap()).unwrap();
    sheet.strong.troops.iter().map(|&id| troops.key(id)).collect()
}

#[test]
fn the_model_checks_clean_with_no_cell_written() {
    let findings = check(&PACK, &Options::default()).findings;
    assert!(findings.is_empty(), "{findings:#?}");
}

#[test]
fn a_base_of_6_deals_36_to_a_horse_and_less_through_class_armour() {
    assert_eq!(
        ["LANCER", "IRONRIDER", "SWORDSMAN"].map(|target| damage("BILLMAN", target)),
        [36.0, 24.0, 6.0]
    );
}

#[test]
fn armour_differs_by_attack_type_and_a_hit_deals_at_least_1() {
    let troops = troops(&PACK);
    let [thrower, shed] = ["SKIRMISHER", "SHED"].map(|name| troops.find(name).unwrap());
    let dart = troops.hit(HitSetup::Weapon(thrower, shed, troops.weapon("Dart").unwrap())).unwrap().unwrap();
    assert_eq!((dart.exact_points, dart.unrounded, dart.damage), (180.0, 0.0, 1.0));
    assert_eq!(damage("SWORDSMAN", "SHED"), 12.0);
    assert!(troops.hit(HitSetup::Weapon(shed, thrower, dart.weapon.unwrap())).is_err());
}

#[test]
fn a_range_of_damage_is_quoted_at_its_middle_and_both_ends() {
    let hit = hit(&troops(&PACK), "SKIRMISHER", "LANCER").unwrap();
    assert_eq!((hit.weapon, hit.damage, hit.range), (None, 4.0, Some([2.0, 6.0])));
}

#[test]
fn a_second_weapon_meets_a_fraction_of_armour_and_explains_its_rounding() {
    let mut request = TroopsHitRequest::default();
    request.attacker = Some("SKIRMISHER".into());
    request.defender = Some("KITE".into());
    request.explain = true;
    let report = query::troops_hit(&PACK, &request, &Context::new(Lang::En)).unwrap();
    let found = json!(report);
    assert_eq!(
        (&found["weapon"], &found["points"], &found["damage"]),
        (&json!("DART"), &json!(0.25), &json!(3.0))
    );
    let text = rulepack::render::troops_hit(&report, Lang::En);
    assert!(text.lines().any(|line| line.contains("Before rounding") && line.ends_with(" 2.75")), "{text}");
    assert!(report.explanation.unwrap().cell.unwrap().ends_with("armor_types.txt:8"));
}

#[test]
fn sheets_count_class_bonuses_and_every_weapon() {
    let troops = troops(&PACK);
    assert_eq!(strong_against(&troops, "BILLMAN"), ["LANCER", "IRONRIDER"]);
    assert_eq!(strong_against(&troops, "SWORDSMAN"), [""; 0]);
    let sheet = |name: &str| {
        let request = TroopsShowRequest::new(Some(name.into()));
        json!(query::troops_show(&PACK, &request, &Context::new(Lang::En)).unwrap())
    };
    assert_eq!(sheet("LANCER")["threats"], json!(["BILLMAN"]));
    let billman = sheet("BILLMAN");
    assert_eq!(
        (&billman["strong"]["armor"], &billman["bonuses"]),
        (&json!(["Horse"]), &json!({"Horse": 32.0}))
    );
    let skirmisher = sheet("SKIRMISHER");
    assert_eq!(skirmisher["strong"], json!({"armor": ["Spear"], "troops": ["BILLMAN"]}));
    assert_eq!(skirmisher["damage_range"], json!([4.0, 8.0]));
    assert_eq!(
        (&skirmisher["hits_flyers"], &skirmisher["weapons"][0]["damage"]),
        (&json!(true), &json!(3.0))
    );
}

#[test]
fn the_troop_with_the_bonus_is_the_cheapest_and_the_best_counter() {
    let report =
        query::troops_counters(&PACK, &TroopsCountersRequest::new("LANCER:4"), &Context::new(Lang::En));
    assert_eq!(json!(report.unwrap())["counters"][0]["troop"], "BILLMAN");
    let troops = troops(&PACK);
    let fight = fight(&troops, "BILLMAN", "IRONRIDER");
    assert_eq!(fight.best_counter[0], troops.find("BILLMAN").ok());
    // Four hits of 24 have 20 of bonus each. The last takes 14 HP, where 4 would have been taken without it.
    assert_eq!(fight.squads[0][0].extra_damage, 90.0);
}

#[test]
fn in_a_fight_a_troop_takes_up_the_weapon_that_reaches() {
    assert_eq!(fight(&troops(&PACK), "SKIRMISHER", "KITE").winner, Some(0));
}

#[test]
fn a_bonus_that_a_rule_gives_is_counted_unless_it_is_against_everyone() {
    let roster = "
[PIKE]\nHitPoints = 9\nDamage = 6\nAttackRate = 1\nAttackType = Chaos\nArmorType = Light\nAbilities = BRACE\n
[BRUTE]\nHitPoints = 9\nDamage = 6\nAttackRate = 1\nAttackType = Chaos\nArmorType = Light\nAbilities = RAGE\n
[LEECH]\nHitPoints = 9\nDamage = 6\nAttackRate = 1\nAttackType = Chaos\nArmorType = Heavy\nAbilities = SHARE\n";
    let rules = "
[TroopAbility,BRACE]\nOn Blow as attacker = if defender.troop.armor_type == Heavy: damage += 30
[TroopAbility,RAGE]\nOn Blow as attacker = damage *= 2
[TroopAbility,SHARE]\nOn Blow as attacker = damage += 90 / defender.hp\n";
    let pack = load("standard", &[("PBS/troops.txt", roster), ("rules/own.txt", rules)]);
    let troops = troops(&pack);
    assert_eq!(strong_against(&troops, "PIKE"), ["LEECH"]);
    assert_eq!(strong_against(&troops, "BRUTE"), [""; 0]);
    // This rule cannot be tried on no defender, which is no error.
    assert_eq!(hit(&troops, "LEECH", "PIKE").map(|hit| (hit.damage, hit.edge)), Some((16.0, Edge::Even)));
}

#[test]
fn a_new_armour_type_gives_a_default_to_the_attacks_that_have_none() {
    let files = [
        ("PBS/armor_types.txt", "[Ghostly]\nDefault = 50\n"),
        ("PBS/attack_types.txt", "[Magic]\nGhostly = 200\n"),
    ];
    let pack = load("standard", &files);
    assert!(pack.diagnostics.iter().all(|found| found.code != "missing-cell"));
    let troops = troops(&pack);
    let armor = troops.armor_type("Ghostly").unwrap();
    let quote = |attack, points| {
        let attack = troops.attack_type(attack).unwrap();
        troops
            .hit(HitSetup::ExactFigures { attack, armor, damage: 23.0, points, resistance: 0.0 })
            .unwrap()
            .unwrap()
    };
    assert_eq!(["Normal", "Magic", "Spell"].map(|attack| quote(attack, 0.0).percent), [50.0, 200.0, 100.0]);
    assert_eq!(quote("Normal", 2.5).damage, 10.0);
}
