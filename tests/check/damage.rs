//! A fix never removes a line that may be another record's.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rulepack::check::{Options, check, repairs};
use rulepack::pbs::{PackSource, Safety};
use rulepack::{Loader, Pack};

use crate::check::game::{Game, MOVES};

/// Neighbours share many lines here, so that a lost header or member makes them look like repeats.
const FILES: [(&str, &str); 8] = [
    ("pack.txt", "Format = 1\nExtends =\n"),
    ("PBS/types.txt", "[PLAIN]\nName = Plain\nIconPosition = 1\n[BLAND]\nName = Plain\nIconPosition = 1\n"),
    (
        MOVES,
        "[BUMP]\nName = Bump\nType = PLAIN\nPower = 40\nTotalPP = 25\n#-----\n\
         [NUDGE]\nName = Nudge\nType = PLAIN\nPower = 40\nTotalPP = 25\n\
         [JOG]\nPower = 40\nName = Jog\nType = PLAIN\nTotalPP = 10\n",
    ),
    (
        "PBS/pokemon.txt",
        "[CINDLE]\nName = Cindle\nTypes = PLAIN\nHeight = 0.6\nMoves = 1,BUMP\n\n\
         [PYRELK]\nName = Pyrelk\nTypes = PLAIN\nHeight = 0.6\nMoves = 1,BUMP\n",
    ),
    ("PBS/pokemon_forms.txt", "[CINDLE,1]\nFormName = Ashen\nHeight = 2\n[PYRELK,1]\nHeight = 2\n"),
    (
        "PBS/trainer_types.txt",
        "[RIVAL]\nName = Rival\nBaseMoney = 5\n[PAL]\nBaseMoney = 5\n[FOE]\nBaseMoney = 9\n",
    ),
    ("PBS/items.txt", "[SEED]\nPrice = 5\n#-----\n[LEAF]\nPrice = 5\n\n[ROOT]\nPrice = 5\n"),
    (
        "PBS/trainers.txt",
        "[RIVAL,Ana]\nLoseText = Oh.\nPokemon = CINDLE,5\n    Name = Spark\n    Shiny = true\n\
         Pokemon = PYRELK,5\n    Shiny = true\n[RIVAL,Eva]\nLoseText = Oh.\nPokemon = CINDLE,5\n    Shiny = true\n",
    ),
];

const DAMAGES: [fn(&str) -> String; 12] = [
    |_| String::new(),
    |_| "\n".to_owned(),
    |line| format!("#{line}"),
    |line| format!("//{line}"),
    |line| format!("x{line}"),
    |line| format!("\u{A0}{line}"),
    |line| line[1..].to_owned(),
    |line| line.replace(']', ""),
    |line| line.replace(['[', ']'], ""),
    |line| line.replace('[', "(").replace(']', ")").replace('=', ":"),
    |line| line.replace('e', "é").replace(']', "] ="),
    |line| line.replace('=', ""),
];

/// The sample, with other text for one file.
fn load(path: &str, text: &str) -> Pack {
    let files = FILES.map(|(name, own)| (name, if name == path { text } else { own }));
    Loader::new().load_source(&PackSource::memory("sample", files)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damage_then_fixes_then_undoing_the_damage_leaves_every_record_as_it_was(
        file in 1..FILES.len(),
        damages in prop::collection::vec((any::<Index>(), 0..DAMAGES.len()), 1..3),
    ) {
        let (path, sound) = FILES[file];
        let sound_lines: Vec<_> = sound.split_inclusive('\n').collect();
        // Lines that start a record or a member are the ones that matter, so the first damage is to one of them.
        let starts_something = |at: &usize| sound_lines[*at].starts_with('[') || sound_lines[*at].starts_with("Pokemon");
        let starts: Vec<_> = (0..sound_lines.len()).filter(starts_something).collect();
        let mut lines: Vec<_> = sound_lines.iter().map(|&line| line.to_owned()).collect();
        for (count, (place, damage)) in damages.iter().enumerate() {
            let at = if count == 0 { *place.get(&starts) } else { place.index(lines.len()) };
            lines[at] = DAMAGES[*damage](sound_lines[at]);
        }
        // With a header and also its name or its gap wiped out, the file is the same as one with a doubled line.
        prop_assume!(lines.iter().filter(|line| line.is_empty()).count() < 2);

        let damaged = load(path, &lines.concat());
        let planned = repairs(&check(&damaged, &Options::default()), &damaged);
        let edits: Vec<_> = planned.changes.iter().filter(|change| change.path_in_game == path)
            .flat_map(|change| change.replacements()).collect();

        // A damaged line goes back to what it was. Every other line keeps its fixes.
        let mut restored = String::new();
        let mut start = 0;
        for (line, sound_line) in lines.iter().zip(&sound_lines) {
            let mut fixed = line.clone();
            for edit in edits.iter().rev().filter(|edit| (start..start + line.len()).contains(&edit.span.range().start)) {
                fixed.replace_range(edit.span.range().start - start..edit.span.range().end - start, &edit.replacement);
            }
            restored += if line == sound_line { &fixed } else { *sound_line };
            start += line.len();
        }
        if restored != sound {
            prop_assert_eq!(load(path, &restored).data.export(), load(path, sound).data.export(), "{}", lines.concat());
        }
    }
}

fn safety_of(game: &Game, code: &str) -> Vec<Safety> {
    let (_, report) = game.check();
    let findings = report.findings.iter().filter(|finding| finding.code == code);
    findings.filter_map(|finding| Some(finding.fix.as_ref()?.safety)).collect()
}

#[test]
fn a_plain_repeat_is_still_removed_but_not_beside_a_bad_line_or_a_conflict() {
    let with = |lines: &str| safety_of(&Game::new().edit(MOVES, "Power = 40\n", lines), "repeated-key");
    assert_eq!(with("Power = 40\nPower = 40\n"), [Safety::Safe]);
    assert_eq!(with("Power = 40\nPower = 40\noops\n"), [Safety::NeedsReview]);
    assert_eq!(with("Power = 40\nPower = 40\nType = FIRE\n"), [Safety::NeedsReview]);
    assert_eq!(with("Power = 40\nNmae = Jog\nPower = 40\n"), [Safety::NeedsReview]);
    assert_eq!(with("Power = 40\n#-----\nPower = 40\n"), [Safety::NeedsReview]);
}

#[test]
fn a_record_with_no_name_loses_a_repeat_only_if_gaps_set_the_records_apart() {
    let with = |text: &str| safety_of(&Game::new().with("PBS/pokemon_forms.txt", text), "repeated-key");
    assert_eq!(with("[CINDLE,1]\nHeight = 2\nHeight = 2\n#-----\n[PYRELK,1]\nHeight = 3\n"), [Safety::Safe]);
    assert_eq!(with("[CINDLE,1]\nHeight = 2\nHeight = 2\n[PYRELK,1]\nHeight = 3\n"), [Safety::NeedsReview]);
    assert_eq!(with("[CINDLE,1]\nHeight = 2\nHeight = 2\n"), [Safety::NeedsReview]);
}

#[test]
fn part_of_a_line_is_not_removed_beside_a_bad_line() {
    let with = |lines: &str| safety_of(&Game::new().edit(MOVES, "Power = 40\n", lines), "invalid-value");
    assert_eq!(with("Accuracy = 90%\n"), [Safety::Safe]);
    assert_eq!(with("Accuracy = 90%\noops\n"), [Safety::NeedsReview]);
}
