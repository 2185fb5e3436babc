//! A client of one server, which every test shares so that the demo is loaded once.

use std::sync::{LazyLock, Mutex};

use rulepack::protocol::Server;
use serde_json::{Value, json};

static SERVER: LazyLock<Mutex<Server>> = LazyLock::new(Mutex::default);

pub static DEMO: LazyLock<Value> =
    LazyLock::new(|| ok(json!({"op": "load", "source": "demo"}))["pack"].take());

pub fn send(request: &[u8]) -> Value {
    let response = SERVER.lock().unwrap().answer(request);
    assert!(!response.contains('\n'));
    serde_json::from_str(&response).unwrap()
}

#[track_caller]
pub fn ok(request: Value) -> Value {
    let mut response = send(request.to_string().as_bytes());
    assert!(response.get("error").is_none(), "{response}");
    response["ok"].take()
}

/// The error of a request that must fail with this code.
#[track_caller]
pub fn refused(code: &str, request: Value) -> Value {
    let mut response = send(request.to_string().as_bytes());
    assert_eq!(response["error"]["code"], code, "{response}");
    response["error"].take()
}

pub fn start(setup: Value) -> Value {
    ok(json!({"op": "start", "pack": *DEMO, "seed": 7, "setup": setup}))
}

/// The handle of a new battle between two full teams.
pub fn trainers() -> Value {
    start(json!({"sides": [{"trainer": "Sable"}, {"trainer": "Alder"}]}))["battle"].take()
}

pub fn choose(battle: &Value, sides: Value) -> Value {
    ok(json!({"op": "choose", "battle": battle, "sides": sides}))
}

pub fn save(battle: &Value) -> String {
    ok(json!({"op": "save", "battle": battle}))["save"].as_str().unwrap().to_owned()
}

/// The events of each step to the end of a battle in which both sides choose at random.
pub fn finish(battle: &Value) -> Vec<Value> {
    let mut steps = Vec::new();
    loop {
        let mut step = choose(battle, json!([{"policy": "random"}, {"policy": "random"}]));
        steps.push(step["events"].take());
        if step["next"]["request"] == "over" {
            return steps;
        }
    }
}

/// The handle of a battle that waits for the first side to replace its lead.
pub fn awaiting_replacement() -> Value {
    let weak = json!({"species": "REEDLET", "level": 2, "hp": 1, "moves": ["NUDGE"]});
    let strong = json!({"species": "SEDGEHOG", "level": 60, "moves": ["NUDGE"]});
    let battle =
        start(json!({"sides": [{"party": [weak, weak, strong]}, {"party": [strong]}]}))["battle"].take();
    let step = choose(&battle, json!([{"choices": [{"move": "NUDGE"}]}, {"policy": "greedy"}]));
    assert_eq!(step["next"], json!({"request": "replacement", "position": 0, "options": [1, 2]}));
    battle
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
