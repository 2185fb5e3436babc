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
