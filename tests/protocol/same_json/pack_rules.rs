//! `coverage`, `test`, `new`, `rules` and `demo`.

use serde_json::{Value, json};

use super::same;
use crate::protocol::client::{list, ok, refused};

#[test]
fn new_gives_a_pack_whose_coverage_and_tests_are_the_commands() {
    let here = tempfile::tempdir().unwrap();
    let folder = here.path().to_str().unwrap();
    same(&["new", folder], ok(json!({"op": "new"})));
    let made = ok(json!({"op": "new", "contents": true}));
    for name in list(&made["files"]).iter().filter_map(Value::as_str) {
        assert_eq!(made["contents"][name], std::fs::read_to_string(here.path().join(name)).unwrap());
    }

    std::fs::write(here.path().join("PBS/abilities_more.txt"), "[NOSY]\nName = Nosy\n").unwrap();
    let scenarios =
        "[Wrong]\nAlly = KINDLE\nFoe = KINDLE\nExpect = foe.hp == 1\n[Unreadable]\nAly = KINDLE\n";
    std::fs::write(here.path().join("tests/more.txt"), scenarios).unwrap();
    let coverage = ok(json!({"op": "coverage", "source": folder}));
    assert_eq!(coverage["gaps"][0]["id"], "NOSY");
    same(&["coverage", folder], coverage);
    let tested = ok(json!({"op": "test", "source": folder}));
    assert_eq!([&tested["passed"], &tested["failed"]], [2, 2]);
    same(&["test", folder], tested);
}

#[test]
fn rules_are_listed_and_ejected() {
    let listed = ok(json!({"op": "rules_list"}));
    assert!(list(&listed["rule_sets"]).iter().any(|set| set["name"] == "fixes"), "{listed}");
    same(&["rules", "list"], listed);
    let here = tempfile::tempdir().unwrap();
    let ejected = ok(json!({"op": "rules_eject", "name": "fixes"}));
    same(&["rules", "eject", "fixes", here.path().to_str().unwrap()], ejected);
    assert_eq!(refused("invalid_input", json!({"op": "rules_eject", "name": "nope"}))["place"], "name");
}

#[test]
fn demo() {
    let tour = ok(json!({"op": "demo", "seed": 5}));
    assert_eq!(list(&tour["check"]["diagnostics"]).len(), 0);
    assert_eq!(list(&tour["check_with_mistakes"]["diagnostics"]).len(), 2);
    assert_eq!(tour["played"]["battle"]["seed"], 5);
    same(&["demo", "--seed", "5"], tour);
}

#[test]
fn the_rules_of_a_game_are_shown() {
    let here = tempfile::tempdir().unwrap();
    let folder = here.path().to_str().unwrap();
    let settings = "module Settings\n  MECHANICS_GENERATION = 5\n  AFFECTION_EFFECTS = true\nend\n";
    std::fs::create_dir_all(here.path().join("Data/Scripts")).unwrap();
    std::fs::write(here.path().join("Data/Scripts/Settings.rb"), settings).unwrap();
    std::fs::write(here.path().join("pack.txt"), "Format = 1\n").unwrap();
    let shown = ok(json!({"op": "rules_show", "source": folder}));
    assert_eq!(shown["settings"][0]["value"], 5);
    assert_eq!(shown["gaps"], json!([{"kind": "unmodelled_setting", "id": "AFFECTION_EFFECTS"}]));
    same(&["rules", "show", folder], shown);
}
