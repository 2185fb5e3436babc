//! The counter, and what happens to the deposited on a walk.

use rulepack::lang::Prng;
use rulepack::rules::breeding::{BreedingError, DayCare, DayCareEvent};
use serde_json::json;

use crate::breeding::support::*;

#[test]
fn creatures_move_between_the_party_and_two_slots() {
    for rules in both() {
        let mut care = boarding(rules, 0, [mon("CUB:f"), mon("HOUND:m")]);
        assert_eq!((care.count(), care.slots().len(), care.party().len()), (2, 2, 0));
        assert_eq!(care.withdraw(0).unwrap().creature.species, "CUB");
        assert_eq!((care.count(), care.party().len()), (1, 1));
        assert_eq!(boarder(&care, 1).species, "HOUND");
        assert_eq!(care.deposit(0), Ok(0));
        assert_eq!(care.compatibility(), Ok(1));
    }
}

#[test]
fn depositing_heals_and_returns_shaymin_to_its_first_form() {
    for rules in both() {
        let care = boarding(rules, 0, [with("CUB_1:f", json!({"fainted": true})), mon("SHAYMIN_1:m")]);
        assert_eq!((boarder(&care, 0).fainted, boarder(&care, 0).key()), (false, "CUB_1".into()));
        assert_eq!(boarder(&care, 1).key(), "SHAYMIN");
    }
}

#[test]
fn a_step_gives_a_point_of_experience_under_standard_and_none_under_essentials() {
    let gained = |rules, switch: Option<bool>| {
        let mut care =
            boarding(rules, 0, [with("CUB:f", json!({"level": 10})), with("FISH:f", json!({"level": 10}))]);
        switch.into_iter().for_each(|on| care.set_gains_exp(on));
        care.walk(500).unwrap();
        [0, 1].map(|slot| boarder(&care, slot).exp.unwrap() - 1000)
    };
    assert_eq!([gained(&STANDARD, None), gained(&ESSENTIALS, None)], [[500; 2], [0; 2]]);
    assert_eq!([gained(&STANDARD, Some(false)), gained(&ESSENTIALS, Some(true))], [[0; 2], [500; 2]]);
}

/// The events of a walk with a CUB that gains experience, and the day care after it.
fn trained(fields: serde_json::Value, steps: u64) -> (Vec<DayCareEvent>, DayCare) {
    let [essentials, standard] = both().map(|rules| {
        let mut care = boarding(rules, 0, [with("CUB:f", fields.clone())]);
        care.set_gains_exp(true);
        (care.walk(steps).unwrap(), care)
    });
    assert_eq!((&essentials.0, essentials.1.slots()), (&standard.0, standard.1.slots()));
    standard
}

#[test]
fn a_new_level_teaches_its_moves_in_order_and_never_evolves() {
    let (events, care) = trained(json!({"level": 2}), 64 - 8);
    let told = Vec::from_iter(events.iter().map(|event| format!("{} {}", event.step, event.text.en)));
    assert_eq!(
        told,
        [
            "19 Cub reaches level 3.",
            "19 Cub learns Levela.",
            "19 Cub learns Levelb.",
            "56 Cub reaches level 4."
        ]
    );
    assert_eq!(
        (boarder(&care, 0).species, moves_of(&boarder(&care, 0))),
        ("CUB".into(), "BIRTH,LEVELA,LEVELB".into())
    );
}

#[test]
fn experience_stops_at_the_last_level() {
    let cub = boarder(&trained(json!({"exp": 999_990}), 1000).1, 0);
    assert_eq!((cub.level, cub.exp), (Some(100), Some(1_000_000)));
}

#[test]
fn a_fifth_move_pushes_out_the_first_and_a_known_one_goes_last() {
    let moves = |steps| moves_of(&boarder(&trained(json!({"level": 5}), steps).1, 0));
    assert_eq!(moves(216 - 125 - 1), "BIRTH,LEVELA,LEVELB,LEVELC");
    assert_eq!(moves(216 - 125), "LEVELA,LEVELB,LEVELC,LEVELD");
    assert_eq!(moves(343 - 125), "LEVELA,LEVELC,LEVELD,LEVELB");
}

#[test]
fn the_fee_is_a_hundred_and_a_hundred_more_for_each_level_since_the_deposit() {
    assert_eq!(trained(json!({"level": 2}), 18).1.withdraw(0).unwrap().fee, 100);
    let mut care = trained(json!({"level": 2}), 125 - 8).1;
    assert_eq!(care.withdraw(0).unwrap().fee, 400);
    care.deposit(0).unwrap();
    assert_eq!(care.withdraw(0).unwrap().fee, 100);
}

#[test]
fn eggs_are_found_only_every_256_steps_and_at_the_pairs_chance() {
    for rules in both() {
        let mut care = boarding(rules, 1, [mon("CUB:f"), mon("HOUND:m")]);
        for _ in 0..150 {
            assert_eq!(wait_for_egg(&mut care) % 256, 0);
            care.collect().unwrap();
            care.release(0).unwrap();
        }
        assert_rate(150, care.steps() as usize / 256, 0.2, "eggs found");
    }
}

#[test]
fn no_second_egg_is_found_while_one_waits() {
    for rules in both() {
        let events = boarding(rules, 0, [mon("CUB:f"), mon("CUB:m")]).walk(256 * 50).unwrap();
        assert_eq!(events.iter().filter(|event| event.event == "EggFound").count(), 1);
    }
}

#[test]
fn a_visit_to_the_counter_clears_the_egg_and_restarts_the_count() {
    for rules in both() {
        let mut care = boarding(rules, 0, [mon("CUB:f"), mon("CUB:m")]);
        wait_for_egg(&mut care);
        care.walk(100).unwrap();
        care.collect().unwrap();
        assert!(!care.egg_waiting());
        assert_eq!(wait_for_egg(&mut care) % 256, 0);
        care.withdraw(1).unwrap();
        assert!(!care.egg_waiting());
        care.walk(100).unwrap();
        care.deposit(1).unwrap();
        assert_eq!(wait_for_egg(&mut care) % 256, 0);
    }
}

#[test]
fn an_egg_is_rolled_when_it_is_collected() {
    for rules in both() {
        let mut care = boarding(rules, 0, [mon("VULPIX:f"), mon("BLOB")]);
        wait_for_egg(&mut care);
        care.set_player(&player(json!({"region": 1}))).unwrap();
        assert_eq!(care.collect().unwrap().key(), "VULPIX_1");
    }
}

/// The moves of two boarders after so many egg checks.
fn shared(boarders: [(&str, &str); 2], seed: u64, checks: u64) -> [String; 2] {
    let [essentials, standard] = both().map(|rules| {
        let mut care = boarding(rules, seed, boarders.map(|(typed, moves)| knowing(typed, moves)));
        care.set_gains_exp(false);
        care.walk(256 * checks).unwrap();
        [0, 1].map(|slot| moves_of(&boarder(&care, slot)))
    });
    assert_eq!(essentials, standard);
    standard
}

#[test]
fn two_of_a_species_share_egg_moves_in_slot_order_while_there_is_room() {
    let moves = shared([("CUB:m", "EGGC,FAR,EGGA,EGGB"), ("CUB:m", "BIRTH,ZERO")], 0, 40);
    assert_eq!(moves, ["EGGC,FAR,EGGA,EGGB", "BIRTH,ZERO,EGGC,EGGA"]);
}

#[test]
fn an_evolved_species_shares_the_egg_moves_of_its_baby_but_not_with_it() {
    assert_eq!(shared([("BEAR:m", "EGGA"), ("BEAR:f", "BIRTH")], 0, 40)[1], "BIRTH,EGGA");
    assert_eq!(shared([("BEAR:m", "EGGA"), ("CUB:f", "BIRTH")], 0, 40)[1], "BIRTH");
}

#[test]
fn half_of_the_checks_share_one_move_with_either_boarder() {
    let results =
        Vec::from_iter((0..400).map(|seed| shared([("CUB:m", "EGGA"), ("CUB:m", "EGGB")], seed, 1)));
    let count = |moves: [&str; 2]| results.iter().filter(|result| **result == moves).count();
    assert_rate(count(["EGGA,EGGB", "EGGB"]), 400, 0.25, "the first learns");
    assert_rate(count(["EGGA", "EGGB,EGGA"]), 400, 0.25, "the second learns");
    assert_eq!(count(["EGGA,EGGB", "EGGB,EGGA"]), 0);
}

/// Walks in pieces of the given lengths with all that a walk can change under way, and gives the events and the end.
fn walked(total: u64, mut piece: impl FnMut() -> u64) -> (Vec<DayCareEvent>, String) {
    let teacher = with("CUB:f", json!({"level": 5, "moves": ["BIRTH", "ZERO", "FAR", "EGGA"]}));
    let mut care = boarding(&STANDARD, 9, [teacher, with("CUB:m", json!({"level": 9, "moves": []}))]);
    for (steps, ability) in [(9_001, "FIRST"), (777, "FLAMEBODY"), (1_700_001, "FIRST")] {
        care.join(&with("PUP:f", json!({"hatch_steps": steps, "ability": ability}))).unwrap();
    }
    let mut events = Vec::new();
    while care.steps() < total {
        events.extend(care.walk(piece().min(total - care.steps())).unwrap());
    }
    (events, json!(care.save()).to_string())
}

#[test]
fn a_walk_at_once_is_the_same_as_single_steps() {
    let whole = walked(10_000, || u64::MAX);
    for kind in ["EggFound", "EggMoveShared", "BoarderGrows", "BoarderSwapsMove", "EggHatches"] {
        assert!(whole.0.iter().any(|event| event.event == kind), "no {kind}");
    }
    assert_eq!(whole, walked(10_000, || 1));
}

#[test]
fn a_million_steps_are_the_same_however_they_are_cut() {
    let mut dice = Prng::new(3);
    assert_eq!(walked(1_000_000, || u64::MAX), walked(1_000_000, || dice.pick(2000).into()));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation: run it with --release")]
fn a_million_steps_at_once_are_the_same_as_a_million_single_steps() {
    assert_eq!(walked(1_000_000, || u64::MAX), walked(1_000_000, || 1));
}

#[test]
fn a_walk_without_end_is_refused() {
    let mut care = boarding(&ESSENTIALS, 0, []);
    assert!(matches!(care.walk(DayCare::LONGEST_WALK + 1), Err(BreedingError::Input(_))));
    assert_eq!(care.steps(), 0);
}
