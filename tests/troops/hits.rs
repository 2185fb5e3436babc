//! One hit: the formulas, reach, and the worked examples.

use rulepack::rules::troops::HitSetup;

use crate::troops::packs::{assert_near, dealt, demo, field, fight, frozen_throne, hit};

macro_rules! examples {
    ($($name:ident: $pack:ident($($figure:expr),*) = $expected:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_near(dealt(&$pack(), $($figure),*), $expected);
        }
    )*};
}

examples! {
    pierce_on_light_deals_175: field(100.0, "Pierce", "Light", 0, 0.0) = 175.0;
    pierce_on_heavy_deals_70: field(100.0, "Pierce", "Heavy", 0, 0.0) = 70.0;
    armour_points_apply_after_the_table: field(100.0, "Normal", "Medium", 5, 0.0) = 1750.0 / 13.0;
    a_heros_bonus_is_cut_by_two_points: field(50.0, "Hero", "Light", 2, 0.0) = 1375.0 / 28.0;
    heroic_armour_blunts_magic: field(100.0, "Magic", "Heroic", 5, 0.0) = 600.0 / 13.0;
    the_unarmored_take_a_little_more: field(20.0, "Normal", "Unarmored", 0, 0.0) = 21.0;
    divine_armour_takes_a_quarter: field(200.0, "Pierce", "Divine", 10, 0.0) = 31.25;
    chaos_ignores_divine_armour_but_not_its_points: field(200.0, "Chaos", "Divine", 10, 0.0) = 125.0;
    negative_armour_adds_damage: field(100.0, "Normal", "Heavy", -5, 0.0) = 126.609_597_76;
    spells_ignore_points_and_meet_resistance: field(120.0, "spell", "Heavy", 10, 25.0) = 90.0;
    full_resistance_stops_a_spell: field(120.0, "spell", "Heavy", -10, 100.0) = 0.0;
    magic_attacks_meet_points_and_ignore_resistance: field(120.0, "Magic", "Heavy", 10, 25.0) = 131.25;
    normal_attacks_barely_dent_a_castle: field(80.0, "Normal", "Fortified", 10, 0.0) = 25.0;
    damage_is_neither_rounded_nor_raised_to_a_minimum: field(0.01, "Normal", "Divine", 10, 0.0) = 0.001_562_5;
    frozen_throne_shares_the_armour_formula: frozen_throne(50.0, "Pierce", "Medium", 10, 0.0) = 23.4375;
}

#[test]
fn each_armour_point_removes_less_than_the_last() {
    let removed = |points| format!("{:.2}", 100.0 - dealt(&field(), 100.0, "Chaos", "Light", points, 0.0));
    assert_eq!([0, 1, 5, 10].map(removed), ["0.00", "5.66", "23.08", "37.50"]);
}

#[test]
fn negative_armour_counts_down_to_minus_twenty() {
    let factor = |points| format!("{:.4}", dealt(&field(), 1.0, "Chaos", "Light", points, 0.0));
    assert_eq!([-1, -5, -20, -21, i32::MIN].map(factor), ["1.0600", "1.2661", "1.7099", "1.7099", "1.7099"]);
}

#[test]
fn a_mage_needs_twelve_hits_for_500_hp_of_heavy_armour() {
    let hit = hit(&field(), "MAGE", "HEAVY500").unwrap();
    let kill = hit.kill.unwrap();
    assert_eq!((hit.damage, kill.hits, kill.seconds), (43.75, 12, 12.0));
}

#[test]
fn a_castle_is_fortified_and_on_the_ground() {
    let troops = field();
    let hit_on_castle = hit(&troops, "CATAPULT", "CASTLE").unwrap();
    assert_eq!((hit_on_castle.armor, hit_on_castle.damage), (troops.armor_type("Fortified").ok(), 80.0));
    assert_eq!(hit(&troops, "FLAK", "CASTLE"), None);
}

#[test]
fn an_attack_reaches_ground_or_air_or_both_whatever_its_type() {
    let reach = |attacker| ["LIGHT40", "BALLOON"].map(|target| hit(&field(), attacker, target).is_some());
    assert_eq!(["TWIN", "ARCHER", "FLAK"].map(reach), [[true, false], [true, true], [false, true]]);
}

#[test]
fn a_flyer_is_unreachable_for_a_ground_attack() {
    assert_eq!(hit(&field(), "SOLDIER", "BALLOON"), None);
}

#[test]
fn in_the_demo_melee_and_siege_stay_low_archers_hit_both_and_snarers_only_flyers() {
    let reach = |attacker| ["REAVER", "CRAGHAWK"].map(|target| hit(&demo(), attacker, target).is_some());
    let found = ["DOCKGUARD", "ANCHORTHROWER", "HARPOONER", "SKYSNARER"].map(reach);
    assert_eq!(found, [[true, false], [true, false], [true, true], [false, true]]);
}

#[test]
fn spells_reach_flyers_unless_their_data_says_otherwise() {
    let troops = field();
    assert_eq!(fight(&troops, "WIZARD", "BALLOON").winner, Some(0));
    assert_eq!(fight(&troops, "DIGGER", "BALLOON").squads[0][0].damage, 0.0);
    assert_eq!(fight(&troops, "DIGGER", "LIGHT40").winner, Some(0));
}

#[test]
fn an_abilitys_spell_meets_the_targets_resistance() {
    // 90 a tick takes six ticks for 500 HP; 120 would take five, and 75 (with armour points) seven.
    assert_eq!(fight(&field(), "WIZARD", "HEAVY500").ticks, 6);
}

#[test]
fn lasting_bonuses_are_part_of_the_damage_and_the_armour() {
    // The Reaver's bonus of a quarter lasts five seconds, so it is left out.
    assert_eq!(hit(&demo(), "REAVER", "DOCKGUARD").unwrap().base, 21.0);
    assert_eq!(hit(&field(), "DEMON", "BANNER").unwrap().damage, 62.5);
}

#[test]
fn an_explanation_names_the_rule_that_set_the_armour_factor() {
    let troops = field();
    let blow = HitSetup::Troops(troops.find("MAGE").unwrap(), troops.find("HEAVY500").unwrap());
    let workings = troops.explain(blow).unwrap();
    let factor = workings.iter().find(|it| it.rule == "Step ArmorPoints").unwrap();
    assert_eq!(factor.value, 0.625);
    assert!(factor.place.contains("hit.txt:"), "{workings:#?}");
}
