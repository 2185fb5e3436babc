//! What is offered depends on the place, even in a half-typed line.

use serde_json::{Value, json};

use crate::lsp::editor::Editor;
use crate::lsp::pack::{MOVES, Pack, RULES, SPECIES, TESTS};

/// The items at the `^` of a line that is added to a file.
fn items(editor: &mut Editor, file: &str, line: &str) -> Vec<Value> {
    let text = format!("{}\n{line}", editor.pack.read(file));
    editor.open_with(file, &text.replace('^', ""));
    let answer = editor.ask("completion", file, &text, json!({})).unwrap();
    answer.as_array().cloned().unwrap_or_default()
}

/// Each case is a file, a line, a name that fits there and one that does not.
fn expect(cases: &[(&str, &str, &str, &str)]) {
    let mut editor = Editor::new(Pack::new());
    for &(file, line, fits, misfit) in cases {
        let items = items(&mut editor, file, line);
        let has = |name: &str| items.iter().any(|item| item["label"] == name);
        assert!(
            has(fits) && !has(misfit),
            "`{line}` should offer {fits} and not {misfit}: {} items",
            items.len()
        );
    }
}

#[test]
fn records_get_their_own_keys_and_ids_of_the_right_kind() {
    expect(&[
        (MOVES, "Acc^", "Accuracy", "BaseStats"),
        (MOVES, "FunctionCode = Rec^", "RecoilThirdOfDamageDealt", "NUDGE"),
        (MOVES, "Flags = Contact,^", "CanProtect", "NUDGE"),
        (SPECIES, "EggMoves = NUDGE,CH^ # año", "CHILLIDO", "ECO"),
        (SPECIES, "Evolutions = REEDLET,^", "Level", "REEDLET"),
        ("PBS/encounters.txt", "    10,GR^", "GRILLO", "NUDGE"),
        (TESTS, "Ally = GRILLO, ability ^", "ECO", "NUDGE"),
    ]);
}

#[test]
fn rules_get_hooks_roles_fields_functions_and_ids() {
    expect(&[
        (RULES, "[Ability,E^", "ECO", "NUDGE"),
        (RULES, "[Ability,ECO]\nOn ^", "Accuracy", "ECO"),
        (RULES, "[Ability,ECO]\nOn Accuracy as ^", "target", "loud"),
        (RULES, "[Ability,ECO]\nOn Accuracy = if user.^", "hp", "loud"),
        (RULES, "[Ability,ECO]\nOn Accuracy =\n    if lo^", "loud", "ECO"),
        (RULES, "[Ability,ECO]\nOn Accuracy = if loud(CH^", "CHILLIDO", "ECO"),
        (RULES, "[Ability,ECO]\nOn Accuracy = fire Mi^", "Missed", "ECO"),
        (RULES, "[Ability,ECO]\nOn Accuracy = say Mi^", "Misses", "Missed"),
        (RULES, "[Ability,ECO]\nLike = ^", "CriticalHitImmunity", "ECO"),
        (RULES, "[Ability,ECO]\nTr^", "Traits", "Order"),
    ]);
}

#[test]
fn an_item_replaces_the_whole_word_and_resolves_to_its_description() {
    let mut editor = Editor::new(Pack::new());
    let named = |items: Vec<Value>, name: &str| items.into_iter().find(|item| item["label"] == name).unwrap();
    let key = named(items(&mut editor, MOVES, "Pri^"), "Priority");
    assert_eq!(key["textEdit"]["newText"], "Priority = ");

    let id = named(items(&mut editor, SPECIES, "EggMoves = CHI^LI,NUDGE"), "CHILLIDO");
    assert_eq!(editor.text_at(SPECIES, &id["textEdit"]["range"]), "CHILI");
    let resolved = editor.request("completionItem/resolve", id).unwrap();
    assert!(resolved["documentation"]["value"].as_str().unwrap().contains("Power = 40"), "{resolved}");
}

#[test]
fn comments_and_text_get_nothing() {
    let mut editor = Editor::new(Pack::new());
    for (file, line) in [
        (SPECIES, "EggMoves = NUDGE # CH^"),
        (SPECIES, "Pokedex = Un gr^"),
        (RULES, "[Messages,en]\nHi = lo^"),
    ] {
        assert_eq!(items(&mut editor, file, line), [] as [Value; 0], "{line}");
    }
}
