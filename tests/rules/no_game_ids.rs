//! The engine knows no game: its source names no ID, and renaming every ID changes no battle.

use std::collections::BTreeSet;
use std::fs::read_to_string;
use std::path::Path;
use std::sync::LazyLock;

use rulepack::Loader;
use rulepack::lang::Mode;
use rulepack::pbs::PackSource;

use crate::rules::packs::{assert_none, files, ground, root, rules_of};
use crate::rules::play;

const KINDS: &[&str] = &[
    "Type",
    "Species",
    "Move",
    "Ability",
    "Item",
    "Stat",
    "Nature",
    "Status",
    "Weather",
    "Terrain",
    "EggGroup",
    "Code",
    "Condition",
];

/// IDs that the engine uses in another sense.
const HOMONYMS: &[&str] = &["Field", "None"];

/// Kinds whose IDs are everyday words. Only a string that holds nothing else counts as naming one.
const ORDINARY: &[&str] = &["Condition", "EggGroup", "Nature", "Stat"];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

fn ids_of(pack: &str, kinds: &[&str]) -> BTreeSet<String> {
    let program = ground(pack).rules.program();
    let ids = kinds.iter().flat_map(|kind| program.ids(program.kind(kind).unwrap()));
    ids.map(|(_, id)| id).filter(|id| !HOMONYMS.contains(id)).map(String::from).collect()
}

/// The demo's IDs, its troop types, and all that the rules expect.
fn game_ids() -> BTreeSet<String> {
    let (mut ids, data) = (ids_of("demo", KINDS), &ground("demo").pack.data);
    ids.extend(data.attack_types.keys().chain(data.armor_types.keys()).map(String::from));
    let expects = read_to_string(root().join("data/essentials/rules/expects.txt")).unwrap();
    let listed = words(&expects).filter(|word| word.len() > 2 && *word != "PBS");
    ids.extend(listed.filter(|word| !word.contains(char::is_lowercase)).map(String::from));
    ids
}

/// The IDs that a line names.
fn named<'a>(line: &'a str, ids: &BTreeSet<String>) -> Vec<&'a str> {
    static EVERYDAY: LazyLock<BTreeSet<String>> = LazyLock::new(|| ids_of("demo", ORDINARY));
    let is_string = |word: &str| line.contains(&format!("\"{word}\""));
    words(line).filter(|word| ids.contains(*word) && (!EVERYDAY.contains(*word) || is_string(word))).collect()
}

#[test]
fn the_search_finds_an_id_in_code_and_in_a_comment() {
    let line = r#"if weather == "Sun" || stat == "HP" { heal() } // Not under BURN, nor with LEFTOVERS"#;
    assert_eq!(named(line, &game_ids()), ["Sun", "HP", "BURN", "LEFTOVERS"]);
}

#[test]
fn engine_source_names_no_game_id() {
    let crates = root().join("crates").read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let (ids, mut found) = (game_ids(), Vec::new());
    let paths = crates.chain([root().into()]).flat_map(|package| files(&package.join("src")));
    for path in paths.filter(|path| path.extension() == Some("rs".as_ref()) || path.ends_with("prelude.txt"))
    {
        let text = read_to_string(&path).unwrap();
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for (line, number) in before_tests.lines().zip(1..) {
            found.extend(named(line, &ids).iter().map(|id| format!("{}:{number}: {id}", path.display())));
        }
    }
    assert_none(&found);
}

/// Moves each letter of each ID 13 places on, which also upsets their alphabetical order.
fn rename(text: &str, ids: &BTreeSet<String>) -> String {
    let turn = |letter: char| match letter {
        'A'..='M' | 'a'..='m' => char::from(letter as u8 + 13),
        'N'..='Z' | 'n'..='z' => char::from(letter as u8 - 13),
        _ => letter,
    };
    let is_gap = |letter: char| !letter.is_alphanumeric();
    let mut renamed = String::new();
    for piece in text.split_inclusive(is_gap) {
        let is_id = ids.contains(piece.trim_end_matches(is_gap));
        renamed.extend(piece.chars().map(|letter| if is_id { turn(letter) } else { letter }));
    }
    renamed
}

fn renamed_pack(folder: &str, ids: &BTreeSet<String>) -> PackSource {
    let folder = root().join(folder);
    let read = |path: &Path| {
        let within = path.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");
        (within, rename(&read_to_string(path).unwrap(), ids))
    };
    PackSource::memory("renamed", files(&folder).iter().map(|path| read(path)))
}

#[test]
fn renaming_every_id_gives_the_same_battles() {
    let ids = ids_of("proving", KINDS);
    let loader = Loader::new().with_pack("essentials", renamed_pack("data/essentials", &ids));
    let renamed = rules_of(&loader.load_source(&renamed_pack("tests/packs/proving", &ids)).unwrap());
    assert!(renamed.data().types.find("FIRE").is_none() && renamed.data().stats.find("HP").is_none());
    for number in 0..40 {
        let [original, again] = [&ground("proving").rules, &renamed].map(|rules| {
            let mut log = Vec::new();
            let record = |_: &mut _, events| log.push(serde_json::to_string(&events).unwrap());
            play::battle(rules, number, Mode::Narrated, record).unwrap();
            log
        });
        assert_eq!(Vec::from_iter(original.iter().map(|step| rename(step, &ids))), again, "battle {number}");
    }
}
