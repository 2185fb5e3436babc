//! What a troop is strong and weak against.

use rulepack::rules::troops::{Edge, Matchups};

use crate::troops::packs::{demo, field, frozen_throne};

#[test]
fn each_attack_lists_the_armours_that_it_is_strong_and_weak_against() {
    let demo = demo();
    let names = |against: Matchups| {
        Vec::from_iter(against.armor_types.iter().map(|&id| demo.rules().data().armor_types.key(id)))
            .join(" ")
    };
    let expected = [
        ("DOCKGUARD", "Medium", "Light Fortified Heroic Divine"),
        ("HARPOONER", "Light", "Heavy Fortified Heroic Divine"),
        ("PEATWITCH", "Heavy", "Medium Fortified Heroic Divine"),
        ("BOULDERRAM", "Fortified", "Light Medium Heavy Heroic Divine"),
        ("HARBOURMASTER", "", "Fortified Heroic Divine"),
        ("BARROWKING", "", ""),
    ];
    for (troop, strong, weak) in expected {
        let sheet = demo.sheet(demo.find(troop).unwrap()).unwrap();
        assert_eq!([names(sheet.strong), names(sheet.weak)], [strong, weak], "{troop}");
    }
}

#[test]
fn exactly_125_percent_is_strong_and_exactly_75_is_weak() {
    let troops = frozen_throne();
    let magic = troops.attack_type("Magic").unwrap();
    let edge = |armor| troops.cell(magic, troops.armor_type(armor).unwrap()).unwrap().unwrap().edge;
    assert_eq!(["Light", "Medium", "Unarmored"].map(edge), [Edge::Strong, Edge::Weak, Edge::Even]);
}

#[test]
fn a_troop_is_strong_only_against_troops_that_it_can_reach() {
    let troops = field();
    let strong = troops.sheet(troops.find("SOLDIER").unwrap()).unwrap().strong.troops;
    let [archer, balloon] = ["ARCHER", "BALLOON"].map(|name| troops.find(name).unwrap());
    assert_eq!(troops.record(archer).armor_type, troops.record(balloon).armor_type);
    assert!(strong.contains(&archer) && !strong.contains(&balloon));
}
