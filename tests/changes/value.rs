//! Setting one value changes one line, or is refused with a reason.

use rulepack::query::{self, Context};
use serde_json::{Value, json};

use super::project;
use crate::check::game::{Game, MOVES};
use crate::game::{game, old_game};

/// The one edit, as its file's name, the lines that it replaces, and its text.
fn set(game: &Game, request: Value) -> Result<String, String> {
    let request = serde_json::from_value(request).unwrap();
    let report = query::set_value(&project(game), &request, &Context::default());
    let edits = report.map_err(|error| error.to_string())?.edits;
    let described = edits.iter().map(|edit| {
        let name = edit.range.file.rsplit(['/', '\\']).next().unwrap();
        format!("{name} {}..{} {}", edit.range.line, edit.range.end_line, edit.replacement)
    });
    Ok(described.collect())
}

fn of(kind: &str, record: &str, key: &str, value: &str) -> Value {
    json!({"kind": kind, "record": record, "key": key, "value": value})
}

#[test]
fn a_value_changes_adds_or_removes_only_its_line() {
    let game = game();
    let mut level = of("trainers", "SCOUT,Ana,1", "Level", "12");
    level["member"] = 1.into();
    for (request, edit) in [
        (of("moves", "BUMP", "Power", "55"), "moves.txt 5..6 Power = 55\n"),
        (of("moves", "BUMP", "Power", "40"), ""),
        (of("moves", "BUMP", "Priority", "-1"), "moves.txt 6..6 Priority = -1\n"),
        (of("moves", "SINGE", "EffectChance", ""), "moves.txt 12..13 "),
        (of("species", "CINDLE", "ATTACK", "9"), "pokemon.txt 4..5 BaseStats = 41,9,43,44,45,46\n"),
        (of("species", "CINDLE", "BaseStats", "1,2,3,4,5,6"), "pokemon.txt 4..5 BaseStats = 1,2,3,4,5,6\n"),
        (of("species", "CINDLE_1", "Types", "FIRE, NORMAL"), "pokemon_forms.txt 3..4 Types = FIRE,NORMAL\n"),
        (level, "trainers.txt 4..5 Pokemon = CINDLE,12\n"),
    ] {
        assert_eq!(set(&game, request).unwrap(), edit);
    }
}

#[test]
fn an_encounter_changes_only_its_row_although_the_game_sorts_and_joins_them() {
    let rows =
        "[1]\nLand\n  10,CINDLE,5,5 # rare\n  30,CINDLE,3,4 # day\n  30,CINDLE,3,4 # night\n  20,CINDLE,9\n";
    let game = game().with("PBS/encounters.txt", rows);
    for (slots, edit) in [
        ("21|60,CINDLE,3,4|20,CINDLE,9|10,CINDLE,6", "3..4   10,CINDLE,6 # rare\n"),
        ("21|60,CINDLE,3,4|25,CINDLE,9|10,CINDLE,5", "6..7   25,CINDLE,9\n"),
        ("21|60,CINDLE,3,4|20,CINDLE,9", "3..4 "),
        ("21|60,CINDLE,3,4|20,CINDLE,9|10,CINDLE,5|5,CINDLE,2", "7..7   5,CINDLE,2\n"),
        ("30|60,CINDLE,3,4|20,CINDLE,9|10,CINDLE,5", "2..3 Land,30\n"),
    ] {
        let request = of("encounters", "1", "Land", &slots.replace('|', " | "));
        assert_eq!(set(&game, request).unwrap(), format!("encounters.txt {edit}"));
    }
}

#[test]
fn a_line_keeps_its_comment_and_its_ending_in_any_encoding() {
    let marked = game().with(
        MOVES,
        "\u{FEFF}[BUMP]\r\nName = Empujón\r\nPower = 40 # weak\r\nCategory = Physical\r\n[SINGE]\r\n",
    );
    assert_eq!(
        set(&marked, of("moves", "BUMP", "Power", "50")).unwrap(),
        "moves.txt 3..4 Power = 50 # weak\r\n"
    );
    let ansi = game().with(MOVES, b"[BUMP]\r\nName = Empuj\xF3n\r\n[SINGE]\r\n");
    assert_eq!(set(&ansi, of("moves", "BUMP", "Name", "Tirón")).unwrap(), "moves.txt 2..3 Name = Tirón\r\n");
    let row = "moves.txt 1..2 1,BUMP,Bump,000,50,NORMAL,Physical,100,30,0,00,0,ab,\"A bump.\"\n";
    assert_eq!(set(&old_game(), of("moves", "BUMP", "Power", "50")).unwrap(), row);
}

#[test]
fn values_that_are_only_right_together_are_set_together() {
    let game = game();
    let mut request = of("moves", "BUMP", "Category", "Status");
    assert!(set(&game, request.clone()).unwrap_err().contains("cannot have power"));
    request["also"] = json!({"Power": "0"});
    assert_eq!(set(&game, request).unwrap(), "moves.txt 4..6 Category = Status\nPower = 0\n");
}

#[test]
fn troops_and_the_attack_table_take_values_too() {
    let game = game()
        .with("pack.txt", "Format = 1\n")
        .with("PBS/armor_types.txt", "[Hide]\nName = Hide\n")
        .with("PBS/attack_types.txt", "[Claw]\nName = Claw\nHide = 100\n")
        .with("PBS/troops.txt", "[BEAR]\nName = Bear\nHitPoints = 50\nArmorType = Hide\n");
    assert_eq!(
        set(&game, of("attack_types", "Claw", "Hide", "150")).unwrap(),
        "attack_types.txt 3..4 Hide = 150\n"
    );
    assert_eq!(
        set(&game, of("troops", "BEAR", "HitPoints", "60")).unwrap(),
        "troops.txt 3..4 HitPoints = 60\n"
    );
}

#[test]
fn a_value_that_cannot_be_set_is_refused_with_the_reason() {
    let game = game();
    for (request, reason) in [
        (of("moves", "BUMP", "Type", "FIER"), "did you mean `FIRE`"),
        (of("moves", "BUMP", "Power", "lots"), "`lots` is not a number"),
        (of("moves", "BUMP", "Name", "A # B"), "cannot have a `#`"),
        (of("moves", "BUMP", "Powr", "1"), "try: Power"),
        (of("moves", "BUMB", "Power", "1"), "did you mean `BUMP`"),
        (of("species", "CINDLE", "BaseStats", "1,2"), "takes 6 values"),
        (of("trainers", "SCOUT,Ana", "Level", "3"), "give its number"),
        (of("natures", "HARDY", "Name", "Tough"), "is built in"),
    ] {
        let error = set(&game, request).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
    let error = set(&old_game(), of("moves", "BUMP", "Target", "User")).unwrap_err();
    assert!(error.contains("rulepack upgrade"), "{error}");
}
