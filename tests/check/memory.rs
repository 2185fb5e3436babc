//! A game checks and is fixed alike from disk, from memory and through an overlay.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rulepack::Pack;
use rulepack::pbs::{Disk, Encoding, MemoryFiles, Overlay, PackSource};
use rulepack::query::{self, CheckReport, CheckRequest, Context};
use serde_json::{Value, json};

use crate::check::game::{Game, MOVES, SPECIES};
use crate::check::scripts::{ENGINE, PLUGIN, extended, packed, scripts_archive};

/// Each of its scripts, its settings, its scenario and its flaws changes what is found.
fn whole_game() -> Game {
    let game = extended()
        .with("Data/Scripts.rxdata", scripts_archive(&[packed(ENGINE)]))
        .with("Plugins/Mine/a.rb", PLUGIN)
        .with("Data/PluginScripts.rxdata", "cut short")
        .with("tests/a.txt", "nonsense\n")
        .with("PBS/Items.txt", "")
        .configured("[Severity]\ndecimal-comma = error\n[Ignore]\nbad-line = PBS/*\n[Names]\nkeys = Mood")
        .edit(SPECIES, "Height = 0.6", "Mood = 1\nHeight = 0,6")
        .edit(MOVES, "FIRE", "Fire");
    let moves = Encoding::Windows1252.encode(&game.text(MOVES).replace('\n', "\r\n")).unwrap();
    game.with(MOVES, moves)
}

/// Every file under `folder`, by its path from `top`.
fn files_under(top: &Path, folder: &Path) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_under(top, &path));
        } else {
            files
                .push((path.strip_prefix(top).unwrap().display().to_string(), std::fs::read(&path).unwrap()));
        }
    }
    files
}

fn checked(pack: &Pack) -> CheckReport {
    let mut request = CheckRequest::new();
    request.fix = true;
    request.diff = true;
    request.write_baseline = true;
    query::check(pack, &request, &Context::default()).unwrap()
}

/// A report's JSON, with `folder` taken off the front of its paths.
fn portable(report: &CheckReport, folder: &str) -> Value {
    let mut json = json!(report);
    for finding in json["diagnostics"].as_array_mut().unwrap() {
        finding["file"] =
            finding["file"].as_str().unwrap().strip_prefix(folder).unwrap().replace('\\', "/").into();
    }
    json
}

#[test]
fn a_game_with_scripts_and_settings_gets_the_same_check_and_fixes_from_memory() {
    let game = whole_game();
    let on_disk = checked(&game.load());
    let expected = portable(&on_disk, &game.folder.display().to_string());
    let found = on_disk.diagnostics.iter().map(|finding| format!("{:?} {}", finding.severity, finding.code));
    assert_eq!(
        Vec::from_iter(found),
        [
            "Error scenario-syntax",
            "Error encoding",
            "Error unknown-name",
            "Error decimal-comma",
            "Warning ignored-file",
            "Warning damaged-scripts",
            "Warning unused-ignore",
        ]
    );
    let edit = json!({"line": 8, "column": 8, "end_line": 8, "end_column": 12, "replacement": "FIRE"});
    assert_eq!(expected["fixes"]["files"][0]["edits"], json!([edit]));

    let source = PackSource::memory("game", files_under(&game.folder, &game.folder));
    let in_memory = checked(&Game::loader().load_source(&source).unwrap());
    assert_eq!(portable(&in_memory, "<game>"), expected);

    let tree = MemoryFiles::new(files_under(game.root.path(), &game.folder));
    let in_a_tree =
        checked(&Game::loader().files(Arc::new(tree)).load("Mi Pokémon, 2/PBS/moves.txt").unwrap());
    assert_eq!(portable(&in_a_tree, "Mi Pokémon, 2"), expected);

    assert_eq!(in_memory.repairs.changes.len(), 2);
    for (written, held) in on_disk.repairs.changes.iter().zip(&in_memory.repairs.changes) {
        written.write().unwrap();
        assert_eq!(game.bytes(&held.path_in_game), held.fixed_bytes());
        assert!(held.write().is_err());
    }
}

#[test]
fn packs_in_one_tree_extend_each_other_and_share_settings() {
    let tree = MemoryFiles::new([
        ("base/PBS/abilities.txt", &b"[GLOW]\nName = Glow\nMood = 1\n"[..]),
        ("base/rulepack.txt", b"Format = 1\n[Names]\nkeys = Mood\n"),
        ("mod/pack.txt", b"Format = 1\nExtends = ../base\n"),
    ]);
    let pack = Game::loader().files(Arc::new(tree)).load("mod").unwrap();
    assert_eq!(
        Vec::from_iter(pack.stack.layers.iter().map(|layer| &layer.name)),
        ["essentials", "base", "mod"]
    );
    assert_eq!(pack.diagnostics, []);
}

#[test]
fn an_overlay_replaces_and_adds_records_scripts_and_settings() {
    let game = extended().with("Data/Scripts/all.rb", ENGINE);
    let unsaved = [
        ("Plugins/New/a.rb", PLUGIN),
        ("rulepack.txt", "Format = 1\n[Names]\nkeys = Mood\n"),
        ("PBS/../PBS/abilities.txt", "[GLOW]\nName = Unsaved\nMood = 1\n"),
    ];
    let unsaved = unsaved
        .map(|(file, text)| -> (PathBuf, Arc<[u8]>) { (game.folder.join(file), text.as_bytes().into()) });
    let pack =
        Game::loader().files(Arc::new(Overlay::new(Arc::new(Disk), unsaved))).load(&game.folder).unwrap();
    assert_eq!(pack.diagnostics, []);
    assert_eq!(pack.data.abilities.get("GLOW").unwrap().name, "Unsaved");
    assert!(game.load().has_errors());
}
