//! A creature goes from a battle to the day care and back.

use rulepack::rules::{battle, breeding};
use serde_json::{Value, json};

use crate::protocol::client::{DEMO, ok, refused, start};

fn leaving(member: &Value) -> Value {
    let team = json!({"party": [member]});
    let battle = start(json!({"growth": {}, "sides": [team, team]}))["battle"].take();
    ok(json!({"op": "results", "battle": battle}))["sides"][0][0]["creature"].take()
}

#[test]
fn a_creature_comes_back_from_the_day_care_as_it_left_its_battle() {
    let left = leaving(&json!({
        "species": "REEDLET", "level": 12, "gender": "female", "item": "LEFTOVERS", "name": "Moss", "hp": 9,
        "evs": {"SPEED": 8}, "ot": 4, "language": 2, "ball": "GREATBALL", "shiny": true,
    }));
    let care = ok(json!({"op": "open_day_care", "pack": *DEMO, "party": [left]}))["day_care"].take();
    let party = ok(json!({"op": "visit", "day_care": care, "action": {"join": left}}))["party"].take();
    assert_eq!([leaving(&party[0]), leaving(&party[1])], [left.clone(), left.clone()]);

    let typed: battle::Creature = serde_json::from_value(left.clone()).unwrap();
    assert_eq!(leaving(&json!(battle::Creature::from(breeding::BreedingCreature::from(typed)))), left);
}

#[test]
fn a_party_of_eggs_alone_cannot_battle() {
    let team = json!({"party": [{"species": "REEDLET", "level": 1, "hatch_steps": 9}]});
    refused("is_egg", json!({"op": "start", "pack": *DEMO, "setup": {"sides": [team, team]}}));
}
