//! A setup whose numbers do not fit is refused, and says where.

use rulepack::lang::Luck;
use rulepack::rules::battle::{Battle, BattleError, Setup};
use serde_json::{Value, json};

use crate::battle::{LUCK, RULES, patched, saves};

/// Starts a battle whose foe has these keys.
fn against(keys: Value) -> Result<Battle, BattleError> {
    let plain = json!({"species": "SPROUT", "level": 5, "moves": ["RIDDLE"]});
    let mut foe = plain.clone();
    foe.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let setup = serde_json::from_value(json!({"sides": [{"party": [plain]}, {"party": [foe]}]})).unwrap();
    Battle::start(RULES.clone(), setup, &mut Luck(LUCK)).map(|(battle, _)| battle)
}

#[test]
fn a_number_that_does_not_fit_is_refused_at_its_key() {
    for (keys, key, advice) in [
        (json!({"pp": [21]}), "pp", "20 PP"),
        (json!({"pp": [6], "max_pp": [5]}), "pp", "5 PP"),
        (json!({"hp": 22}), "hp", "full HP of 21"),
        (json!({"exp": 216}), "exp", "starts at 125"),
        (json!({"ivs": {"ACCURACY": 3}}), "ivs", "no IV"),
        (json!({"status_turns": 2}), "status_turns", "give `status`"),
    ] {
        let error = against(keys).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("sides[1].party[0].{key}: ")) && error.contains(advice),
            "{error}"
        );
    }
}

#[test]
fn the_highest_numbers_that_fit_are_accepted() {
    let battle = against(json!({"pp": [32], "max_pp": [32], "hp": 21, "exp": 215})).unwrap();
    let foe = &battle.view().sides[1].party[0];
    assert_eq!((foe.hp, foe.pp[0]), (21, 32));
}

#[test]
fn a_view_keeps_the_order_of_types() {
    let rules = patched(
        saves::KEEPSAKE,
        &[("PBS/types.txt", "[AIR]\nName = Air\n"), ("PBS/pokemon.txt", "[PLAIN]\nTypes = NORMAL,AIR\n")],
    );
    let setup: Setup = serde_json::from_value(saves::fixture()["setup"].take()).unwrap();
    let (battle, _) = Battle::start(rules, setup, &mut Luck(LUCK)).unwrap();
    assert_eq!(battle.view().sides[0].active[0].as_ref().unwrap().types, ["NORMAL", "AIR"]);
}
