//! A rename reaches the whole game, or changes nothing.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rulepack::changes::{ChangeError, UNDO_FILE};
use rulepack::pbs::Encoding;
use rulepack::query::{self, ChangeReport, Context, RenameRecordRequest};

use super::{project, snapshot};
use crate::check::game::{Game, MOVES, NONE, SPECIES};
use crate::game::rxdata::{map, script};
use crate::game::{game, with_event};

const EVENT: &str = "pbAddPokemon(:CINDLE_1, 5)\npbItemBall(:TONIC)\nTrainerBattle.start(:SCOUT, \"Ana\", 1)\nteach(:BUMP, :FIRE, :GLOW)";

fn whole_game() -> Game {
    with_event(game(), script(EVENT))
        .with("PBS/phone.txt", "[SCOUT,Ana]\nIntro = Ana here.\n")
        .with("Graphics/Pokemon/Front/CINDLE.png", "front")
        .with("Graphics/Pokemon/Back shiny/cindle_1_female.png", "back")
        .with("Graphics/Pokemon/Front/CINDLEWICK.png", "another")
        .with("Graphics/Items/TONIC.png", "tonic")
        .with("Graphics/Trainers/SCOUT_back.png", "scout")
        .with("Audio/SE/Cries/CINDLE.ogg", "cry")
}

fn plan(game: &Game, record: &str, new: &str) -> Result<ChangeReport, String> {
    let mut request = RenameRecordRequest::default();
    request.record = record.into();
    request.new = new.into();
    query::rename_record(&project(game), &request, &Context::default()).map_err(|error| error.to_string())
}

fn rename(game: &Game, record: &str, new: &str) -> Vec<String> {
    let report = plan(game, record, new).unwrap();
    report.changes.set.write().unwrap();
    report.notes.iter().map(|note| format!("{:?}:{:?} {}", note.file, note.line, note.message)).collect()
}

fn map_with(text: &str) -> Vec<u8> {
    map(&[("Sailor", vec![script(text)])])
}

#[test]
fn a_species_is_renamed_in_records_events_pictures_and_sounds() {
    let game = whole_game().with("Plugins/Gift/gift.rb", "# A gift\ngive(:CINDLE)\n");
    let notes = rename(&game, "Cindle", "EMBERLING");
    assert_eq!(game.bytes("Data/Map001.rxdata"), map_with(&EVENT.replace("CINDLE", "EMBERLING")));
    assert!(game.text("PBS/pokemon_forms.txt").starts_with("[EMBERLING,1]"));
    assert!(!game.text("PBS/trainers.txt").contains("CINDLE"));
    for (file, contents) in [
        ("Graphics/Pokemon/Front/EMBERLING.png", "front"),
        ("Graphics/Pokemon/Back shiny/emberling_1_female.png", "back"),
        ("Graphics/Pokemon/Front/CINDLEWICK.png", "another"),
        ("Audio/SE/Cries/EMBERLING.ogg", "cry"),
        ("Plugins/Gift/gift.rb", "# A gift\ngive(:CINDLE)\n"),
    ] {
        assert_eq!(game.text(file), contents);
    }
    assert!(notes[0].starts_with(r#"Some("Plugins/Gift/gift.rb"):Some(2) this script names"#), "{notes:?}");
    assert!(notes[1].contains("saved games"), "{notes:?}");
}

#[test]
fn a_trainer_is_renamed_in_every_version_in_the_phone_and_in_events() {
    let game = whole_game();
    rename(&game, "SCOUT,Ana", "Íñiga");
    assert_eq!(game.text("PBS/trainers.txt").matches("[SCOUT,Íñiga").count(), 2);
    assert_eq!(game.text("PBS/phone.txt"), "[SCOUT,Íñiga]\nIntro = Ana here.\n");
    assert_eq!(game.bytes("Data/Map001.rxdata"), map_with(&EVENT.replace("Ana", "Íñiga")));
}

#[test]
fn a_symbol_that_two_kinds_share_is_listed_and_left() {
    let text = "pbItemBall(:BUMP)\nmystery(:BUMP)";
    let game = with_event(game(), script(text)).edit("PBS/items.txt", "[GEM]", "[BUMP]");
    assert!(plan(&game, "BUMP", "NUDGE").unwrap_err().contains("--kind"));
    let (status, output, _) = game.run("rename BUMP NUDGE --kind item");
    assert_eq!(status, 0);
    assert!(output.contains("event 1 \"Sailor\"") && output.contains("not clear what `BUMP`"), "{output}");
    assert_eq!(game.bytes("Data/Map001.rxdata"), map_with("pbItemBall(:NUDGE)\nmystery(:BUMP)"));
    assert!(game.text(MOVES).starts_with("[BUMP]"));
}

#[test]
fn rules_scenarios_and_the_keys_that_rules_read_follow() {
    let rules = "[Properties,Item]\nfavourite = Move from key Favourite\n[Define,Mine]\nGet is_bump(id: Move) = id == BUMP\n";
    let game = game()
        .with("rules/mine.txt", rules)
        .with("tests/mine.txt", "[A bump]\nAlly = CINDLE, moves BUMP\nFoe = CINDLE, moves BUMP\nRound = BUMP | BUMP\nExpect = ally.hp > 0\n")
        .edit("PBS/items.txt", "[GEM]", "[GEM]\nFavourite = BUMP");
    let (status, _, messages) = game.run("rename BUMP NUDGE");
    assert_eq!(status, 0, "{messages}");
    let left: Vec<_> =
        snapshot(&game).into_iter().filter(|(_, bytes)| bytes.windows(4).any(|it| it == b"BUMP")).collect();
    assert_eq!(left, []);
}

#[test]
fn a_preview_and_a_refusal_change_nothing() {
    let game = whole_game().with("Graphics/Items/ELIXIR.png", "in the way");
    let before = snapshot(&game);
    let (status, patch, _) = game.run("rename CINDLE EMBERLING --diff");
    assert_eq!(status, 0);
    assert!(
        patch.contains("+[EMBERLING]") && patch.contains("+    pbAddPokemon(:EMBERLING_1, 5)"),
        "{patch}"
    );
    for (record, new, reason) in [
        ("CINDLE", "PYRELK", "already taken"),
        ("TONIC", "ELIXIR", "Graphics/Items/ELIXIR.png"),
        ("CINDLE", "Two words", "cannot be a name"),
        ("CINDLE_1", "ASHEN", "rename the species"),
        ("SCOUT,Ana", "A,B", "cannot be a trainer's name"),
    ] {
        let refusal = plan(&game, record, new).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert_eq!(snapshot(&game), before);
}

#[test]
fn bare_carriage_returns_are_named_as_the_cause_and_other_line_ends_lift_the_refusal() {
    let file = "PBS/trainers.txt";
    for (record, new) in [("CINDLE", "EMBERLING"), ("SCOUT,Ana", "Eva")] {
        let game = whole_game();
        let text = game.text(file);
        let game = game.with(file, text.replace('\n', "\r"));
        let refusal = plan(&game, record, new).unwrap_err();
        assert!(refusal.contains(file) && refusal.contains("bare carriage return"), "{refusal}");
        assert!(!refusal.contains("UTF-8"), "{refusal}");

        let game = game.with(file, text.replace('\n', "\r\n"));
        rename(&game, record, new);
        assert!(game.text(file).contains(new));
    }
}

#[test]
fn a_read_only_file_stops_it_before_anything_changes() {
    let game = whole_game();
    let before = snapshot(&game);
    let last = game.folder.join("Audio/SE/Cries/CINDLE.ogg");
    let mut permissions = last.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&last, permissions).unwrap();
    let written = plan(&game, "CINDLE", "EMBERLING").unwrap().changes.set.write();
    assert!(matches!(written, Err(ChangeError::Unwritable { path, .. }) if path == last));
    assert_eq!(snapshot(&game), before);
}

#[test]
fn a_failure_half_way_takes_back_what_was_written() {
    let game = whole_game();
    let before = snapshot(&game);
    let mut changes = plan(&game, "CINDLE", "EMBERLING").unwrap().changes.set;
    // This is free when the set is checked, and taken when its turn comes.
    changes.create("Audio/SE/Cries/EMBERLING.ogg", "late");
    assert!(matches!(changes.write(), Err(ChangeError::Exists { .. })));
    assert_eq!(snapshot(&game), before);
}

#[test]
fn a_rename_that_is_killed_is_taken_back() {
    let forms = (0..1_500).map(|form| format!("Graphics/Pokemon/Front/CINDLE_{form}.png"));
    let game = forms.fold(whole_game(), |game, file| game.with(&file, "form"));
    let before = snapshot(&game);
    let mut running =
        game.command("rename CINDLE EMBERLING").stdout(std::process::Stdio::null()).spawn().unwrap();
    while !game.text(SPECIES).contains("EMBERLING") && running.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    running.kill().unwrap();
    running.wait().unwrap();

    // The process that watched the write now undoes it. On a very quick disk the rename may have finished first.
    let record = game.folder.join(UNDO_FILE);
    if !record.exists() && game.text(SPECIES).contains("EMBERLING") {
        rename(&game, "EMBERLING", "CINDLE");
    }
    for _ in (0..1_200).take_while(|_| record.exists()) {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert!(snapshot(&game) == before);
}

const RECORDS: [&str; 7] = ["CINDLE", "TONIC", "BUMP", "GLOW", "FIRE", "SCOUT", "SCOUT,Ana"];
const ENCODINGS: [Encoding; 4] =
    [Encoding::Utf8, Encoding::Utf8Bom, Encoding::Windows1252, Encoding::Utf16Le];

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() })]

    #[test]
    fn renaming_and_renaming_back_gives_the_same_bytes(
        record in prop::sample::select(&RECORDS[..]),
        new in "Q[A-Z][A-Z0-9]{0,20}",
        encoding in prop::sample::select(&ENCODINGS[..]),
        line_end in "\r?\n",
    ) {
        let game = whole_game();
        prop_assert_eq!(game.load().diagnostics.iter().filter(|it| it.is_error()).map(|it| it.code).collect::<Vec<_>>(), NONE);
        for (path, bytes) in snapshot(&game).into_iter().filter(|(path, _)| path.extension().unwrap() == "txt") {
            let text = String::from_utf8(bytes).unwrap().replace('\n', &line_end);
            fs::write(path, encoding.encode(&text).unwrap()).unwrap();
        }
        let before = snapshot(&game);
        rename(&game, record, &new);
        prop_assert!(game.bytes("Data/Map001.rxdata") != before[&game.folder.join("Data/Map001.rxdata")]);
        match record.split_once(',') {
            Some((class, name)) => rename(&game, &format!("{class},{new}"), name),
            None => rename(&game, &new, record),
        };
        prop_assert!(snapshot(&game) == before);
    }
}
