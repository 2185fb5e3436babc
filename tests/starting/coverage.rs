//! The advice of `coverage` works when it is followed.

use std::fs;
use std::path::Path;

use super::{json, rulepack};

fn add(pack: &Path, file: &str, text: &str) {
    fs::write(pack.join(file), text).unwrap();
}

fn move_with(id: &str, code: &str) -> String {
    format!(
        "[{id}]\nName = {id}\nType = NORMAL\nCategory = Physical\nPower = 1\nTarget = NearOther\nFunctionCode = {code}\n"
    )
}

#[test]
fn an_effect_that_lacks_data_is_not_called_a_misspelling() {
    let here = tempfile::tempdir().unwrap();
    json(here.path(), "new .");
    let moves = [
        move_with("LOB", "ThrowUserItemAtTarget"),
        move_with("GIFT", "TypeAndPowerDependOnUserBerry"),
        move_with("SINGE", "BurnTargte"),
    ];
    add(here.path(), "PBS/moves_more.txt", &moves.concat());
    let report = json(here.path(), "coverage .");
    let similar: Vec<_> =
        report["gaps"].as_array().unwrap().iter().map(|gap| gap["similar"].as_str()).collect();
    assert_eq!(similar, [None, None, Some("BurnTarget")]);
    let (_, text, _) = rulepack(here.path(), "coverage .");
    assert_eq!(text.matches("lack the data").count(), 2, "{text}");
    add(here.path(), "rules/later.txt", "[Code,ThrowUserItemAtTarget]\nOn HasData = stop\n");
    assert_eq!(json(here.path(), "coverage .")["gaps"].as_array().unwrap().len(), 2);
}

#[test]
fn each_sort_of_gap_closes_with_the_header_that_is_shown() {
    let here = tempfile::tempdir().unwrap();
    json(here.path(), "new .");
    add(
        here.path(),
        "PBS/moves_more.txt",
        &(move_with("WISH", "GrantsThreeWishes") + &move_with("OLD", "9F0")),
    );
    add(here.path(), "PBS/abilities_more.txt", "[NOSY]\nName = Nosy\n");
    add(here.path(), "PBS/items.txt", "[PEBBLE]\nName = Pebble\nNamePlural = Pebbles\nPocket = 1\n");
    let (_, text, _) = rulepack(here.path(), "coverage .");
    let mut headers: Vec<_> =
        text.split_whitespace().filter(|word| word.starts_with('[') && word.contains(',')).collect();
    assert_eq!(headers.len(), 5, "{text}");
    // The text says that this one cannot be written, and shows the move's header in its place.
    headers.retain(|header| *header != "[Code,9F0]");
    let sections: String = headers.iter().map(|header| format!("{header}\nInert = not yet\n")).collect();
    add(here.path(), "rules/later.txt", &sections);
    assert_eq!(rulepack(here.path(), "coverage . --strict").0, 0);
}
