//! The editor's operations, on a pack in memory and on one in a folder.

use std::path::Path;
use std::sync::Arc;

use rulepack::Loader;
use rulepack::ide::{TextPosition, Workspace};
use rulepack::pbs::MemoryFiles;
use serde_json::{Value, json};

use crate::protocol::client::{list, ok, refused};

const RULES: &str = "[Define,Mine]\n# Whether it makes a noise.\nGet loud = true\nGet quiet = not loud\n";
const ABILITIES: &str = "[ECO]\nName = Eco\n";
const SPECIES: &str = "[REEDLET]\nName = Cañí\nAbilities = ECO\n";
const FILES: [(&str, &str); 4] = [
    ("pack.txt", "Format = 1\nExtends = demo\n"),
    ("rules/mine.txt", RULES),
    ("PBS/abilities.txt", ABILITIES),
    ("PBS/pokemon.txt", SPECIES),
];

fn request(op: &str, file: &str, line: u32, column: u32) -> Value {
    let source = json!({"name": "mine", "files": Value::from_iter(FILES)});
    json!({"op": op, "source": source, "file": file, "line": line, "column": column})
}

fn range(file: &str, line: u32, column: u32, end_column: u32) -> Value {
    json!({"file": file, "line": line, "column": column, "end_line": line, "end_column": end_column})
}

#[test]
fn a_name_is_explained_and_followed_both_ways() {
    let hover = ok(request("hover", "rules/mine.txt", 4, 18));
    assert!(hover["markdown"].as_str().unwrap().contains("# Whether it makes a noise."), "{hover}");
    let definition = ok(request("definition", "rules/mine.txt", 4, 18));
    assert_eq!(definition["places"], json!([range("<mine>/rules/mine.txt", 3, 5, 9)]));
    let uses = ok(request("references", "<mine>/rules/mine.txt", 3, 5));
    assert_eq!(uses["places"], json!([hover["range"]]));
}

#[test]
fn unsaved_text_is_completed_and_fixed() {
    let mut complete = request("complete", "rules/mine.txt", 5, 14);
    complete["text"] = format!("{RULES}Get calm = qu").into();
    let found = ok(complete);
    assert_eq!(found["range"], range("<mine>/rules/mine.txt", 5, 12, 14));
    assert!(list(&found["items"]).iter().any(|item| item["name"] == "quiet" && item["kind"] == "function"));

    let mut actions = request("code_actions", "PBS/pokemon.txt", 3, 1);
    actions["text"] = SPECIES.replace("ECO", "ECHO").into();
    let fix = ok(actions)["actions"][0].take();
    assert_eq!((&fix["title"], &fix["safe"]), (&json!("Change to `ECO`"), &json!(false)));
    assert_eq!([&fix["edits"][0]["column"], &fix["edits"][0]["end_column"]], [13, 17]);
}

#[test]
fn a_rename_gives_the_same_edits_in_memory_and_in_a_folder_and_makes_none() {
    let here = tempfile::tempdir().unwrap();
    for (name, text) in FILES {
        let path = here.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let mut in_memory = request("rename", "PBS/abilities.txt", 1, 2);
    in_memory["new_name"] = "ECHO".into();
    let mut in_folder = in_memory.clone();
    in_folder["source"] = here.path().to_str().into();
    for request in [in_memory, in_folder] {
        let renamed = ok(request);
        let edits = list(&renamed["edits"])
            .iter()
            .map(|edit| json!([edit["line"], edit["column"], edit["replacement"]]));
        assert_eq!(Value::from_iter(edits), json!([[1, 2, "ECHO"], [3, 13, "ECHO"]]));
    }
    assert_eq!(std::fs::read_to_string(here.path().join("PBS/abilities.txt")).unwrap(), ABILITIES);
}

#[test]
fn a_rename_in_memory_lists_the_games_scripts() {
    let mut rename = request("rename", "PBS/abilities.txt", 1, 2);
    rename["new_name"] = "ECHO".into();
    rename["source"]["files"]["Plugins/eco.rb"] = "hasAbility?(:ECO)".into();
    let report = ok(rename);
    assert!(report["warning"].as_str().unwrap().contains("eco.rb"), "{report}");
}

#[test]
fn a_cursor_that_is_nowhere_names_the_field_to_blame() {
    for (place, file, line, column) in
        [("file", "PBS/nothing.txt", 1, 1), ("line", "pack.txt", 9, 1), ("column", "pack.txt", 1, 0)]
    {
        assert_eq!(refused("invalid_input", request("complete", file, line, column))["place"], place);
    }
}

#[test]
fn a_loaded_pack_is_asked_by_its_handle() {
    let mut hover = request("hover", "PBS/pokemon.txt", 3, 14);
    let source = hover.as_object_mut().unwrap().remove("source");
    hover["pack"] = ok(json!({"op": "load", "source": source}))["pack"].take();
    assert!(ok(hover)["markdown"].as_str().unwrap().contains("[ECO]\nName = Eco"));
}

#[test]
fn a_workspace_in_memory_follows_unsaved_edits() {
    let files = FILES.map(|(name, text)| (format!("/game/{name}"), text.as_bytes()));
    let mut workspace = Workspace::new(Arc::new(MemoryFiles::new(files)), Loader::new());
    let marked = |workspace: &Workspace| {
        let analysis = workspace.analyses().next().unwrap();
        Vec::from_iter(analysis.markers().map(|marker| analysis.sources().slice(marker.span).to_owned()))
    };
    let path = Path::new("/game/rules/mine.txt");
    workspace.pin(Path::new("/game"), true);
    let saved = marked(&workspace);
    workspace.open(path, RULES.to_owned());
    workspace.edit(path, Some([TextPosition::new(3, 16), TextPosition::new(3, 20)]), "lod");
    assert!(marked(&workspace).contains(&"lod".to_owned()));
    workspace.close(path);
    assert_eq!(marked(&workspace), saved);
}

#[test]
fn mods_are_refused_and_the_advice_works() {
    let source = json!({"name": "mod", "files": {"PBS/pokemon.txt": "[REEDLET]\nEggMoves = NUDGE\n"}});
    let mut hover = json!({"op": "hover", "source": "demo", "mods": [source], "file": "PBS/pokemon.txt", "line": 2, "column": 13});
    assert_eq!(refused("bad_request", hover.clone())["place"], "mods");
    hover.as_object_mut().unwrap().remove("mods");
    hover["source"] = source;
    hover["rules"] = json!(["demo"]);
    assert!(ok(hover)["markdown"].as_str().unwrap().contains("[NUDGE]"));
}
