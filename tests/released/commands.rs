//! The JSON and the exit status of every command.

use serde_json::{Value, json};

use crate::released::desk::{Desk, Ran};
use crate::released::snapshot::compare;

#[track_caller]
fn compare_run(name: &str, ran: Ran) {
    assert!(!ran.printed.is_empty(), "{}", ran.messages);
    compare(name, json!({"status": ran.status, "printed": ran.printed}));
}

/// Makes one test, and one snapshot, for each command line.
macro_rules! commands {
    ($($name:ident: $line:literal,)*) => {$(
        #[test]
        fn $name() {
            compare_run(stringify!($name), Desk::new().run($line));
        }
    )*};
}

commands! {
    check: "check faulty",
    check_breeding: "check game --breeding",
    explain: "explain unknown-name",
    show: "show move NUDGE game",
    show_trainer: "show trainer FERRYMAN,Osric game",
    diff: "diff game own",
    export: "export game --only types --only trainers --only encounters",
    battle_watch: "battle watch game Osric Wren --seed 7 --policy greedy,random",
    battle_watch_double: "battle watch game Sable Alder --seed 2 --size 2 --policy greedy",
    battle_trainers: "battle trainers game",
    battle_run: "battle run game inputs/battles.jsonl --log",
    damage: "damage game BOXHARE,~item~LIFEORB CHOP PIPLOVER --explain",
    coverage: "coverage faulty",
    sim: "sim game Sable Alder --battles 20 --policy greedy",
    tournament: "tournament game Wren Osric Maren --battles 2",
    test: "test own",
    breed_odds: "breed odds game REEDLET:f@EVERSTONE,nature=CALM BOXHARE:m,moves=CHOP --want gender=f",
    breed_odds_of_pairs: "breed odds game --pairs inputs/pairs.jsonl",
    breed_egg: "breed egg game REEDLET:f BOXHARE:m --count 2 --seed 1",
    breed_partners: "breed partners game REEDLET",
    breed_chain: "breed chain game REEDLET CHOP",
    daycare_walk: "daycare walk game REEDLET:f REEDLET:m --steps 1000",
    daycare_run: "daycare run game inputs/visits.jsonl",
    troops_hit: "troops hit game HARPOONER CRAGHAWK --explain",
    troops_hit_of_figures: "troops hit game --attack Pierce --armor Light --damage 100 --points 5",
    troops_table: "troops table game",
    troops_show: "troops show game HARPOONER",
    troops_counters: "troops counters game DOCKGUARD:3",
    troops_fight: "troops fight game --army DOCKGUARD:3 --army HARPOONER:3",
    troops_break_even: "troops fight game --army DOCKGUARD --army HARPOONER:3 --break-even",
    troops_report: "troops report skirmish",
    new: "new started",
    rules_eject: "rules eject frozen-throne ejected",
}

#[test]
fn battle_play() {
    let answers = r#"{"choices": [{"move": "NUDGE"}]}"#;
    compare_run("battle_play", Desk::new().run_with("battle play game Osric --as Wren --seed 3", answers));
}

#[test]
fn explain_still_lists_every_check() {
    let desk = Desk::new();
    let listed = desk.run("explain").printed.remove(0);
    let names = Vec::from_iter(listed["checks"].as_array().unwrap().iter().map(|check| &check["name"]));
    for name in desk.read("stored/checks.txt").lines() {
        assert!(names.contains(&&Value::from(name)), "{name}");
    }
}

#[test]
fn serve() {
    let setup = json!({"sides": [{"trainer": "Osric"}, {"trainer": "Wren"}]});
    let responses = Desk::new().serve(&[
        json!({"id": 1, "op": "load", "source": "game"}),
        json!({"op": "names", "pack": 1, "kind": "Type", "ids": ["FLYING"]}),
        json!({"op": "start", "pack": 1, "seed": 7, "setup": setup}),
        json!({"op": "choices", "battle": 2, "side": 0, "items": ["POTION"]}),
        json!({"op": "choose", "battle": 2, "sides": [{"policy": "greedy"}, {"policy": "random"}]}),
        json!({"op": "events", "battle": 2, "seen_by": 1}),
        json!({"op": "view", "battle": 2, "seen_by": 1}),
        json!({"op": "results", "battle": 2}),
        json!({"op": "open_day_care", "pack": 1, "party": [{"species": "REEDLET", "level": 5, "gender": "male"}]}),
        json!({"op": "visit", "day_care": 3, "action": {"deposit": 0}}),
        json!({"op": "hit", "pack": 1, "attacker": "HARPOONER", "defender": "CRAGHAWK"}),
        json!({"op": "close", "battle": 2}),
        json!({"op": "view", "battle": 2}),
        json!({"op": "load", "source": "faulty"}),
    ]);
    compare("serve", responses.into());
}
