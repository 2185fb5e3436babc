//! Every bad request gets an error value that says where it is wrong.

use serde_json::{Value, json};

use crate::protocol::client::{DEMO, ok, refused, send, trainers};

#[test]
fn what_is_not_a_json_object_is_refused() {
    let deep = "[".repeat(10_000);
    for request in [&b""[..], b"{\"op\": ", b"{\"op\": \"\xff\"}", b"{} {}", deep.as_bytes()] {
        assert_eq!(send(request)["error"]["code"], "bad_json");
    }
    refused("bad_request", json!(["hello"]));
    refused("bad_request", json!({}));
}

#[test]
fn an_error_echoes_the_id_and_speaks_the_language_asked_for() {
    let response = send(br#"{"id": ["a", 1], "op": "strat", "lang": "es"}"#);
    let message = "no existe la operación `strat`; ¿querías decir `start`?";
    assert_eq!(response, json!({"id": ["a", 1], "error": {"code": "unknown_op", "message": message}}));
}

#[test]
fn only_this_version_is_spoken() {
    assert_eq!(ok(json!({"op": "hello", "protocol": 1}))["protocol"], 1);
    refused("unsupported_protocol", json!({"op": "hello", "protocol": 2}));
}

#[test]
fn every_operation_refuses_an_unknown_field() {
    for op in crate::protocol::client::list(&ok(json!({"op": "hello"}))["ops"]) {
        assert_eq!(refused("bad_request", json!({"op": op, "extra": 1}))["place"], "extra", "{op}");
    }
}

#[test]
fn a_mistake_deep_in_a_setup_is_placed() {
    let wren = json!({"trainer": "Wren"});
    let with = |member: Value| json!({"sides": [wren, {"party": [member]}]});
    for (code, place, setup) in [
        ("bad_request", "setup.wether", json!({"wether": "Rain", "sides": [wren, wren]})),
        ("bad_request", "setup.sides", json!({"sides": [wren]})),
        ("bad_request", "setup.sides[0].badge", json!({"sides": [{"trainer": "Wren", "badge": 1}, wren]})),
        ("bad_request", "setup.sides[1].party[0].lvl", with(json!({"species": "REEDLET", "lvl": 5}))),
        ("bad_request", "setup.sides[1].party[0].level", with(json!({"species": "REEDLET", "level": 5.5}))),
        ("invalid_input", "setup.sides[1].party[0].species", with(json!({"species": "REDLET", "level": 5}))),
        ("invalid_input", "setup.sides[1].trainer", json!({"sides": [wren, {"trainer": "Nobody"}]})),
    ] {
        assert_eq!(refused(code, json!({"op": "start", "pack": *DEMO, "setup": setup}))["place"], place);
    }
}

#[test]
fn a_handle_is_good_for_one_thing_until_it_is_closed() {
    let battle = trainers();
    refused("bad_handle", json!({"op": "view", "battle": *DEMO}));
    refused("bad_handle", json!({"op": "view", "day_care": battle}));
    refused("bad_request", json!({"op": "close", "battle": battle, "pack": *DEMO}));
    ok(json!({"op": "close", "battle": battle}));
    assert_ne!(trainers(), battle);
    refused("bad_handle", json!({"op": "view", "battle": battle}));
    refused("bad_handle", json!({"op": "close", "battle": battle}));
}

#[test]
fn a_whole_number_may_be_written_as_a_float() {
    let battle = trainers();
    let as_floats = ok(json!({"op": "choices", "battle": battle.as_f64(), "side": 1.0}));
    assert_eq!(as_floats, ok(json!({"op": "choices", "battle": battle, "side": 1})));
}

#[test]
fn an_empty_list_is_as_good_as_an_empty_object() {
    let answers = |empty: Value| {
        let member = json!({"species": "REEDLET", "level": 5, "moves": [], "ivs": empty, "evs": empty});
        let sides = json!([{"party": [member, member]}, {"trainer": "Wren"}]);
        let units = vec![json!({"troop": "REAVER", "conditions": [], "values": empty}); 200];
        [
            ok(json!({"op": "start", "pack": *DEMO, "setup": {"sides": sides}}))["events"].take(),
            ok(json!({"op": "live_hits", "pack": *DEMO, "units": units, "hits": []})),
            ok(json!({"op": "open_day_care", "pack": *DEMO, "player": empty, "settings": empty}))["party"]
                .take(),
            // A script's setup is flattened into it.
            ok(
                json!({"op": "battle_run", "pack": *DEMO, "script": {"sides": [{"party": [member]}, {"party": [member]}]}}),
            ),
        ]
    };
    assert_eq!(answers(json!([])), answers(json!({})));

    let unit = |key: &str, value: Value| json!({"op": "live_hits", "pack": *DEMO, "hits": [], "units": [{"troop": "REAVER", key: value}]});
    assert_eq!(refused("bad_request", unit("values", json!([1])))["place"], "units[0].values");
    let message = refused("bad_request", unit("hp", json!([])))["message"].take();
    assert!(message.as_str().unwrap().contains("sequence"), "{message}");
}

/// Pointers to every value within `value`.
fn parts(value: &Value, at: &str, found: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, it)| (index.to_string(), it)).collect(),
        _ => Vec::new(),
    };
    for (key, child) in children {
        found.push(format!("{at}/{key}"));
        parts(child, &format!("{at}/{key}"), found);
    }
}

#[test]
fn no_odd_value_anywhere_in_a_request_is_an_internal_error() {
    let member = json!({"species": "REEDLET", "level": 5, "form": 0, "hp": 3, "pp": [1], "ivs": {"HP": 1}});
    let setup =
        json!({"size": 1, "sides": [{"party": [member], "slots": 1, "badges": 1}, {"trainer": "Wren"}]});
    let parent = json!({"species": "REEDLET", "level": 5, "exp": 150, "hatch_steps": 0, "ability_index": 0});
    let care = ok(json!({"op": "open_day_care", "pack": *DEMO, "party": [parent]}))["day_care"].take();
    let (battle, potion) = (trainers(), json!({"choices": [{"item": "POTION", "on": 0}]}));
    let aura = json!({"troop": "BELLRINGER", "distance": 1});
    let unit = json!({"troop": "REAVER", "hp": 1, "auras": [aura], "values": {"Rushing.turns": 1}});
    let live_hit = json!({"attacker": 0, "defender": 1, "distance": 1});
    let requests = [
        json!({"op": "start", "pack": *DEMO, "seed": 1, "setup": setup}),
        json!({"op": "choices", "battle": battle, "side": 0, "items": ["POTION"]}),
        json!({"op": "choose", "battle": battle, "sides": [{"choices": [{"move": "SNAP", "target": 1}]}, potion]}),
        json!({"op": "choose", "battle": battle, "sides": [{"choices": [{"switch": 1}]}, {"send": 1}]}),
        json!({"op": "open_day_care", "pack": *DEMO, "party": [parent], "player": {"id": 1, "region": 0}}),
        json!({"op": "visit", "day_care": care, "action": {"withdraw": 0}}),
        json!({"op": "hit", "pack": *DEMO, "attack": "Normal", "armor": "Heavy", "damage": 1, "points": 1}),
        json!({"op": "live_hits", "pack": *DEMO, "units": [unit, {"troop": "REAVER"}], "hits": [live_hit]}),
    ];
    let odd = json!([null, 0, -1, u32::MAX, i32::MIN, u64::MAX, 1e308, "", "é\u{0}", [], {}]);
    for request in requests {
        let mut places = Vec::new();
        parts(&request, "", &mut places);
        for (place, value) in
            places.iter().flat_map(|it| crate::protocol::client::list(&odd).iter().map(move |odd| (it, odd)))
        {
            let mut changed = request.clone();
            *changed.pointer_mut(place).unwrap() = value.clone();
            let response = send(changed.to_string().as_bytes());
            assert_ne!(response["error"]["code"], "internal", "{changed} gave {response}");
        }
    }
}

#[test]
fn a_request_with_millions_of_values_is_refused_before_they_are_built() {
    let zeros = "0,".repeat(1_100_000);
    let request = format!(r#"{{"op": "hello", "x": [{zeros}0]}}"#);
    let mut server = rulepack::protocol::Server::new();
    let mut response = String::new();
    let used = allocation_counter::measure(|| response = server.answer(request.as_bytes()));
    assert!(response.contains("bad_request") && response.contains("1000000 values"), "{response}");
    assert!(used.bytes_max < request.len() as u64, "{}", used.bytes_max);

    // Commas inside a string are no values.
    let request = format!(r#"{{"op": "hello", "id": "\"{zeros}"}}"#);
    assert!(server.answer(request.as_bytes()).contains(r#""ok":"#));
}
