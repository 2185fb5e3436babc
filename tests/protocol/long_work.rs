//! The long operations on troops and breeding report their progress, and stop when they are cancelled.

use std::sync::mpsc;

use rulepack::protocol::Server;
use rulepack::query::Cancel;
use serde_json::{Value, json};

fn long_requests() -> Vec<Value> {
    let pair = ["REEDLET:f", "REEDLET:m"];
    vec![
        json!({"op": "troops_counters", "army": "DOCKGUARD:5"}),
        json!({"op": "troops_fight", "army": ["DOCKGUARD:50", "REAVER:50"]}),
        json!({"op": "troops_fight", "army": ["DOCKGUARD", "REAVER:20"], "break_even": true}),
        json!({"op": "troops_report", "faction": ["CLANS"]}),
        json!({"op": "troops_show"}),
        json!({"op": "breed_chain"}),
        json!({"op": "breed_egg", "parents": pair, "count": 200}),
        json!({"op": "daycare_walk", "deposit": pair, "steps": 250_000}),
        json!({"op": "daycare_run", "actions": [{"walk": 250_000}]}),
        json!({"op": "daycare_play", "commands": ["walk 250000"]}),
    ]
}

/// The response to each long request, with its lines of progress. With `cancels`, the first of those stops it.
fn answers(cancels: bool) -> Vec<(Value, Vec<Value>)> {
    let mut server = Server::new();
    server.answer(br#"{"op": "load", "source": "demo"}"#);
    let mut answers = Vec::new();
    for mut request in long_requests() {
        request["id"] = request["op"].clone();
        request["pack"] = json!(1);
        request["progress"] = json!(true);
        let cancel = Cancel::default();
        let switch = cancel.clone();
        let (sender, lines) = mpsc::channel();
        let response = server.answer_with(request.to_string().as_bytes(), cancel, move |line| {
            sender.send(serde_json::from_str::<Value>(&line).unwrap()["progress"].take()).unwrap();
            if cancels {
                switch.cancel();
            }
        });
        answers.push((serde_json::from_str(&response).unwrap(), lines.try_iter().collect()));
    }
    answers
}

#[test]
fn progress_rises_from_nothing_to_the_total() {
    for (response, progress) in answers(false) {
        assert!(response.get("ok").is_some(), "{response}");
        let done = Vec::from_iter(progress.iter().map(|line| line["done"].as_u64().unwrap()));
        assert!(done.len() > 1 && done[0] == 0 && done.is_sorted(), "{}: {done:?}", response["id"]);
        assert_eq!(done.last().copied(), progress[0]["total"].as_u64(), "{}", response["id"]);
    }
}

#[test]
fn each_stops_once_it_is_cancelled() {
    for (response, _) in answers(true) {
        assert_eq!(response["error"]["code"], "cancelled", "{}", response["id"]);
    }
}
