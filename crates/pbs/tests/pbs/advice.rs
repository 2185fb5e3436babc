//! Help lines work when they are followed, and do not hide a game that Essentials cannot compile.
//!
//! The advice that names `rulepack.txt` is followed in the root crate's tests, where settings are read.

use rulepack_pbs::{Known, PackSource, Stack};

use crate::game::{Game, Loaded, options};
use crate::old_mistakes::version;

/// Loads `game` with a `pack.txt`.
fn load_as_pack(game: &Game) -> Loaded {
    let files = game.0.iter().map(|(name, bytes)| (format!("PBS/{name}.txt"), bytes.clone()));
    let manifest = ("pack.txt".to_owned(), b"Format = 1\n".to_vec());
    let source = PackSource::memory("game", files.chain([manifest]));
    Loaded::new(Stack::gather(&source, &options()).unwrap(), &Known::default())
}

#[test]
fn a_game_is_never_sent_to_a_file_that_essentials_does_not_read() {
    let game = Game::sample().edit("pokemon", "CatchRate = 45", "Color = Marron");
    for loaded in [game.load(), game.load_with_scripts("")] {
        assert!(loaded.said().contains("use one of Red, Blue"), "{}", loaded.said());
        assert!(!loaded.said().contains("body_colors"), "{}", loaded.said());
    }
    game.load_with_scripts("GameData::BodyColor.register({:id => :Marron})").clean();
}

#[test]
fn a_name_that_only_such_a_file_defines_is_still_reported() {
    let game =
        Game::sample().edit("pokemon", "CatchRate = 45", "Color = Marron").with("body_colors", "[Marron]\n");
    let stack = load_as_pack(&game).clean().stack;
    let mut known = Known::default();
    known.scripts_searched = true;
    known.function_codes.extend(["None", "BurnTarget"].map(String::from));
    known.scripted_layers.insert(rulepack_pbs::LayerId(1));
    assert_eq!(Loaded::new(stack, &known).findings(), ["Warning script-defined-name pokemon:10"]);
}

#[test]
fn a_pack_of_our_own_is_sent_to_that_file() {
    let pack = Game::sample().without("metadata").edit("pokemon", "CatchRate = 45", "Color = Marron");
    assert!(load_as_pack(&pack).said().ends_with("define it in body_colors.txt"));
    load_as_pack(&pack.with("body_colors", "[Marron]\n")).clean();
}

#[test]
fn an_old_game_is_sent_to_its_own_file() {
    let game = version(17).edit("trainers", "SMITH", "JUGGLER");
    assert!(game.load().said().ends_with("define it in trainertypes.txt"));
}

#[test]
fn a_limit_that_the_scripts_set_is_not_to_be_overridden() {
    let game = Game::sample().edit("trainers", "CINDLE,9", "CINDLE,120");
    assert!(game.load_with_scripts("MAXIMUM_LEVEL = 100").said().ends_with("raise it in the game's scripts"));
    game.load_with_scripts("MAXIMUM_LEVEL = 120").clean();
}

#[test]
fn advice_that_names_a_file_of_ours_gives_all_that_it_takes() {
    for (game, line, header, file, text) in [
        (
            Game::sample().edit("pokemon", "7,SINGE", "-2,SINGE"),
            "LowestLearnsetLevel = -2",
            "[Limits]",
            "limits",
            "",
        ),
        (version(17).edit("items", "5,0,0", "5,0,77"), "77 =", "[Codes,item_kinds]", "old_names", ""),
        (
            version(17).edit("encounters", "CINDLE,9\n", ""),
            "SlotWeights",
            "[OldRod]",
            "encounter_types",
            " = 100",
        ),
    ] {
        let said = game.load().said();
        for part in [line, header, file, "pack.txt with the line `Format = 1`"] {
            assert!(said.contains(part), "{said}");
        }
        load_as_pack(&game.with(file, format!("{header}\n{line}{text}\n"))).clean();
    }
}

/// The file, the right text, a wrong one, part of the help, and the text of someone who follows the help.
#[rustfmt::skip]
const FOLLOWED: &[(&str, &str, &str, &str, &str)] = &[
    ("pokemon", "45,46", "45", "the order is HP, ATTACK", "45,1"),
    ("pokemon", "45,46", "45,46,47", "remove the value that is too many", "45,47"),
    ("pokemon", "Types = FIRE\n", "", "add a line for `Types`", "Types = WATER\n"),
    ("pokemon", "CatchRate", "Rareness", "it is now `CatchRate`", "CatchRate"),
    ("pokemon", "= 45", "= 0", "write a number from 1 to 255", "= 1"),
    ("pokemon", "0.64", "0", "write a larger number", "0.1"),
    ("pokemon", "CatchRate = 45", "CatchRate =", "or remove the line", ""),
    ("pokemon", "CatchRate = 45", "CatchRate = 4\nCatchRate = 3", "keep one line", "CatchRate = 3"),
    ("pokemon", "Level,16", "Trade,16", "two commas before it", "Trade,,STEAMER,Level,9"),
    ("pokemon", "Level,16", "Level", "add it after the method", "Level,5"),
    ("pokemon", "sparks.", "sparks #1", "put a space on both sides", "sparks # 1"),
    ("pokemon", "Pokedex = It sheds sparks.", "Evolution = STEAMER,Trade", "one `Evolutions` line", "Evolutions = STEAMER,Trade"),
    ("pokemon", "Pokedex = It sheds sparks.", "Evolutions = CINDLE,Trade", "remove or correct one", ""),
    ("pokemon_forms", "FormName = Damp", "GrowthRate = Fast", "remove it", ""),
    ("moves", "Physical\nPower = 40", "Status\nPower = 40", "or remove the power", "Status"),
    ("moves", "Power = 40", "Power = 0", "give it a `Power`: 1", "Power = 1"),
    ("moves", "BurnTarget\nEffectChance = 10", "None\nEffectChance = 10", "or remove the chance", "None"),
    ("types", "Resistances = FIRE", "Resistances = WATER", "remove it from one", ""),
    ("items", "301", "1,500", "write `1500`", "1500"),
    ("items", "= Coal", "= Coal, black", "remove the comma", "= Coal black"),
    ("items", "Move = SINGE\n", "", "add a line for `Move`", "Move = BUMP\n"),
    ("trainers", "IV = 20,3", "Gender = X", "leave the line out", ""),
    ("trainers", "LoseText = Well, well.\nPokemon = CINDLE,9", "Shiny = true\nPokemon = CINDLE,9", "move it below", "Pokemon = CINDLE,9\nShiny = true"),
    ("encounters", "Land\n", "", "put a line with the encounter type", "Cave\n"),
    ("map_connections", "South", "East", "the opposite edge is `South`", "South"),
    ("metadata", "Home = 4,1,1,8\n", "", "add a line for `Home`", "Home = 1,2,3,4\n"),
];

#[test]
fn following_the_help_leaves_no_finding() {
    for (file, right, wrong, help, followed) in FOLLOWED {
        let said = Game::sample().edit(file, right, wrong).load().said();
        assert!(said.contains(help), "{wrong}: {said}");
        Game::sample().edit(file, right, followed).load().clean();
    }
}

#[test]
fn a_repair_is_offered_only_if_it_gives_a_valid_number() {
    assert_eq!(Game::sample().edit("moves", "Power = 40", "Power = -4%").load().diagnostics[0].fix, None);
}

#[test]
fn the_section_that_the_help_gives_defines_a_form() {
    let game = Game::sample().edit("trainers", "IV = 20,3", "Form = 4");
    assert!(game.load().said().contains("add the section `[CINDLE,4]`"));
    game.edit("pokemon_forms", "[CINDLE,1]", "[CINDLE,4]\n[CINDLE,1]").load().clean();
}
