//! The `troops` commands, run as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// The exit status, standard output and standard error.
fn run_in(folder: &Path, line: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
    command.current_dir(folder).arg("troops").args(line.split(' '));
    if !line.contains("--lang") {
        command.args(["--lang", "en"]);
    }
    let output = command.output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}

fn text(line: &str) -> String {
    let (status, out, errors) = run_in(Path::new("."), line);
    assert_eq!((status, errors.as_str()), (0, ""), "{line}");
    out
}

fn json(line: &str) -> Value {
    serde_json::from_str(&text(&format!("{line} --format json"))).unwrap()
}

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let squeezed = text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    parts.iter().for_each(|part| assert!(squeezed.contains(part), "no `{part}` in:\n{text}"));
}

#[test]
fn both_tables_work_over_a_bare_game_and_names_ignore_case() {
    let game = folder(&[("types.txt", "[NORMAL]\nName = Normal\n")]);
    let line = "hit . --attack PIERCE --armor medium --damage 50 --points 10 --format json";
    for (rules, damage) in [("standard", 31.25), ("frozen-throne", 23.4375)] {
        let (status, out, errors) = run_in(game.path(), &format!("{line} --rules {rules}"));
        assert_eq!(status, 0, "{errors}");
        assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["damage"], damage);
    }
    let (status, _, errors) = run_in(game.path(), line);
    assert!(status == 2 && errors.contains("--rules standard"), "{errors}");
}

#[test]
fn a_hit_shows_two_decimals_and_explains_its_cell_and_factor() {
    let out = text("hit demo --attack normal --armor heavy --damage 100 --points -5 --explain");
    assert_has(
        &out,
        &[
            "126.61 damage",
            "Normal against Heavy 100% <standard>/PBS/attack_types.txt:6",
            "Armour factor 1.2661",
        ],
    );
}

#[test]
fn spanish_names_are_read_and_written() {
    let out = text("hit demo --attack perforante --armor Ligera --damage 10 --lang es");
    assert_eq!(out, "Perforante contra Ligera: 17,50 de daño\n");
}

#[test]
fn out_of_reach_is_unreachable_and_never_zero() {
    assert_eq!(text("hit demo dockguard craghawk"), "Dock Guard on Crag Hawk: unreachable\n");
    assert_eq!(json("hit demo dockguard craghawk"), json!({"damage": null, "reachable": false}));
}

#[test]
fn a_hit_names_a_timed_bonus_and_does_not_count_it() {
    let hit = json("hit demo reaver dockguard");
    assert_eq!(hit["opening"]["conditions"][0]["id"], "Rushing");
    assert!(hit["opening"]["damage"].as_f64().unwrap() > hit["damage"].as_f64().unwrap());
    assert_has(&text("hit demo reaver dockguard"), &["That leaves out Rushing on", "for 5.0 s"]);
    assert_eq!(json("hit demo dockguard dockguard").get("opening"), None);
}

#[test]
fn inside_a_pack_no_command_needs_its_name() {
    let pack = folder(&[("pack.txt", "Format = 1\nExtends = demo\n")]);
    for (command, rest) in [
        ("table", ""),
        ("show", ""),
        ("show", " reaver"),
        ("hit", " reaver dockguard"),
        ("hit", " --attack normal --armor light --damage 5"),
        ("counters", " reaver:2 --faction watch"),
        ("fight", " --army reaver --army dockguard"),
        ("report", " --csv table"),
    ] {
        let named = run_in(pack.path(), &format!("{command} .{rest}"));
        assert_eq!(named.0, 0, "{}", named.2);
        assert_eq!(run_in(pack.path(), &format!("{command}{rest}")), named, "{command}{rest}");
    }
}

#[test]
fn csv_for_spanish_excel_has_semicolons_and_decimal_commas() {
    let line = "report demo --csv matchups --faction watch --lang es";
    let (_, usual, offer) = run_in(Path::new("."), line);
    assert!(usual.starts_with("attacker,") && offer.contains("--csv-style semicolon"), "{offer}");
    let (_, spanish, _) = run_in(Path::new("."), &format!("{line} --csv-style semicolon"));
    assert_eq!(spanish, format!("\u{FEFF}{}", usual.replace(',', ";").replace('.', ",")));
}

#[test]
fn strong_and_weak_cells_are_coloured_only_on_request() {
    let pack = rulepack::Pack::load("demo").unwrap();
    let table = rulepack::query::troops_table(&pack, &Default::default(), &Default::default()).unwrap();
    let draw = |colour| rulepack::render::troops_table(&table, rulepack::pbs::Lang::En, colour);
    assert!(!draw(false).contains('\x1b'));
    assert!(draw(true).contains("111m 175% + \x1b[0m") && draw(true).contains("215m  70% - \x1b[0m"));
}

#[test]
fn a_fight_gives_the_winner_the_survivors_and_the_best_counter() {
    let fight = json("fight demo --army DOCKGUARD:10 --army PEATWITCH:10");
    assert_eq!(
        [&fight["winner"], &fight["survivors"][0], &fight["best_counter"]],
        [&json!(1), &json!(0), &json!([null, "PEATWITCH"])]
    );
    assert_eq!(fight["armies"][1][0]["kills"], 10);
    assert_has(
        &text("fight demo --army SKYSNARER:2 --army SKYSNARER:3"),
        &["A draw", "neither army can hurt the other"],
    );
}

#[test]
fn the_break_even_agrees_with_the_counters() {
    let found = json("fight demo --army SLINGER --army DOCKGUARD:4 --break-even");
    let counters = json("counters demo DOCKGUARD:4 --faction clans");
    let listed = counters["counters"].as_array().unwrap().iter().find(|it| it["troop"] == "SLINGER").unwrap();
    assert!(found["break_even"].as_u64().unwrap() > 4 && found["break_even"] == listed["break_even"]);
}

#[test]
fn a_troops_sheet_has_its_figures_abilities_effects_and_reach() {
    let parts = [
        "Health 440",
        "Damage 21 Normal",
        "Armour Heavy 1",
        "Ability Downhill Rush",
        "Active effects Rushing",
        "Reach ground",
    ];
    assert_has(&text("show demo reaver"), &parts);
}

#[test]
fn a_buildings_sheet_says_what_its_troops_are_strong_and_weak_against() {
    assert_has(
        &text("show demo longhouse"),
        &["Slinger; strong against Light; weak against Heavy, Fortified, Heroic, Divine"],
    );
}

#[test]
fn a_factions_sheet_has_armour_attack_and_who_hits_flyers() {
    let parts = [
        "Harbour Keep building 800 3000 Fortified 10 40 Pierce yes",
        "Dock Guard on foot 100 460 Heavy 2 20 Normal no",
    ];
    assert_has(&text("show demo watch"), &parts);
}

#[test]
fn what_cannot_run_exits_with_2_and_the_next_step() {
    let cases = [
        ("fight demo --army REAVER:0 --army REAVER:1", "from 1 to 100000"),
        ("fight demo --army REAVER:1", "give `--army` twice"),
        ("fight demo --army REAVER:1 --army REAVER:1 --terrain lava", "choose from Forest"),
        ("fight demo --army REAVER:2 --army REAVER:1 --break-even", "one troop"),
        ("hit demo --attack normal --armor light --damage NaN", "0 or more"),
        ("hit demo --attack spell --armor light --damage 1 --resistance 101", "from 0 to 100"),
        ("hit demo reaver", "name both the attacker and the defender"),
        ("counters demo reaver:5001", "use a smaller one"),
        ("show demo wach", "did you mean `WATCH`?"),
    ];
    for (line, advice) in cases {
        let (status, out, errors) = run_in(Path::new("."), line);
        assert!(status == 2 && out.is_empty() && errors.contains(advice), "{line}: {errors}");
    }
}

#[test]
fn markup_and_formulas_in_names_stay_text() {
    let troop = |id, name| {
        format!(
            "[{id}]\nName = {name}\nDescription = {name}\nHitPoints = 9\nDamage = 5\nAttackRate = 1\nRange = 30\nAttackType = Cut\nArmorType = Hide\n"
        )
    };
    let pack = folder(&[
        ("pack.txt", "Format = 1\nName = <script>\nExtends = troops\n"),
        ("armor_types.txt", "[Hide]\nName = =1+1\n"),
        ("attack_types.txt", "[Cut]\nName = <script>\nDefault = 100\n"),
        ("troops.txt", &(troop("A", "<script>") + &troop("B", "=1+1"))),
    ]);
    assert_eq!(run_in(pack.path(), "report . --out page.html").0, 0);
    let page = fs::read_to_string(pack.path().join("page.html")).unwrap();
    assert!(
        !page.contains("<script")
            && page.contains("<h3>&lt;script&gt;</h3>")
            && page.contains("<h3>=1+1</h3>")
    );

    assert_eq!(run_in(pack.path(), "report . --out hits.csv").0, 0);
    let hits = fs::read_to_string(pack.path().join("hits.csv")).unwrap();
    assert_eq!(hits, "\u{FEFF}attacker,<script>,'=1+1\r\n<script>,5.00,5.00\r\n'=1+1,5.00,5.00\r\n");
    for part in ["fights", "table", "troops"] {
        let csv = run_in(pack.path(), &format!("report . --csv {part}")).1;
        assert!(csv.contains("'=1+1") && !csv.replace("'=", "").contains('='), "{csv}");
    }
}
