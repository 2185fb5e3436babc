//! The commands, run as a user runs them.

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::breeding::support::{NURSERY, assert_near};

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn shows(&self, status: i32, parts: &[&str]) {
        let all = format!("{}{}", self.out, self.err);
        assert!(
            self.status == status && parts.iter().all(|part| all.contains(part)),
            "{}: {all}",
            self.status
        );
    }
}

/// `PACK` stands for the nursery, and `SAVE` for `save`.
fn run_with(line: &str, input: &str, save: &std::path::Path) -> Run {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
    let args = line.split(' ').map(|arg| match arg {
        "PACK" => NURSERY.as_ref(),
        "SAVE" => save.as_os_str(),
        _ => arg.as_ref(),
    });
    let lang = if line.contains("--lang") { &[][..] } else { &["--lang", "en"] };
    let done =
        Command::new(env!("CARGO_BIN_EXE_rulepack")).args(args).args(lang).stdin(stdin).output().unwrap();
    let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: done.status.code().unwrap(), out, err }
}

fn run(line: &str) -> Run {
    run_with(line, "", "".as_ref())
}

#[test]
fn odds_are_tables_with_bars_origins_and_the_wanted_egg() {
    run("breed odds PACK cub_1:f@everstone,nature=bold,ivs=31 hound:m,moves=EGGE --want gender=f,ability=SECOND").shows(0, &[
        "CUB_1 (female) @ EVERSTONE + HOUND (male)\nCompatibility 1: a 20% chance of an egg every 256 steps.",
        "  FIRST                80.00% ███████████████████\n",
        "EGGE: an egg move from the father",
        "The egg you want: 10.00%. On average it takes 10.0 eggs and 12800 steps",
    ]);
}

#[test]
fn odds_say_why_a_pair_cannot_breed_in_spanish_too() {
    run("breed odds PACK CUB:h FISH:m --lang es")
        .shows(0, &["No pueden criar. Cub y Fish no comparten ningún grupo huevo."]);
}

#[test]
fn spanish_odds_have_decimal_commas() {
    let done = run("breed odds PACK cub_1:f hound:m --want gender=f,ability=SECOND --lang es");
    done.shows(0, &["80,00%", "El huevo que buscas: 10,00%. De media hacen falta 10,0 huevos"]);
    let has_point = |three: &[u8]| three[0].is_ascii_digit() && three[1] == b'.' && three[2].is_ascii_digit();
    assert!(!done.out.as_bytes().windows(3).any(has_point), "{}", done.out);
}

#[test]
fn a_parent_may_be_written_as_a_battler_is() {
    let eggs = |parent: &str| {
        let pair = json!({"parents": [parent, "BLOB"]}).to_string();
        let done = run_with("breed odds PACK --pairs - --format json", &pair, "".as_ref());
        done.shows(0, &[]);
        done.out
    };
    assert_eq!(eggs("Cub (f) @ EVERSTONE, nature BOLD, ivs 31"), eggs("CUB:f@EVERSTONE,nature=BOLD,ivs=31"));
}

#[test]
fn inside_a_pack_no_command_needs_its_name() {
    for (command, rest) in [
        ("breed odds", "CUB:f BLOB"),
        ("breed egg", "CUB:f BLOB --count 2"),
        ("breed partners", "ELF"),
        ("breed chain", ""),
        ("breed chain", "PUP FAR"),
        ("daycare walk", "CUB:f BLOB --steps 900"),
    ] {
        let mut inside = Command::new(env!("CARGO_BIN_EXE_rulepack"));
        inside.current_dir(NURSERY).args(format!("{command} {rest} --lang en").split_whitespace());
        let named = run(format!("{command} PACK {rest}").trim());
        named.shows(0, &[]);
        assert_eq!(String::from_utf8(inside.output().unwrap().stdout).unwrap(), named.out, "{command}");
    }
    run("breed odds PACK CUB:f").shows(2, &["name two parents"]);
}

#[test]
fn the_counter_opens_a_save_of_the_first_release_with_no_flag() {
    let released = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/fixtures");
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("save.json");
    std::fs::copy(released.join("stored/daycare-play.json"), &save).unwrap();
    let mut play = Command::new(env!("CARGO_BIN_EXE_rulepack"));
    play.current_dir(released).args(["daycare", "play", "game", "--lang", "en", "--save"]).arg(&save);
    let printed = play.stdin(Stdio::null()).output().unwrap();
    assert!(String::from_utf8_lossy(&printed.stdout).contains("after 1500 steps"), "{printed:?}");
}

#[test]
fn a_bad_line_of_pairs_gets_an_error_and_the_others_an_answer() {
    let good = json!({"id": "a", "parents": [{"species": "CUB", "gender": "female"}, {"species": "BLOB"}], "want": "gender=m"});
    let input = format!("{{\"id\": \"x\"\n{}\n{good}\n", good.to_string().replace("BLOB", "BLOP"));
    let done = run_with("breed odds PACK --pairs - --format json", &input, "".as_ref());
    done.shows(1, &["<stdin>:1: this is not JSON", "<stdin>:2: there is no Species named `BLOP`"]);
    let answer = &done.json()[2];
    assert_eq!(
        (&answer["id"], &answer["egg_chance"], &answer["species"]),
        (&json!("a"), &json!(20), &json!({"CUB": 1.0}))
    );
    assert_near(answer["want"]["chance"].as_f64().unwrap(), 0.5);
}

#[test]
fn json_lines_may_have_whole_floats_odd_spaces_marks_and_bare_returns() {
    let pair = r#"{"id": 1.0, "parents": [{"species": "CUB", "gender": "female", "level": 5.0}, {"species": "BLOB"}]}"#;
    let input = format!("\u{feff}{pair}\r\u{a0}\r\u{feff}{}\r", pair.replace(' ', "\u{a0}"));
    let done = run_with("breed odds PACK --pairs - --format json", &input, "".as_ref());
    done.shows(0, &["{\"id\":1.0,"]);
    assert_eq!(Vec::from_iter(done.json().iter().map(|line| line["egg_chance"].clone())), [20, 20]);

    let visit = r#"{"seed": 7.0, "party": [{"species": "BLOB", "level": 5.0}], "actions": [{"walk": 1e2}]}"#;
    run_with("daycare run PACK -", visit, "".as_ref()).shows(0, &["\"steps\":100", "\"level\":5"]);

    let setup = r#"{"party": [{"species": "BLOB", "level": 5.0}]}"#;
    let script = format!(r#"{{"sides": [{setup}, {setup}]}}"#);
    run_with("battle run PACK - --format json", &script, "".as_ref()).shows(0, &[]);
}

#[test]
fn json_that_cannot_be_read_is_explained_wholly_in_spanish() {
    let input = "{\"party\": [{\"level\": 5.5}]}\r{\u{201c}seed\u{201d}: 1}\r{\"sed\": 1}\r";
    run_with("daycare run PACK - --lang es", input, "".as_ref()).shows(
        1,
        &[
            "aquí debe ir un número entero",
            "<stdin>:2: esto no es JSON: tiene comillas",
            "no existe el campo `sed`",
        ],
    );
}

/// Without the stop, four thousand million eggs would take days.
#[test]
fn a_stream_of_eggs_ends_when_its_reader_goes() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
    command.args(["breed", "egg", NURSERY, "CUB:f", "BLOB", "--count", "4000000000"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn commands_that_answer_line_by_line_end_when_their_reader_goes() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("save.json");
    for args in [&["serve"][..], &["daycare", "play", NURSERY, "--save", save.to_str().unwrap()]] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
        let mut child = command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        // Writing fails once the command has ended, though its input never did.
        let mut input = child.stdin.take().unwrap();
        while input.write_all(b"look\n").is_ok() {}
        assert_eq!(child.wait().unwrap().code(), Some(0), "{args:?}");
    }
}

#[test]
fn a_parent_that_cannot_be_read_shows_how_to_write_one() {
    run("breed egg PACK CUB:f,ivs=1/2 BLOB")
        .shows(2, &["cannot read `CUB:f,ivs=1/2`: `1/2`: give one number for all", "SPECIES:f@ITEM"]);
}

#[test]
fn the_same_seed_rolls_the_same_eggs() {
    let eggs =
        |count| run(&format!("breed egg PACK CUB:f BLOB --seed 7 --count {count} --format json")).json();
    let three = eggs(3);
    assert_eq!(three[..2], eggs(2));
    assert_ne!(three[0], three[1]);
}

#[test]
fn partners_are_grouped_by_gender() {
    run("breed partners PACK elf")
        .shows(0, &["Egg groups of ELF: Fairy\nELF (male) + female (2):\n  NYMPH QUEEN\n"]);
}

#[test]
fn chains_come_as_steps_as_json_or_as_a_graph() {
    run("breed chain PACK pup").shows(0, &[
        "FAR for PUP (eggs: 2)\n  1. FISH (male) learns Far at level 20.\n  2. Breed FISH (male) with HOUND (female), and hatch HOUND (male).",
        "No chain of parents brings LOST to PUP.",
    ]);
    let all = run("breed chain PACK --format json").json().remove(0);
    assert_eq!(all["unreachable"][0], json!({"species": "PUP", "move": "LOST"}));
    assert_eq!(
        all["chains"][0]["steps"][0]["carrier"],
        json!({"species": "HOUND", "gender": "male", "item": null})
    );
    run("breed chain PACK BIRD BUZZ --dot")
        .shows(0, &["digraph chains {", "n1 -> n2 [label=\"evolves\"]", "n2 -> n3 [label=\"BUZZ\"]"]);
}

#[test]
fn a_walk_prints_its_timeline_until_the_party_is_full() {
    run("daycare walk PACK CUB:f CUB:m --steps 20000 --rules standard").shows(
        0,
        &[
            "Compatibility 2",
            "       27  Cub reaches level 3.",
            "You collect it: CUB",
            "An egg hatches: it is Cub.",
            "The party is full",
            "Day care, after 20000 steps:",
        ],
    );
}

#[test]
fn a_walk_with_three_deposits_is_refused() {
    run("daycare walk PACK CUB:f CUB:m BLOB").shows(2, &["the day care is full"]);
}

#[test]
fn a_scripted_visit_names_the_action_that_was_refused() {
    let visit =
        |last| json!({"party": [{"species": "BLOB"}], "actions": [{"deposit": 0}, {"withdraw": last}]});
    let done = run_with("daycare run PACK -", &format!("{}\n{}\n", visit(1), visit(0)), "".as_ref());
    done.shows(1, &["<stdin>:1: actions[1]: nobody is in that slot"]);
    assert_eq!(done.json()[1]["states"][0]["slots"][0]["fee"], 100);
}

#[test]
fn the_counter_keeps_its_day_care_in_a_file_and_migrates_it_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("save.json");
    let play = |more: &str, input| run_with(&format!("daycare play PACK --save SAVE{more}"), input, &save);
    play(" --party CUB:f", "add blob\ndeposit 1\ndeposit 1\ncollect\ndance\nwalk 9000\n")
        .shows(0, &["no egg is waiting", "An egg is waiting."]);
    let kept = std::fs::read(&save).unwrap();
    play(" --rules standard", "walk 1\n")
        .shows(2, &["saved with other rules or data (it extended", "--migrate"]);
    assert_eq!(std::fs::read(&save).unwrap(), kept);
    play(" --rules standard --migrate", "collect\nwalk 8\nwithdraw 1\nquit\n")
        .shows(0, &["after 9008 steps", "egg, 93 steps", "You pay 200."]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_save_file_that_was_cut_off_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (save, cut) = (folder.path().join("save.json"), &include_str!("fixtures/day_care_1.json")[..300]);
    std::fs::write(&save, cut).unwrap();
    run_with("daycare play demo --save SAVE", "walk 1\n", &save)
        .shows(2, &["save.json: this is cut off or is not a saved day care"]);
    assert_eq!(std::fs::read_to_string(&save).unwrap(), cut);
}

#[test]
fn check_notes_breeding_only_when_asked() {
    assert!(!run("check PACK").out.contains("unreachable-egg-move"));
    run("check PACK --breeding")
        .shows(0, &["unreachable-egg-move", "unobtainable-species", "`LEGEND` cannot be met"]);
}
