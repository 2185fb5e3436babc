//! Packs on top of packs.

use std::fs;
use std::path::Path;

use rulepack_pbs::{Known, LoadError, PackSource, Stack, StackOptions};
use serde_json::json;

use crate::game::{Game, Loaded, options};

fn pack(name: &str, extends: &str, files: &[(&str, &str)]) -> PackSource {
    let manifest = format!("Format = 1\nName = {name}\nExtends = {extends}\n");
    PackSource::memory(name, files.iter().copied().chain([("pack.txt", manifest.as_str())]))
}

fn with_bases(bases: &[(&str, PackSource)]) -> StackOptions {
    let mut options = options();
    options.built_in.insert("game".to_owned(), Game::sample().source());
    options.built_in.extend(bases.iter().map(|(name, pack)| (name.to_string(), pack.clone())));
    options
}

fn load(pack: &PackSource, options: &StackOptions) -> Loaded {
    Loaded::new(Stack::gather(pack, options).unwrap(), &Known::default())
}

fn names(loaded: &Loaded) -> Vec<&str> {
    loaded.stack.layers.iter().map(|layer| layer.name.as_str()).collect()
}

fn write(root: &Path, path: &str, text: &str) {
    fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
    fs::write(root.join(path), text).unwrap();
}

#[test]
fn a_later_layer_changes_a_record_key_by_key_and_forms_follow() {
    let patch = pack("patch", "game", &[("PBS/pokemon.txt", "[CINDLE]\nCatchRate = 3\nEggGroups =\n")]);
    let loaded = load(&patch, &with_bases(&[])).clean();
    assert_eq!(loaded.field("species", "CINDLE", "Name"), "Cindle");
    assert_eq!(loaded.field("species", "CINDLE", "EggGroups"), json!([]));
    assert_eq!(loaded.field("forms", "CINDLE,1", "CatchRate"), 3);
    let span = loaded.data.species.get("CINDLE").unwrap().span_of("CatchRate");
    assert_eq!(loaded.stack.layer_of(span).unwrap().name, "patch");
}

#[test]
fn a_later_layer_replaces_a_whole_team_or_block_and_keeps_the_rest() {
    let files = [
        ("trainers.txt", "[SMITH,Ada]\nPokemon = STEAMER,2\n"),
        ("encounters.txt", "[4]\nLand\n1,CINDLE,2\n"),
    ];
    let loaded = load(&pack("patch", "game", &files), &with_bases(&[])).clean();
    assert_eq!(
        loaded.field("trainers", "SMITH,Ada,0", "Pokemon"),
        json!([{"Species": "STEAMER", "Level": 2}])
    );
    assert_eq!(loaded.field("trainers", "SMITH,Ada,0", "LoseText"), "Well, well.");
    assert_eq!(loaded.field("encounters", "4,0", "Land")["Slots"], json!([[1, "CINDLE", 2, 2]]));
    assert_eq!(loaded.field("encounters", "4,0", "OldRod")["StepChance"], 7);
}

#[test]
fn a_pack_adds_to_what_essentials_fixes_in_scripts() {
    let files = [
        ("PBS/egg_groups.txt", "[Volcanic]\n"),
        ("PBS/limits.txt", "[Limits]\nMaxLevel = 200\n"),
        ("PBS/known_names.txt", "[Keys,pokemon]\nMood\n"),
        ("PBS/pokemon.txt", "[CINDLE]\nEggGroups = Volcanic\nMoves = 150,BUMP\nMood = calm\n"),
    ];
    let loaded = load(&pack("more", "game", &files), &with_bases(&[])).clean();
    assert_eq!(loaded.data.species.get("CINDLE").unwrap().origin.extra("Mood"), Some("calm"));
}

#[test]
fn a_shared_base_loads_once_and_rules_replace_the_list() {
    let mut options = with_bases(&[("a", pack("a", "essentials", &[])), ("b", pack("b", "essentials", &[]))]);
    let top = pack("top", "b, a", &[]);
    assert_eq!(names(&load(&top, &options)), ["essentials", "b", "a", "top"]);
    options.rules = vec!["a".to_owned()];
    assert_eq!(names(&load(&top, &options)), ["essentials", "a", "top"]);
}

#[test]
fn packs_that_extend_each_other_are_refused_with_the_chain() {
    let options = with_bases(&[("a", pack("a", "b", &[])), ("b", pack("b", "a", &[]))]);
    let error = Stack::gather(&pack("top", "a", &[]), &options).unwrap_err();
    assert!(matches!(error, LoadError::Cycle { .. }));
    assert!(
        error.to_string().starts_with("<b>/pack.txt:3: these packs extend each other: a -> b -> a"),
        "{error}"
    );
}

#[test]
fn a_bad_manifest_is_refused_with_its_line_and_the_next_step() {
    for (manifest, expected) in [
        ("Name = x\n", "pack.txt:1: the line `Format = 1` is missing"),
        ("Novelty = 1\nFormat = 2\n", "pack.txt:2: this version reads packs of format 1"),
        ("Format = 1\nExtend = a\n", "pack.txt:2: unknown key `Extend`; did you mean `Extends`?"),
        (
            "Format = 1\nExtends = esentials\n",
            "pack.txt:2: there is no rule set or folder `esentials`; did you mean `essentials`?",
        ),
    ] {
        let error =
            Stack::gather(&PackSource::memory("p", [("pack.txt", manifest)]), &options()).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_hidden_move_comes_last_needs_no_type_and_yields_to_the_game() {
    let moves = "[FLOUNDER]\nHidden = true\nType = ABSENT\n[BUMP]\nHidden = true\nPriority = 3\n";
    let mut options = with_bases(&[("base", pack("base", "", &[("PBS/moves.txt", moves)]))]);
    options.rules = vec!["essentials".to_owned(), "base".to_owned()];
    let loaded = load(&Game::sample().source(), &options).clean();
    let moves = &loaded.data.moves;
    assert_eq!(moves.keys().take(2).collect::<Vec<_>>(), ["BUMP", "SINGE"]);
    assert!(moves.get("FLOUNDER").unwrap().hidden && moves.get("FLOUNDER").unwrap().r#type.is_none());
    assert_eq!((moves.get("BUMP").unwrap().hidden, moves.get("BUMP").unwrap().priority), (false, 0));
    assert_eq!(loaded.data.records("moves").len(), 2);
}

#[test]
fn folders_extend_folders_and_list_their_rule_files_in_order() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "mi versión/pack.txt", "Format = 1\nExtends = ..\\base común\n");
    write(root.path(), "mi versión/PBS/abilities.txt", "[GLOW]\nName = Fulgor\n");
    write(root.path(), "mi versión/PBS/backup/abilities.txt", "nonsense");
    write(root.path(), "mi versión/PBS/~$ilities.txt", "\0\0");
    write(root.path(), "base común/abilities.txt", "[GLOW]\nDescription = Warm.\n");
    write(root.path(), "base común/rules/z.txt", "\u{FEFF}last");
    write(root.path(), "base común/rules/a/b.txt", "first");
    write(root.path(), "base común/tests/t.txt", "test");
    for given in ["mi versión", "mi versión/PBS"] {
        let loaded = load(&PackSource::folder(root.path().join(given)), &options()).clean();
        assert_eq!(names(&loaded), ["essentials", "base común", "mi versión"]);
        assert_eq!(loaded.field("abilities", "GLOW", "Description"), "Warm.");
        let base = &loaded.stack.layers[1];
        let texts: Vec<_> = base
            .rule_files
            .iter()
            .chain(&base.test_files)
            .map(|&file| loaded.stack.sources.text(file))
            .collect();
        assert_eq!(texts, ["first", "last", "test"]);
    }
}

#[test]
fn a_missing_or_empty_folder_is_refused() {
    let root = tempfile::tempdir().unwrap();
    let gather = |path: &Path| Stack::gather(&PackSource::folder(path), &options()).unwrap_err();
    assert!(matches!(gather(&root.path().join("absent")), LoadError::NotFound { .. }));
    assert!(matches!(gather(root.path()), LoadError::NotAPack { .. }));
}

#[test]
fn a_bare_games_plugin_file_is_not_taken_for_one_of_ours() {
    let game = Game::sample().with("habitats", "some plugin's own layout");
    assert_eq!(game.load().findings(), ["Note ignored-file habitats:1"]);
}

#[test]
fn a_manifest_reads_alike_with_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let manifest = ["# A note", "Format = 1", "Name = mine", "Extends =", ""].join(end);
        assert_eq!(names(&load(&PackSource::memory("pack", [("pack.txt", manifest)]), &options())), ["mine"]);
    }
}
