//! Findings appear and go as the user types, and their fixes apply.

use std::process::Command;

use rulepack::pbs::Encoding;
use serde_json::{Value, json};

use crate::lsp::editor::Editor;
use crate::lsp::pack::{MOVES, Pack, RULES, SPECIES, TESTS};

fn codes(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|diagnostic| diagnostic["code"].as_str().unwrap()).collect()
}

#[test]
fn a_typo_is_marked_and_fixed_and_the_move_is_renamed() {
    let mut editor = Editor::new(Pack::new());
    let saved = editor.pack.read(SPECIES);
    editor.open(SPECIES);
    assert_eq!(editor.diagnostics(SPECIES), [] as [Value; 0]);

    editor.replace(SPECIES, "5,CHILLIDO", "5,CHILIDO");
    let [typo] = &editor.diagnostics(SPECIES)[..] else { panic!("one typo, one diagnostic") };
    assert_eq!((&typo["severity"], &typo["source"]), (&json!(1), &json!("rulepack")));
    assert_eq!(
        typo["range"],
        json!({ "start": { "line": 5, "character": 19 }, "end": { "line": 5, "character": 26 } })
    );
    assert!(typo["message"].as_str().unwrap().ends_with("did you mean `CHILLIDO`?"), "{typo}");

    let [fix] = &editor.actions(SPECIES, &typo["range"])[..] else { panic!("one fix") };
    assert_eq!(fix["title"], "Change to `CHILLIDO`");
    editor.apply(&fix["edit"]);
    assert_eq!(editor.diagnostics(SPECIES), [] as [Value; 0]);
    assert_eq!(editor.text(SPECIES), saved);

    let edit = editor.ask("rename", SPECIES, "5,CHI^LLIDO", json!({ "newName": "GRITO" })).unwrap();
    editor.apply(&edit);
    assert_eq!(editor.text(SPECIES), saved.replace("CHILLIDO", "GRITO"));
    // The name for players, the comment and the scenario's title are only text.
    assert_eq!(
        format!("\u{FEFF}{}", editor.text(MOVES)),
        editor.pack.read(MOVES).replace("[CHILLIDO]", "[GRITO]")
    );
    assert_eq!(editor.text(RULES), editor.pack.read(RULES).replace("CHILLIDO", "GRITO"));
    let scenario = editor.pack.read(TESTS).replace("CHILLIDO", "GRITO").replace("[GRITO", "[CHILLIDO");
    assert_eq!(editor.text(TESTS), scenario);
    assert_eq!(editor.all_diagnostics(), []);
    assert_eq!(editor.pack.read(SPECIES), saved, "only the editor writes files");

    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn a_workspace_shows_what_check_reports_with_its_settings_comments_and_scripts() {
    let pack = Pack::new();
    pack.append(
        MOVES,
        "Powr = 1\r\nColor = red # rulepack: ignore unknown-key\r\nBrillo = 2\r\nPriority = x\r\n",
    );
    pack.append(RULES, "Get quiet(id: Move) = not lod(id)\n");
    pack.append(TESTS, "Expct = true\n");
    pack.write("rulepack.txt", "Format = 1\n[Severity]\nunknown-key = note\n[Ignore]\nall = nothing.txt\n");
    pack.write("Plugins/brillo.rb", "SCHEMA[\"Brillo\"] = [:brillo, \"u\"]\n");
    let mut check = Command::new(env!("CARGO_BIN_EXE_rulepack"));
    let output =
        check.args(["check", "--format", "json", "--lang", "es"]).current_dir(&pack.root).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut expected: Vec<_> = (report["diagnostics"].as_array().unwrap().iter())
        .map(|found| {
            let severity =
                ["error", "warning", "note"].iter().position(|name| found["severity"] == *name).unwrap() + 1;
            let file = found["file"].as_str().unwrap().replace('\\', "/");
            json!([file, found["line"], found["code"], severity, found["message"]]).to_string()
        })
        .collect();

    let editor = Editor::spawn(pack, "es");
    let root = editor.uri("");
    let mut editor = editor.greet(json!({ "capabilities": {}, "rootUri": root }));
    editor.wait_for(MOVES, |_| true);
    let mut shown: Vec<_> = (editor.all_diagnostics().iter())
        .map(|(file, found)| {
            let (line, message) =
                (found["range"]["start"]["line"].as_u64().unwrap() + 1, found["message"].as_str().unwrap());
            json!([file, line, found["code"], found["severity"], message.lines().next()]).to_string()
        })
        .collect();
    expected.sort();
    shown.sort();
    assert_eq!(shown, expected);
    assert_eq!(shown.len(), 5, "{shown:#?}");
}

#[test]
fn columns_count_utf16_units_and_a_bom_only_if_it_was_sent() {
    let mut editor = Editor::new(Pack::new());
    let trainers = "PBS/trainers.txt";
    editor.open_with(
        trainers,
        "\u{FEFF}[RANGR,Ana]\r\nPokemon = GRILLO,5\r\n[RANGER,Íñigo 😀,x]\r\nPokemon = GRILLO,5\r\n",
    );
    let marked = |editor: &mut Editor| -> Vec<String> {
        editor.diagnostics(trainers).iter().map(|found| editor.text_at(trainers, &found["range"])).collect()
    };
    assert_eq!(marked(&mut editor), ["RANGR", "x"]);
    editor.replace(trainers, "\u{FEFF}", "");
    editor.replace(trainers, "x]", "dos]");
    assert_eq!(marked(&mut editor), ["RANGR", "dos"]);
}

#[test]
fn a_repeated_mistake_is_marked_everywhere_and_fixed_here_or_everywhere() {
    let mut editor = Editor::new(Pack::new());
    editor.replace(SPECIES, "CHILLIDO\r\nTutorMoves = CHILLIDO", "CHILIDO\r\nTutorMoves = CHILIDO");
    let diagnostics = editor.diagnostics(SPECIES);
    assert_eq!(diagnostics.len(), 2);
    let [here, everywhere] = &editor.actions(SPECIES, &diagnostics[1]["range"])[..] else {
        panic!("two fixes")
    };
    let lines = |action: &Value| -> Vec<Value> {
        let edits = action["edit"]["changes"][editor.uri(SPECIES)].as_array().unwrap();
        edits.iter().map(|edit| edit["range"]["start"]["line"].clone()).collect()
    };
    assert_eq!((lines(here), lines(everywhere)), (vec![json!(6)], vec![json!(5), json!(6)]));
}

#[test]
fn fixing_everywhere_leaves_out_the_files_that_the_editor_would_damage() {
    let pack = Pack::new();
    let record = |name: &str| format!("[REEDLET]\nName = {name}\nEggMoves = CHILIDO\n");
    pack.write("PBS/pokemon_ansi.txt", Encoding::Windows1252.encode(&record("Caña")).unwrap());
    pack.write("PBS/pokemon_wide.txt", Encoding::Utf16Le.encode(&record("Cañón")).unwrap());
    let mut editor = Editor::new(pack);
    editor.replace(SPECIES, "CHILLIDO\r\nTutorMoves = CHILLIDO", "CHILIDO\r\nTutorMoves = CHILIDO");
    let range = editor.diagnostics(SPECIES)[0]["range"].clone();
    let [here, everywhere] = &editor.actions(SPECIES, &range)[..] else { panic!("two fixes") };
    assert_eq!(here["isPreferred"], false, "a guess is not applied by the editor's own choice");
    assert!(everywhere["title"].as_str().unwrap().starts_with("Fix this in 2 of 4 places"), "{everywhere}");
    let files: Vec<_> = everywhere["edit"]["changes"].as_object().unwrap().keys().cloned().collect();
    assert_eq!(files, [editor.uri(SPECIES)]);
}

#[test]
fn an_open_file_is_fixed_only_if_the_editor_has_read_its_accents() {
    let file = "PBS/abilities.txt";
    let text = "[ECO]\nName = Eco\nDescription = Mágico\nDescription = Mágico\n";
    let pack = Pack::new();
    pack.write(file, Encoding::Windows1252.encode(text).unwrap());
    let mut editor = Editor::new(pack);
    let whole = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 4, "character": 0 } });
    editor.open_with(file, &text.replace('á', "\u{FFFD}"));
    assert_eq!(editor.actions(file, &whole), [] as [Value; 0]);
    editor.close(file);
    editor.open_with(file, text);
    assert_eq!(editor.actions(file, &whole).len(), 2);
}

#[test]
fn fix_all_takes_safe_fixes_and_no_guess() {
    let mut editor = Editor::new(Pack::new());
    editor.replace(MOVES, "Type = NORMAL\r\n", "Type = NORMAL\r\nType = NORMAL\r\n");
    // In the same record, an unknown key would make the repeat a guess too.
    editor.replace(MOVES, "agudísimo.\r\n", "agudísimo.\r\n[NUDGE]\r\nName = Codazo\r\nPriorty = 1\r\n");
    let start = json!({ "line": 0, "character": 0 });
    let [all] = &editor.actions(MOVES, &json!({ "start": start, "end": start }))[..] else {
        panic!("one action")
    };
    editor.apply(&all["edit"]);
    assert_eq!(codes(&editor.diagnostics(MOVES)), ["unknown-key"]);
}

#[test]
fn a_buffer_affects_other_files_until_it_is_closed_unsaved() {
    let mut editor = Editor::new(Pack::new());
    editor.open(RULES);
    editor.replace(MOVES, "[CHILLIDO]", "[OTRO]");
    let mut files: Vec<_> = editor.all_diagnostics().into_iter().map(|(file, _)| file).collect();
    files.dedup();
    assert_eq!(files, [SPECIES, RULES]);
    editor.close(MOVES);
    editor.wait_for(SPECIES, |published| published["diagnostics"] == json!([]));
    assert_eq!(editor.all_diagnostics(), []);
}

#[test]
fn a_change_on_disk_is_noticed_unannounced() {
    let mut editor = Editor::new(Pack::new());
    editor.replace(MOVES, "Target", "Brillo = 2\r\nTarget");
    assert_eq!(codes(&editor.diagnostics(MOVES)), ["unknown-key"]);
    editor.pack.write("Plugins/brillo.rb", "SCHEMA[\"Brillo\"] = [:brillo, \"u\"]\n");
    assert_eq!(editor.wait_for(MOVES, |published| published["diagnostics"] == json!([])), [] as [Value; 0]);
}

#[test]
fn opening_a_file_that_is_not_utf8_keeps_its_finding() {
    let (pack, file) = (Pack::new(), "PBS/abilities.txt");
    pack.write(file, b"[ECO]\nName = Eco m\xE1gico\n");
    let mut editor = Editor::new(pack);
    editor.open_with(file, "[ECO]\nName = Eco m\u{FFFD}gico\n");
    assert_eq!(codes(&editor.diagnostics(file)), ["encoding"]);
    editor.replace(file, "\u{FFFD}gico", "ágico y más");
    assert_eq!(codes(&editor.diagnostics(file)), ["encoding"]);
}

#[test]
fn a_pack_that_cannot_load_says_why_on_the_line_to_blame() {
    let mut editor = Editor::new(Pack::new());
    editor.replace("pack.txt", "demo", "dem");
    let [failure] = &editor.diagnostics("pack.txt")[..] else { panic!("one diagnostic") };
    assert_eq!(failure["range"]["start"]["line"], 1);
    assert_eq!(failure["message"], "there is no rule set or folder `dem`; did you mean `demo`?");
    editor.replace("pack.txt", "dem", "demo");
    assert_eq!(editor.diagnostics("pack.txt"), [] as [Value; 0]);
}
