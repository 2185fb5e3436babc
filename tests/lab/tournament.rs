//! `rulepack tournament`.

use rulepack::query::{self, Cancel, Context, QueryError};
use serde_json::{Value, json};

use crate::lab::{Desk, PACK};

/// Writes a game with these trainers, each a name, a level and one move.
fn game(desk: &Desk, folder: &str, trainers: &[(&str, u32, &str)]) {
    let record = |(name, level, id): &(&str, u32, &str)| {
        format!("[RANGER,{name}]\nPokemon = PIPLOVER,{level}\n    Moves = {id}\n")
    };
    desk.write(&format!("{folder}/pack.txt"), &format!("Format = 1\nName = Game\nExtends = {PACK}\n"));
    desk.write(&format!("{folder}/PBS/trainers.txt"), &String::from_iter(trainers.iter().map(record)));
}

fn each(results: &Value, list: &str, pointer: &str) -> Value {
    results[list]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}

#[test]
fn ratings_follow_strength_and_one_level_evens_it() {
    let desk = Desk::new();
    game(&desk, "game", &[("Lo", 10, "GAMBLE"), ("Hi", 90, "NUDGE"), ("Mid", 40, "HEADLONG")]);
    let own = desk.json("tournament game Lo Hi Mid --battles 10");
    assert_eq!(each(&own, "teams", "/id"), json!(["RANGER,Hi", "RANGER,Mid", "RANGER,Lo"]));
    assert_eq!(each(&own, "teams", "/tally/wins/0"), json!([20, 10, 0]));
    assert_eq!(own["teams"][1]["rating"]["points"], 1500);
    let even = desk.json("tournament game Lo Hi Mid --battles 10 --level 50");
    assert_eq!((&even["teams"][2]["id"], &even["teams"][2]["level"]), (&json!("RANGER,Hi"), &json!(90.0)));
}

#[test]
fn a_match_depends_only_on_its_teams_and_replays() {
    let (desk, options) = (Desk::new(), "--battles 2 --policy random");
    let all = desk.json(&format!("tournament PACK Alder Sable Wren {options} --threads 2"));
    let played = &desk.json(&format!("tournament PACK Sable Alder {options} --threads 1"))["matches"][0];
    assert_eq!(&all["matches"][0], played);
    let rounds = [("Alder Sable", 0), ("Sable Alder", 1)].map(|(sides, number)| {
        let line = format!("battle watch PACK {sides} --seed {} --battle {number}", played["seed"]);
        desk.json(&line)["rounds"].as_u64().unwrap()
    });
    assert_eq!(played["rounds"], rounds[0] + rounds[1]);
}

#[test]
fn against_tells_a_real_change_from_none() {
    let desk = Desk::new();
    let same = [("Bo", 50, "GAMBLE"), ("Cy", 50, "GAMBLE")];
    game(&desk, "old", &[("Al", 5, "NUDGE"), same[0], same[1], ("Gone", 5, "NUDGE")]);
    game(&desk, "new", &[("Al", 100, "HEADLONG"), same[0], same[1], ("Di", 5, "NUDGE")]);
    let results =
        desk.json("tournament new Al Bo Cy Di --against old --policy random --html r.html --csv r.csv");
    assert_eq!(
        each(&results, "matches", "/change/beyond_noise"),
        json!([true, true, null, false, null, null])
    );
    let unchanged = &results["matches"][3]["change"];
    assert_eq!((&unchanged["before"], &unchanged["p_value"]), (&unchanged["after"], &json!(1.0)));
    assert_eq!(results["added"], json!(["RANGER,Di"]));
    assert!(desk.read("r.html").contains("Matches whose results changed: 2. Beyond noise: 2."));
    assert!(desk.read("r.csv").lines().any(|row| row.contains("RANGER,Al") && row.ends_with(",0,true")));
}

#[test]
fn reports_mark_missing_effects_and_keep_names_as_text() {
    let desk = Desk::new();
    let name = "<script>\"&\u{1b}[2J";
    desk.write("t.txt", &format!("=== {name} ===\nPiplover\n- Riddle\n\n=== +1+1 ===\nMudgrub\n- Nudge\n"));
    let ran =
        desk.run("tournament PACK t.txt Wren --battles 2 --html r.html --csv t.csv --matches-csv m.csv");
    assert!(ran.status == 0 && !ran.out.contains('\u{1b}'), "{}", ran.err);
    let page = desk.read("r.html");
    assert!(
        page.contains("&lt;script&gt;&quot;&amp;") && !page.contains("<script") && !page.contains("http:")
    );
    for told in [&page, &ran.out] {
        assert!(told.contains("2 of the 3 matches") && told.contains("[Code,Unwritten]"), "{told}");
    }
    assert!(!page.contains("NaN") && desk.read("t.csv").contains(",'+1+1,"));
    assert_eq!(desk.read("m.csv").matches(",false,").count(), 2);
}

#[test]
fn what_cannot_work_is_refused_before_any_battle() {
    let desk = Desk::new();
    desk.refuses("tournament PACK Wren Wren", "needs two teams");
    desk.refuses("tournament PACK --battles 4000000000 --html none/r.html", "cannot write none/r.html");
}

#[test]
fn spanish_output_offers_csv_for_spanish_excel() {
    let desk = Desk::new();
    desk.write("t.txt", "=== Mk 1.5 ===\nPiplover\n- Headlong\n\n=== Weak ===\nMudgrub\nLevel: 2\n- Nudge\n");
    let run = "tournament PACK t.txt --battles 2 --lang es --csv t.csv";
    assert!(desk.run(run).err.contains("`--csv-style semicolon`"));
    assert!(desk.read("t.csv").contains(",Mk 1.5,100.0,"));

    assert_eq!(desk.run(&format!("{run} --csv-style semicolon")).err, "");
    let sheet = desk.read("t.csv");
    assert!(sheet.starts_with("\u{FEFF}rank;id;name;"), "{sheet}");
    assert!(sheet.contains(";Mk 1.5;100,0;") && sheet.contains(";2;2;0;0;1,0000\r\n"), "{sheet}");
}

#[test]
fn a_tournament_stops_in_the_middle_of_a_match_when_it_is_cancelled() {
    let pack = rulepack::Pack::load(PACK).unwrap();
    let request = serde_json::from_value(json!({"teams": ["Sable", "Alder"], "battles": u32::MAX})).unwrap();
    let cancel = Cancel::default();
    let switch = cancel.clone();
    let context = Context::default().with_cancel(cancel).with_progress(move |_| switch.cancel());
    let result = query::tournament(&pack, None, &request, &context);
    assert!(matches!(result, Err(QueryError::Cancelled)), "{result:?}");
}
