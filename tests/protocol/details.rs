//! What a tool with a screen needs beyond a command's JSON: the details of findings, and the names of troops.

use std::fs;

use serde_json::{Value, json};

use crate::protocol::client::{DEMO, list, ok, refused};

fn findings_of(moves: &str, details: bool) -> Value {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("PBS")).unwrap();
    fs::write(folder.path().join("pack.txt"), "Format = 1\nExtends = demo\n").unwrap();
    fs::write(folder.path().join("PBS/moves.txt"), moves).unwrap();
    let pack = ok(json!({"op": "load", "source": folder.path(), "allow_errors": true}))["pack"].take();
    ok(json!({"op": "check", "pack": pack, "details": details}))["diagnostics"].take()
}

#[test]
fn details_mark_each_place_of_a_finding_and_give_the_edits_of_its_fix() {
    let moves = "[ONE]\nName = Uno\nType = Fire\n[TWO]\nName = Dos\nType  = Fire\n";
    let plain = findings_of(moves, false);
    let at = list(&plain).iter().position(|finding| finding["code"] == "unknown-name").unwrap();
    assert_eq!(plain[at].get("marked"), None);
    assert_eq!(plain[at].get("edits"), None);

    let finding = findings_of(moves, true)[at].take();
    assert_eq!(finding["marked"], json!({"column": 8, "end_column": 12}));
    assert_eq!(finding["related"][0]["marked"], json!({"column": 9, "end_column": 13}));
    let edit = |line, column, end_column| {
        let file = &finding["file"];
        json!({"file": file, "line": line, "column": column, "end_line": line, "end_column": end_column, "replacement": "FIRE"})
    };
    assert_eq!(finding["edits"], json!([edit(3, 8, 12), edit(6, 9, 13)]));
}

#[test]
fn the_overview_of_troops_names_what_the_other_reports_give_by_id() {
    let overview = ok(json!({"op": "troops_overview", "pack": *DEMO, "lang": "es"}));
    let with_id = |key: &str, id: &str| list(&overview[key]).iter().find(|word| word["id"] == id).unwrap();
    assert_eq!(with_id("terrains", "Forest")["name"], "Bosque");
    assert_eq!(with_id("members", "REAVER")["is_building"], false);
    assert!(list(&overview["abilities"]).iter().any(|ability| ability["about"].is_string()));

    let in_factions: usize =
        list(&overview["factions"]).iter().map(|faction| list(&faction["members"]).len()).sum();
    assert_eq!(in_factions, list(&overview["members"]).len());

    assert_eq!(overview["table"][0]["attack"]["id"], "Normal");
    assert_eq!(overview["armor_types"][1]["id"], "Medium");
    assert_eq!(overview["table"][0]["cells"][1], json!({"percent": 175.0, "edge": "strong"}));
}

#[test]
fn the_overview_of_a_game_without_troops_is_empty() {
    let pack = ok(json!({"op": "load", "source": "essentials"}))["pack"].take();
    let overview = ok(json!({"op": "troops_overview", "pack": pack}));
    assert_eq!(overview["members"], json!([]));
    assert_eq!(overview["table"], json!([]));
}

#[test]
fn a_fight_at_equal_cost_is_the_one_that_the_report_plays() {
    let mut request =
        json!({"op": "troops_fight", "pack": *DEMO, "army": ["REAVER", "HARPOONER"], "equal_cost": true});
    request["costs"] = json!(true);
    let fight = ok(request.clone());
    let winner = fight["winner"].as_u64().unwrap() as usize;
    let squad = &fight["armies"][winner][0];
    let sheet = ok(json!({"op": "troops_show", "pack": *DEMO, "name": squad["troop"]}));
    let number = |value: &Value| value.as_f64().unwrap();
    assert_eq!(number(&fight["costs"][winner]), number(&squad["count"]) * number(&sheet["cost"]));

    let report = ok(json!({"op": "troops_report", "pack": *DEMO, "only": "fights"}));
    let share_kept = number(&squad["hp"]) / (number(&squad["count"]) * number(&sheet["hp"]));
    assert!((number(&report["margins"]["REAVER"]["HARPOONER"]).abs() - share_kept).abs() < 1e-9);

    request["army"][0] = json!("REAVER:3");
    refused("invalid_input", request);
}
