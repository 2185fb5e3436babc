//! `rulepack sim`.

use serde_json::{Value, json};

use crate::lab::{Desk, team};

fn pair(first: &str, second: &str) -> String {
    let side = |id| team(&[("PIPLOVER", &[id, "NUDGE"]), ("MUDGRUB", &[id])]);
    format!("{}\n", json!({"id": first, "luck": 5, "sides": [side(first), side(second)]}))
}

#[test]
fn shards_merge_into_exactly_the_whole_run() {
    let (desk, run) = (Desk::new(), "sim PACK Sable Alder --battles 9 --seed 4 --format json");
    desk.write("1.json", &desk.run(&format!("{run} --shard 1/2")).out);
    desk.write("2.json", &desk.run(&format!("{run} --shard 2/2 --threads 2")).out);
    let whole = desk.run(&format!("{run} --threads 1")).out;
    assert!(whole.contains("\"battles\":9"), "{whole}");
    assert_eq!(desk.run("sim --merge 2.json 1.json --format json").out, whole);

    desk.write("whole.json", &whole);
    desk.write("other.json", &desk.run(&format!("{run} --shard 2/2 --level 9")).out);
    desk.refuses("sim --merge 1.json", "shard 2/2 is missing");
    desk.refuses("sim --merge 1.json 1.json", "repeats shard 1/2");
    desk.refuses("sim --merge 1.json other.json", "different runs");
    desk.refuses("sim --merge whole.json", "not the result of a shard");
    desk.refuses("sim PACK --shard 0/2", "i from 1 to n");
}

#[test]
fn a_shard_of_format_1_still_merges() {
    let desk = Desk::new();
    desk.write("old.json", include_str!("shard-1.json"));
    let merged = desk.json("sim --merge old.json");
    assert_eq!(merged["wins"], json!([81, 182]));
    // Newcombe's worked example of Wilson's interval.
    let ends = [0, 1].map(|end| format!("{:.4}", merged["intervals"][0][end].as_f64().unwrap()));
    assert_eq!(ends, ["0.2553", "0.3662"]);
}

#[test]
fn watch_replays_each_battle_of_a_run() {
    let (desk, options) = (Desk::new(), "PACK --teams teams.jsonl --policy greedy,random --mirror --seed 8");
    desk.write("teams.jsonl", &(pair("GAMBLE", "HEADLONG") + &pair("HEADLONG", "RIDDLE")));
    let (mut rounds, mut wins) = (0, [0, 0]);
    for number in 0..4 {
        let battle = desk.json(&format!("battle watch {options} --battle {number}"));
        rounds += battle["rounds"].as_u64().unwrap();
        if let Some(side) = ["win", "loss"].iter().position(|it| battle["outcome"] == *it) {
            wins[usize::from(battle["sides"][side]["policy"] == "random")] += 1;
        }
    }
    let run = desk.json(&format!("sim {options} --battles 4"));
    assert_eq!((&run["rounds"], &run["wins"]), (&json!(rounds), &json!(wins)));
    assert_eq!((&run["exact"], &run["gaps"][0]["id"]), (&json!(false), &json!("Unwritten")));
}

#[test]
fn a_bad_line_is_reported_and_the_others_run() {
    let desk = Desk::new();
    desk.write("teams.jsonl", &(pair("NOSUCH", "GAMBLE") + "{\n" + &pair("GAMBLE", "GAMBLE")));
    let ran = desk.run("sim PACK --teams teams.jsonl --battles 3 --format json");
    let run: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &run["battles"], &run["errors"][0]["id"]), (1, &json!(3), &json!("NOSUCH")));
    assert!(ran.err.contains("teams.jsonl:1:") && ran.err.contains("teams.jsonl:2:"), "{}", ran.err);
}

#[test]
fn showdown_teams_meet_each_other_and_trainers() {
    let desk = Desk::new();
    desk.write("all.txt", "=== Big ===\nPiplover\n- Headlong\n\n=== Small ===\nMudgrub\nLevel: 2\n- Nudge\n");
    desk.write("bad.txt", "Piplover\n- Nudgy\n");
    assert_eq!(desk.json("sim PACK --teams all.txt --battles 5")["wins"], json!([5, 0]));
    let told = desk.run("sim PACK all.txt#Small Sable --battles 5").out;
    assert!(told.contains("100.0%  56.6% - 100.0%        0  HARBOURMASTER,Sable (random)"), "{told}");
    desk.refuses("sim PACK all.txt Sable", "as in `all.txt#Big`");
    desk.refuses("sim PACK bad.txt Sable", "bad.txt:2: moves.txt has no `Nudgy`; did you mean `Nudge`?");
}

#[test]
fn a_shard_of_the_first_release_merges_with_a_new_one() {
    let desk = Desk::new();
    // The first shard is from a release that lacked an effect.
    let old = include_str!("shard-of-demo.json");
    desk.write("1.json", &old.replace(r#""gaps":[]"#, r#""gaps":[{"kind":"item","id":"SINCEWRITTEN"}]"#));
    desk.write(
        "2.json",
        &desk.run("sim demo Sable Alder --battles 6 --seed 4 --shard 2/2 --format json").out,
    );
    let merged = desk.json("sim --merge 2.json 1.json");
    assert_eq!(merged["battles"], 6);
    assert_eq!(merged["exact"], false);
    assert_eq!(merged["gaps"][0]["id"], "SINCEWRITTEN");
}

#[test]
fn shards_merge_after_the_pack_is_edited() {
    let desk = Desk::new();
    let shard = |index: u32| {
        let line = format!("sim game Sable Alder --battles 4 --shard {index}/2 --format json");
        desk.write(&format!("{index}.json"), &desk.run(&line).out);
    };
    let describe =
        |words: &str| desk.write("game/PBS/abilities.txt", &format!("[GUTS]\nDescription = {words}\n"));
    desk.write("game/pack.txt", "Format = 1\nName = Game\nExtends = demo\n");
    describe("Its atack rises.");
    shard(1);
    shard(2);
    let whole = desk.json("sim game Sable Alder --battles 4");

    describe("Its attack rises.");
    assert_eq!(desk.json("sim --merge 1.json 2.json"), whole);

    // A shard holds only a hash of its pack, so the user must say that an edit between two shards is harmless.
    shard(2);
    desk.refuses("sim --merge 1.json 2.json", "add `--allow-edits`");
    assert_eq!(desk.json("sim --merge 1.json 2.json --allow-edits"), whole);
}

#[test]
fn spanish_results_have_decimal_commas() {
    let desk = Desk::new();
    let point_between_digits =
        |three: &[u8]| three[0].is_ascii_digit() && three[1] == b'.' && three[2].is_ascii_digit();
    for line in [
        "sim PACK Sable Alder --battles 3",
        "tournament PACK Sable Alder --battles 3 --policy random",
        "damage PACK Piplover Nudge Mudgrub --explain",
    ] {
        let told = desk.run(&format!("{line} --lang es")).out;
        assert!(told.contains('%') && !told.as_bytes().windows(3).any(point_between_digits), "{told}");
    }
}
