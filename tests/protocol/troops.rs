//! One troop's hit on another.

use serde_json::json;

use crate::protocol::client::{DEMO, ok, refused};

#[test]
fn a_hit_between_troops_is_that_of_their_figures() {
    let between = ok(json!({"op": "hit", "pack": *DEMO, "attacker": "DOCKGUARD", "defender": "Dock Guard"}));
    let figures =
        json!({"op": "hit", "pack": *DEMO, "attack": "normal", "armor": "heavy", "damage": 20, "points": 2});
    assert!(between["damage"].as_f64() > Some(0.0));
    assert_eq!(between["damage"], ok(figures)["damage"]);
}

#[test]
fn a_hit_takes_troops_or_figures_and_needs_troop_rules() {
    let hit =
        |pack, defender| json!({"op": "hit", "pack": pack, "attacker": "DOCKGUARD", "defender": defender});
    refused("invalid_input", hit(&*DEMO, "NOBODY"));
    let mut mixed = hit(&*DEMO, "DOCKGUARD");
    mixed["damage"] = 5.into();
    refused("bad_request", mixed);
    let plain = ok(json!({"op": "load", "source": "essentials"}))["pack"].take();
    refused("no_troop_rules", hit(&plain, "DOCKGUARD"));
}

#[test]
fn a_mustered_unit_goes_through_a_batch_of_live_hits() {
    let reaver = ok(json!({"op": "muster", "pack": *DEMO, "troop": "REAVER"}));
    let units = json!([reaver, {"troop": "DOCKGUARD", "hp": 30}]);
    let hit = json!({"attacker": 0, "defender": 1});
    let report = ok(json!({"op": "live_hits", "pack": *DEMO, "units": units, "hits": [hit, hit]}));
    assert_eq!(
        report["hits"][0]["damage"].as_f64().map(|damage| format!("{damage:.2}")),
        Some("23.44".into())
    );
    assert_eq!((&report["hits"][1]["result"], &report["units"][0]), (&json!("killed"), &reaver));

    let stray = json!({"op": "live_hits", "pack": *DEMO, "units": [reaver], "hits": [hit]});
    assert_eq!(refused("invalid_input", stray)["place"], "hits[0].defender");
}
