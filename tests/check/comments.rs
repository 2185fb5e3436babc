//! `# rulepack: ignore` comments.

use crate::check::game::{Game, MOVES, NONE, SPECIES};

fn moves_with(lines: &str) -> Vec<String> {
    Game::new().edit(MOVES, "Power = 40", &format!("Power = 40\n{lines}")).findings()
}

#[test]
fn a_comment_covers_its_own_line_or_the_next() {
    let second = |line| [format!("Warning unknown-key moves:{line}")];
    assert_eq!(moves_with("Sparkle = 3 # rulepack: ignore unknown-key\nMood = 1"), second(7));
    assert_eq!(
        moves_with("# rulepack: ignore unknown-key -- a plugin's\n\nSparkle = 3\nMood = 1"),
        second(9)
    );
    assert_eq!(moves_with("Sparkle = 3\nMood = 1\n# rulepack: ignore-file unknown-key"), NONE);
}

#[test]
fn a_comment_after_prose_is_not_taken_for_cut_text() {
    let game = Game::new().edit(MOVES, "Name = Singe", "Name = Singe, hot # rulepack: ignore extra-values");
    assert_eq!(game.findings(), NONE);
}

#[test]
fn a_comment_that_hides_nothing_is_reported() {
    let idle = "Warning unused-ignore moves:6";
    assert_eq!(moves_with("Sparkle = 3 # rulepack: ignore encoding"), ["Warning unknown-key moves:6", idle]);
    assert_eq!(moves_with("# rulepack: ignore no-such-check"), [idle]);
    assert_eq!(moves_with("# rulepack: ignore"), [idle]);
}

#[test]
fn ignoring_one_use_of_an_unknown_name_leaves_the_others() {
    let game = Game::new().edit(SPECIES, "Moves = 1,BUMP\n", "Moves = 1,ZAP\n").edit(
        SPECIES,
        "7,SINGE",
        "7,ZAP # rulepack: ignore unknown-name",
    );
    assert_eq!(game.findings(), ["Error unknown-name pokemon:14"]);
}

#[test]
fn rule_files_take_comments_too() {
    let game = Game::new().with("rules/mine.txt", "[Hook,Lonely]\n");
    assert_eq!(game.findings(), ["Warning rule-unfired-hook mine:1"]);
    assert_eq!(
        game.with("rules/mine.txt", "[Hook,Lonely] # rulepack: ignore rule-unfired-hook\n").findings(),
        NONE
    );
}
