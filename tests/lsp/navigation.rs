//! Hover, definitions and references go by what a name means, across records, rules and scenarios.

use serde_json::{Value, json};

use crate::lsp::editor::Editor;
use crate::lsp::pack::{MOVES, Pack, RULES, SPECIES, TESTS};

/// Each location, as `file:line text`.
fn places(
    editor: &mut Editor,
    method: &str,
    file: &str,
    around: &str,
    with_definitions: bool,
) -> Vec<String> {
    let answer =
        editor.ask(method, file, around, json!({ "context": { "includeDeclaration": with_definitions } }));
    let show = |location: &Value| {
        let (file, range) = (editor.file(&location["uri"]), &location["range"]);
        format!("{file}:{} {}", range["start"]["line"].as_u64().unwrap() + 1, editor.text_at(&file, range))
    };
    answer.unwrap().as_array().into_iter().flatten().map(show).collect()
}

#[test]
fn a_definition_is_the_record_and_its_rules() {
    let mut editor = Editor::new(Pack::new());
    let mut definitions = |file, around| places(&mut editor, "definition", file, around, true);
    assert_eq!(definitions(RULES, "== CHILLIDO^"), ["PBS/moves.txt:1 CHILLIDO"]);
    assert_eq!(definitions(RULES, "if ^loud"), ["rules/eco.txt:6 loud"]);
    assert_eq!(definitions(SPECIES, "= E^CO"), ["rules/eco.txt:1 ECO", "PBS/abilities.txt:1 ECO"]);
    assert_eq!(definitions(SPECIES, "Gri^llo"), [""; 0]);
}

#[test]
fn references_leave_out_text_and_ids_of_another_kind() {
    let pack = Pack::new();
    pack.write("PBS/items.txt", "[CHILLIDO]\nName = Silbato\n");
    let mut editor = Editor::new(pack);
    let mut uses = places(&mut editor, "references", MOVES, "[^CHILLIDO", false);
    uses.sort();
    let expected = [(SPECIES, 6), (SPECIES, 7), (RULES, 6), (TESTS, 2), (TESTS, 4)];
    assert_eq!(uses, expected.map(|(file, line)| format!("{file}:{line} CHILLIDO")));
    assert_eq!(places(&mut editor, "references", MOVES, "[^CHILLIDO", true).len(), expected.len() + 1);
}

#[test]
fn a_built_in_definition_opens_as_a_read_only_copy_that_leads_on_and_is_removed_on_exit() {
    let mut editor = Editor::new(Pack::new());
    let answer = editor.ask("definition", RULES, "On Multi^pliers", json!({})).unwrap();
    let copy = editor.file(&answer[0]["uri"]);
    assert_eq!(editor.text_at(&copy, &answer[0]["range"]), "Multipliers");
    assert!(std::fs::metadata(&copy).unwrap().permissions().readonly());
    let uses = places(&mut editor, "references", &copy, "[Hook,^Multipliers]", false);
    assert_eq!(uses[0], "rules/eco.txt:2 Multipliers");
    drop(editor);
    assert!(!std::fs::exists(copy).unwrap());
}

#[test]
fn hover_shows_records_rules_and_the_value_that_counts() {
    let pack = Pack::new();
    pack.append(MOVES, "[NUDGE]\r\nName = ```Codazo```\r\n");
    pack.append("PBS/abilities.txt", "Name = Eco nuevo\n");
    let mut editor = Editor::new(pack);
    for (file, around, shown) in [
        (SPECIES, "5,CHILL^IDO", "Description = Un chillido agudísimo."),
        (SPECIES, "NUD^GE", "````rulepack-pbs\n"),
        (SPECIES, "= EC^O", "On Multipliers as user"),
        (RULES, "On M^ultipliers", "Roles = user: Battler"),
        (RULES, "if l^oud", "# Whether it makes a noise.\nGet loud(id: Move)"),
        ("PBS/abilities.txt", "N^ame = Eco\n", "abilities.txt:3\nName = Eco nuevo"),
    ] {
        let hover = editor.ask("hover", file, around, json!({})).unwrap();
        assert!(
            hover["contents"]["value"].as_str().is_some_and(|text| text.contains(shown)),
            "{around}: {hover}"
        );
    }
}
