//! Forms outside battle: the items that change them, and those that an evolution picks.

use std::sync::{Arc, LazyLock};

use rulepack::Loader;
use rulepack::pbs::PackSource;
use rulepack::rules::Rules;
use rulepack::rules::creatures::Change;
use serde_json::{Value, json};

use crate::creatures::{PACK, pup, try_in};

const SPECIES: &str = "ORICORIO SHAYMIN HOOPA TORNADUS ROTOM ZYGARDE KYUREM ZEKROM NECROZMA LUNALA CALYREX \
    GLASTRIER DEOXYS RAICHU EXEGGUTOR URSHIFU GENESECT KELDEO ALCREMIE";
const EVOLVING: [[&str; 3]; 3] = [
    ["PIKACHU", "RAICHU", "FIRESTONE"],
    ["EXEGGCUTE", "EXEGGUTOR", "FIRESTONE"],
    ["KUBFU", "URSHIFU", "SCROLLOFWATERS"],
];
const ITEMS: &str = "PINKNECTAR GRACIDEA PRISONBOTTLE REVEALGLASS ROTOMCATALOG ZYGARDECUBE DNASPLICERS \
    DNASPLICERSUSED NLUNARIZER NLUNARIZERUSED REINSOFUNITY REINSOFUNITYUSED METEORITE SCROLLOFWATERS FRESHSTARTMOCHI \
    SHOCKDRIVE BURNDRIVE RIBBONSWEET";
const MOVES: &str = "OVERHEAT HYDROPUMP THUNDERSHOCK GLACIATE FREEZESHOCK MOONGEISTBEAM CONFUSION GLACIALLANCE \
    ICEBURN SCARYFACE FUSIONFLARE FUSIONBOLT SECRETSWORD";

/// The test pack with plain records for the names above, on a rule set.
fn rules_on(rule_set: &str) -> Arc<Rules> {
    let sections = |ids: &str, keys: &str| -> String {
        ids.split_whitespace().map(|id| format!("[{id}]\nName = {id}\n{keys}\n")).collect()
    };
    let body = "Types = NORMAL\nBaseStats = 50,50,50,50,50,50\nAbilities = FIRST,SECOND\nMoves = 1,TAP";
    let mut species = sections(SPECIES, body);
    for [from, into, item] in EVOLVING {
        species += &sections(from, &format!("{body}\nEvolutions = {into},Item,{item}"));
    }
    species += &sections("MILCERY", &format!("{body}\nEvolutions = ALCREMIE,HoldItem,RIBBONSWEET"));
    let items = sections(ITEMS, "FieldUse = OnPokemon");
    let moves =
        sections(MOVES, "Type = NORMAL\nCategory = Special\nPower = 50\nTotalPP = 5\nTarget = NearOther");
    let files = [("PBS/pokemon.txt", species), ("PBS/items.txt", items), ("PBS/moves.txt", moves)];
    let pack = Loader::new().rules([rule_set]).mods([PackSource::memory("forms", files)]).load(PACK).unwrap();
    assert!(!pack.has_errors(), "{:#?}", pack.diagnostics);
    pack.rules.unwrap()
}

static STOCK: LazyLock<Arc<Rules>> = LazyLock::new(|| rules_on("essentials"));

fn used(rules: &Rules, keys: &Value, item: &str, choice: Option<u32>, game: &Value) -> Change {
    try_in(rules, game.clone(), &pup(keys.clone()), json!({"use_item": {"item": item, "choice": choice}}))
        .unwrap()
}

/// The reason for a refusal, or else the form and the moves afterwards.
fn outcome(change: Change) -> String {
    match change.refusal {
        Some(reason) => reason.id,
        None => format!("{} {}", change.creature.form, change.creature.moves.join(" ")),
    }
}

#[test]
fn an_item_changes_the_form_of_its_own_species_with_the_moves_that_go_with_it() {
    let none = json!({});
    let night = json!({"facts": {"Hour": 23}});
    let oven = |moves: Value| json!({"species": "ROTOM", "form": 1, "moves": moves});
    for (keys, item, choice, game, expected) in [
        (json!({"species": "ORICORIO"}), "PINKNECTAR", None, &none, "2 TAP JAB"),
        (json!({"species": "ORICORIO", "form": 2}), "PINKNECTAR", None, &none, "DoesNothingFor"),
        (json!({"species": "ORICORIO", "hp": 0}), "PINKNECTAR", None, &none, "NeedsReviving"),
        (json!({}), "PINKNECTAR", None, &none, "DoesNothingFor"),
        (json!({"species": "SHAYMIN"}), "GRACIDEA", None, &none, "1 TAP JAB"),
        (json!({"species": "SHAYMIN"}), "GRACIDEA", None, &night, "DoesNothingFor"),
        (json!({"species": "SHAYMIN", "status": "FROZEN"}), "GRACIDEA", None, &none, "DoesNothingFor"),
        (json!({"species": "SHAYMIN", "form": 1}), "GRACIDEA", None, &none, "DoesNothingFor"),
        (json!({"species": "HOOPA", "form": 1}), "PRISONBOTTLE", None, &none, "0 TAP JAB"),
        (json!({"species": "TORNADUS"}), "REVEALGLASS", None, &none, "1 TAP JAB"),
        (json!({"species": "ROTOM"}), "ROTOMCATALOG", None, &none, "NeedsAChoice"),
        (json!({"species": "ROTOM"}), "ROTOMCATALOG", Some(6), &none, "NeedsAChoice"),
        (json!({"species": "ROTOM"}), "ROTOMCATALOG", Some(1), &none, "1 TAP JAB OVERHEAT"),
        (oven(json!(["OVERHEAT", "TAP"])), "ROTOMCATALOG", Some(2), &none, "2 HYDROPUMP TAP"),
        (oven(json!(["OVERHEAT", "TAP"])), "ROTOMCATALOG", Some(0), &none, "0 TAP"),
        (oven(json!(["OVERHEAT"])), "ROTOMCATALOG", Some(0), &none, "0 THUNDERSHOCK"),
        // This pack lacks the move of form 5.
        (oven(json!(["OVERHEAT", "TAP"])), "ROTOMCATALOG", Some(5), &none, "5 TAP"),
        (json!({"species": "ZYGARDE"}), "ZYGARDECUBE", Some(0), &none, "1 TAP JAB"),
    ] {
        assert_eq!(outcome(used(&STOCK, &keys, item, choice, game)), expected, "{keys} {item} {choice:?}");
    }
    let cubed = used(&STOCK, &json!({"species": "ZYGARDE"}), "ZYGARDECUBE", Some(1), &none).creature;
    assert_eq!(json!([cubed.form, cubed.ability]), json!([0, "SECOND"]));
}

#[test]
fn two_creatures_fuse_and_part() {
    let members = [("ZEKROM", 9), ("LUNALA", 9), ("GLASTRIER", 9), ("ZEKROM", 0)];
    let game = json!({"party": members.map(|(species, hp)| pup(json!({"species": species, "hp": hp})))});
    for (species, form, moves, item, choice, expected) in [
        ("KYUREM", 0, "GLACIATE", "DNASPLICERS", Some(0), "2 FREEZESHOCK"),
        ("KYUREM", 0, "TAP", "DNASPLICERS", None, "NeedsOneToFuse"),
        ("KYUREM", 0, "TAP", "DNASPLICERS", Some(1), "NeedsOneToFuse"),
        ("KYUREM", 0, "TAP", "DNASPLICERS", Some(3), "NeedsOneToFuse"),
        ("KYUREM", 1, "TAP", "DNASPLICERS", Some(0), "DoesNothingFor"),
        ("KYUREM", 2, "FREEZESHOCK", "DNASPLICERSUSED", None, "0 GLACIATE"),
        ("NECROZMA", 0, "TAP", "NLUNARIZER", Some(1), "2 TAP MOONGEISTBEAM"),
        ("NECROZMA", 2, "MOONGEISTBEAM", "NLUNARIZERUSED", None, "0 CONFUSION"),
        ("NECROZMA", 1, "TAP", "NLUNARIZERUSED", None, "DoesNothingFor"),
        ("CALYREX", 0, "TAP", "REINSOFUNITY", Some(2), "1 TAP GLACIALLANCE"),
        ("CALYREX", 1, "JAB TAP GLACIALLANCE", "REINSOFUNITYUSED", None, "0 TAP"),
    ] {
        let keys = json!({"species": species, "form": form, "moves": Vec::from_iter(moves.split(' '))});
        assert_eq!(outcome(used(&STOCK, &keys, item, choice, &game)), expected, "{keys} {item} {choice:?}");
    }
    let fused = used(&STOCK, &json!({"species": "KYUREM"}), "DNASPLICERS", Some(0), &game);
    assert_eq!(fused.events.last().unwrap().values["into"], "DNASPLICERSUSED");
}

#[test]
fn a_stone_gives_the_form_of_the_region() {
    for [species, into, stone] in &EVOLVING[..2] {
        for (facts, form) in [(json!({}), 0), (json!({"Region": 1}), 1), (json!({"Region": 2}), 0)] {
            let after =
                used(&STOCK, &json!({"species": species}), stone, None, &json!({"facts": facts})).creature;
            assert_eq!(json!([after.species, after.form]), json!([into, form]), "{facts}");
        }
    }
}

#[test]
fn generation_9_has_more_such_items_and_two_that_work_both_ways() {
    let rules = rules_on("generation-9");
    let after = |keys: Value, item: &str, choice| used(&rules, &keys, item, choice, &json!({})).creature;
    assert_eq!(after(json!({"species": "DEOXYS"}), "METEORITE", Some(3)).form, 3);
    assert_eq!(after(json!({"species": "SHAYMIN", "form": 1}), "GRACIDEA", None).form, 0);
    let evolved = after(json!({"species": "KUBFU"}), "SCROLLOFWATERS", None);
    assert_eq!(json!([evolved.species, evolved.form]), json!(["URSHIFU", 1]));
    assert_eq!(json!(after(json!({"ability_index": 2}), "ABILITYPATCH", None).ability), "FIRST");
    let untrained = after(json!({"evs": {"HP": 100, "SPEED": 4}}), "FRESHSTARTMOCHI", None);
    assert_eq!(untrained.evs.values().sum::<u32>(), 0);
}

#[test]
fn a_form_follows_a_held_item_at_a_refit_and_a_move_as_it_comes_and_goes() {
    let sword = json!({"species": "KELDEO", "form": 1, "moves": ["TAP", "SECRETSWORD"]});
    for (keys, action, expected) in [
        (json!({"species": "GENESECT", "form": 1, "item": "BURNDRIVE"}), json!("refit"), "2 TAP JAB"),
        (json!({"species": "GENESECT", "item": "BURNDRIVE"}), json!("refit"), "2 TAP JAB"),
        (json!({"species": "GENESECT", "form": 1}), json!({"forget": "JAB"}), "1 TAP"),
        (json!({"species": "KELDEO", "form": 2}), json!("refit"), "FitsAlready"),
        (json!({"species": "GENESECT", "form": 1}), json!("refit"), "0 TAP JAB"),
        (json!({"species": "GENESECT", "form": 1, "item": "SHOCKDRIVE"}), json!("refit"), "FitsAlready"),
        (json!({"species": "GENESECT", "form": 9}), json!("refit"), "FitsAlready"),
        (json!({"species": "KELDEO"}), json!({"learn": {"move": "SECRETSWORD"}}), "1 TAP JAB SECRETSWORD"),
        (sword, json!({"forget": "SECRETSWORD"}), "0 TAP"),
    ] {
        let change = try_in(&STOCK, json!({}), &pup(keys.clone()), action).unwrap();
        assert_eq!(outcome(change), expected, "{keys}");
    }
}

#[test]
fn a_sweet_and_the_personal_id_pick_the_form_of_a_cream() {
    let cream = pup(json!({"species": "MILCERY", "item": "RIBBONSWEET", "facts": {"PersonalID": 11}}));
    let after = try_in(&STOCK, json!({}), &cream, json!({"evolve": "level"})).unwrap().creature;
    assert_eq!(json!([after.species, after.form, after.item]), json!(["ALCREMIE", 20, null]));
}

#[test]
fn a_stone_without_its_flag_does_nothing_for_another_species() {
    assert_eq!(outcome(used(&STOCK, &json!({}), "SCROLLOFWATERS", None, &json!({}))), "DoesNothingFor");
}
