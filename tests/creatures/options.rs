//! The example of `docs/options.md`, on a side with a partner.

use rulepack::protocol::Server;
use serde_json::{Map, Value, json};

use crate::creatures::protocol::ask;

/// Plays rounds of a double battle, each with whether the two allies surge, and tells which rounds were allowed.
fn allowed(side: Value, rounds: &[[bool; 2]]) -> Vec<bool> {
    let mut files = Map::new();
    for block in include_str!("../../docs/options.md").split("```ini\n# ").skip(1) {
        let (path, text) = block.split("```").next().unwrap().split_once('\n').unwrap();
        files.insert(path.to_owned(), text.into());
    }
    let mut server = Server::new();
    let load = json!({"op": "load", "source": {"name": "surge", "files": files}});
    let pack = ask(&mut server, load)["ok"]["pack"].take();
    let setup = json!({"size": 2, "sides": [side, {"party": [member(), member()]}]});
    let battle =
        ask(&mut server, json!({"op": "start", "pack": pack, "setup": setup}))["ok"]["battle"].take();
    let play = |surges: &[bool; 2]| {
        let choices = surges.map(|surge| json!({"move": "GRUMBLE", "surge": surge}));
        let sides = json!([{"choices": choices}, {"policy": "greedy"}]);
        ask(&mut server, json!({"op": "choose", "battle": battle, "sides": sides})).get("ok").is_some()
    };
    rounds.iter().map(play).collect()
}

fn member() -> Value {
    json!({"species": "PUTTYKIN", "level": 20, "moves": ["GRUMBLE"], "surge_type": "FIRE"})
}

#[test]
fn each_trainer_surges_once() {
    let partners = json!({"party": [member()], "partners": [{"party": [member()]}]});
    assert_eq!(allowed(partners.clone(), &[[true, true]]), [true]);
    let in_turn = [[true, false], [true, false], [false, true], [false, true]];
    assert_eq!(allowed(partners, &in_turn), [true, false, true, false]);

    let alone = json!({"party": [member(), member()]});
    assert_eq!(allowed(alone, &[[true, true], [true, false], [false, true]]), [false, true, false]);
}
