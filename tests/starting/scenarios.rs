//! Scenario files as editors and web pages leave them.

use std::fs;

use super::{json, rulepack};

const SCENARIO: &str = "# A comment.
[Bump hurts]
Ally = KINDLE, moves BUMP CINDERS
Foe = PUDDLE, moves BUMP
Round = BUMP | BUMP
Expect = not foe.damage == 0, foe.types == [ WATER ], order ally foe
";

#[test]
fn any_kind_of_space_and_of_line_end_is_accepted() {
    let here = tempfile::tempdir().unwrap();
    json(here.path(), "new .");
    let spellings = [
        SCENARIO.replace(' ', "\u{A0}"),
        SCENARIO.replace(' ', "\u{200B}\t"),
        SCENARIO.replace('\n', "\r"),
        SCENARIO.replacen('\n', "\r", 3),
    ];
    for (number, text) in spellings.iter().enumerate() {
        fs::write(here.path().join(format!("tests/spelling{number}.txt")), text).unwrap();
    }
    assert_eq!(json(here.path(), "test . --only spelling")["passed"], spellings.len());
}

#[test]
fn lacks_is_the_opposite_of_has_and_a_misspelt_name_never_passes() {
    let here = tempfile::tempdir().unwrap();
    json(here.path(), "new .");
    for (check, status) in
        [("foe lacks Confusion", 0), ("not foe lacks Confusion", 1), ("foe lacks Confuson", 1)]
    {
        fs::write(here.path().join("tests/more.txt"), format!("{SCENARIO}Expect = {check}\n")).unwrap();
        assert_eq!(rulepack(here.path(), "test --only more").0, status, "{check}");
    }
}
