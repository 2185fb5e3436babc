use std::process::Command;

use serde_json::{Value, json};

use super::{on_demo, printed, same};

const MOTHER: &str = "REEDLET:f@EVERSTONE,nature=CALM";
const FATHER: &str = "REEDLET:m";

#[test]
fn breed_odds() {
    let father = json!({"species": "REEDLET", "gender": "male"});
    let request = json!({"op": "breed_odds", "parents": [MOTHER, father], "want": "gender=f"});
    same(&["breed", "odds", "demo", MOTHER, FATHER, "--want", "gender=f"], on_demo(request));
}

#[test]
fn breed_egg() {
    let result = on_demo(json!({"op": "breed_egg", "parents": [MOTHER, FATHER], "count": 3, "seed": 5}));
    let eggs = printed(&["breed", "egg", "demo", MOTHER, FATHER, "--count", "3", "--seed", "5"]);
    assert_eq!(eggs.len(), 3);
    assert_eq!(json!({"eggs": eggs}).to_string(), result.to_string());
}

#[test]
fn breed_partners() {
    let request = json!({"op": "breed_partners", "species": "REEDLET"});
    same(&["breed", "partners", "demo", "REEDLET"], on_demo(request));
}

#[test]
fn breed_chain() {
    let request = json!({"op": "breed_chain", "species": "REEDLET", "move": "LULLABY"});
    same(&["breed", "chain", "demo", "REEDLET", "LULLABY"], on_demo(request));
}

#[test]
fn daycare_walk() {
    let request = json!({"op": "daycare_walk", "deposit": [MOTHER, FATHER], "steps": 3000, "seed": 2});
    same(&["daycare", "walk", "demo", MOTHER, FATHER, "--steps", "3000", "--seed", "2"], on_demo(request));
}

#[test]
fn daycare_run() {
    let mut visit =
        json!({"party": [MOTHER, FATHER], "actions": [{"deposit": 0}, {"deposit": 0}, {"walk": 900}]});
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, visit.to_string()).unwrap();
    visit["op"] = json!("daycare_run");
    same(&["daycare", "run", "demo", file.path().to_str().unwrap()], on_demo(visit));
}

#[test]
fn daycare_play() {
    let commands = ["deposit 1", "dance", "walk 300", "withdraw 1"];
    let result = on_demo(json!({"op": "daycare_play", "party": [MOTHER], "commands": commands}));

    let folder = tempfile::tempdir().unwrap();
    let typed = folder.path().join("typed.txt");
    let save = folder.path().join("save.json");
    std::fs::write(&typed, commands.join("\n")).unwrap();
    let mut play = Command::new(env!("CARGO_BIN_EXE_rulepack"));
    play.args(["daycare", "play", "demo", "--party", MOTHER, "--format", "json", "--lang", "en", "--save"]);
    let output = play.arg(&save).stdin(std::fs::File::open(typed).unwrap()).output().unwrap();
    let replies: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
    assert_eq!(replies.len(), commands.len() + 1);
    let saved = std::fs::read_to_string(save).unwrap();
    assert_eq!(json!({"replies": replies, "save": saved}).to_string(), result.to_string());
}
