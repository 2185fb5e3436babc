//! Machines, tutors, and forgetting.

use serde_json::json;

use crate::creatures::{done, item, item_on, pup, refusal};

#[test]
fn a_machine_teaches_a_tutor_move_or_an_egg_move_of_the_line() {
    let taught = done(&pup(json!({})), item("TM01"));
    assert_eq!(
        json!([taught.creature.moves, taught.creature.pp]),
        json!([["TAP", "JAB", "GLOW"], [35, 10, 25]])
    );
    assert!(!taught.used_up);
    let from_record = done(&pup(json!({"species": "HOUND"})), item("TR01"));
    assert_eq!(from_record.moves_learnt, ["NAP"]);
    assert!(from_record.used_up);
}

#[test]
fn a_new_move_takes_the_place_of_the_old_one_with_its_own_pp() {
    let full = pup(json!({"moves": ["TAP", "HUM", "JAB", "CHOP"], "pp": [1, 2, 3, 4], "max_pp": [35, 32]}));
    assert_eq!(refusal(&full, item("TM01")), "HasNoRoomFor");
    assert_eq!(refusal(&full, item_on("TM01", "CHOP")), "MoveIsHeldFast");
    let after = done(&full, item_on("TM01", "HUM")).creature;
    assert_eq!(after.moves, ["TAP", "GLOW", "JAB", "CHOP"]);
    assert_eq!(
        json!([after.pp, after.max_pp, after.happiness]),
        json!([[1, 25, 3, 4], [35, 25, 10, 30], 71])
    );
}

#[test]
fn only_a_machine_or_a_tutor_asks_whether_it_can_learn_the_move() {
    let plain = pup(json!({}));
    assert_eq!(refusal(&plain, item("TM02")), "CannotBeTaught");
    assert_eq!(refusal(&plain, json!({"learn": {"move": "ALIEN", "if_able": true}})), "CannotBeTaught");
    assert_eq!(refusal(&plain, json!({"learn": {"move": "TAP"}})), "KnowsMoveAlready");
    assert_eq!(
        done(&plain, json!({"learn": {"move": "ALIEN", "forget": "TAP"}})).creature.moves,
        ["ALIEN", "JAB"]
    );
}

#[test]
fn it_forgets_any_move_but_its_last() {
    let after =
        done(&pup(json!({"moves": ["CHOP", "JAB"], "pp": [1, 2]})), json!({"forget": "CHOP"})).creature;
    assert_eq!(json!([after.moves, after.pp]), json!([["JAB"], [2]]));
    assert_eq!(refusal(&after, json!({"forget": "JAB"})), "KeepsLastMove");
}
