use serde_json::{Value, json};

use super::{on_demo, same};
use crate::protocol::client::ok;

#[test]
fn sim() {
    let lineup = json!({"first": "Sable", "second": "Alder", "terms": {"level": 20}});
    let result = on_demo(json!({"op": "sim", "lineup": lineup, "battles": 6, "seed": 3}));
    assert_eq!(result["battles"], 6);
    same(&["sim", "demo", "Sable", "Alder", "--level", "20", "--battles", "6", "--seed", "3"], result);
}

#[test]
fn sim_merge() {
    let folder = tempfile::tempdir().unwrap();
    let mut paths = Vec::new();
    let mut shards = Vec::new();
    for index in [1, 2] {
        let text = on_demo(json!({"op": "sim", "battles": 5, "shard": format!("{index}/2")})).to_string();
        let path = folder.path().join(format!("{index}.json"));
        std::fs::write(&path, &text).unwrap();
        shards.push(json!({"file": path, "text": text}));
        paths.push(path.display().to_string());
    }
    let merged = ok(json!({"op": "sim_merge", "shards": shards}));
    assert_eq!(merged, on_demo(json!({"op": "sim", "battles": 5})));
    same(&["sim", "--merge", &paths[0], &paths[1]], merged);
}

#[test]
fn tournament() {
    let teams = ["Wren", "Sable", "Alder"];
    let result = on_demo(
        json!({"op": "tournament", "teams": teams, "battles": 2, "policy": "random", "against": "demo"}),
    );
    assert_eq!(result["matches"][2]["change"]["p_value"], 1.0);
    let line = "tournament demo Wren Sable Alder --battles 2 --policy random --against demo";
    same(&Vec::from_iter(line.split(' ')), result);
}

#[test]
fn difficulty() {
    let result = on_demo(
        json!({"op": "difficulty", "trainers": ["Wren"], "teams": 2, "answers": 0, "against": "demo"}),
    );
    assert_eq!(result["fights"][0]["casual"]["change"]["after"]["battles"], 2);
    same(&Vec::from_iter("difficulty demo Wren --teams 2 --answers 0 --against demo".split(' ')), result);
}

#[test]
fn rank() {
    let result = on_demo(json!({"op": "rank", "only": ["abilities"], "battles": 3, "members": 1}));
    assert_eq!(result["rankings"][0]["table"], "abilities");
    same(&Vec::from_iter("rank demo --only abilities --battles 3 --members 1".split(' ')), result);
}

#[test]
fn damage() {
    let attacker = "Reedlet, level 20";
    let result = on_demo(json!({
        "op": "damage", "attacker": attacker, "move": "Nudge", "defender": "PIPLOVER",
        "attacker_stages": {"ATTACK": 2}, "explain": true,
    }));
    assert_ne!(result["explanation"], Value::Null);
    same(
        &["damage", "demo", attacker, "Nudge", "PIPLOVER", "--attacker-stages", "ATTACK=2", "--explain"],
        result,
    );
}
