use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::battle::PACK;
use crate::battle::saves::KEEPSAKE;

/// The exit status, the output and the messages.
pub fn rulepack(args: &[&str], input: &str) -> (i32, String, String) {
    let mut typed = tempfile::tempfile().unwrap();
    typed.write_all(input.as_bytes()).and_then(|()| typed.rewind()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
    let done = command.args(["--lang", "en"]).args(args).stdin(typed).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (done.status.code().unwrap(), text(done.stdout), text(done.stderr))
}

fn json(args: &[&str]) -> Value {
    let (status, output, messages) = rulepack(&[args, &["--format", "json"]].concat(), "");
    assert_eq!(status, 0, "{output}{messages}");
    serde_json::from_str(&output).unwrap()
}

#[test]
fn the_demo_shows_a_check_a_battle_an_egg_and_troops() {
    let (status, tour, messages) = rulepack(&["demo"], "");
    assert_eq!((status, messages.as_str()), (0, ""));
    for part in ["errors: 0, warnings: 0", "did you mean `FIRE`?", " wins in round ", "CHOP", "At equal cost"]
    {
        assert!(tour.contains(part), "no `{part}` in {tour}");
    }
}

#[test]
fn the_demo_tells_the_battle_of_the_command_that_it_names() {
    let tour = rulepack(&["demo", "--seed", "5"], "").1;
    let command = tour.lines().find_map(|line| line.strip_prefix("$ rulepack battle ")).unwrap();
    let story = rulepack(&Vec::from_iter(["battle"].into_iter().chain(command.split(' '))), "").1;
    let verdict = story.lines().last().unwrap();
    assert!(verdict.contains("wins") && tour.contains(verdict), "{verdict}");
}

#[test]
fn a_watched_battle_depends_on_its_seed_alone() {
    let watch = |seed| rulepack(&["battle", "watch", "demo", "Sable", "Alder", "--seed", seed], "");
    assert_eq!((watch("1").0, watch("1")), (0, watch("1")));
    assert_ne!(watch("1").1, watch("2").1.replace("seed 2", "seed 1"));
}

#[test]
fn a_bad_line_of_battles_is_reported_and_the_rest_are_played() {
    let side = json!({"party": [{"species": "PLAIN", "level": 50, "moves": ["HIT"]}]});
    let line = |id: &str, used: &str| {
        let round = json!({"luck": 500, "choices": [[{"move": used}], [{"move": "HIT"}]]});
        json!({"id": id, "luck": 500, "sides": [side, side], "rounds": [round]})
    };
    let input = format!("{}\n{{oops\n{}\n", line("bad", "BEAM"), line("good", "HIT"));
    let (status, output, _) = rulepack(&["battle", "run", PACK, "-", "--format", "json"], &input);
    let answers = Vec::from_iter(output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!((status, answers.len()), (1, 3));
    assert!(answers[0]["error"].as_str().unwrap().contains("round 1") && answers[1]["error"].is_string());
    assert_eq!(answers[2]["states"][1]["used"].as_array().unwrap().len(), 2);
}

#[test]
fn a_player_can_play_to_the_end_whatever_else_is_typed() {
    let typed = format!("nonsense\n99\n\n{}", "1\n2\n3\n".repeat(200));
    let (status, screen, _) =
        rulepack(&["battle", "play", "demo", "Wren", "--as", "Alder", "--seed", "1"], &typed);
    assert!(status == 0 && screen.contains("Alder wins"), "{screen}");
}

#[test]
fn a_session_saved_in_format_1_opens_and_a_cut_off_one_is_left_alone() {
    let saved = fs::read(Path::new(KEEPSAKE).with_file_name("battle-1.json")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("battle.json");
    let resume = ["battle", "play", KEEPSAKE, "--resume", file.to_str().unwrap()];
    fs::write(&file, &saved).unwrap();
    assert_eq!(json(&resume)["next"]["request"], "replacement");

    fs::write(&file, &saved[..saved.len() / 2]).unwrap();
    let (status, _, message) = rulepack(&resume, "");
    assert!(status == 2 && message.contains("cut short"), "{message}");
    assert_eq!(rulepack(&["battle", "play", KEEPSAKE, "--save", resume[4]], "").0, 2);
    assert_eq!(fs::read(&file).unwrap(), saved[..saved.len() / 2]);
}

#[test]
fn damage_gives_the_exact_range_and_the_chance_to_knock_out() {
    // A base of 24, times 85% to 100%: 11 of the 16 rolls reach 22, and so does the one hit in 24 that is critical.
    let found = json(&["damage", PACK, "PLAIN", "HIT", "PLAIN, hp 22"]);
    let range = |kind: &str| [&found[kind]["min"], &found[kind]["max"]].map(|it| it.as_i64().unwrap());
    assert_eq!([range("normal"), range("critical")], [[20, 24], [31, 36]]);
    let chance = 1.0 / 24.0 + 23.0 / 24.0 * 11.0 / 16.0;
    assert!((found["knockout"].as_f64().unwrap() - chance).abs() < 1e-12, "{found}");
}

#[test]
fn explained_damage_points_at_the_line_of_each_multiplier() {
    let (status, told, _) =
        rulepack(&["damage", PACK, "PLAIN, item LIFEORB", "HIT", "PLAIN", "--explain"], "");
    let line = told.lines().find(|line| line.contains("LIFEORB") && line.contains("1.3")).expect(&told);
    let place = line.split_whitespace().find_map(|word| word.strip_prefix("<essentials>/")).expect(line);
    let (file, number) = place.split_once(':').unwrap();
    let rules = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("data/essentials").join(file));
    let number: usize = number.parse().unwrap();
    assert!(status == 0 && rules.unwrap().lines().nth(number - 1).unwrap().contains("1.3"), "{line}");
}

#[test]
fn coverage_names_a_missing_effect_and_fails_only_when_strict() {
    let (status, listed, _) = rulepack(&["coverage", PACK], "");
    assert!(status == 0 && listed.contains("[Code,AsksARiddle]") && listed.contains("RIDDLE"), "{listed}");
    assert_eq!(rulepack(&["coverage", PACK, "--strict"], "").0, 1);
    assert_eq!(rulepack(&["coverage", "demo", "--strict"], "").0, 0);
}

#[test]
fn damage_follows_a_delayed_move_to_its_hit() {
    assert!(json(&["damage", PACK, "PLAIN", "FUTURESIGHT", "PLAIN"])["normal"]["min"].as_i64() > Some(0));
}

#[test]
fn damage_refuses_numbers_past_the_limits_of_the_pack() {
    for (attacker, stages, limit) in [
        ("PLAIN", "ATTACK=7", "-6 to 6"),
        ("PLAIN, level 101", "ATTACK=6", "up to 100"),
        ("PLAIN, ivs 32", "ATTACK=6", "up to 31"),
        ("PLAIN, evs 253", "ATTACK=6", "up to 252"),
    ] {
        let (status, _, message) =
            rulepack(&["damage", PACK, attacker, "HIT", "PLAIN", "--attacker-stages", stages], "");
        assert!(status == 2 && message.contains(limit), "{message}");
    }
}

#[test]
fn a_trainer_is_shown_with_the_line_of_each_member_and_key() {
    let shown = rulepack(&["show", "trainer", "RIVAL,Fir", KEEPSAKE], "").1;
    let line_of = |start: &str| shown.lines().rfind(|line| line.starts_with(start)).unwrap();
    assert!(
        line_of("Moves = ").contains("trainers.txt:3") && line_of("Pokemon = ").contains("trainers.txt:4"),
        "{shown}"
    );
}

#[test]
fn menus_go_back_refuse_and_take_an_answer_on_the_same_line() {
    let typed = "switch\nback\nmega\nbag poke\nswitch 1\nswitch 2\n1\nback\nteam\nquit\n";
    let play = ["battle", "play", "demo", "Sable", "--as", "Alder", "--size", "2", "--seed", "1"];
    let (status, screen, _) = rulepack(&[&play[..], &["--bag", "POKEBALL"]].concat(), typed);
    assert_eq!(status, 0);
    let mut rest = screen.as_str();
    for part in ["Who comes in?", "> back", "What will", "cannot Mega Evolve", "> switch 1\n! ", "unsaved"] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in {screen}")).1;
    }
}

#[test]
fn a_battle_command_with_no_pack_uses_the_current_folder() {
    for command in [&["trainers"][..], &["watch"], &["play"], &["run", "-"]] {
        let mut rulepack = Command::new(env!("CARGO_BIN_EXE_rulepack"));
        let done = rulepack.current_dir(KEEPSAKE).arg("battle").args(command).output().unwrap();
        assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    }
}

#[test]
fn a_watched_battle_shows_the_rounds_before_a_faulty_rule() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("rules")).unwrap();
    fs::write(folder.path().join("pack.txt"), "Format = 1\nName = faulty\nExtends = demo\n").unwrap();
    let fault = "[Vars,Field]\nzero = Int\n[Hook,Round]\nOrder += Divide\nStep Divide = field.zero = 1 div field.zero\n";
    fs::write(folder.path().join("rules/a.txt"), fault).unwrap();
    let (status, story, message) = rulepack(&["battle", "watch", folder.path().to_str().unwrap()], "");
    assert!(status == 1 && story.contains("Opening") && message.contains("a.txt:5"), "{story}{message}");
}

#[test]
fn sim_reports_a_gap_that_only_a_called_move_meets() {
    let folder = tempfile::tempdir().unwrap();
    let gaps = |used: &str| {
        let team = folder.path().join(format!("{used}.txt"));
        fs::write(&team, format!("Plain\nAbility: No Ability\n- {used}\n")).unwrap();
        let team = team.to_str().unwrap();
        json(&["sim", PACK, team, team, "--battles", "150"])["gaps"].take()
    };
    assert_eq!(gaps("Hit"), json!([]));
    let called = gaps("Metronome");
    let brought = gaps("Riddle");
    assert!(called.as_array().unwrap().contains(&brought[0]), "{called} lacks {brought}");
}
