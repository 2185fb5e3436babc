//! Saving and restoring a battle.

use serde_json::{Value, json};

use crate::protocol::client::{DEMO, awaiting_replacement, choose, finish, ok, refused, save, trainers};

fn restoring(save: &str) -> Value {
    json!({"op": "restore", "pack": *DEMO, "save": save})
}

#[test]
fn a_restored_battle_has_the_same_future() {
    let between_rounds = trainers();
    choose(&between_rounds, json!([{"policy": "random"}, {"policy": "random"}]));
    for battle in [between_rounds, awaiting_replacement()] {
        let restored = ok(restoring(&save(&battle)));
        assert_eq!(restored["next"], ok(json!({"op": "events", "battle": battle}))["next"]);
        assert_eq!(finish(&restored["battle"]), finish(&battle));
    }
}

#[test]
fn a_cut_off_save_is_refused() {
    let whole = save(&trainers());
    for length in [0, 1, whole.len() / 2, whole.len() - 1] {
        let error = refused("bad_save", restoring(&whole[..length]));
        assert!(error["message"].as_str().unwrap().contains("cut off"), "{error}");
    }
}

#[test]
fn a_later_format_or_dead_dice_are_refused() {
    let whole: Value = serde_json::from_str(&save(&trainers())).unwrap();
    for (part, value, reason) in [
        ("/format", json!(2), "update rulepack"),
        ("/content/battle/dice/s", json!([0, 0, 0, 0]), "damaged"),
        ("/content/battle/choosing/s", json!([0, 0, 0, 0]), "damaged"),
    ] {
        let mut changed = whole.clone();
        *changed.pointer_mut(part).unwrap() = value;
        let error = refused("bad_save", restoring(&changed.to_string()));
        assert!(error["message"].as_str().unwrap().contains(reason), "{error}");
    }
}
