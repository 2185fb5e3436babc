//! Loading, stacking and reloading.

use serde_json::{Value, json};

use crate::protocol::client::{DEMO, list, ok, refused, save, trainers};

/// A mod that gives the demo's first move this many PP.
fn pp_mod(pp: &str) -> Value {
    json!({"name": "mod", "files": {"PBS/moves.txt": format!("[NUDGE]\nTotalPP = {pp}\n")}})
}

fn new_battle(pack: &Value) -> Value {
    let team = json!({"party": [{"species": "REEDLET", "level": 5, "moves": ["NUDGE"]}]});
    ok(json!({"op": "start", "pack": pack, "setup": {"sides": [team, team]}}))["battle"].take()
}

fn full_pp(battle: &Value) -> Value {
    ok(json!({"op": "choices", "battle": battle, "side": 0}))["slots"][0]["options"]["moves"][0]["max_pp"]
        .take()
}

#[test]
fn mods_stack_in_order_and_saves_know_them() {
    let loaded =
        ok(json!({"op": "load", "source": "demo", "mods": [pp_mod("7"), "frozen-throne", pp_mod("9")]}));
    assert_eq!(list(&loaded["layers"])[4..], ["Saltmarsh League", "mod", "Frozen Throne", "mod"]);
    assert_eq!(full_pp(&new_battle(&loaded["pack"])), 9);
    let error =
        refused("bad_save", json!({"op": "restore", "pack": loaded["pack"], "save": save(&trainers())}));
    assert!(error["message"].as_str().unwrap().contains("other rules"), "{error}");
}

#[test]
fn a_failed_reload_keeps_the_old_rules_and_a_good_one_spares_running_battles() {
    let pack = ok(json!({"op": "load", "source": "demo", "mods": [pp_mod("7")]}))["pack"].take();
    let error = refused("pack_errors", json!({"op": "reload", "pack": pack, "mods": [pp_mod("lots")]}));
    let first = list(&error["diagnostics"]).iter().find(|it| it["severity"] == "error").unwrap();
    assert_eq!((&first["file"], &first["line"]), (&json!("<mod>/PBS/moves.txt"), &json!(2)));
    refused("load_failed", json!({"op": "reload", "pack": pack, "source": "no-such-folder"}));
    let running = new_battle(&pack);
    assert_eq!(full_pp(&running), 7);

    ok(json!({"op": "reload", "pack": pack, "mods": [pp_mod("9")]}));
    assert_eq!(full_pp(&new_battle(&pack)), 9);
    ok(json!({"op": "close", "pack": pack}));
    assert_eq!(full_pp(&running), 7);
}

#[test]
fn errors_in_records_can_be_allowed() {
    let loaded = ok(json!({"op": "load", "source": "demo", "mods": [pp_mod("lots")], "allow_errors": true}));
    assert!(list(&loaded["diagnostics"]).iter().any(|it| it["severity"] == "error"));
    assert_ne!(loaded["pack"], *DEMO);
}
