//! A game's scripts decide which names and layouts its compiler accepts.

use serde_json::json;

use crate::game::Game;
use crate::old_mistakes::version;

#[test]
fn old_scripts_define_names_as_constants_and_in_lists() {
    for (file, find, replace, ruby) in [
        ("pokemon", "=Field", "=Ember", "module PBEggGroups\n  Ember = 15\nend"),
        ("pokemon", "=Red", "=Ember", "class PBColors\n  Red = 0\n  Ember = 10\nend"),
        ("pokemon", "=MediumSlow", "=Ember", "module PBGrowthRates\n  Crawl = Ember = 6\nend"),
        (
            "pokemon",
            "=Genderless",
            "=Ember",
            "\"GenderRate\" => [18,\"e\",{\"Genderless\"=>255,\"Ember\"=>9}]",
        ),
        ("pokemon", "Shape=8", "Habitat=Ember", "\"Habitat\"=>[7,\"e\",[\"\",\"Cave\",\n\"Ember\"]]"),
        ("trainers", "BOLD", "EMBER", "module PBNatures\n  EMBER = 25\nend"),
        ("metadata", "Sunny", "Ember", "module PBFieldWeather\n  Ember = 8\nend"),
        ("encounters", "OldRod", "Ember", "module EncounterTypes\n  Names = [\"Land\", \"Ember\"]\nend"),
        (
            "moves",
            "Special",
            "Ember",
            "[0,\"vnsxueeuuuxiss\",nil,PBTypes,[\"Physical\",\"Special\",\"Ember\"]]",
        ),
    ] {
        let game = version(17).edit(file, find, replace);
        assert_eq!(game.load_with_scripts("").diagnostics.len(), 1, "{replace}");
        game.load_with_scripts(ruby).clean();
    }
}

#[test]
fn an_old_alias_in_the_scripts_stays_an_alias() {
    let loaded = version(17).load_with_scripts("module PBGrowthRates\n  Parabolic = MediumSlow = 3\nend");
    assert_eq!(loaded.clean().field("species", "CINDLE", "GrowthRate"), "Parabolic");
}

#[test]
fn a_name_that_an_old_module_lacks_is_an_error() {
    let loaded =
        version(17).edit("pokemon", "=Red", "=Marron").load_with_scripts("module PBColors\nRed = 0\nend");
    assert_eq!(loaded.findings(), ["Error unknown-name pokemon:22"]);
}

#[test]
fn an_old_evolution_method_takes_the_parameter_that_its_scripts_give() {
    let listed = "module PBEvolution\n  Unknown = 0\n  Roasted = 1\n  EVOPARAM = [0, # none\n 2]\nend";
    let registered = "PBEvolution.register(:Roasted, {\n  \"parameterType\" => :PBItems,\n})";
    let game = version(18).edit("pokemonforms", "Type1=NORMAL", "Evolutions=CINDLE,Roasted,COAL");
    for ruby in [listed, registered] {
        game.load_with_scripts(ruby).clean();
        let wrong = game.clone().edit("pokemonforms", "COAL", "BUMP").load_with_scripts(ruby);
        assert_eq!(wrong.findings(), ["Error unknown-name pokemonforms:2"]);
    }
}

#[test]
fn a_schema_may_add_a_category_or_a_use() {
    let game =
        Game::sample().edit("moves", "Special", "Either").edit("items", "Price = 301", "BattleUse = Thrown");
    assert_eq!(game.load_with_scripts("").diagnostics.len(), 2);
    let ruby = "GameData::Move::SCHEMA[\"Category\"] = [:category, \"e\", [\"Status\", \"Either\"]]\n\
                GameData::Item::SCHEMA[\"BattleUse\"][2][\"Thrown\"] = 6";
    let loaded = game.load_with_scripts(ruby).clean();
    assert_eq!(loaded.field("moves", "SINGE", "Category"), "Either");
    assert_eq!(loaded.field("moves", "SINGE", "Power"), json!(30));
}

#[test]
fn a_column_that_a_plugin_adds_is_not_called_ignored() {
    let game = Game::sample().with("town_map", format!("[0]\n{}", "Point = 1,2,Forge,,,,,,wide\n".repeat(9)));
    game.load_with_scripts("class TownMap\n  SCHEMA[\"Point\"] = [:point, \"^uusSUUUUs\"]\nend").clean();

    let unseen = game.load();
    assert_eq!(unseen.findings(), ["Note extra-values town_map:2"]);
    assert!(!unseen.said().contains("ignored") && !unseen.said().contains("remove"), "{}", unseen.said());

    let stock =
        game.load_with_scripts("class TownMap\n  SCHEMA = {\"Point\" => [:point, \"^uusSUUUU\"]}\nend");
    assert_eq!(stock.findings(), ["Warning extra-values town_map:2"]);
}

#[test]
fn a_mistake_made_many_times_stays_one_unless_the_scripts_allow_it() {
    let slots = Game::sample().with("encounters", format!("[1]\nLand\n{}", "5,CINDLE,5,6,7\n".repeat(60)));
    assert_eq!(slots.load().findings(), ["Note extra-values encounters:3"]);
    assert_eq!(slots.load_with_scripts("[nil, \"vevV\"]").findings(), ["Warning extra-values encounters:3"]);
    slots.load_with_scripts("[nil, \"vevVV\"]").clean();

    let items: String = (0..60).map(|n| format!("[I{n}]\nName = I\nPrice = -5\n")).collect();
    let prices = Game::sample().with("items_more", items);
    let with_format =
        |letters| prices.load_with_scripts(&format!("class Item\n\"Price\" => [:price, \"{letters}\"]"));
    assert_eq!(with_format("u").findings(), ["Error invalid-value items_more:3"]);
    assert_eq!(with_format("i").findings(), ["Warning invalid-value items_more:3"]);
}

#[test]
fn another_kinds_format_for_the_same_key_excuses_nothing() {
    let game = Game::sample().edit("items", "Name = Coal", "Name = Coal, black");
    let ruby = "class Ribbon\n\"Name\" => [:name, \"q\"]\nend";
    assert_eq!(game.load_with_scripts(ruby).findings(), ["Warning extra-values items:2"]);
    game.load_with_scripts("GameData::Item::SCHEMA[\"Name\"] = [:name, \"q\"]").clean();
}
