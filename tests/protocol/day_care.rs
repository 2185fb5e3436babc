//! Using the day care.

use serde_json::{Value, json};

use crate::protocol::client::{DEMO, list, ok, refused};

fn visit(care: &Value, action: Value) -> Value {
    json!({"op": "visit", "day_care": care, "action": action})
}

/// The handle of a day care that holds a pair, with one more creature in the party.
fn with_pair() -> Value {
    let party =
        ["female", "male", "male"].map(|gender| json!({"species": "REEDLET", "level": 5, "gender": gender}));
    let care =
        ok(json!({"op": "open_day_care", "pack": *DEMO, "seed": 3, "party": party}))["day_care"].take();
    ok(visit(&care, json!({"deposit": 0})));
    ok(visit(&care, json!({"deposit": 0})));
    care
}

#[test]
fn a_pair_leaves_an_egg_and_costs_a_fee() {
    let care = with_pair();
    refused("day_care_full", visit(&care, json!({"deposit": 0})));
    refused("no_egg", visit(&care, json!("collect")));
    let walked = ok(visit(&care, json!({"walk": 5000})));
    assert!(walked["egg_waiting"] == true && list(&walked["events"]).iter().any(|it| it["text"].is_string()));
    let egg = ok(visit(&care, json!("collect")))["party"][1].take();
    assert_eq!((&egg["species"], &egg["hatch_steps"]), (&json!("REEDLET"), &json!(5120)));
    let withdrawn = ok(visit(&care, json!({"withdraw": 0})));
    assert!(withdrawn["fee"].as_u64() > Some(0));
    assert_eq!((&withdrawn["fee"], &withdrawn["slots"][0]), (&walked["slots"][0]["fee"], &Value::Null));
    refused("is_egg", visit(&care, json!({"deposit": 1})));
}

#[test]
fn a_restored_day_care_lays_the_same_egg() {
    let care = with_pair();
    let save = ok(json!({"op": "save", "day_care": care}))["save"].take();
    let restored = ok(json!({"op": "restore", "pack": *DEMO, "save": save}))["day_care"].take();
    let [first, second] = [care, restored].map(|care| {
        let events = ok(visit(&care, json!({"walk": 5000})))["events"].take();
        (events, ok(visit(&care, json!("collect")))["party"].take())
    });
    assert_eq!(first, second);
}

#[test]
fn a_save_moves_to_an_updated_pack_only_when_asked() {
    let care = with_pair();
    let save = ok(json!({"op": "save", "day_care": care}))["save"].take();
    let update = json!({"name": "update", "files": {"PBS/moves.txt": "[NUDGE]\nPower = 45\n"}});
    let pack = ok(json!({"op": "load", "source": "demo", "mods": [update]}))["pack"].take();
    refused("bad_save", json!({"op": "restore", "pack": pack, "save": save}));
    let moved = ok(json!({"op": "restore", "pack": pack, "save": save, "migrate": true}));
    assert_eq!(moved["slots"], ok(json!({"op": "view", "day_care": care}))["slots"]);
}
