//! The order of play and what a player has by then, in a game with maps.

use serde_json::{Value, json};

use crate::game::rxdata::{Command, map, map_names, script, system, transfer};
use crate::lab::Desk;
use crate::lab::difficulty::with_mod;

const QUICK: &str = "difficulty mod --teams 1 --answers 0";

fn battle(trainer: &str) -> Vec<Command> {
    script(&format!("TrainerBattle.start({trainer})"))
}

/// The demo with maps. Home leads to the marsh, which leads to the tower and the harbour, which leads to the cave.
fn game(settings: &str) -> Desk {
    let more = "[COCKLER,Wren,1]\nPokemon = GALEGULL,35\n[RANGER,Spare]\nPokemon = MUDGRUB,3\n";
    let desk =
        with_mod(&[("PBS/trainers.txt", more), ("rulepack.txt", &format!("Format = 1\n{settings}\n"))]);
    // A healing spot that was left over from a sample opens no map.
    desk.write("mod/PBS/map_metadata.txt", "[4]\nHealingSpot = 6,1,1\n");
    let maps = [
        vec![transfer(5), transfer(2), battle(":COCKLER, \"Wren\""), battle(":COCKLER, \"Wren\", 1")],
        vec![
            transfer(3),
            battle(":FERRYMAN, \"Osric\""),
            script("pbRegisterPartner(:HARBOURMASTER, \"Sable\")"),
        ],
        vec![
            [script("setBattleRule(\"Double\")"), battle(":RANGER, \"Maren\"")].concat(),
            script("pbReceiveItem(:SUPERPOTION)"),
        ],
        vec![
            transfer(1),
            script("pbAddPokemon(:EMBEREFT, 5)\npbAddPokemon(:PUDDLEPUP, 5)\npbReceiveItem(:POTION)"),
        ],
        vec![battle(":LAMPKEEPER, \"Ivo\""), script("pbReceiveItem(:LIGHTCLAY)")],
        vec![battle(":CHAMPION, \"Alder\"")],
    ];
    write_maps(&desk, 4, maps);
    desk
}

/// Numbers the maps from 1. Each is a list of events, and each event a list of commands.
fn write_maps(desk: &Desk, start: u32, maps: impl IntoIterator<Item = Vec<Vec<Command>>>) {
    let data = desk.0.path().join("mod/Data");
    std::fs::create_dir(&data).unwrap();
    let write =
        |name: &str, bytes: Vec<u8>| std::fs::write(data.join(format!("{name}.rxdata")), bytes).unwrap();
    write("MapInfos", map_names(&["Marsh", "Harbour", "Cave", "Home", "Tower", "Sample"]));
    write("System", system(start));
    for (number, events) in (1..).zip(maps) {
        let events = Vec::from_iter(events.into_iter().map(|commands| ("Event", vec![commands])));
        write(&format!("Map{number:03}"), map(&events));
    }
}

/// A game that starts on map 1, with a RANGER named Kit for each of these levels. Their versions count from 0.
fn rangers(levels: &[u32], maps: Vec<Vec<Vec<Command>>>) -> Desk {
    let team = |(version, level)| format!("[RANGER,Kit,{version}]\nPokemon = MUDGRUB,{level}\n");
    let desk = with_mod(&[("PBS/trainers.txt", &String::from_iter(levels.iter().enumerate().map(team)))]);
    write_maps(&desk, 1, maps);
    desk
}

fn kit(version: &str) -> Vec<Command> {
    battle(&format!(":RANGER, \"Kit\", {version}"))
}

fn each(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|it| it.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[test]
fn the_order_follows_the_maps_and_their_levels() {
    let report = game("").json(QUICK);
    let fights = &report["fights"];
    let order = ["COCKLER,Wren", "FERRYMAN,Osric", "RANGER,Maren", "COCKLER,Wren,1", "LAMPKEEPER,Ivo"];
    assert_eq!(each(fights, "/id"), json!(order));
    assert_eq!(each(fights, "/placement"), json!(["map", "map", "map", "later_visit", "map"]));
    assert_eq!(each(fights, "/player_level"), json!([9, 20, 28, 35, 35]));
    assert_eq!(each(fights, "/size"), json!([1, 1, 2, 1, 1]));
    assert_eq!(each(fights, "/team_size"), json!([3, 6, 6, 6, 6]));
    assert_eq!(each(fights, "/species_count"), json!([7, 10, 15, 15, 15]));
    let medicine = ["POTION", "POTION", "SUPERPOTION", "SUPERPOTION", "SUPERPOTION"];
    assert_eq!(each(fights, "/medicine/id"), json!(medicine));
    assert_eq!(each(&report["player"]["starters"], "/id"), json!(["EMBEREFT", "PUDDLEPUP"]));
    let left_out = json!([
        {"id": "HARBOURMASTER,Sable", "reason": "partner"},
        {"id": "CHAMPION,Alder", "reason": "unreached"},
        {"id": "RANGER,Spare", "reason": "unused"},
    ]);
    assert_eq!(report["left_out"], left_out);
    // The one player keeps its starter, which grows.
    let leads = each(fights, "/example_team/0/id");
    let lines = [["EMBEREFT", "KILNEWT", "BEACONDRAKE"], ["PUDDLEPUP", "BRINOTTER", "TIDEREEVE"]];
    assert!(lines.iter().any(|line| json!([leads[0], leads[1], leads[4]]) == json!(line)), "{leads}");
}

#[test]
fn the_settings_correct_each_guess() {
    let settings = "[Player]\nRoute = 5, 2\nStarters = FLOELING\n[Maps]\n3 = skip\n5 = level 12\n\
                    [Trainers]\nWren 1 = skip\nIvo = map 5\nAlder = map 2, level 44, size 2";
    let report = game(settings).json(QUICK);
    let fights = &report["fights"];
    assert_eq!(
        each(fights, "/id"),
        json!(["COCKLER,Wren", "LAMPKEEPER,Ivo", "FERRYMAN,Osric", "CHAMPION,Alder"])
    );
    assert_eq!(each(fights, "/level_is_set"), json!([false, true, false, true]));
    assert_eq!((&fights[1]["player_level"], &fights[3]["player_level"]), (&json!(12), &json!(44)));
    assert_eq!(each(fights, "/size"), json!([1, 1, 1, 2]));
    assert_eq!(fights[0]["example_team"][0]["id"], "FLOELING");
    assert_eq!(report["left_out"][0], json!({"id": "RANGER,Maren", "reason": "excluded"}));
    assert_eq!(each(&report["route"], "/map/number"), json!([4, 1, 2]));
    game("[Maps]\n77 = skip").refuses(QUICK, "rulepack.txt:3: there is no map 77");
}

#[test]
fn an_encounter_waits_for_its_tool() {
    let report = game("[Tools]\nWater = LIGHTCLAY").json("difficulty mod Osric Ivo --teams 1 --answers 0");
    assert_eq!(each(&report["fights"], "/species_count"), json!([7, 15]));
    assert_eq!(each(&report["route"], "/map/name"), json!(["Home", "Marsh", "Cave", "Harbour"]));
}

#[test]
fn an_old_copy_without_maps_borrows_those_of_the_game() {
    let report = game("").json("difficulty mod Wren --against demo --teams 4 --answers 0");
    let change = &report["fights"][0]["careful"]["change"];
    assert_eq!((&change["before"], &change["after"]["battles"]), (&change["after"], &json!(4)));
}

#[test]
fn a_raised_trainer_waits_for_a_later_visit_unless_it_is_compared_or_held() {
    let raised = |settings: &str, options: &str| {
        let desk = game(settings);
        let trainers = desk.read("mod/PBS/trainers.txt") + "[COCKLER,Wren]\nPokemon = REEDLET,60\n";
        desk.write("mod/PBS/trainers.txt", &trainers);
        let report = desk.json(&format!("{QUICK}{options}"));
        let wren = report["fights"].as_array().unwrap().iter().find(|it| it["id"] == "COCKLER,Wren").unwrap();
        (wren["placement"].clone(), wren["player_level"].clone())
    };
    assert_eq!(raised("", "").0, "later_visit");
    assert_eq!(raised("", " --against demo"), (json!("map"), json!(9)));
    assert_eq!(raised("[Trainers]\nCOCKLER,Wren = map 1, level 8", ""), (json!("map"), json!(8)));
}

#[test]
fn keeping_the_unused_is_advised_only_where_it_helps() {
    let desk = game("[Trainers]\n*Wren* = skip\nOsric = skip\nMaren = skip\nIvo = skip");
    desk.refuses(QUICK, "give `--keep-unused`");
    assert_eq!(desk.json(&format!("{QUICK} --keep-unused"))["fights"].as_array().unwrap().len(), 3);
    desk.refuses(&format!("{QUICK} --exclude *"), "remove an `--exclude`");
}

#[test]
fn a_tournament_leaves_out_leftovers_and_those_excluded() {
    let desk = game("");
    let ids = |options: &str| {
        let report = desk.json(&format!("tournament mod --battles 1 --policy random{options}"));
        let mut ids =
            Vec::from_iter(report["teams"].as_array().unwrap().iter().map(|it| it["id"].to_string()));
        ids.sort();
        (ids.join(" ").replace('"', ""), report["unused"].clone())
    };
    let used = "FERRYMAN,Osric HARBOURMASTER,Sable RANGER,Maren".to_owned();
    assert_eq!(ids(" --exclude COCKLER,* --exclude Ivo"), (used, json!(["CHAMPION,Alder", "RANGER,Spare"])));
    let all = "CHAMPION,Alder LAMPKEEPER,Ivo RANGER,Maren RANGER,Spare".to_owned();
    assert_eq!(ids(" --keep-unused --exclude *,Wren* --exclude *,Osric --exclude Sable"), (all, Value::Null));
    desk.refuses("tournament mod --exclude NOBODY*", "there is no trainer `NOBODY*`");
}

#[test]
fn weak_wild_creatures_hold_the_player_down_only_at_a_first_fight_with_a_map() {
    let first_level = |settings: &str| {
        let nursery = "[1]\nLand\n    100,MUDGRUB,1\n";
        let settings = format!("Format = 1\n{settings}\n");
        let desk = with_mod(&[("PBS/encounters.txt", nursery), ("rulepack.txt", &settings)]);
        let report = desk.json("difficulty mod Wren --teams 1 --answers 0");
        report["fights"][0]["player_level"].clone()
    };
    assert_eq!(first_level(""), 9, "the level of the trainer");
    assert_eq!(first_level("[Trainers]\nWren = map 1"), 1);
}

#[test]
fn a_name_that_many_events_of_a_map_share_is_a_crowd_and_no_rematch() {
    let placements = |events| {
        let report = rangers(&[5, 8, 11], vec![events]).json(QUICK);
        each(&report["fights"], "/placement")
    };
    assert_eq!(placements(vec![kit("0"), kit("1"), kit("2")]), json!(["map", "map", "map"]));
    let one_event = [kit("0"), kit("1"), kit("2")].concat();
    assert_eq!(placements(vec![one_event]), json!(["map", "later_visit", "later_visit"]));
}

#[test]
fn a_version_that_a_script_works_out_gets_no_map_by_guess() {
    let maps = vec![vec![transfer(2), kit("pbGet(7)")], vec![kit("pbGet(7) + 1"), kit("2")]];
    let report = rangers(&[5, 30, 40], maps).json(QUICK);
    assert_eq!(each(&report["fights"], "/level"), json!([5, 30, 40]));
    assert_eq!(each(&report["fights"], "/map/number"), json!([1, null, 2]));
}

#[test]
fn a_start_on_a_late_map_is_doubted_and_the_advice_mends_it() {
    let desk = rangers(&[40, 5], vec![vec![transfer(2), kit("0")], vec![kit("1")]]);
    desk.write("mod/rulepack.txt", "Format = 1\n[Maps]\n1 = level 40\n");
    assert_eq!(desk.json(QUICK)["player"]["likelier_start"]["number"], 2);
    desk.write("mod/rulepack.txt", "Format = 1\n[Maps]\n1 = level 40\n[Player]\nRoute = 2\n");
    let report = desk.json(QUICK);
    assert_eq!(report["player"]["likelier_start"], Value::Null);
    assert_eq!(each(&report["fights"], "/level"), json!([5, 40]));
}

#[test]
fn gifts_far_above_the_first_fight_are_no_starters() {
    let gifts = "pbAddPokemon(:EMBEREFT, 5)\npbAddPokemon(:PUDDLEPUP, 30)";
    let report = rangers(&[5], vec![vec![script(gifts), kit("0")]]).json(QUICK);
    assert_eq!(each(&report["player"]["starters"], "/id"), json!(["EMBEREFT"]));
}

#[test]
fn a_lone_member_fights_a_single_battle_whatever_its_event_asks() {
    let event = [script("setBattleRule(\"Double\")"), kit("0")].concat();
    assert_eq!(rangers(&[9], vec![vec![event]]).json(QUICK)["fights"][0]["size"], 1);
}

#[test]
fn without_maps_the_weakest_trainer_waits_for_the_first_wild_creatures() {
    let report = with_mod(&[("PBS/trainers.txt", "[RANGER,Kit]\nPokemon = MUDGRUB,1\n")]).json(QUICK);
    assert_eq!(report["fights"][0]["id"], "RANGER,Kit");
}
