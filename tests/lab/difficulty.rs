//! `rulepack difficulty`, on the demo and on mods of it.

use rulepack::query::{self, Cancel, Context, QueryError};
use serde_json::{Value, json};

use crate::lab::Desk;

/// A desk with a mod over the demo, in the folder `mod`.
pub fn with_mod(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("mod/pack.txt", "Format = 1\nName = Mod\nExtends = demo\n");
    for (name, content) in files {
        desk.write(&format!("mod/{name}"), content);
    }
    desk
}

#[track_caller]
fn assert_harder(fight: &Value) {
    for player in ["casual", "careful"] {
        let change = &fight[player]["change"];
        assert!(change["worse"].as_u64() > change["better"].as_u64(), "{change}");
        assert_eq!(change["beyond_noise"], true, "{change}");
    }
}

#[test]
fn raising_a_trainers_levels_makes_it_harder() {
    let raised = "[FERRYMAN,Osric]\nItems = POTION\nPokemon = BRINOTTER,29\nPokemon = ELVOLT,28\n\
                  Pokemon = COBBLECRAB,30\n    Item = SITRUSBERRY\n";
    let desk = with_mod(&[("PBS/trainers.txt", raised)]);
    let report = desk.json("difficulty mod Osric --against demo --teams 16 --answers 0 --html r.html");
    let fight = &report["fights"][0];
    assert_harder(fight);
    assert_eq!((&fight["before"]["level"], &fight["level"]), (&json!(21), &json!(30)));
    assert_eq!(fight["player_level"], fight["before"]["player_level"], "the player does not rise with it");
    let page = desk.read("r.html");
    assert!(page.contains("<td>21 → 30</td>") && page.contains("<td>harder</td>"), "{page}");
}

#[test]
fn a_trainer_raised_past_the_next_keeps_its_place_and_takes_the_blame() {
    let raised = "[RANGER,Maren]\nItems = SUPERPOTION\nPokemon = GALEGULL,42\nItem = RAZORCLAW\n\
                  Pokemon = BOXHARE,42\nItem = FLAMEORB\nPokemon = SEDGEHOG,43\n\
                  Moves = MEADOW,THORNFALL,BURR,SAPSIP\nItem = LEFTOVERS\n";
    let desk = with_mod(&[("PBS/trainers.txt", raised)]);
    let report = desk.json("difficulty mod Maren Ivo --against demo --teams 20 --answers 0 --html r.html");
    let maren = &report["fights"][0];
    assert_eq!((&maren["id"], &maren["number"]), (&json!("RANGER,Maren"), &json!(3)));
    assert_eq!((&maren["before"]["level"], &maren["level"]), (&json!(32), &json!(43)));
    assert_eq!(maren["player_level"], maren["before"]["player_level"]);
    assert_harder(maren);
    let ivo = &report["fights"][1];
    assert_eq!(ivo["player_level"], ivo["before"]["player_level"]);
    for player in ["casual", "careful"] {
        let change = &ivo[player]["change"];
        assert_eq!((&change["better"], &change["worse"]), (&json!(0), &json!(0)));
    }
    assert!(desk.read("r.html").contains("has in the old pack"));
}

#[test]
fn removing_its_one_counter_from_the_routes_makes_it_harder() {
    let marsh = "[1]\nLand\n    5,MUDGRUB,9\n    5,REEDLET,9\n";
    // Teams have two members, with the counter or without it.
    let settings = "Format = 1\n[Player]\nLevelsPerMember = 9\n";
    let desk = with_mod(&[("PBS/encounters.txt", marsh), ("rulepack.txt", settings)]);
    desk.write("old/pack.txt", "Format = 1\nName = Old\nExtends = demo\n");
    desk.write("old/PBS/encounters.txt", &format!("{marsh}    90,COBBLECRAB,9\n"));

    let old = desk.json("difficulty old Wren --teams 2 --answers 3");
    let answers = old["fights"][0]["answers"].as_array().unwrap();
    let beat_the_lead = answers.iter().filter(|answer| answer["win_rates"][0].as_f64().unwrap() > 0.5);
    assert_eq!(Vec::from_iter(beat_the_lead.map(|answer| &answer["species"]["id"])), ["COBBLECRAB"]);

    let fight = &desk.json("difficulty mod Wren --against old --teams 20 --answers 0")["fights"][0];
    assert_harder(fight);
    assert_eq!(fight["player_level"], fight["before"]["player_level"]);
}

#[test]
fn a_change_that_touches_no_fight_changes_no_battle() {
    let desk = with_mod(&[("PBS/trainers.txt", "[RANGER,New]\nPokemon = PIPLOVER,60\n")]);
    let report = desk.json("difficulty mod Wren New --against demo --teams 3 --answers 0");
    let change = &report["fights"][0]["casual"]["change"];
    assert_eq!(
        (&change["before"], &change["better"], &change["worse"]),
        (&change["after"], &json!(0), &json!(0))
    );
    assert_eq!(change["after"]["battles"], 3);
    assert_eq!(
        (report["fights"][1].get("before"), report["fights"][1]["casual"].get("change")),
        (None, None)
    );
}

#[test]
fn the_harm_is_laid_on_the_member_that_does_it() {
    let team = "[COCKLER,Wren]\nPokemon = MUDGRUB,2\nPokemon = BOXHARE,14\nPokemon = MUDGRUB,2\n";
    let desk = with_mod(&[("PBS/trainers.txt", team)]);
    let report = desk.json("difficulty mod Wren --teams 4 --answers 0");
    let members = report["fights"][0]["members"].as_array().unwrap();
    let harm = Vec::from_iter(members.iter().map(|member| member["harm"].as_f64().unwrap()));
    assert!(harm[1] > 0.8 && (harm.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{harm:?}");
    assert!(members[1]["knockouts"].as_f64().unwrap() >= 1.0, "{members:?}");
}

#[test]
fn results_do_not_depend_on_the_threads_or_on_the_other_trainers_named() {
    let desk = Desk::new();
    let alone = desk.json("difficulty demo Wren --teams 6 --answers 1 --threads 1");
    let shared = desk.json("difficulty demo Wren Wren --exclude Alder --teams 6 --answers 1 --threads 2");
    assert_eq!(alone["fights"], shared["fights"]);
    assert_eq!(alone["fights"][0]["careful"]["tally"]["battles"], 6);
}

#[test]
fn the_page_shows_the_spike_and_its_assumptions_and_keeps_names_as_text() {
    let trainers = "[RANGER,A]\nPokemon = MUDGRUB,4\n[RANGER,B]\nPokemon = MUDGRUB,5\n\
                    [RANGER,<b>&]\nPokemon = KETTLEBUOY,30\n[RANGER,D]\nPokemon = MUDGRUB,5\n";
    let settings = "Format = 1\n[Trainers]\nRANGER,* = map 1, level 8\nWren = skip\nOsric = skip\n\
                    Maren = skip\nIvo = skip\nSable = skip\nAlder = skip\n";
    let desk = with_mod(&[("PBS/trainers.txt", trainers), ("rulepack.txt", settings)]);
    let ran = desk.run("difficulty mod --teams 4 --answers 0 --html r.html --lang es");
    assert!(
        ran.status == 0 && ran.out.contains("de su alrededor: Ranger <b>& (4)."),
        "{}{}",
        ran.out,
        ran.err
    );
    let page = desk.read("r.html");
    for wanted in
        ["<html lang=\"es\">", "href=\"#fight-4\"", "Ranger &lt;b&gt;&amp;", "Los mapas del juego no están"]
    {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert!(page.contains("su propia destreza y su bolsa"));
    assert!(!page.contains("<b>") && !page.contains("NaN"));
    assert_eq!(page.matches("<article").count(), 1);
}

#[test]
fn a_later_line_of_the_settings_keeps_what_it_does_not_mention() {
    let play = |lines: &str| {
        let desk = with_mod(&[("rulepack.txt", &format!("Format = 1\n{lines}\n"))]);
        desk.json("difficulty mod --teams 1 --answers 0")
    };
    let report = play("[Trainers]\n*Wren = skip\nOsric = level 17, size 3\n* = size 2");
    assert_eq!(report["left_out"], json!([{"id": "COCKLER,Wren", "reason": "excluded"}]));
    let osric = &report["fights"][0];
    assert_eq!((&osric["player_level"], &osric["size"]), (&json!(17), &json!(2)));

    let report = play("[Maps]\n1 = size 2\n1 = level 7\n[Trainers]\nWren = map 1");
    let wren = &report["fights"][0];
    assert_eq!((&wren["player_level"], &wren["size"]), (&json!(7), &json!(2)));
}

#[test]
fn what_cannot_work_is_refused_before_any_battle() {
    let desk = with_mod(&[]);
    desk.refuses("difficulty demo Wern", "COCKLER,Wren");
    desk.refuses("difficulty demo --level 101", "from 1 to 100");
    desk.refuses("difficulty demo --exclude *", "every trainer is left out; remove an `--exclude`");
    desk.refuses("difficulty demo --teams 4000000000 --html none/r.html", "cannot write none/r.html");
    for (line, reason) in [
        ("[Player]\nStarters = REEDLT", "rulepack.txt:3: the game has no `REEDLT`; did you mean `REEDLET`?"),
        ("[Player]\nLevelsPerMember = 0", "`0` is not a whole number from 1 to 10000"),
        ("[Player]\nCarefulItems = 300", "`300` is not a whole number from 0 to 255"),
        ("[Player]\nCasualItems = 256", "`256` is not a whole number from 0 to 255"),
        ("[Player]\nGiftChance = 101", "`101` is not a whole number from 1 to 100"),
        ("[Trainers]\n*Sable = level 900", "rulepack.txt:3: the game has no level 900"),
        ("[Maps]\n1 = level 101", "give a level from 1 to 100"),
        ("[Trainers]\n* = skip", "or a `skip` from rulepack.txt"),
        ("[Trainers]\nWren = levl 4", "`levl` means nothing here; try: level"),
    ] {
        desk.write("mod/rulepack.txt", &format!("Format = 1\n{line}\n"));
        desk.refuses("difficulty mod", reason);
    }
}

#[test]
fn it_stops_when_it_is_cancelled() {
    let pack = rulepack::Pack::load("demo").unwrap();
    let request = serde_json::from_value(json!({"trainers": ["Wren"], "teams": 8})).unwrap();
    let cancel = Cancel::default();
    let switch = cancel.clone();
    let context = Context::default().with_cancel(cancel).with_progress(move |_| switch.cancel());
    let result = query::difficulty(&pack, None, &request, &context);
    assert!(matches!(result, Err(QueryError::Cancelled)), "{result:?}");
}
