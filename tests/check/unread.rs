//! No file is skipped without a word, and following the advice has it read.

use std::fs;

use rulepack::check::{Options, check};
use rulepack::pbs::{Diagnostic, PackSource, Severity};

use crate::check::game::{Game, MOVES, NONE, SPECIES, findings};

const EXTRA_MOVE: &str = "[JOG]\nName = Jog\nType = NORMAL\n";

fn pack() -> Game {
    Game::new().with("pack.txt", "Format = 1\n")
}

/// The one finding about an unread file.
fn unread(game: &Game) -> Diagnostic {
    let (_, report) = game.check();
    let mut found: Vec<_> =
        report.findings.into_iter().filter(|finding| finding.code == "ignored-file").collect();
    assert_eq!(found.len(), 1, "{found:#?}");
    found.remove(0)
}

#[test]
fn a_misnamed_file_is_reported_and_is_read_once_it_has_the_advised_name() {
    for (wrong, right) in [
        ("Rules/a.txt", "rules/a.txt"),
        ("rule/deep/a.txt", "rules/deep/a.txt"),
        ("PBS/rules/a.txt", "rules/a.txt"),
        ("rules/b.TXT", "rules/b.txt"),
        ("rules/b", "rules/b.txt"),
        ("TESTS/c.txt", "tests/c.txt"),
        ("tests/c.TXT", "tests/c.txt"),
        ("PBS/Moves_extra.txt", "PBS/moves_extra.txt"),
        ("PBS/Limits.txt", "PBS/limits.txt"),
        ("PBS/items.txt.txt", "PBS/items.txt"),
        ("PBS/items.rtf", "PBS/items.txt"),
        ("PBS/items .txt", "PBS/items.txt"),
        ("PBS/item.txt", "PBS/items.txt"),
        ("PBS/trainer types.txt", "PBS/trainer_types.txt"),
        ("PBS/townmap.txt", "PBS/town_map.txt"),
        ("items.txt", "PBS/items.txt"),
        ("rulepack.txt.txt", "rulepack.txt"),
        ("PBS/rulepack.txt", "rulepack.txt"),
    ] {
        let text = if right == "rulepack.txt" { "Format = 1\n" } else { "# mine\n" };
        let game = pack().with(wrong, text);
        let finding = unread(&game);
        assert!(
            finding.help.as_ref().unwrap().en.ends_with(&format!(" it to {right}")),
            "{wrong}: {finding:?}"
        );
        assert_eq!(finding.severity, Severity::Warning, "{wrong}");

        let renamed = pack().with(right, text).load();
        let sources = renamed.sources();
        let is_read = sources
            .files()
            .any(|file| sources.text(file) == text && sources.path(file).replace('\\', "/").ends_with(right));
        assert!(is_read && renamed.diagnostics.is_empty(), "{right}: {:?}", renamed.diagnostics);
    }
}

#[test]
fn a_misnamed_manifest_is_reported_even_when_nothing_else_is_there() {
    for wrong in ["Pack.txt", "pack.txt.txt", "PBS/pack.txt"] {
        assert!(
            unread(&Game::new().with(wrong, "Format = 1\n")).help.unwrap().en.ends_with("it to pack.txt")
        );
    }
    let alone = PackSource::memory("mine", [("Pack.txt", "Format = 1\n")]);
    let error = Game::loader().load_source(&alone).unwrap_err().to_string();
    assert!(error.starts_with("<mine>/Pack.txt: ") && error.ends_with("rename it to pack.txt"), "{error}");
}

#[test]
fn the_advice_never_replaces_another_file() {
    let help = unread(&pack().with("PBS/moves.txt.txt", EXTRA_MOVE)).help.unwrap().en;
    assert_eq!(help, "copy what you need from it into PBS/moves.txt, and delete it");
}

#[test]
fn a_copy_gets_a_note_and_other_programs_files_get_nothing() {
    let copy = pack().with("PBS/moves - Copy.txt", EXTRA_MOVE);
    assert_eq!(copy.findings(), ["Note ignored-file moves - Copy:1"]);
    let others = [
        "credits.txt",
        "PBS/quests.txt",
        "PBS/moves.txt.bak",
        "PBS/old/moves.txt",
        "rules/README.md",
        "tests/a.rb",
    ];
    assert_eq!(others.iter().fold(pack(), |game, file| game.with(file, "?")).findings(), NONE);
}

#[test]
fn what_the_game_reads_on_windows_is_read() {
    let newest = Game::new().with("PBS/moves_mine.TXT", EXTRA_MOVE).load();
    assert!(newest.data.moves.find("JOG").is_some() && newest.diagnostics.is_empty());

    // The old layout of the phone's file makes this a game of version 20.
    let older = Game::new().with("PBS/Phone.txt", "[<Generics>]\nHello.\n");
    fs::rename(older.folder.join(MOVES), older.folder.join("PBS/MOVES.Txt")).unwrap();
    fs::rename(older.folder.join("PBS"), older.folder.join("pbs")).unwrap();
    assert!(older.load().data.moves.find("BUMP").is_some());
    assert_eq!(older.findings(), NONE);
    assert_eq!(older.with("pbs/moves_extra.txt", EXTRA_MOVE).findings(), ["Note ignored-file moves_extra:1"]);
}

#[test]
fn twins_that_windows_cannot_hold_are_named() {
    for twin in ["PBS/moves.TXT", "pbs/moves.txt", "Rulepack.txt"] {
        let source = PackSource::memory("twins", [(MOVES, "# mine\n"), (twin, "?")]);
        let loaded = Game::loader().load_source(&source).unwrap();
        let paths = loaded.diagnostics.iter().map(|finding| loaded.sources().path(finding.span.file));
        assert_eq!(Vec::from_iter(paths), [format!("<twins>/{twin}")]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_reported() {
    for link in ["PBS/trainers.txt", "rules", "tests/a.txt", "pack.txt", "rulepack.txt"] {
        let game = Game::new().with("tests/b.txt", "");
        std::os::unix::fs::symlink("gone", game.folder.join(link)).unwrap();
        assert!(unread(&game).message.en.contains("link"), "{link}");
    }
    let game = Game::new().with("Plugins/a/b.rb", "");
    std::os::unix::fs::symlink("gone", game.folder.join("Plugins/a/c.rb")).unwrap();
    assert_eq!(game.findings(), ["Warning damaged-scripts c.rb:1"]);
}

#[test]
fn a_bare_carriage_return_is_named_among_other_line_ends() {
    let stray = Game::new().edit(MOVES, "Empujón\n", "Empujón\r");
    assert!(stray.findings().contains(&"Warning encoding moves:2".to_owned()), "{:?}", stray.findings());
    let text = Game::new().text(MOVES).replace('\n', "\r").replacen('\r', "\n", 1);
    assert_eq!(Game::new().with(MOVES, text).findings(), ["Error encoding moves:2"]);
}

#[test]
fn our_own_files_take_any_space_and_any_line_end() {
    let game = Game::new()
        .with("pack.txt", "\u{A0}Format\u{A0}=\u{A0}1\u{200B}\nExtends =\u{A0}essentials\u{A0}\n\u{A0}\n")
        .with("rulepack.txt", "Format =\u{A0}1\r[Names]\u{200B}\rkeys\u{A0}= Mood,\u{A0}Sparkle\r")
        .edit(
            MOVES,
            "Power = 40",
            "Power = 40\nSparkle = 3\nGleam = 1 #\u{A0}rulepack:\u{A0}ignore\u{A0}unknown-key",
        );
    assert_eq!(game.findings(), NONE);
}

#[test]
fn any_file_of_a_game_stands_for_the_game() {
    let game = Game::new().edit(MOVES, "FIRE", "ICE").with("Game.ini", "").with("Data/Maps/1.rxdata", "");
    let game = game.with("../README.md", "");
    for file in ["Game.ini", SPECIES, "Data/Maps/1.rxdata", "../README.md"] {
        let loaded = Game::loader().load(game.folder.join(file)).unwrap();
        assert_eq!(
            findings(&loaded, &check(&loaded, &Options::default())),
            ["Error unknown-name moves:8"],
            "{file}"
        );
    }
    let output =
        game.command("show move BUMP 1.rxdata").current_dir(game.folder.join("Data/Maps")).output().unwrap();
    assert!(output.stdout.starts_with(b"[BUMP]"), "{output:?}");
}

#[test]
fn the_pbs_folder_stands_for_the_rules_beside_it_too() {
    let game = Game::new().with("rules/a.txt", "# mine\n");
    let loaded = Game::loader().load(game.folder.join("PBS")).unwrap();
    assert_eq!(loaded.stack.layers.last().unwrap().rule_files.len(), 1);
}
