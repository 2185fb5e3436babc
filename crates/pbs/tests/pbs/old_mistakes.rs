//! Each old version's mistakes are judged as its own compiler judges them.

use serde_json::json;

use crate::game::Game;
use crate::old_versions::V17;

/// The game of version 17, with the files that tell another version.
pub fn version(number: u32) -> Game {
    let game = Game::of(&V17);
    let with_named_targets = || {
        game.clone()
            .edit("moves", "0,00,1", "0,NearOther,1")
            .with("trainers", "[SMITH,Ada]\nPokemon = CINDLE,9\n")
    };
    match number {
        16 => game.without("pokemonforms").with("tm", ""),
        17 => game,
        18 => with_named_targets(),
        19 => with_named_targets().without("tm"),
        _ => {
            let classes = game.text("trainertypes").to_owned();
            let old_files = ["tm", "berryplants", "pokemonforms", "shadowmoves"];
            old_files.into_iter().fold(with_named_targets(), Game::without).with("trainer_types", classes)
        }
    }
}

/// The version, the file, the text to find, its replacement, and the one finding that results, if any.
#[rustfmt::skip]
const CASES: &[(u32, &str, &str, &str, &str)] = &[
    // A garbled number.
    (16, "items", "2,GREAT", "2x,GREAT", "Error invalid-id items:2"),
    (17, "moves", "3,FISSURE", ",FISSURE", "Error invalid-id moves:3"),
    (18, "abilities", "1,GLOW", "0,GLOW", "Error invalid-id abilities:1"),
    (19, "trainertypes", "0,SMITH", "O,SMITH", "Error invalid-id trainertypes:1"),
    (17, "types", "[1]", "[1b]", "Error invalid-id types:4"),
    (19, "pokemon", "[1]", "[0]", "Error invalid-id pokemon:1"),
    (20, "items", "2,GREAT", "2x,GREAT", ""),
    // A repeated number or ID.
    (17, "moves", "3,FISSURE", "02,FISSURE", "Warning duplicate-id moves:3"),
    (18, "moves", "3,FISSURE", "2,FISSURE", "Error duplicate-id moves:3"),
    (16, "trainertypes", ",,\n", ",,\n0,COOK,Cook\n", "Error duplicate-id trainertypes:2"),
    (19, "types", "[1]", "[0]", "Warning duplicate-id types:4"),
    (20, "moves", "3,FISSURE", "2,FISSURE", ""),
    (17, "moves", "3,FISSURE", "3,BUMP", "Warning duplicate-id moves:3"),
    (19, "moves", "3,FISSURE", "3,BUMP", "Error duplicate-id moves:3"),
    // Too few columns, or too many.
    (16, "items", "\"Black.\",5,0,0,", "\"Black.\"", "Error missing-value items:1"),
    (19, "items", "\"Black.\",5,0,0,", "\"Black.\",5", "Error missing-value items:1"),
    (17, "items", "\"Black.\",5,0,0,", "\"Black.\",5,0", ""),
    (17, "items", "Coals,1,300", "Coals,1,", "Error missing-value items:1"),
    (17, "items", "Coals,", "", "Error invalid-value items:1"),
    (17, "items", "\"Black.\"", "Black, and hard.", "Error invalid-value items:1"),
    (17, "moves", ",00,0,,\"Deep.\"", ",00", "Error missing-value moves:3"),
    (17, "moves", ",30,5,", ",,5,", "Error missing-value moves:3"),
    (17, "moves", ",\"Deep.\"", ",Rift,\"Deep.\"", "Warning extra-values moves:3"),
    (18, "abilities", "Glow,", "Glow,Shine,", "Warning extra-values abilities:1"),
    (19, "trainertypes", "Female,,", "Female,,,x", "Warning extra-values trainertypes:1"),
    // A row of items has no comments.
    (17, "items", "\"Black.\"", "\"The #1 fuel.\"", ""),
    (17, "items", "2,GREAT", "  # balls\n2,GREAT", "Error indented-comment items:2"),
    (17, "moves", "3,FISSURE", "  # strong\n3,FISSURE", ""),
    // Keys and values that are required.
    (16, "pokemon", "Type1=FIRE\n", "", "Error missing-key pokemon:1"),
    (18, "pokemon", "Rareness=45", "Rareness=", "Error missing-key pokemon:1"),
    (19, "pokemon", "Rareness=45", "Rareness=", ""),
    (19, "pokemon", "Type1=FIRE\n", "", "Warning missing-key pokemon:4"),
    (20, "types", "Name=Fire\n", "", "Error missing-key types:4"),
    (16, "trainers", "Ash,,1\n", "Ash,,1\n[SMITH,Bo]\nPokemon = CINDLE,9\nIV = ,,,,,\n", "Error missing-value trainers:8"),
    (18, "trainers", "CINDLE,9\n", "CINDLE,9\nEV = ,4\n", "Error invalid-value trainers:3"),
    (20, "trainers", "CINDLE,9\n", "CINDLE,9\nItem =\n", "Error missing-value trainers:3"),
    // A zero.
    (17, "pokemon", "Rareness=45", "Rareness=0", "Warning out-of-range pokemon:9"),
    (17, "pokemon", "BaseEXP=60", "BaseEXP=0", "Warning out-of-range pokemon:17"),
    (18, "pokemon", "BaseEXP=60", "BaseEXP=0", "Error invalid-value pokemon:17"),
    (20, "pokemon", "Height=0.6", "Height=0.04", "Error invalid-value pokemon:20"),
    // Accents.
    (16, "moves", "FISSURE,Fissure,070", "CAÑÓN,Cañón,000", ""),
    (18, "abilities", "1,GLOW", "2,ÍMPETU,Ímpetu\n1,GLOW", "Warning invalid-id abilities:1"),
    (19, "moves", "FISSURE,Fissure,070", "CAÑÓN,Cañón,000", "Error invalid-id moves:3"),
    // Numbered egg groups.
    (19, "pokemon", "=Field", "=5", "Error invalid-value pokemon:12"),
];

#[test]
fn each_version_judges_a_line_as_its_compiler_does() {
    let mut wrong = Vec::new();
    for &(number, file, find, replace, finding) in CASES {
        let found = version(number).edit(file, find, replace).load().findings().join("; ");
        if found != finding {
            wrong.push(format!("v{number} {file} {replace:?}: {found}"));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn an_accented_trainer_type_starts_a_positional_trainer() {
    let game = version(16).edit("trainertypes", "SMITH", "NIÑO").edit("trainers", "SMITH", "NIÑO");
    let game = game.edit("metadata", "SMITH", "NIÑO");
    assert_eq!(game.load().clean().field("trainers", "NIÑO,Ada,1", "Items"), json!(["COAL"]));
}

#[test]
fn version_20_refuses_an_indented_comment_only_in_some_files() {
    let game = Game::sample().with("phone", V17[13].1);
    let commented = |file: &str| game.clone().with(file, format!("{}  # a note\n", game.text(file))).load();
    for file in ["abilities", "items", "moves", "trainer_types", "trainers", "encounters"] {
        commented(file).clean();
    }
    for file in ["types", "pokemon", "pokemon_forms", "metadata"] {
        assert_eq!(commented(file).diagnostics[0].code, "indented-comment", "{file}");
    }
}

#[test]
fn numbered_and_spaced_egg_groups_keep_their_meaning() {
    let game = version(16).edit("pokemon", "=Field", "=13,15,5,Water 1,Human-like,No eggs");
    let expected = json!(["Ditto", "Undiscovered", "Field", "Water1", "Humanlike", "Undiscovered"]);
    assert_eq!(game.load().clean().field("species", "CINDLE", "EggGroups"), expected);
}

#[test]
fn flag_letters_have_the_meanings_of_their_version() {
    let flags = |game: &Game| game.load().clean().field("moves", "BUMP", "Flags");
    let lettered = version(16).edit("moves", ",abf,", ",ajilmn,");
    let later = json!(["Contact", "Punching", "Biting", "Powder", "Pulse", "Bomb"]);
    let oldest = json!(["Contact", "Punching"]);
    assert_eq!(flags(&lettered), later);

    let no_plurals = lettered.clone().edit("items", "Coals,", "").edit("items", "Balls,", "");
    assert_eq!(flags(&no_plurals), oldest);
    assert_eq!(no_plurals.load().field("items", "COAL", "Price"), 300);

    // A game between the two has plurals, but still marks a move that flies.
    let flying =
        lettered.edit("moves", "070,1,NORMAL,Physical,30,5,0,00,0,", "0C9,9,NORMAL,Physical,30,5,0,00,0,l");
    assert_eq!(flags(&flying), oldest);
}

#[test]
fn a_contest_column_is_not_the_description() {
    let game = version(16);
    let loaded = game.clone().with("moves", game.text("moves").replace(",\"", ",Cool,\"")).load().clean();
    assert_eq!(loaded.field("moves", "BUMP", "Description"), "A shove.");
}
