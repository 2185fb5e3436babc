//! What a correct game's files come to.

use rulepack_pbs::{Data, Matchup, Provenance};
use serde_json::json;

use crate::game::Game;

#[test]
fn base_stats_are_in_the_files_order_not_the_registrys() {
    let data = Game::sample().load().clean().data;
    let stat = |name| data.species.get("CINDLE").unwrap().base_stats.get(data.stats.find(name).unwrap());
    assert_eq!([stat("HP"), stat("SPEED"), stat("SPECIAL_ATTACK"), stat("EVASION")], [41, 44, 45, 0]);
}

#[test]
fn absent_keys_take_defaults_from_data_which_a_layer_can_change() {
    assert_eq!(Game::sample().load().field("species", "CINDLE", "Happiness"), 70);
    let mut game = Game::sample().with("defaults", "[pokemon]\nHappiness = 5\n");
    game.0.remove("metadata");
    assert_eq!(game.load().clean().field("species", "CINDLE", "Happiness"), 5);
}

#[test]
fn values_that_depend_on_others_are_derived() {
    let loaded = Game::sample().load();
    assert_eq!(loaded.field("items", "COAL", "SellPrice"), 150);
    assert_eq!(loaded.field("items", "COAL", "Consumable"), true);
    assert_eq!(loaded.field("items", "DISC", "Consumable"), false);
    assert_eq!(loaded.field("trainer_types", "SMITH", "SkillLevel"), 44);
    assert_eq!(loaded.field("species", "CINDLE", "Height"), 0.6);
}

#[test]
fn a_form_inherits_what_it_omits_and_says_where_from() {
    let loaded = Game::sample().load();
    let form = loaded.data.record("forms", "CINDLE,1").unwrap();
    let place = |key: &str| {
        let field = form.fields.iter().find(|field| field.key == key).unwrap();
        let span = field.span.unwrap();
        (
            field.provenance,
            loaded.stack.layer_of(span).unwrap().name.as_str(),
            loaded.stack.sources.slice(span),
        )
    };
    assert_eq!(place("Types"), (Provenance::Written, "game", "WATER"));
    assert_eq!(place("CatchRate"), (Provenance::Inherited, "game", "45"));
    assert_eq!(place("Happiness"), (Provenance::Default, "essentials", "70"));
}

#[test]
fn one_wild_item_in_a_form_stops_all_three_being_inherited() {
    assert_eq!(Game::sample().load().field("forms", "CINDLE_1", "WildItemRare"), json!([]));
    let without = Game::sample().edit("pokemon_forms", "WildItemCommon = DISC\n", "");
    assert_eq!(without.load().field("forms", "CINDLE_1", "WildItemRare"), json!(["COAL"]));
}

#[test]
fn a_species_is_tied_to_what_only_its_form_evolves_into() {
    let loaded = Game::sample().load();
    assert_eq!(loaded.field("species", "STEAMER", "EvolvesFrom"), json!(["CINDLE", "Item", "COAL"]));
    assert_eq!(
        loaded.field("species", "CINDLE", "Evolutions"),
        json!([["PYRELK", "Level", 16], ["STEAMER", "None", null]])
    );
}

#[test]
fn evolutions_may_be_written_one_to_a_line() {
    let game = Game::sample().edit(
        "pokemon",
        "Evolutions = PYRELK,Level,16",
        "Evolution = PYRELK,Trade\nEvolution = STEAMER,LevelWalk,900",
    );
    let evolutions = game.load().clean().field("species", "CINDLE", "Evolutions");
    assert_eq!(evolutions, json!([["PYRELK", "Trade", null], ["STEAMER", "LevelWalk", 900]]));
}

#[test]
fn a_team_member_has_only_its_own_keys_and_missing_ivs_copy_the_first() {
    let team = Game::sample().load().field("trainers", "SMITH,Ada,0", "Pokemon");
    assert_eq!([&team[0]["IV"]["ATTACK"], &team[0]["IV"]["SPEED"]], [3, 20]);
    assert_eq!(team[1], json!({"Species": "PYRELK", "Level": 20, "Ball": "NETBALL"}));
}

#[test]
fn equal_encounter_slots_merge_and_the_heaviest_comes_first() {
    let land = Game::sample().load().field("encounters", "4,0", "Land");
    assert_eq!(land, json!({"StepChance": 21, "Slots": [[35, "PYRELK", 20, 20], [30, "CINDLE_1", 3, 5]]}));
}

#[test]
fn a_weakness_counts_before_a_resistance() {
    let data = Game::sample().edit("types", "Resistances = FIRE", "Resistances = FIRE,WATER").load().data;
    let against = |name| data.types.get("FIRE").unwrap().matchup(data.types.find(name).unwrap());
    assert_eq!(
        [against("WATER"), against("FIRE"), against("NORMAL")],
        [Matchup::Weak, Matchup::Resistant, Matchup::Neutral]
    );
}

#[test]
fn a_suffix_file_adds_records_and_the_longest_base_name_wins() {
    let game = Game::sample().with("pokemon_forms_more", "[PYRELK,2]\n").with("pokemon - Copy", "nonsense");
    let loaded = game.load();
    assert_eq!(loaded.findings(), ["Note ignored-file pokemon - Copy:1"]);
    let data = loaded.data;
    assert_eq!(
        data.species.keys().collect::<Vec<_>>(),
        ["CINDLE", "PYRELK", "STEAMER", "CINDLE_1", "PYRELK_2"]
    );
}

#[test]
fn a_plugins_key_is_kept_and_not_reported() {
    let loaded = Game::sample().edit("items", "Price = 301", "ZCombo = A,B").load().clean();
    assert_eq!(loaded.field("items", "COAL", "ZCombo"), "A,B");
}

#[test]
fn data_survives_a_trip_through_serde() {
    let data = Game::sample().load().data;
    let copy: Data = serde_json::from_str(&serde_json::to_string(&data).unwrap()).unwrap();
    assert_eq!(copy.export(), data.export());
    assert_eq!(copy.species.find("PYRELK"), data.species.find("PYRELK"));
}

#[test]
fn a_comma_between_quote_marks_does_not_end_a_value() {
    for (name, others) in [
        ("plain", ",next"),
        (r#""one, two""#, ",next"),
        (r#"say "yes, no" now"#, ",next"),
        (r#""a \" mark, inside""#, ",next"),
        (r#"no "escape\""#, ",next"),
        (r#""never closed, at all"#, ""),
    ] {
        let loaded = Game::sample().edit("items", "Name = Coal", &format!("Name = {name}{others}")).load();
        assert_eq!(loaded.field("items", "COAL", "Name"), name);
    }
}
