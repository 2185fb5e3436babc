//! The help lines that name `rulepack.txt` give a file that is read, and that removes the finding.

use crate::check::game::{Game, MOVES, NONE, SPECIES};

#[test]
fn the_lines_that_the_help_quotes_make_working_settings() {
    for (file, find, replace) in [
        (MOVES, "Power = 40", "Power = 40\nSparkle = 3"),
        (MOVES, "BurnTarget", "Glitter"),
        (SPECIES, "Level,16", "Moonrise,3"),
        (SPECIES, "Height", "Color = Marron\nHeight"),
    ] {
        let game = Game::new().edit(file, find, replace);
        let pack = game.load();
        let help = &pack.diagnostics[0].help.as_ref().unwrap().en;
        // The help names the line, then its section, then the start of the file.
        let mut lines: Vec<_> = help.split('`').skip(1).step_by(2).collect();
        lines.reverse();
        assert_eq!(game.with("rulepack.txt", lines.join("\n")).findings(), NONE, "{help}");
    }
}

#[test]
fn every_repeat_under_a_lost_header_is_blamed_on_the_header() {
    let pack = Game::new().edit(MOVES, "[SINGE]", "#[SINGE]").load();
    let repeats = Vec::from_iter(pack.diagnostics.iter().filter(|finding| finding.code == "repeated-key"));
    assert_eq!(repeats.len(), 4);
    for finding in repeats {
        let help = &finding.help.as_ref().unwrap().en;
        assert!(help.contains("`[header]`") && !help.contains("Pokemon"), "{help}");
    }
}
