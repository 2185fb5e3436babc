//! A rename reaches every use, or is refused with the place to blame.

use serde_json::{Map, Value, json};

use crate::lsp::editor::Editor;
use crate::lsp::pack::{MOVES, Pack, RULES, SPECIES, TESTS};

fn rename(editor: &mut Editor, file: &str, around: &str, new: &str) -> Result<Value, String> {
    let answer = editor.ask("rename", file, around, json!({ "newName": new }));
    answer.map_err(|error| error["message"].as_str().unwrap().replace('\\', "/"))
}

#[test]
fn a_species_is_renamed_in_the_names_of_its_forms() {
    let mut editor = Editor::new(Pack::new());
    let prepared = editor.ask("prepareRename", "PBS/encounters.txt", "GRI^LLO_1", json!({})).unwrap();
    assert_eq!(editor.text_at("PBS/encounters.txt", &prepared["range"]), "GRILLO");
    let edit = rename(&mut editor, SPECIES, "[GRILLO^]", "CHAPULIN").unwrap();
    editor.apply(&edit);
    for (file, text) in crate::lsp::pack::FILES {
        assert_eq!(editor.text(file), text.trim_start_matches('\u{FEFF}').replace("GRILLO", "CHAPULIN"));
    }
}

#[test]
fn an_edit_lists_its_files_in_order() {
    let mut editor = Editor::new(Pack::new());
    let edit = rename(&mut editor, MOVES, "[^CHILLIDO", "GRITO").unwrap();
    let uris = edit["changes"].as_object().unwrap().keys();
    let files: Vec<_> = uris.map(|uri| editor.file(&uri.as_str().into())).collect();
    assert_eq!(files, [MOVES, SPECIES, RULES, TESTS]);
}

#[test]
fn no_finding_is_left_by_a_check_in_the_middle_of_a_rename() {
    // The IDs in a scenario are looked up only when it is played.
    for last in [MOVES, SPECIES, RULES] {
        let mut editor = Editor::new(Pack::new());
        let edit = rename(&mut editor, MOVES, "[^CHILLIDO", "GRITO").unwrap();
        let changes = edit["changes"].as_object().unwrap().clone().into_iter();
        let (late, early): (Map<_, _>, Map<_, _>) =
            changes.partition(|(uri, _)| editor.file(&uri.as_str().into()) == last);
        editor.apply(&json!({ "changes": early }));
        assert_ne!(editor.all_diagnostics(), [], "{last} still has the old name");
        editor.apply(&json!({ "changes": late }));
        assert_eq!(editor.all_diagnostics(), [], "{last} came last");
    }
}

#[test]
fn functions_traits_and_messages_are_renamed_and_their_wording_is_not() {
    let pack = Pack::new();
    let more = "[Traits]\nNoisy = A Noisy move is loud\n[Messages,en]\nRings = Rings, loud\n[Messages,es]\nRings = Suena\n\
                [Ability,ECO]\nOn Missed = if move has Noisy: say Rings\n";
    pack.append(RULES, more);
    pack.append(MOVES, "Flags = noisy\r\n");
    let mut editor = Editor::new(pack);
    for (around, new) in [("Get lo^ud", "shrill"), ("has N^oisy", "Ruidoso"), ("say R^ings", "Echoes")] {
        let edit = rename(&mut editor, RULES, around, new).unwrap();
        editor.apply(&edit);
    }
    let expected = (editor.pack.read(RULES).replace("loud(", "shrill("))
        .replace("Noisy =", "Ruidoso =")
        .replace("Noisy:", "Ruidoso:")
        .replace("Rings =", "Echoes =")
        .replace("say Rings", "say Echoes");
    assert_eq!(editor.text(RULES), expected);
    assert!(editor.text(MOVES).ends_with("Flags = Ruidoso\r\n"));
}

#[test]
fn a_rename_in_a_base_reaches_an_open_pack_that_extends_it_and_names_versions() {
    let pack = Pack::new();
    pack.write("mod/pack.txt", "Format = 1\nExtends = ..\n");
    pack.write("mod/PBS/moves.txt", "[CHILLIDO]\nPower = 90\n");
    let capabilities = json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } });
    let mut editor = Editor::spawn(pack, "en").greet(json!({ "capabilities": capabilities }));
    editor.open("mod/PBS/moves.txt");
    let edit = rename(&mut editor, MOVES, "[^CHILLIDO", "GRITO").unwrap();
    let version_of = |file: &str| {
        let mut documents =
            edit["documentChanges"].as_array().unwrap().iter().map(|change| &change["textDocument"]);
        documents.find(|document| editor.file(&document["uri"]) == file).expect(file)["version"].clone()
    };
    assert_eq!([version_of("mod/PBS/moves.txt"), version_of(SPECIES)], [json!(1), Value::Null]);
}

#[test]
fn a_name_that_is_not_the_packs_or_a_new_one_that_does_not_fit_is_refused() {
    let pack = Pack::new();
    pack.append(RULES, "Get quiet(id: Move, soft: Bool) = soft or always\nGet always = true\n");
    let mut editor = Editor::new(pack);
    for (file, around, new, reason) in [
        (SPECIES, "NUD^GE", "EMPUJON", "the built-in rules name `NUDGE` at <demo>/"),
        (RULES, "On Mul^tipliers", "Factors", "the built-in rules name `Multipliers`"),
        (SPECIES, "Gri^llo", "Otro", "only IDs, hooks"),
        (MOVES, "[^CHILLIDO", "NUDGE", "`NUDGE` is already taken"),
        (MOVES, "[^CHILLIDO", "AÑO", "`AÑO` cannot be a name"),
        (MOVES, "[^CHILLIDO", "", "cannot be a name"),
        (MOVES, "[^CHILLIDO", "grito", "must start with a capital"),
        (RULES, "Get lo^ud", "floor", "would cause a mistake at rules/eco.txt:"),
        (RULES, "Get al^ways", "soft", "rules/eco.txt:7"),
    ] {
        let refusal = rename(&mut editor, file, around, new).unwrap_err();
        assert!(refusal.contains(reason), "{around} to {new}: {refusal}");
    }
}

#[test]
fn a_use_that_cannot_be_changed_or_understood_stops_the_rename() {
    let script = miniz_oxide::deflate::compress_to_vec_zlib(b"learn(:CHILLIDO)", 6);
    let archive = [b"\x04\x08[\x06\"", &[script.len() as u8 + 5][..], &script].concat();
    let mut editor = Editor::new(Pack::new());
    for (file, bytes, reason) in [
        (
            "rules/more.txt",
            &b"[Define,More]\nGet odd(id: Move) = id == == CHILLIDO\n"[..],
            "means at rules/more.txt:2",
        ),
        ("PBS/pokemon_more.txt", b"[REEDLET]\nPluginMove = CHILLIDO\n", "means at PBS/pokemon_more.txt:2"),
        ("PBS/pokemon_more.txt", b"[REEDLET]\nName = Ca\xF1a\nEggMoves = CHILLIDO\n", "not UTF-8"),
        ("PBS/pokemon_more.txt", b"[REEDLET]\rEggMoves = CHILLIDO\r", "bare carriage return"),
        ("Data/Map001.rxdata", b"\x04\x08o\"\x15teach(:CHILLIDO)", "also in Data/Map001.rxdata"),
    ] {
        editor.pack.write(file, bytes);
        let refusal = rename(&mut editor, MOVES, "[^CHILLIDO", "GRITO").unwrap_err();
        assert!(refusal.contains(reason), "{file}: {refusal}");
        std::fs::remove_file(editor.pack.root.join(file)).unwrap();
    }
    editor.pack.write("PBS/plugin_tutors.txt", b"[1]\nMove = CHILLIDO\n");
    editor.pack.write("Data/Scripts.rxdata", &archive);
    rename(&mut editor, MOVES, "[^CHILLIDO", "GRITO").unwrap();
    let warning = &editor.notifications.last().unwrap()["params"]["message"];
    assert!(warning.as_str().unwrap().starts_with("graphics and sounds named after `CHILLIDO`"));
    assert!(
        warning.as_str().unwrap().contains("also in Data/Scripts.rxdata, PBS/plugin_tutors.txt"),
        "{warning}"
    );
}
