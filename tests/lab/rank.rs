//! `rulepack rank`.

use serde_json::Value;

use crate::lab::Desk;
use crate::lab::difficulty::with_mod;

/// A mod whose only wild species are these, each with its base stats, its ability and its moves.
fn game(species: &[(&str, u32, &str, &str)]) -> Desk {
    let record = |(id, stat, ability, moves): &(&str, u32, &str, &str)| {
        let stats = vec![stat.to_string(); 6].join(",");
        format!(
            "[{id}]\nName = {id}\nTypes = NORMAL\nBaseStats = {stats}\nAbilities = {ability}\nMoves = {moves}\n"
        )
    };
    let slots = String::from_iter(species.iter().map(|(id, ..)| format!("    10,{id},5\n")));
    let attack = |id: &str, power: u32| {
        format!(
            "[{id}]\nName = {id}\nType = NORMAL\nCategory = Physical\nPower = {power}\nAccuracy = 100\n\
             TotalPP = 30\nTarget = NearOther\n"
        )
    };
    let pats = ["PAT", "TAP", "DAB", "POKE", "PROD", "FLICK"].map(|id| attack(id, 60)).concat();
    with_mod(&[
        ("PBS/pokemon.txt", &String::from_iter(species.iter().map(record))),
        ("PBS/encounters.txt", &format!("[1]\nLand\n{slots}")),
        ("rulepack.txt", "Format = 1\n[Maps]\n2 = skip\n3 = skip\n"),
        ("PBS/moves.txt", &(pats + &attack("WALLOP", 250))),
        ("PBS/abilities.txt", "[MIGHT]\nName = Might\n[IDLE]\nName = Idle\n"),
        ("rules/might.txt", "[Ability,MIGHT]\nOn Enter = raise_by_ability(self, ATTACK, 4)\n"),
    ])
}

fn find<'a>(report: &'a Value, id: &str) -> &'a Value {
    report["rankings"][0]["records"].as_array().unwrap().iter().find(|record| record["id"] == id).unwrap()
}

/// Whether a record's interval is all above 0, all below it, or neither.
fn sign(record: &Value) -> i32 {
    let [low, high] = [0, 1].map(|end| record["interval"][end].as_f64().unwrap());
    assert!((low..=high).contains(&record["gain"].as_f64().unwrap()), "{record}");
    i32::from(low > 0.0) - i32::from(high < 0.0)
}

#[test]
fn a_species_is_ranked_by_its_strength() {
    let desk = game(&[
        ("WEAK", 30, "IDLE", "1,PAT"),
        ("MIDDLING", 80, "IDLE", "1,PAT"),
        ("STRONG", 200, "IDLE", "1,PAT"),
    ]);
    let report = desk.json("rank mod --only species --battles 60 --members 1 --html r.html");
    assert_eq!(["WEAK", "MIDDLING", "STRONG"].map(|id| sign(find(&report, id))), [-1, 0, 1]);
    assert_eq!(report["rankings"][0]["records"][0]["id"], "STRONG");
    assert!(desk.read("r.html").contains(">+50.0</td>"));
    assert_eq!(report, desk.json("rank mod --only species --battles 60 --members 1 --threads 1"));
}

#[test]
fn a_move_gains_nothing_from_the_species_that_know_it() {
    let varied = "1,PAT,1,TAP,1,DAB,1,POKE,1,PROD,1,WALLOP";
    let desk = game(&[
        ("WEAK", 50, "IDLE", varied),
        ("STRONG", 200, "IDLE", "1,PAT,1,TAP,1,DAB,1,POKE,1,PROD,1,FLICK"),
    ]);
    let report = desk.json("rank mod --only moves --battles 100 --members 1");
    assert_eq!(["WALLOP", "FLICK"].map(|id| find(&report, id)["beyond_noise"].clone()), [true, false]);
    assert_eq!(sign(find(&report, "WALLOP")), 1);
}

#[test]
fn an_ability_is_compared_with_none_and_marked_if_the_rules_lack_it() {
    let desk = game(&[("WEAK", 50, "MIGHT", "1,PAT"), ("STRONG", 200, "IDLE", "1,PAT")]);
    let report = desk.json("rank mod --only abilities --battles 40 --members 1");
    assert_eq!(["MIGHT", "IDLE"].map(|id| find(&report, id)["beyond_noise"].clone()), [true, false]);
    assert_eq!(["MIGHT", "IDLE"].map(|id| find(&report, id)["exact"].clone()), [true, false]);
    assert_eq!(sign(find(&report, "MIGHT")), 1);
}

#[test]
fn what_cannot_work_is_refused_before_any_battle() {
    let desk = Desk::new();
    desk.refuses("rank demo --only items", "use `species`, `moves` or `abilities`");
    desk.refuses("rank demo --members 7", "from 1 to 6 members");
    desk.refuses("rank demo --battles 0", "at least one battle");
}
