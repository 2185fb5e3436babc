//! What users stored with the release opens with no flag, and goes on as it would have then.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::released::desk::Desk;
use crate::released::snapshot::compare;

/// Restores a saved battle, and compares its state, and the next two steps, with the release's.
fn resume_battle(name: &str, pack: &str, first_answers: Value) {
    let desk = Desk::new();
    let at_random = json!([{"policy": "random"}, {"policy": "random"}]);
    let responses = desk.serve(&[
        json!({"op": "load", "source": pack}),
        json!({"op": "restore", "pack": 1, "save": desk.read(&format!("stored/{name}.json"))}),
        json!({"op": "view", "battle": 2}),
        json!({"op": "view", "battle": 2, "seen_by": 0}),
        json!({"op": "choose", "battle": 2, "sides": first_answers}),
        json!({"op": "choose", "battle": 2, "sides": at_random}),
        json!({"op": "view", "battle": 2}),
    ]);
    assert!(responses[1].get("ok").is_some(), "{}", responses[1]);
    compare(&format!("resumed-{name}"), responses[1..].into());
}

fn both_greedy() -> Value {
    json!([{"policy": "greedy"}, {"policy": "greedy"}])
}

#[test]
fn a_battle_between_rounds_resumes() {
    resume_battle("between-rounds", "game", both_greedy());
}

#[test]
fn a_double_battle_resumes() {
    resume_battle("double", "game", both_greedy());
}

#[test]
fn a_battle_that_waits_for_a_replacement_resumes() {
    resume_battle("replacement", "game", json!([{"send": 2}, null]));
}

#[test]
fn a_battle_under_the_effects_of_a_pack_resumes() {
    let choices = json!([{"choices": [{"move": "FUSE"}]}, {"choices": [{"move": "CHILL"}]}]);
    resume_battle("own-effects", "own", choices);
}

#[test]
fn a_save_of_battle_play_resumes() {
    let answers = r#"{"choices": [{"switch": 1}]}"#;
    let ran = Desk::new().run_with("battle play game --resume stored/battle-play.json", answers);
    assert_eq!(ran.status, 0, "{}", ran.messages);
    compare("resumed-battle-play", ran.printed.into());
}

#[test]
fn a_day_care_goes_on() {
    let desk = Desk::new();
    let responses = desk.serve(&[
        json!({"op": "load", "source": "game"}),
        json!({"op": "restore", "pack": 1, "save": desk.read("stored/day-care.json")}),
        json!({"op": "visit", "day_care": 2, "action": {"walk": 600}}),
        json!({"op": "visit", "day_care": 2, "action": "collect"}),
    ]);
    assert!(responses[1].get("ok").is_some(), "{}", responses[1]);
    compare("resumed-day-care", responses[1..].into());
}

#[test]
fn a_save_of_daycare_play_goes_on() {
    let pack = rulepack::Pack::load(format!("{}/game", crate::released::desk::FIXTURES)).unwrap();
    let saved = Desk::new().read("stored/daycare-play.json");
    let saved = serde_json::from_str(&saved).unwrap();
    let care = rulepack::rules::breeding::DayCare::load(&pack.rules.unwrap(), &saved).unwrap();
    assert_eq!(care.steps(), 1500);
}

#[test]
fn a_baseline_still_hides_its_findings() {
    let ran = Desk::new().run("check faulty --baseline stored/baseline.json --deny warnings");
    assert_eq!(ran.printed[0]["diagnostics"], json!([]));
    assert_eq!(ran.printed[0]["hidden"]["baseline"], 4);
    assert_eq!(ran.status, 0);
}

#[test]
fn shards_merge_with_each_other_and_with_new_ones() {
    let desk = Desk::new();
    let old = desk.run("sim --merge stored/shard-1.json stored/shard-2.json");
    compare("merged-shards", old.printed.clone().into());

    let second = desk.run("sim game Sable Alder --battles 20 --policy greedy --shard 2/2");
    fs::write(desk.path("new-shard.json"), second.printed[0].to_string()).unwrap();
    let mixed = desk.run("sim --merge stored/shard-1.json new-shard.json");
    assert_eq!(mixed.status, 0, "{}", mixed.messages);
    assert_eq!(mixed.printed[0]["wins"], old.printed[0]["wins"]);
}

#[test]
fn the_demo_is_still_the_pack_that_shards_were_made_on() {
    let desk = Desk::new();
    let second = desk.run("sim demo Sable Alder --battles 20 --policy greedy --shard 2/2");
    fs::write(desk.path("new-shard.json"), second.printed[0].to_string()).unwrap();
    let mixed = desk.run("sim --merge stored/shard-1.json new-shard.json");
    assert_eq!(mixed.status, 0, "{}", mixed.messages);
}

/// Writes out `essentials` as the release ejected it. It is stored as one JSON object of files, compressed.
fn unpack_essentials(desk: &Desk) {
    let packed = fs::read(desk.path("stored/ejected-essentials.json.zlib")).unwrap();
    let unpacked = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
    let files: BTreeMap<String, String> = serde_json::from_slice(&unpacked).unwrap();
    for (name, text) in files {
        let path = desk.path("stored/ejected-essentials").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

#[test]
fn ejected_rule_sets_play_the_battle_that_they_did() {
    let desk = Desk::new();
    unpack_essentials(&desk);
    let stacks = [
        ("base", "stored/ejected-essentials"),
        ("overlays", "stored/ejected-troops stored/ejected-standard stored/ejected-fixes"),
        ("base-under-built-in-overlays", "stored/ejected-essentials standard fixes"),
        ("base-over-built-in-base", "essentials stored/ejected-essentials"),
    ];
    for (name, stack) in stacks {
        let rules = String::from_iter(stack.split(' ').map(|layer| format!(" --rules {layer}")));
        let ran = desk.run(&format!("sim game Sable Alder --battles 4{rules}"));
        assert_eq!(ran.status, 0, "{name}: {}", ran.messages);
        compare(&format!("ejected-{name}"), ran.printed.into());
    }
}
