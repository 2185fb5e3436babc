//! The shortest ways to name a game: a folder alone, one of its files, or nothing at all.

use std::fs;

use super::{json, rulepack};

#[test]
fn a_folder_alone_is_checked() {
    let here = tempfile::tempdir().unwrap();
    json(here.path(), "new mine");
    assert_eq!(rulepack(here.path(), "mine --lang en").1, "errors: 0, warnings: 0, notes: 0\n");

    fs::write(here.path().join("mine/PBS/moves_more.txt"), "[ZAP]\nType = FIER\n").unwrap();
    for dropped in ["mine", "mine/PBS/pokemon.txt"] {
        let (status, output, _) = rulepack(here.path(), &format!("{dropped} --lang en"));
        assert!(status == 1 && output.contains("`FIER`"), "{output}");
    }
}

#[test]
fn a_command_wins_over_a_folder_of_its_name_and_a_misspelt_one_is_no_folder() {
    let here = tempfile::tempdir().unwrap();
    fs::create_dir(here.path().join("explain")).unwrap();
    assert!(json(here.path(), "explain")["checks"].is_array());
    let (status, _, messages) = rulepack(here.path(), "chek --lang en");
    assert!(status == 2 && messages.contains("'check'"), "{messages}");
}

#[test]
fn commands_default_to_the_current_folder() {
    let here = tempfile::tempdir().unwrap();
    json(here.path(), "rules eject demo game");
    let game = here.path().join("game");
    for (command, options) in [
        ("coverage", ""),
        ("battle trainers", ""),
        ("battle watch", ""),
        ("damage", " PIPLOVER NUDGE MUDGRUB"),
        ("sim", " --battles 2"),
        ("tournament", " --battles 1 --policy random"),
        ("troops table", ""),
        ("troops show", ""),
        ("troops fight", " --army DOCKGUARD --army HARPOONER"),
    ] {
        let named = json(&game, &format!("{command} .{options}"));
        assert_eq!(json(&game, &format!("{command}{options}")), named, "{command}");
    }
    json(here.path(), "new mine");
    assert_eq!(json(&here.path().join("mine"), "test")["passed"], 2);
}
