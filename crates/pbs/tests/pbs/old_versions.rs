//! Games from before version 21 load into the same registries.

use rulepack_pbs::Version;
use serde_json::json;

use crate::game::Game;

pub const V17: [(&str, &str); 14] = [
    ("types", "[0]\nName=Normal\nInternalName=NORMAL\n[1]\nName=Fire\nInternalName=FIRE\n"),
    ("abilities", "1,GLOW,Glow,\"Warm, and \\\"bright\\\".\"\n"),
    (
        "moves",
        "1,BUMP,Bump,000,40,NORMAL,Physical,95,30,0,00,1,abf,\"A shove.\"\n\
         2,SINGE,Singe,00A,30,FIRE,Special,100,20,10,04,0,,\"Hot.\"\n\
         3,FISSURE,Fissure,070,1,NORMAL,Physical,30,5,0,00,0,,\"Deep.\"\n\
         4,KINGSSHIELD,Shield,133,0,NORMAL,Status,0,10,0,10,4,,\"Safe.\"\n",
    ),
    ("items", "1,COAL,Coal,Coals,1,300,\"Black.\",5,0,0,\n2,GREATBALL,Ball,Balls,3,200,\"Round.\",0,2,4,\n"),
    (
        "pokemon",
        "[1]\nName=Cindle\nInternalName=CINDLE\nType1=FIRE\nType2=NORMAL\nBaseStats=1,2,3,4,5,6\n\
         GrowthRate=MediumSlow\nEffortPoints=0,0,0,2,0,0\nRareness=45\nAbilities=GLOW\nMoves=1,BUMP\n\
         Compatibility=Field\nShape=8\nBattlerPlayerY=3\nEvolutions=\nGenderRate=Genderless\nBaseEXP=60\n\
         Happiness=70\nStepsToHatch=900\nHeight=0.6\nWeight=8.5\nColor=Red\nKind=Ember\nPokedex=It glows.\n",
    ),
    ("pokemonforms", "[CINDLE-1]\nType1=NORMAL\n[CINDLE-2]\nType2=FIRE\n"),
    ("tm", "[SINGE]\nCINDLE\n[BUMP]\nCINDLE_1\n"),
    ("trainertypes", "0,SMITH,Smith,44,anvil.mid,,,Female,,\n"),
    ("trainers", "SMITH\nAda,1\n2,COAL\nCindle,9\nCINDLE,12,COAL,BUMP,,SINGE,,1,F,,shiny,BOLD,20,,Ash,,1\n"),
    (
        "encounters",
        "004 # Forge\n25,10,7\nOldRod\nCINDLE,3,5\nCINDLE,9\nWater\nCINDLE,1\nCINDLE,1\nCINDLE,1\nCINDLE,1\nCINDLE,2\n",
    ),
    ("metadata", "[000]\nPlayerA=SMITH,a,b\nWildVictoryME=win\n[004]\nOutdoor=true\nWeather=Sunny,50\n"),
    ("berryplants", "COAL=3,15,2,6\n"),
    ("shadowmoves", "CINDLE=UNDEFINED\n"),
    ("phone", "[<Generics>]\nHello, you.\n"),
];

#[test]
fn rows_become_records_with_todays_names() {
    let loaded = Game::of(&V17).load().clean();
    assert_eq!(loaded.stack.layers[1].version, Version::V17);
    assert_eq!(loaded.field("abilities", "GLOW", "Description"), "Warm, and \"bright\".");
    assert_eq!(loaded.field("moves", "BUMP", "Flags"), json!(["Contact", "CanProtect"]));
    assert_eq!(loaded.field("moves", "SINGE", "Target"), "AllNearFoes");
    assert_eq!(loaded.field("items", "COAL", "Consumable"), false);
    assert_eq!(loaded.field("items", "GREATBALL", "Pocket"), 3);
    assert_eq!(loaded.field("trainer_types", "SMITH", "BattleBGM"), "anvil.mid");
    assert_eq!(loaded.field("berry_plants", "COAL", "Yield"), json!([2, 6]));
    assert_eq!(loaded.field("map_metadata", "4", "Weather"), json!(["Sun", 50]));
    assert_eq!(loaded.field("phone", "Default", "Body"), json!(["Hello, you."]));
}

#[test]
fn a_numbered_function_code_maps_by_number_or_by_the_move_where_games_differ() {
    let loaded = Game::of(&V17).load();
    let code = |id| loaded.field("moves", id, "FunctionCode");
    assert_eq!(
        [code("BUMP"), code("SINGE"), code("FISSURE")],
        ["None", "BurnTarget", "OHKOHitsUndergroundTarget"]
    );
    assert_eq!(code("KINGSSHIELD"), "ProtectUserFromDamagingMovesKingsShield");

    let own = Game::of(&V17).edit("moves", "KINGSSHIELD", "EMBERWALL").load();
    assert_eq!(own.findings(), ["Warning unknown-function-code moves:4"]);
    assert_eq!(own.field("moves", "EMBERWALL", "FunctionCode"), "133");
}

#[test]
fn numbered_species_take_their_internal_name_and_todays_keys() {
    let loaded = Game::of(&V17).load();
    let field = |key| loaded.field("species", "CINDLE", key);
    assert_eq!(
        [field("Types"), field("CatchRate"), field("GrowthRate")],
        [json!(["FIRE", "NORMAL"]), json!(45), json!("Parabolic")]
    );
    assert_eq!([&field("EVs")["SPEED"], &field("Shape")], [&json!(2), &json!("Quadruped")]);
    assert_eq!(loaded.field("forms", "CINDLE,1", "Types"), json!(["NORMAL"]));
    assert_eq!(loaded.field("forms", "CINDLE,2", "Types"), json!(["FIRE"]));
}

#[test]
fn the_machines_file_gives_tutor_moves() {
    let loaded = Game::of(&V17).load();
    assert_eq!(loaded.field("species", "CINDLE", "TutorMoves"), json!(["SINGE"]));
    assert_eq!(loaded.field("forms", "CINDLE,1", "TutorMoves"), json!(["BUMP"]));
    assert_eq!(loaded.field("forms", "CINDLE,2", "TutorMoves"), json!(["SINGE"]));
}

#[test]
fn a_positional_trainer_reads_like_a_section() {
    let team = Game::of(&V17).load().field("trainers", "SMITH,Ada,1", "Pokemon");
    assert_eq!(team[0], json!({"Species": "CINDLE", "Level": 9}));
    let second = ["Moves", "Gender", "Shiny", "Name", "Ball"].map(|key| team[1][key].clone());
    assert_eq!(json!(second), json!([["BUMP", "SINGE"], "Female", true, "Ash", "GREATBALL"]));
    assert_eq!(
        Game::of(&V17).edit("trainers", "2,COAL", "3").load().findings(),
        ["Error invalid-value trainers:3"]
    );
}

#[test]
fn fixed_slots_take_their_weights_and_density_from_data() {
    let loaded = Game::of(&V17).load();
    assert_eq!(
        loaded.field("encounters", "4,0", "OldRod")["Slots"],
        json!([[70, "CINDLE", 3, 5], [30, "CINDLE", 9, 9]])
    );
    assert_eq!(
        loaded.field("encounters", "4,0", "Water"),
        json!({"StepChance": 7, "Slots": [[99, "CINDLE", 1, 1], [1, "CINDLE", 2, 2]]})
    );
    assert_eq!(
        Game::of(&V17).edit("encounters", "CINDLE,9\n", "").load().findings(),
        ["Error slot-count encounters:3"]
    );
}

#[test]
fn version_20_mixes_layouts_and_ignores_stale_and_suffix_files() {
    let game = Game::sample()
        .with("phone", V17[13].1)
        .with("moves", V17[2].1)
        .with("trainertypes", "stale")
        .with("moves_backup", "stale")
        .with("map_metadata", "[004]\nOutdoor = true\n[4]\nOutdoor = false\n");
    let loaded = game.load();
    assert_eq!(
        loaded.findings(),
        ["Warning duplicate-id map_metadata:3", "Note ignored-file moves_backup:1"]
    );
    assert_eq!(loaded.field("map_metadata", "4", "Outdoor"), false);
    assert_eq!(loaded.field("moves", "BUMP", "Priority"), 1);
}

#[test]
fn a_renamed_function_code_is_read_as_todays_and_reported_only_in_a_new_game() {
    let game = Game::sample().edit("moves", "BurnTarget", "RaiseUserAndAlliesAtkDef1");
    assert_eq!(game.load().findings(), ["Warning unknown-function-code moves:14"]);
    let old = game.with("phone", V17[13].1).load().clean();
    assert_eq!(old.field("moves", "SINGE", "FunctionCode"), "RaiseAlliesAtkDef1");
}

#[test]
fn an_old_file_in_a_version_21_game_is_read_and_reported() {
    let loaded = Game::sample().with("dungeon_parameters", "").with("abilities", V17[1].1).load();
    assert_eq!(loaded.findings(), ["Error old-layout abilities:1"]);
    assert_eq!(loaded.field("abilities", "GLOW", "Name"), "Glow");
}

#[test]
fn a_fork_reads_its_own_extra_files_and_has_no_errors() {
    let mut game = Game::sample().edit("pokemon", "CatchRate = 45", "Rareness = 9\nTribes = HOT");
    let trainer_types = game.0.remove("trainer_types").unwrap();
    let game = game
        .with("trainertypes", trainer_types)
        .with("abilities_new", "[DIM]\n")
        .with("pokemon_old", "[CINDLE]\n");
    let loaded = game.edit("moves", "Special", "Adaptive").load();
    assert_eq!(loaded.findings(), ["Warning unknown-name moves:12", "Note unknown-key pokemon:11"]);
    assert_eq!(loaded.field("species", "CINDLE", "CatchRate"), 9);
    assert!(loaded.data.abilities.find("DIM").is_some());
}

#[test]
fn pockets_may_be_named_only_in_a_file_that_mostly_names_them() {
    let named = Game::sample().edit("items", "Pocket = 1", "Pocket = Berries");
    assert_eq!(named.load().clean().field("items", "COAL", "Pocket"), 5);
    let stray = named.edit("items", "Name = Disc", "Name = Disc\nPocket = 4");
    assert_eq!(stray.load().findings(), ["Error invalid-value items:3"]);
}

#[test]
fn a_ball_number_for_an_item_that_the_game_lacks_is_only_a_warning() {
    assert_eq!(
        Game::of(&V17).edit("trainers", "Ash,,1", "Ash,,25").load().findings(),
        ["Warning unknown-name trainers:5"]
    );
}

#[test]
fn a_number_for_a_plural_is_not_taken_for_the_pocket() {
    assert_eq!(
        Game::of(&V17).edit("items", "Coals", "07").load().clean().field("items", "COAL", "Price"),
        300
    );
}
