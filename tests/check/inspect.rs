//! `diff` and `show`.

use rulepack::Loader;
use rulepack::inspect::{diff, find_record};
use rulepack::pbs::PackSource;
use serde_json::{Value, json};

use crate::check::game::{Game, MOVES, SPECIES};

fn differences(old: &Game, new: &Game) -> Value {
    json!(diff(&old.load(), &new.load()))
}

#[test]
fn layout_order_comments_and_stated_defaults_are_no_difference() {
    let text = Game::new().text(MOVES);
    let (first, second) = text.split_at(text.find("[SINGE]").unwrap());
    let moved = Game::new().with(MOVES, second.replace(" = ", "=").replace('\n', " # a\r\n"));
    let moved = moved.with("PBS/moves_more.txt", format!("{first}Priority = 0\n"));
    assert_eq!(differences(&Game::new(), &moved), json!([]));
}

#[test]
fn a_change_is_told_once_though_a_form_inherits_it() {
    let new = Game::new().edit(SPECIES, "0.6", "0.7").edit(
        "PBS/abilities.txt",
        "[GLOW]",
        "[DIM]\nName = Dim\n[GLOW]",
    );
    let height = json!([{"key": "Height", "old": 0.6, "new": 0.7}]);
    assert_eq!(
        differences(&Game::new(), &new),
        json!([
            {"table": "abilities", "id": "DIM", "status": "added", "fields": []},
            {"table": "species", "id": "CINDLE", "status": "changed", "fields": height},
        ])
    );
}

#[test]
fn rule_text_is_compared_without_its_comments_and_indentation() {
    let with =
        |rule: &str| Game::new().with("rules/a.txt", format!("[Define]\nGet twice(n: Int): Int =\n{rule}\n"));
    assert_eq!(differences(&with("  n * 2"), &with("\tn * 2 # doubled")), json!([]));
    assert_eq!(differences(&with("  n * 2"), &with("  n * 3"))[0]["fields"][0]["new"], "n * 3");
}

#[test]
fn diff_prints_text_and_markdown_in_which_a_name_stays_text() {
    let (old, name) = (Game::new().with("PBS/abilities_more.txt", "[DIM]\nName = Dim\n"), "`@all` <b>");
    let new = Game::new().edit(MOVES, "Power = 40", "Power = 50").edit(MOVES, "Singe", name);
    let print = |format| {
        let output = old.command(&format!("diff . --format {format}")).arg(&new.folder).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let text = print("text");
    assert!(
        text.contains("abilities\n  - DIM\n") && text.contains("  ~ BUMP\n      Power: 40 -> 50\n"),
        "{text}"
    );
    let markdown = print("markdown");
    assert!(markdown.contains("- Changed `SINGE`\n  - `Name`: `Singe` -> `` `@all` <b> ``\n"), "{markdown}");
}

#[test]
fn show_gives_the_file_line_and_layer_of_written_and_inherited_fields() {
    let game = Game::new().with("mod/pack.txt", "Format = 1\nName = Tweak\nExtends = ..\n");
    let game = game.with("mod/PBS/pokemon.txt", "[CINDLE]\nHeight = 2\n");
    let (status, out, messages) = game.run("show species cindle_1 mod --format json");
    assert_eq!(status, 0, "{messages}");
    let shown: Value = serde_json::from_str(&out).unwrap();
    let source = |key: &str| {
        let field = shown["fields"].as_array().unwrap().iter().find(|field| field["key"] == key).unwrap();
        let file = field["source"]["file"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap();
        json!([field["provenance"], file, field["source"]["line"], field["source"]["layer"] == "Tweak"])
    };
    assert_eq!(source("Types"), json!(["written", "pokemon_forms.txt", 3, false]));
    assert_eq!(source("Moves"), json!(["inherited", "pokemon.txt", 6, false]));
    assert_eq!(source("Height"), json!(["inherited", "pokemon.txt", 2, true]));
}

#[test]
fn an_unknown_kind_or_id_gets_a_suggestion() {
    let pack = Game::new().load();
    let refusal = |kind, id| find_record(&pack.data, kind, id).unwrap_err().to_string();
    assert!(refusal("mvoes", "BUMP").ends_with("try: moves"));
    assert!(refusal("Move", "BUMPP").ends_with("did you mean `BUMP`?"));
}

#[test]
fn a_pack_differs_from_its_built_in_base_only_in_what_it_changes() {
    let rules = "[Define]\nGet twice(n: Int): Int = n * 2\n";
    let base = PackSource::memory("base", [("pack.txt", "Format = 1\nExtends =\n"), ("rules/a.txt", rules)]);
    let loader = Loader::new().with_pack("base", base);
    let extending = |rules| {
        let files = [("pack.txt", "Format = 1\nExtends = base\n"), ("rules/b.txt", rules)];
        loader.load_source(&PackSource::memory("mine", files)).unwrap()
    };
    let base = loader.load("base").unwrap();
    assert_eq!(diff(&base, &extending("")), []);
    assert_eq!(diff(&extending(""), &base), []);
    assert_eq!(diff(&base, &extending(rules)), []);
    let changed_to = |rules| json!(diff(&base, &extending(rules)))[0]["fields"].take();
    let key = "Get twice(n: Int): Int";
    assert_eq!(
        changed_to("[Define]\nGet twice(n: Int): Int = n + n\n"),
        json!([{"key": key, "old": "n * 2", "new": "n + n"}])
    );
    assert_eq!(
        changed_to("[Define]\nGet twice(n: Int): Int =\n"),
        json!([{"key": key, "old": "n * 2", "new": null}])
    );
    assert_eq!(
        json!(diff(&base, &extending("[Constants]\nMine = 1\n"))),
        json!([{"table": "rules", "id": "Constants", "status": "added", "fields": []}])
    );
}
