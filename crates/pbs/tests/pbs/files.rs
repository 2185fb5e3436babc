//! Files as people save them, and the limits on their size.

use rulepack_pbs::syntax::Document;
use rulepack_pbs::{Decoded, Encoding, Known, LoadError, MAX_FILE_BYTES, MAX_LINE_BYTES, MAX_RECORDS, Stack};

use crate::game::{FILES, Game, options};

fn resaved(save: impl Fn(&str) -> Vec<u8>) -> Game {
    FILES.iter().fold(Game::default(), |game, (name, text)| game.with(name, save(text)))
}

#[test]
fn line_ends_marks_and_spacing_change_nothing() {
    let expected = Game::sample().load().data.export();
    let saves: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{FEFF}{text}"),
        |text| text.replace('\n', " \t\n"),
        |text| text.replace('\n', "\n\n  \n#---\n"),
        |text| text.trim_end().to_owned(),
    ];
    for save in saves {
        assert_eq!(resaved(|text| save(text).into()).load().clean().data.export(), expected);
    }
}

#[test]
fn other_encodings_are_read_correctly_and_named() {
    let expected = Game::sample().load().data.export();
    for (encoding, name, line) in [
        (Encoding::Windows1252, "Windows-1252", 3),
        (Encoding::Utf16Le, "UTF-16", 1),
        (Encoding::Utf16Be, "UTF-16", 1),
    ] {
        let game = Game::sample().with("abilities", encoding.encode(FILES[1].1).unwrap());
        let loaded = game.load();
        assert_eq!(loaded.data.export(), expected);
        assert_eq!(loaded.findings(), [format!("Error encoding abilities:{line}")]);
        assert!(loaded.diagnostics[0].message.en.contains(name));
        assert_eq!(loaded.stack.sources.encoding(loaded.diagnostics[0].span.file), encoding);

        let mut known = Known::default();
        known.tolerate_encodings = true;
        assert_eq!(game.load_knowing(&known).findings(), [format!("Warning encoding abilities:{line}")]);
    }
}

#[test]
fn bare_carriage_returns_are_read_as_line_ends_and_named() {
    let loaded = Game::sample().with("abilities", FILES[1].1.replace('\n', "\r")).load();
    assert_eq!(loaded.findings(), ["Error encoding abilities:1"]);
    assert_eq!(loaded.field("abilities", "GLOW", "Name"), "Brillo");
}

#[test]
fn a_file_that_is_ignored_for_its_capitals_is_reported() {
    assert_eq!(Game::sample().with("Ribbons", "[A]\n").load().findings(), ["Warning ignored-file Ribbons:1"]);
}

#[test]
fn an_oversized_line_or_file_is_refused_by_name() {
    for (size, place) in [(MAX_LINE_BYTES, "ribbons.txt:2:"), (MAX_FILE_BYTES, "ribbons.txt:")] {
        let game = Game::sample().with("ribbons", format!("[A]\nName = {}", "x".repeat(size)));
        let error = Stack::gather(&game.source(), &options()).unwrap_err();
        assert!(matches!(error, LoadError::TooLarge { .. }) && error.to_string().contains(place), "{error}");
    }
}

#[test]
fn records_past_the_limit_are_one_error() {
    let ribbons: String = (0..MAX_RECORDS + 5).map(|n| format!("[R{n}]\n")).collect();
    let loaded = Game::sample().with("ribbons", ribbons).load();
    assert_eq!(loaded.findings(), [format!("Error too-many-records ribbons:{}", MAX_RECORDS + 1)]);
    assert_eq!(loaded.data.ribbons.len(), MAX_RECORDS);
}

fn print_back(path: &std::path::Path) -> usize {
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| print_back(&entry.unwrap().path())).sum();
    }
    let bytes = std::fs::read(path).unwrap();
    let decoded = Decoded::new(&bytes);
    let is_same =
        Document::parse(decoded.text()).to_string() == decoded.text() && decoded.to_bytes() == bytes;
    assert!(is_same, "{}", path.display());
    1
}

/// The files are this repository's data or, if `PBS_CORPUS` names a folder, all that are under it.
#[test]
fn every_file_prints_back_byte_for_byte() {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data");
    let files = print_back(std::env::var_os("PBS_CORPUS").unwrap_or(own.into()).as_ref());
    println!("files printed back: {files}");
    assert!(files > 0);
}
