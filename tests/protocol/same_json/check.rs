//! `check`, `explain`, `show`, `diff` and `export`.

use std::fs;

use serde_json::json;

use super::{on_demo, same};
use crate::protocol::client::{DEMO, ok, refused};

const MANIFEST: &str = "Format = 1\nExtends = demo\n";

#[test]
fn check_and_diff() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pack.txt"), MANIFEST).unwrap();
    // The encoding is an error for `check`, though other operations only warn of it.
    fs::write(folder.path().join("moves.txt"), b"[NUDGE]\nName = Empuj\xF3n\nCategory = special\n").unwrap();
    let path = folder.path().to_str().unwrap();

    let checked = ok(json!({"op": "check", "source": path}));
    assert_eq!(checked["diagnostics"][0]["severity"], "error");
    same(&["check", path], checked);

    let compared = ok(json!({"op": "diff", "source": path, "old": *DEMO}));
    assert_eq!(compared["differences"].as_array().unwrap().len(), 1);
    same(&["diff", "demo", path], compared);
    assert_eq!(refused("invalid_input", json!({"op": "diff", "pack": *DEMO}))["place"], "old");
}

#[test]
fn check_gives_the_fixes_of_a_pack_in_memory_and_takes_its_own_baseline() {
    let files = json!({"pack.txt": "Format = 1\nExtends =\n"});
    // `[A]`, and `Hidden = sí` in UTF-8.
    let source =
        json!({"name": "mod", "files": files, "binary_files": {"moves.txt": "W0FdCkhpZGRlbiA9IHPDrQo="}});
    let checked =
        ok(json!({"op": "check", "source": source, "fix": true, "diff": true, "write_baseline": true}));
    assert_eq!(checked["fixes"]["files"][0]["text"], "[A]\nHidden = true\n");
    assert!(checked["diff"].as_str().unwrap().ends_with("-Hidden = sí\n+Hidden = true\n"));
    let again = ok(json!({"op": "check", "source": source, "baseline": checked["baseline"]}));
    assert_eq!(again["diagnostics"], json!([]));

    let garbled = json!({"name": "mod", "files": files, "binary_files": {"a.txt": "?"}});
    assert_eq!(
        refused("bad_request", json!({"op": "check", "source": garbled}))["place"],
        "source.binary_files.a.txt"
    );
}

#[test]
fn explain() {
    same(&["explain"], ok(json!({"op": "explain"})));
    same(&["explain", "encoding"], ok(json!({"op": "explain", "name": "encoding"})));
}

#[test]
fn show() {
    same(
        &["show", "move", "nudge", "demo"],
        on_demo(json!({"op": "show", "kind": "move", "record": "nudge"})),
    );
}

#[test]
fn export() {
    same(&["export", "demo", "--only", "trainers"], on_demo(json!({"op": "export", "only": ["trainers"]})));
}
