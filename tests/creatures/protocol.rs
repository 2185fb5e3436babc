//! The operations on a creature, and reading names.

use rulepack::protocol::Server;
use serde_json::{Value, json};

use crate::creatures::PACK;

pub fn ask(server: &mut Server, request: Value) -> Value {
    serde_json::from_str(&server.answer(request.to_string().as_bytes())).unwrap()
}

/// Loads the tests' pack, and gives its handle.
pub fn kennel(server: &mut Server) -> Value {
    ask(server, json!({"op": "load", "source": PACK}))["ok"]["pack"].take()
}

#[test]
fn a_creature_is_met_changed_and_read_in_spanish() {
    let mut server = Server::new();
    let pack = kennel(&mut server);
    let mut ask = |request| ask(&mut server, request)["ok"].take();
    let habitat = json!({"map": 1, "encounter_type": "Land"});
    let met = ask(
        json!({"op": "creature_encounter", "pack": pack, "habitat": habitat, "game": {"facts": {"Hour": 23}}}),
    );
    let action = json!({"use_item": {"item": "potion"}});
    let change = ask(
        json!({"op": "creature_change", "pack": pack, "creature": met["creature"], "action": action, "lang": "es"}),
    );
    let values = json!({"item": "POTION", "member": "GRUB"});
    assert_eq!(
        change["refusal"],
        json!({"id": "DoesNothingFor", "values": values, "text": "Potion no le haría nada a Grub."})
    );

    let made = ask(
        json!({"op": "creature_make", "pack": pack, "creature": {"species": "COG_1", "level": 100}, "seed": 4}),
    );
    let sheet = ask(json!({"op": "creature_read", "pack": pack, "creature": made["creature"]}));
    let shown = ["name", "form_name", "types", "exp_at_level", "exp_to_next_level"].map(|key| &sheet[key]);
    assert_eq!(json!(shown), json!(["Cog", "Rusty", ["STEEL", "NORMAL"], 1_000_000, null]));
}

#[test]
fn a_mistake_is_named_by_its_place_in_the_request() {
    let mut server = Server::new();
    let pack = kennel(&mut server);
    let pup = json!({"species": "PUP", "level": 5});
    let change = |action: Value| json!({"op": "creature_change", "creature": pup, "action": action});
    let make = |game: Value| json!({"op": "creature_make", "creature": pup, "game": game});
    let meet = |map: u32, way: &str| json!({"op": "creature_encounter", "habitat": {"map": map, "encounter_type": way}});
    for (mut request, place) in [
        (json!({"op": "creature_make", "creature": {"species": "PUPP", "level": 5}}), "creature.species"),
        (json!({"op": "creature_make", "creature": {"species": "PUP"}}), "creature.level"),
        (json!({"op": "creature_read", "creature": {"species": "PUP", "level": 5, "hp": 99}}), "creature.hp"),
        (
            json!({"op": "creature_read", "creature": {"species": "PUP", "level": 5, "nick": "a"}}),
            "creature.nick",
        ),
        (make(json!({"facts": {"Huor": 1}})), "game.facts"),
        (make(json!({"weather": "Drizzly"})), "game.weather"),
        (make(json!({"party": [pup, {"species": "PUP", "level": 999}]})), "game.party[1].level"),
        (make(json!({"party": vec![&pup; 24]})), "game.party"),
        (change(json!({"use_item": {"item": "POTON"}})), "action.use_item.item"),
        (change(json!({"forget": "ALIEN"})), "action.forget"),
        (change(json!({"evolve": {"trade": {"species": "X", "level": 1}}})), "action.evolve.trade.species"),
        (meet(9, "Land"), "habitat.map"),
        (meet(1, "Water"), "habitat.encounter_type"),
    ] {
        request["pack"] = pack.clone();
        let response = ask(&mut server, request);
        assert_eq!(response["error"]["place"], place, "{response}");
    }
}

#[test]
fn a_badly_shaped_action_is_told_what_to_write_in_each_language() {
    let mut server = Server::new();
    let pack = kennel(&mut server);
    for (action, english, spanish) in [
        (json!({"evolve": "trade"}), r#"write `{"trade": ...}`"#, r#"escribe `{"trade": ...}`"#),
        (json!("use_item"), r#"write `{"use_item": ...}`"#, r#"escribe `{"use_item": ...}`"#),
        (json!({"heal": true}), r#"write just `"heal"`"#, r#"escribe solo `"heal"`"#),
        (json!({"evolve": "moon"}), "these: `level`, `trade`, `event`", "estas: `level`, `trade`, `event`"),
        (json!({"use_item": {}}), "`item` is missing; add", "falta `item`; añade"),
        (json!({"use_item": "POTION"}), "write an object", "escribe un objeto"),
        (json!({"gain_exp": -1}), "write a whole number", "escribe un número entero"),
        (json!({"forget": "TAP", "gain_exp": 1}), "write one option", "escribe una sola opción"),
        (json!(7), "write one option", "escribe una sola opción"),
    ] {
        for (lang, step) in [("en", english), ("es", spanish)] {
            let creature = json!({"species": "PUP", "level": 5});
            let request = json!({"op": "creature_change", "pack": pack, "creature": creature, "action": action, "lang": lang});
            let error = ask(&mut server, request)["error"].take();
            let message = error["message"].as_str().unwrap();
            assert!(message.contains(step) && !message.contains("expected"), "{error}");
            assert!(error["place"].as_str().unwrap().starts_with("action"), "{error}");
        }
    }
}

#[test]
fn a_rule_set_without_these_rules_is_refused_and_not_taken_for_one_that_does_nothing() {
    let older = json!({"name": "older", "files": {"rules/a.txt": "[Hook,FittingExp]\nStep LevelStands =\n"}});
    let creature = json!({"species": "PUP", "level": 5});
    let request = json!({"op": "creature_make", "source": PACK, "mods": [older], "creature": creature});
    assert_eq!(ask(&mut Server::new(), request)["error"]["place"], "pack");
}

#[test]
fn troops_buildings_and_forms_have_names_and_records() {
    let mut server = Server::new();
    let mut loaded = ask(&mut server, json!({"op": "load", "source": "demo"}));
    assert_eq!(loaded["ok"]["diagnostics"], json!([]));
    let pack = loaded["ok"]["pack"].take();
    let data = &rulepack::Pack::load("demo").unwrap().data;
    let (building, record) = data.buildings.keys().zip(data.buildings.values()).next().unwrap();
    for (kind, id, name) in [
        ("Species", "COBBLECRAB_1", "Cobblecrab"),
        ("Form", "COBBLECRAB_1", "Cobblecrab"),
        ("Form", "cobblecrab", "Cobblecrab"),
        ("Species", "COBBLECRAB_7", "Cobblecrab"),
        ("Nature", "CALM", "Calm"),
        ("Troop", "HARPOONER", "Harpooner"),
        ("Troop", building, &record.name),
    ] {
        let response = ask(&mut server, json!({"op": "names", "pack": pack, "kind": kind, "ids": [id]}));
        assert_eq!(response["ok"]["names"], json!([name]), "{response}");
    }
    let request = json!({"op": "names", "pack": pack, "kind": "Nature", "ids": ["CALM"], "lang": "es"});
    assert_eq!(ask(&mut server, request)["ok"]["names"], json!(["Serena"]));
    for (kind, id) in [("species", "COBBLECRAB_1"), ("troop", "HARPOONER"), ("encounters", "1")] {
        let response = ask(&mut server, json!({"op": "show", "pack": pack, "kind": kind, "record": id}));
        assert!(response["ok"]["fields"].as_array().is_some_and(|fields| !fields.is_empty()), "{response}");
    }
}

#[test]
fn names_come_in_a_language_that_the_pack_adds() {
    let mut server = Server::new();
    let french =
        json!({"name": "french", "files": {"rules/fr.txt": "[Messages,fr]\nSpecies_COG = Rouage\n"}});
    let load = json!({"op": "load", "source": crate::creatures::PACK, "mods": [french]});
    let pack = ask(&mut server, load)["ok"]["pack"].take();
    let mut names = |language: &str| {
        let ids = ["COG", "COG_1", "PUP"];
        ask(
            &mut server,
            json!({"op": "names", "pack": pack, "kind": "Species", "ids": ids, "language": language}),
        )
    };
    assert_eq!(names("fr")["ok"]["names"], json!(["Rouage", "Rouage", "Pup"]));
    assert_eq!(names("en")["ok"]["names"], json!(["Cog", "Cog", "Pup"]));
    assert_eq!(names("de")["error"]["place"], "language");
}
