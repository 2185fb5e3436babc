//! After any edits, a workspace has the pack that loading afresh would give, though it keeps what it can.

use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rulepack::Loader;
use rulepack::ide::{Analysis, Project, Workspace};
use rulepack::lang::{Cell, Interpreter, JustDice, Mode, Prng, Runner};
use rulepack::pbs::{MemoryFiles, PackSource};

const MOVES: &str = "game/PBS/moves.txt";
const SPECIES: &str = "game/PBS/pokemon.txt";
const RULES: &str = "game/rules/probe.txt";
const SCENARIOS: &str = "game/tests/one.txt";

/// It stands on no rule set, so that it loads quickly. `Probe` reads its data in each way that rules can.
const FILES: [(&str, &str); 9] = [
    ("game/pack.txt", "Format = 1\nExtends =\n"),
    ("game/PBS/stats.txt", "[HP]\nMain = true\nPBSOrder = 0\n[SPEED]\nMain = true\nPBSOrder = 1\n"),
    ("game/PBS/types.txt", "[WET]\nWeaknesses = DRY\n[DRY]\nResistances = WET\n"),
    ("game/PBS/trainer_types.txt", "[KID]\nBaseMoney = 16\n"),
    ("game/PBS/trainers.txt", "[KID,Ana]\nPokemon = NEWT,5\n    Moves = SPLASH\n"),
    (
        MOVES,
        "[SPLASH]\nType = WET\nPower = 40\nAccuracy = 90\nTotalPP = 10\nSound = 3\nFlags = Loud_2\n\
         [DUST]\nType = DRY\nPower = 20\nAccuracy = 95\nTotalPP = 15\nRival = SPLASH\n\
         [GUST]\nType = DRY\nPower = 30\nAccuracy = 85\nTotalPP = 25\nSound = 7\nRival = DUST\n",
    ),
    (
        SPECIES,
        "[NEWT]\nTypes = WET\nBaseStats = 10,20\nCatchRate = 45\nMoves = 1,SPLASH,5,DUST\nEggMoves = GUST\n\
         [TOAD]\nTypes = WET,DRY\nBaseStats = 30,40\nCatchRate = 90\nMoves = 1,SPLASH,5,DUST\nEggMoves = GUST\n",
    ),
    (
        RULES,
        "[Limits]\nDepth = SPLASH.accuracy\n\
         [Properties,Move]\nsound = Int from key Sound\nrival = Move from key Rival\nloud = Int from flag Loud_*\n\
         [Move,DUST]\npp = 99\n\
         [Vars,Notes]\nseen = List<Int, 200>\n\
         [Table,Notes]\nSingle = true\n\
         [Define]\nDo note(n: Int) = notes.seen += n\n\
         [Hook,Probe]\n\
         Step Known =\n    note(GUST.power)\n    note(TOAD_0.base_stats[SPEED])\n    note(count(t in NEWT_0.types))\n\
         Step Moves =\n    for m in Move:\n        note(m.power)\n        note(m.accuracy)\n        note(m.pp)\n\
         \x20       note(m.sound + m.loud + m.rival.power + m.type.icon_position)\n\
         Step Forms =\n    for f in Form:\n        note(f.catch_rate)\n        for s in Stat: note(f.base_stats[s])\n\
         \x20       for level in f.learn_levels: note(level)\n        for m in f.egg_moves: note(m.power)\n",
    ),
    (
        SCENARIOS,
        "[It splashes]\nAlly = NEWT, moves SPLASH\nFoe = TOAD, moves DUST\nRound = SPLASH | DUST\nExpect = foe.damage > 0\n",
    ),
];

/// A workspace with every file open, and the text of each.
struct Editing {
    workspace: Workspace,
    texts: Vec<(&'static str, String)>,
}

impl Editing {
    fn new() -> Self {
        let mut workspace = Workspace::new(saved(), Loader::new());
        for (path, text) in FILES {
            workspace.open(path.as_ref(), text.to_owned());
        }
        Self { workspace, texts: FILES.map(|(path, text)| (path, text.to_owned())).into() }
    }

    fn change(&mut self, path: &str, change: impl FnOnce(&str) -> String) {
        let (_, text) = self.texts.iter_mut().find(|(known, _)| *known == path).unwrap();
        *text = change(text);
        self.workspace.edit(path.as_ref(), None, text);
    }

    fn replace(&mut self, path: &str, old: &str, new: &str) {
        self.change(path, |text| {
            assert!(text.contains(old), "{old}");
            text.replacen(old, new, 1)
        });
    }

    fn analysis(&self) -> &Analysis {
        self.workspace.analyses().next().unwrap()
    }

    #[track_caller]
    fn assert_is_as_if_fresh(&self) {
        let project = Project::new(Loader::new(), PackSource::within(saved(), "game"));
        let texts = self.texts.iter().map(|(path, text)| (Path::new(path), text.as_str()));
        let fresh = project.with_unsaved(texts).analyse().unwrap();
        let kept = self.analysis();

        let findings = |analysis: &Analysis| Vec::from_iter(analysis.markers().map(|it| it.finding.clone()));
        let records = |analysis: &Analysis| serde_json::to_string(&*analysis.pack().data).unwrap();
        assert_eq!(findings(kept), findings(&fresh));
        assert_eq!(records(kept), records(&fresh));
        assert_eq!(probe(kept), probe(&fresh));
    }
}

fn saved() -> Arc<MemoryFiles> {
    Arc::new(MemoryFiles::new(FILES.map(|(path, text)| (path, text.as_bytes()))))
}

/// What the hook `Probe` notes, if the rules compile and have it.
fn probe(analysis: &Analysis) -> Option<Vec<Cell>> {
    let program = analysis.pack().rules.as_ref()?.program();
    let mut runner = Interpreter::new(program, Mode::Quiet, program.new_state(&[]), JustDice(Prng::new(0)));
    runner.call(program.entry("Probe")?, &[]).ok()?;
    let table = program.table("Notes")?;
    let cells: &[Cell] = runner.cells();
    let start = program.field(table, "seen")?.address(program.rows(cells, table).get(0));
    Some(cells[start + 1..][..cells[start] as usize].to_vec())
}

#[test]
fn rules_see_each_changed_value() {
    let mut editing = Editing::new();
    let mut before = probe(editing.analysis()).unwrap();
    for (path, old, new) in [
        (MOVES, "Power = 20", "Power = 21"),
        (MOVES, "Power = 30", "Power = 31"),
        (MOVES, "Sound = 3", "Sound = 4"),
        (MOVES, "Loud_2", "Loud_5"),
        (SPECIES, "10,20", "11,20"),
        (SPECIES, "30,40", "30,41"),
        (SPECIES, "5,DUST", "6,DUST,7,GUST"),
        (SPECIES, "EggMoves = GUST\n", ""),
        (SPECIES, "Types = WET\n", "Types = DRY,WET\n"),
        (RULES, "pp = 99", "pp = 98"),
    ] {
        editing.replace(path, old, new);
        editing.assert_is_as_if_fresh();
        let after = probe(editing.analysis()).unwrap();
        assert_ne!(after, before, "{new}");
        before = after;
    }
}

#[test]
fn a_value_that_a_rule_sets_stays_when_the_record_changes() {
    let mut editing = Editing::new();
    let before = probe(editing.analysis()).unwrap();
    editing.replace(MOVES, "TotalPP = 15", "TotalPP = 16");
    assert_eq!(probe(editing.analysis()).unwrap(), before);
}

#[test]
fn a_value_in_a_record_can_break_a_rule() {
    let mut editing = Editing::new();
    assert!(editing.analysis().pack().rules.is_some());
    editing.replace(MOVES, "Accuracy = 90", "Accuracy = 0");
    assert!(editing.analysis().pack().rules.is_none());
}

#[test]
fn a_finding_of_the_rules_about_a_key_moves_with_the_key() {
    let mut editing = Editing::new();
    editing.replace(MOVES, "Rival = DUST", "Rival = NOBODY");
    assert!(editing.analysis().pack().rules.is_some());
    editing.replace(MOVES, "Power = 20", "Power = 200");

    let analysis = editing.analysis();
    assert!(analysis.markers().any(|marker| analysis.sources().slice(marker.span) == "NOBODY"));
}

#[test]
fn records_are_kept_until_a_rule_changes_what_they_may_say() {
    let mut editing = Editing::new();
    let first = editing.analysis().pack().data.clone();
    editing.replace(RULES, "pp = 99", "pp = 98");
    editing.replace(SCENARIOS, "splashes", "wets");
    assert!(Arc::ptr_eq(&first, &editing.analysis().pack().data));

    editing.replace(RULES, "from key Sound", "from key Noise");
    assert!(!Arc::ptr_eq(&first, &editing.analysis().pack().data));
    editing.assert_is_as_if_fresh();
}

/// One edit that a person might make. Most leave the rules working, since only then is there a program to keep.
#[derive(Clone, Debug)]
enum Change {
    Number(Index, u8),
    Word(Index, &'static str),
    Insert(Index, &'static str),
    RemoveLine(Index),
    Undo,
}

impl Change {
    fn apply(&self, text: &str, original: &str) -> String {
        let lines = Vec::from_iter(text.split_inclusive('\n'));
        match self {
            Self::Number(which, number) => {
                replace_run(text, |c| c.is_ascii_digit(), which, &number.to_string())
            }
            Self::Word(which, word) => replace_run(text, |c| c.is_ascii_uppercase(), which, word),
            Self::Insert(at, line) => {
                let (before, after) = lines.split_at(at.index(lines.len() + 1));
                [before.concat(), (*line).to_owned(), after.concat()].concat()
            }
            Self::RemoveLine(which) if !lines.is_empty() => {
                let mut kept = lines.clone();
                kept.remove(which.index(lines.len()));
                kept.concat()
            }
            _ => original.to_owned(),
        }
    }
}

/// Replaces one of the whole words that have only characters which `belongs` picks.
fn replace_run(text: &str, belongs: fn(char) -> bool, which: &Index, new: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let runs = Vec::from_iter(words.filter(|word| !word.is_empty() && word.chars().all(belongs)));
    if runs.is_empty() {
        return text.to_owned();
    }
    let run = which.get(&runs);
    let start = run.as_ptr().addr() - text.as_ptr().addr();
    [&text[..start], new, &text[start + run.len()..]].concat()
}

fn change() -> impl Strategy<Value = Change> {
    let words = prop::sample::select(&["SPLASH", "DUST", "GUST", "WET", "DRY", "NEWT", "NOBODY"][..]);
    let lines = prop::sample::select(
        &[
            "\n",
            "# A note.\n",
            "[NEW]\n",
            "oops\n",
            "Sound = x\n",
            "Flags = Loud_9\n",
            "[Code,Mine]\n",
            "FunctionCode = Mine\n",
        ][..],
    );
    prop_oneof![
        8 => (any::<Index>(), 0..120_u8).prop_map(|(which, number)| Change::Number(which, number)),
        3 => (any::<Index>(), words).prop_map(|(which, word)| Change::Word(which, word)),
        3 => (any::<Index>(), lines).prop_map(|(at, line)| Change::Insert(at, line)),
        1 => any::<Index>().prop_map(Change::RemoveLine),
        2 => Just(Change::Undo),
    ]
}

fn file() -> impl Strategy<Value = (&'static str, &'static str)> {
    let busiest = Vec::from_iter(FILES.into_iter().filter(|(path, _)| [MOVES, SPECIES].contains(path)));
    prop_oneof![prop::sample::select(busiest), prop::sample::select(&FILES[1..])]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_edits_give_what_a_fresh_load_gives(edits in prop::collection::vec((file(), change()), 8)) {
        let mut editing = Editing::new();
        editing.assert_is_as_if_fresh();
        for ((path, original), change) in edits {
            editing.change(path, |text| change.apply(text, original));
            editing.assert_is_as_if_fresh();
        }
    }
}
