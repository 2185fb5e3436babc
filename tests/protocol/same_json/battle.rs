use serde_json::json;

use super::{on_demo, same};

#[test]
fn battle_run() {
    let side = |species| json!({"party": [{"species": species, "level": 9}]});
    let script = json!({
        "id": "a",
        "sides": [side("REEDLET"), side("PIPLOVER")],
        "rounds": [{"luck": 500, "choices": [[{"move": "NUDGE"}], [{"move": "DART"}]]}],
    });
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, script.to_string()).unwrap();
    let result = on_demo(json!({"op": "battle_run", "script": script, "script_id": "a", "log": true}));
    assert_eq!(result["states"].as_array().unwrap().len(), 2);
    same(&["battle", "run", "demo", file.path().to_str().unwrap(), "--log"], result);
}

#[test]
fn battle_trainers() {
    let result = on_demo(json!({"op": "battle_trainers"}));
    assert!(!result["trainers"].as_array().unwrap().is_empty());
    same(&["battle", "trainers", "demo"], result);
}

#[test]
fn battle_watch() {
    let text = "=== One ===\nReedlet\nLevel: 9\n- Nudge\n\n=== Two ===\nPiplover\nLevel: 9\n- Dart\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let name = file.path().to_str().unwrap();
    let second = json!({"file": name, "text": text, "pick": "Two"});
    let lineup = json!({"first": "Sable", "second": second, "terms": {"level": 12}});
    let result =
        on_demo(json!({"op": "battle_watch", "lineup": lineup, "seed": 3, "policy": ["greedy", "random"]}));
    assert_eq!(result["sides"][1]["name"], "Two");
    let second = format!("{name}#Two");
    let options = ["--level", "12", "--seed", "3", "--policy", "greedy,random"];
    same(&[&["battle", "watch", "demo", "Sable", &second], &options[..]].concat(), result);
}

#[test]
fn battle_play() {
    let start =
        json!({"op": "battle_play", "player": "Alder", "foe": "Sable", "seed": 4, "bag": ["POKEBALL:2"]});
    let command = ["battle", "play", "demo", "Sable", "--as", "Alder", "--seed", "4", "--bag", "POKEBALL:2"];
    same(&command, on_demo(start.clone()));

    // A round played after a save is the round played without one, and the command opens the same save.
    let answers = json!([{"choices": [{"switch": 1}]}]);
    let mut in_one_go = start.clone();
    in_one_go["answers"] = answers.clone();
    let mut saving = start;
    saving["save"] = json!(true);
    let save = on_demo(saving)["save"].take();
    let resumed = on_demo(json!({"op": "battle_play", "resume": save, "answers": answers}));
    assert_eq!((&resumed["round"], &resumed["error"]), (&json!(1), &json!(null)));
    assert_eq!(resumed, on_demo(in_one_go));

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, save.as_str().unwrap()).unwrap();
    let command = ["battle", "play", "demo", "--resume", file.path().to_str().unwrap()];
    same(&command, on_demo(json!({"op": "battle_play", "resume": save})));
}
