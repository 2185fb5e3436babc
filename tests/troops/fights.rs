//! Skirmishes: who wins, terrain, abilities, the best counter, and armies that cannot be used.

use rulepack::rules::troops::{FightOptions, TroopError};

use crate::troops::packs::{assert_near, demo, field, fight, fight_across, load, troops};

#[test]
fn the_counter_wins_at_equal_cost_and_enough_numbers_beat_it() {
    let demo = demo();
    for (counter, prey) in [("DOCKGUARD", "SLINGER"), ("HARPOONER", "PEATWITCH"), ("PEATWITCH", "DOCKGUARD")]
    {
        let cost = |name| demo.record(demo.find(name).unwrap()).cost;
        assert_eq!(cost(counter), cost(prey));
        let against = |count| fight(&demo, &format!("{counter}:10"), &format!("{prey}:{count}"));
        let even = against(10);
        assert_eq!((even.winner, even.best_counter), (Some(0), [demo.find(counter).ok(), None]), "{counter}");
        assert_eq!(against(20).winner, Some(1), "{counter}");
    }
}

#[test]
fn one_more_of_the_same_troop_wins() {
    assert_eq!(fight(&demo(), "DOCKGUARD:10", "DOCKGUARD:11").winner, Some(1));
}

#[test]
fn equal_armies_fall_together() {
    let army = "DOCKGUARD:3,STORMKEEPER:2,NETCASTER:2,BELLRINGER:1,CRAGHAWK:1";
    let fight = fight(&demo(), army, army);
    assert_eq!((fight.winner, fight.ending.as_str()), (None, "BothFell"));
    assert_eq!(fight.squads[0], fight.squads[1]);
}

#[test]
fn swapping_the_armies_mirrors_the_result() {
    let demo = demo();
    let ids = Vec::from_iter(demo.ids());
    let mut winners = Vec::new();
    for start in (0..ids.len()).step_by(2) {
        let squad = |step: usize| (ids[(start + step * 7) % ids.len()], ((start + step) % 4 + 1) as u32);
        let [first, second] = [[0, 1, 2], [3, 4, 5]].map(|steps| demo.army(steps.map(squad)).unwrap());
        let fight = demo.fight([&first, &second], &FightOptions::default()).unwrap();
        let mut mirror = demo.fight([&second, &first], &FightOptions::default()).unwrap();
        mirror.winner = mirror.winner.map(|side| 1 - side);
        mirror.squads.reverse();
        mirror.best_counter.reverse();
        assert_eq!(fight, mirror);
        winners.push(fight.winner);
    }
    assert!(winners.contains(&Some(0)) && winners.contains(&Some(1)));
}

#[test]
fn the_order_in_which_an_army_is_written_changes_nothing() {
    let [first, second] = ["SLINGER:2,REAVER:3", "reaver:1, Slinger:2, REAVER:2"]
        .map(|army| fight(&demo(), army, "DOCKGUARD:4"));
    assert_eq!(first, second);
}

#[test]
fn armies_that_cannot_hurt_each_other_end_in_a_stated_draw() {
    let fight = fight(&field(), "FLAK:3", "FLAK:5");
    assert_eq!((fight.winner, fight.ending.as_str(), fight.survivors()), (None, "Stalemate", [3, 5]));
}

#[test]
fn a_target_out_of_reach_is_never_chosen() {
    let fight = fight(&field(), "SOLDIER", "LIGHT40,BALLOON");
    assert_eq!(Vec::from_iter(fight.squads[1].iter().map(|squad| squad.damage_taken)), [40.0, 0.0]);
    assert_eq!(fight.winner, None);
}

#[test]
fn terrain_stops_ground_troops_and_not_flyers() {
    let troops = field();
    for terrain in ["forest", "water", "wall"].map(Some) {
        assert_eq!(fight_across(&troops, "SOLDIER", "LIGHT40", terrain).ending, "Stalemate");
        assert_eq!(fight_across(&troops, "HAWK", "LIGHT40", terrain), fight(&troops, "HAWK", "LIGHT40"));
    }
    assert_eq!(fight(&troops, "SOLDIER", "LIGHT40").winner, Some(0));
}

#[test]
fn terrain_never_changes_damage() {
    let troops = field();
    assert_eq!(
        fight_across(&troops, "ARCHER", "LIGHT525", Some("Forest")),
        fight(&troops, "ARCHER", "LIGHT525")
    );
}

#[test]
fn a_cage_holds_a_ground_troop_for_its_time_and_never_a_flyer() {
    let troops = field();
    let [walker, flyer] = ["SOLDIER", "HAWK"].map(|troop| fight(&troops, troop, "JAILER"));
    assert_eq!(walker.ticks - flyer.ticks, 40);
}

#[test]
fn an_aura_adds_armour_to_allies_and_does_not_stack() {
    // The banners are on the ground, out of the flak's reach, so the stalemate is called a fixed time after the kill.
    let seconds = |ground| fight(&field(), "FLAK", &format!("BALLOON,{ground}")).seconds.round();
    let plain = seconds("IDOL");
    // 100 HP take four hits of 30, and six of 18.75.
    assert_eq!([seconds("BANNER:1"), seconds("BANNER:3")], [plain + 2.0; 2]);
}

#[test]
fn extra_damage_is_capped_at_the_hp_left() {
    assert_eq!(fight(&field(), "ARCHER", "LIGHT40").squads[0][0].extra_damage, 10.0);
}

/// Archers, mages and demons, each of which can reach only its own targets, so all three fight at once.
#[test]
fn archers_with_225_extra_damage_outdo_mages_with_187_and_demons_with_none() {
    let rules = "[Hook,CanTarget]\nStep Own = require attacker.troop.cost == defender.troop.cost\n";
    let (mut roster, source) =
        (include_str!("troops.txt").to_owned(), ["ARCHER LIGHT525 HEAVY105", "MAGE HEAVY437", "DEMON IDOL"]);
    for (cost, names) in source.iter().enumerate() {
        for name in names.split(' ') {
            roster = roster.replace(&format!("[{name}]\n"), &format!("[{name}]\nCost = {cost}\n"));
        }
    }
    let files = [("PBS/troops.txt", &*roster), ("PBS/buildings.txt", "[RANGE]\n"), ("rules/own.txt", rules)];
    let pack = load("standard", &files);
    let troops = troops(&pack);
    let fight = fight(&troops, "DEMON,MAGE,ARCHER", "LIGHT525,HEAVY105,HEAVY437,IDOL");
    assert_eq!(Vec::from_iter(fight.squads[0].iter().map(|squad| squad.extra_damage)), [225.0, 187.5, 0.0]);
    assert_eq!(Vec::from_iter(fight.squads[0].iter().map(|squad| squad.damage)), [630.0, 437.5, 5000.0]);
    assert_eq!(fight.best_counter, [troops.find("ARCHER").ok(), None]);
}

#[test]
fn a_tie_for_best_counter_goes_to_the_first_in_the_data() {
    let troops = field();
    let fight = fight(&troops, "TWIN,ARCHER", "LIGHT525");
    assert_eq!(fight.squads[0][0].extra_damage, fight.squads[0][1].extra_damage);
    assert_eq!(fight.best_counter[0], troops.find("ARCHER").ok());
}

#[test]
fn spells_and_hits_up_to_100_percent_make_no_counter() {
    assert_eq!(fight(&field(), "WIZARD,DEMON,TWIN", "HEAVY500").best_counter, [None, None]);
}

#[test]
fn hits_on_buildings_count_towards_the_best_counter() {
    let troops = field();
    let fight = fight(&troops, "CATAPULT", "CASTLE");
    assert_near(fight.squads[0][0].extra_damage, 12.0 * (80.0 - 50.0));
    assert_eq!(fight.best_counter[0], troops.find("CATAPULT").ok());
}

#[test]
fn a_bad_army_gets_an_error_that_says_what_to_write() {
    let cases = [
        ("REAVER:0", "from 1 to 100000"),
        ("REAVER:-3", "`-3`"),
        ("REAVER:2.5", "whole number"),
        ("REAVER:", "whole number"),
        ("REAVR:1", "did you mean `REAVER`?"),
        ("REAVER:99999999999999999999", "at most 100000"),
        ("REAVER:60000,SLINGER:60000", "at most 100000"),
        ("REAVER:1,,SLINGER:1", "ID:N,ID:N"),
        ("", "ID:N,ID:N"),
    ];
    for (army, advice) in cases {
        let error = demo().parse_army(army, 1).unwrap_err().to_string();
        assert!(error.contains(advice), "{army}: {error}");
    }
}

#[test]
fn a_faulty_ability_stops_the_fight_with_its_line() {
    let troop = "[ODD]\nHitPoints = 1\nAbilities = ODD\n";
    let rule = "[TroopAbility,ODD]\nOn UnitActs = self.armor_points = 1 div self.troop.cost\n";
    let pack = load("troops", &[("PBS/troops.txt", troop), ("rules/odd.txt", rule)]);
    let troops = troops(&pack);
    let army = troops.parse_army("ODD", 1).unwrap();
    let error = troops.fight([&army, &army], &FightOptions::default()).unwrap_err();
    assert!(matches!(&error, TroopError::Rule(text) if text.en.contains("odd.txt:2")), "{error}");
}
