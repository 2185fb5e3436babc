//! The wiki as data, and the lists and pictures that go with it.

use rulepack::query::{self, BreedChainRequest, Context, DexEntryRequest, DexKind, DexPage, ShowRequest};
use rulepack::{Loader, Pack};
use serde_json::{Value, json};

use super::game;
use super::questions::{joined_world, world};

fn request<T: serde::de::DeserializeOwned>(fields: Value) -> T {
    serde_json::from_value(fields).unwrap()
}

fn page(pack: &Pack, kind: DexKind, record: &str) -> DexPage {
    query::dex_entry(pack, &DexEntryRequest::new(kind, record), &Context::default()).unwrap().page
}

/// The rows of one table, each as its words.
fn rows(page: &DexPage, title: &str) -> Vec<String> {
    let tables = page.tables.iter().filter(|table| table.title == title);
    let words = |row: &Vec<Vec<query::DexPiece>>| {
        Vec::from_iter(row.iter().flatten().map(|piece| piece.text.as_str())).join(" ")
    };
    tables.flat_map(|table| &table.rows).map(words).collect()
}

#[test]
fn every_link_leads_to_a_page_of_the_index_and_pictures_are_the_games_own() {
    let game = joined_world()
        .with("Graphics/Pokemon/Front/hound.png", "")
        .with("Graphics/Pokemon/Icons/HOUND.png", "");
    let pack = Loader::new().load(&game.folder).unwrap();
    let entries = query::dex_index(&pack, &Default::default(), &Context::default()).unwrap().entries;
    let mut linked_kinds = Vec::new();
    for entry in &entries {
        let page = page(&pack, entry.kind, &entry.id);
        assert_eq!(page.title, entry.name);
        let pieces = page.tables.iter().flat_map(|table| &table.rows).flatten().flatten();
        for link in pieces.filter_map(|piece| piece.entry.as_ref()) {
            assert!(entries.iter().any(|other| other.kind == link.kind && other.id == link.id), "{link:?}");
            if !linked_kinds.contains(&link.kind) {
                linked_kinds.push(link.kind);
            }
        }
    }
    assert_eq!(linked_kinds.len(), 7);

    let hound = entries.iter().find(|entry| entry.id == "HOUND").unwrap();
    assert_eq!(hound.icon.as_deref(), Some("Graphics/Pokemon/Icons/HOUND.png"));
    assert_eq!(hound.types, ["FIRE"]);
    let hound = page(&pack, DexKind::Species, "the hound");
    assert_eq!(hound.picture.as_deref(), Some("Graphics/Pokemon/Front/hound.png"));
    assert_eq!(rows(&hound, "Evolutions"), ["The PUP Level 20 The HOUND"]);

    // The pages above came from a survey that the rules had kept. `breed_chain` gives the same chain.
    let chains = query::breed_chain(&pack, &BreedChainRequest::new(), &Context::default()).unwrap().chains;
    assert_eq!(chains[0].start.species, "ELDER");
    assert_eq!(
        rows(&page(&pack, DexKind::Species, "CINDLE"), "Egg moves"),
        ["Singe Fire The ELDER → The CINDLE"]
    );
}

#[test]
fn makers_see_what_is_out_of_reach_even_while_the_rules_have_errors() {
    let game =
        world().with("pack.txt", "Format = 1\n").with("rules/broken.txt", "[Ability,GLOW]\nOn Nothing = ?\n");
    let pack = game.load();
    assert!(pack.rules.is_none());
    let ask = |kind, record: &str| {
        query::dex_entry(&pack, &DexEntryRequest::new(kind, record), &Context::default())
            .map_err(|error| error.to_string())
    };
    let elder = ask(DexKind::Species, "ELDER").unwrap();
    assert!(!elder.is_complete);
    assert_eq!(rows(&elder.page, "Where to find it"), ["Old Town Given or found (out of reach) 5"]);

    let harbour = ask(DexKind::Places, "1").unwrap();
    assert_eq!(Vec::from_iter(harbour.records.iter().map(|record| record.table)), ["encounters"]);
    assert!(ask(DexKind::Places, "9").unwrap_err().contains("no page for `9`"));
    assert!(ask(DexKind::Moves, "BUMB").unwrap_err().contains("did you mean `BUMP`"));
}

#[test]
fn a_form_has_each_key_with_its_sort_and_its_line() {
    let pack = game().load();
    let value = |kind: &str, record: &str, key: &str| {
        let report = query::dex_values(&pack, &ShowRequest::new(kind, record), &Context::default()).unwrap();
        let found = report.values.into_iter().find(|value| value.key == key).unwrap();
        json!([
            found.value,
            found.kind,
            found.ids_of,
            found.member,
            found.source.map(|at| at.line),
            found.options
        ])
    };
    assert_eq!(value("moves", "BUMP", "Power"), json!(["40", "whole", null, null, 5, []]));
    assert_eq!(value("moves", "BUMP", "Type"), json!(["NORMAL", "name", "types", null, 3, []]));
    assert_eq!(value("species", "CINDLE", "ATTACK"), json!(["42", "whole", null, null, 4, []]));
    assert_eq!(
        value("species", "CINDLE_1", "Abilities"),
        json!(["GLOW", "list", "abilities", null, null, []])
    );
    assert_eq!(value("trainers", "SCOUT,Ana,1", "Species"), json!(["CINDLE", "name", "species", 1, 4, []]));
    assert_eq!(value("trainers", "SCOUT,Ana,1", "Gender")[5], json!(["Male", "Female", "Unknown"]));
}

#[test]
fn pictures_are_those_that_exist() {
    let game = game()
        .with("Graphics/Pokemon/Front/CINDLE.png", "")
        .with("Graphics/Pokemon/Back/CINDLE_1.png", "")
        .with("Graphics/Items/gem.png", "")
        .with("Graphics/Trainers/SCOUT.png", "");
    let asked =
        json!({"species": ["CINDLE_1", "CINDLE_7", "NOBODY"], "items": ["GEM"], "trainer_types": ["SCOUT"]});
    let found = query::pictures(&game.load(), &request(asked), &Context::default()).unwrap();
    let front = "Graphics/Pokemon/Front/CINDLE.png";
    let expected = json!({
        "CINDLE_1": {"front": front, "back": "Graphics/Pokemon/Back/CINDLE_1.png", "icon": null, "types": ["NORMAL"]},
        "CINDLE_7": {"front": front, "back": null, "icon": null, "types": ["FIRE"]},
    });
    assert_eq!(json!(found.species), expected);
    assert_eq!(found.items["GEM"].icon.as_deref(), Some("Graphics/Items/gem.png"));
    assert_eq!(found.trainer_types["SCOUT"].front.as_deref(), Some("Graphics/Trainers/SCOUT.png"));
    assert_ne!(found.type_colours["FIRE"], found.type_colours["NORMAL"]);
}

#[test]
fn records_are_listed_from_tables_and_from_the_rules() {
    let pack = Loader::new().load(&game().folder).unwrap();
    let listed = |kind: &str| {
        let report = query::records(&pack, &request(json!({"kind": kind})), &Context::default());
        let report = report.map_err(|error| error.to_string())?;
        Ok::<_, String>(Vec::from_iter(report.records.iter().map(|it| format!("{}={}", it.id, it.name))))
    };
    let species = ["CINDLE=Cindle", "PYRELK=Pyrelk", "CINDLE_1=Cindle (Ashen)", "PYRELK_1=Pyrelk (1)"];
    assert_eq!(listed("species").unwrap(), species);
    assert_eq!(listed("moves").unwrap(), ["BUMP=Empujón", "SINGE=Singe"]);
    assert_eq!(listed("natures").unwrap().len(), 25);
    for (plural, kind) in [("weathers", "Weather"), ("statuses", "Status"), ("battle_rules", "BattleRule")] {
        assert!(listed(plural).unwrap().len() > 3);
        assert_eq!(listed(plural).unwrap(), listed(kind).unwrap());
    }
    assert!(listed("movez").unwrap_err().contains("try: moves"));
}
