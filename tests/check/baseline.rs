//! Baselines: only new findings are reported.

use std::path::Path;

use rulepack::check::{Baseline, Options, check};
use rulepack::pbs::text;

use crate::check::game::{Game, MOVES, NONE, SPECIES, findings};

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/check/fixtures/baseline-1.json");

fn flawed() -> Game {
    Game::new().edit(MOVES, "Power = 40", "Power = 40\nSparkle = 3").edit(SPECIES, "7,SINGE", "7,ZAP")
}

/// What is new, and how many of the baseline's places are gone.
fn past_baseline(game: &Game) -> (Vec<String>, usize) {
    let (pack, mut options) = (game.load(), Options::default());
    options.baseline = Some(Baseline::read(Path::new(FORMAT_1)).unwrap());
    let report = check(&pack, &options);
    (findings(&pack, &report), report.gone_from_baseline)
}

#[test]
fn format_1_is_what_is_written() {
    let game = flawed();
    let (pack, report) = game.check();
    Baseline::of(&report, &pack).write(&game.folder.join("baseline.json")).unwrap();
    assert_eq!(game.text("baseline.json"), include_str!("fixtures/baseline-1.json"));
}

#[test]
fn it_survives_moved_lines_new_line_ends_and_edits_beside_the_mistake() {
    let game = flawed().edit(SPECIES, "1,BUMP,7", "1,BUMP,3,SINGE,9").edit(MOVES, "Sparkle = 3", "Sparkle=4");
    let text = game.text(MOVES);
    let (first, second) = text.split_at(text.find("[SINGE]").unwrap());
    let game = game.with(MOVES, format!("# Moves\n\n{second}{first}").replace('\n', "\r\n"));
    assert_eq!(game.findings().len(), 2);
    assert_eq!(past_baseline(&game).0, NONE);
}

#[test]
fn the_same_mistake_in_another_place_is_new() {
    let elsewhere = flawed().edit(SPECIES, "Moves = 1,BUMP\n", "Moves = 1,ZAP\n");
    assert_eq!(past_baseline(&elsewhere).0, ["Error unknown-name pokemon:14"]);
    let once_more = flawed().edit(SPECIES, "7,ZAP", "7,ZAP,9,ZAP");
    assert_eq!(past_baseline(&once_more).0, ["Error unknown-name pokemon:6"]);
}

#[test]
fn mended_findings_are_counted() {
    assert_eq!(past_baseline(&Game::new()), (vec![], 2));
}

#[test]
fn another_file_is_neither_read_as_one_nor_replaced() {
    let game = Game::new().with("newer.json", r#"{"rulepack_baseline":2,"findings":{}}"#);
    let read = |file| Baseline::read(&game.folder.join(file)).unwrap_err().to_string();
    assert!(read("newer.json").contains("update rulepack"));
    assert!(read("absent.json").contains("--write-baseline"));
    let before = game.bytes(MOVES);
    assert!(Baseline::default().write(&game.folder.join(MOVES)).is_err());
    assert_eq!(game.bytes(MOVES), before);
}

#[test]
fn it_survives_reworded_messages() {
    let mut pack = flawed().load();
    for finding in &mut pack.diagnostics {
        finding.message = text!("other words", "otras palabras");
        finding.help = None;
    }
    let mut options = Options::default();
    options.baseline = Some(Baseline::read(Path::new(FORMAT_1)).unwrap());
    let report = check(&pack, &options);
    assert_eq!((report.findings.len(), report.in_baseline), (0, 2));
}

#[test]
fn odd_spaces_and_line_ends_between_its_values_change_nothing() {
    let stored = include_str!("fixtures/baseline-1.json").replace("ZAP", "Z\\\"\u{A0}P");
    let pasted = stored.replace("\":", "\":\u{A0}").replace('\n', "\r");
    assert_eq!(Baseline::parse("pasted", &pasted).unwrap().to_json(), stored);
    let damaged = Baseline::parse("known.json", &stored.replacen("\n{", "\n<<<<<<<\n{", 1));
    assert!(damaged.unwrap_err().to_string().starts_with("known.json:2: "));
}
