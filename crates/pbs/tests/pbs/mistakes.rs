//! Each mistake gives one finding, at its line, and its fix repairs it.

use rulepack_pbs::{Known, ParameterKind, Safety};

use crate::game::Game;

/// The file, the text to find, its replacement, and the one finding that results.
#[rustfmt::skip]
const MISTAKES: &[(&str, &str, &str, &str)] = &[
    ("pokemon", "7,SINGE", "7,SIGNE", "Error unknown-name pokemon:7"),
    ("pokemon", "7,SINGE", "SINGE,9,BUMP", "Error invalid-value pokemon:7"),
    ("pokemon", "7,SINGE", "700,SINGE", "Warning unreachable-level pokemon:7"),
    ("pokemon", "7,SINGE", "-2,SINGE", "Error invalid-value pokemon:7"),
    ("pokemon", "45,46", "45", "Error missing-value pokemon:4"),
    ("pokemon", "45,46", "45,46,47", "Warning extra-values pokemon:4"),
    ("pokemon", "Types = FIRE\n", "", "Warning missing-key pokemon:1"),
    ("pokemon", "BaseStats = 41", "BaseStat = 41", "Warning unknown-key pokemon:4"),
    ("pokemon", "CatchRate", "Rareness", "Warning obsolete-key pokemon:10"),
    ("pokemon", "CatchRate = 45", "CatchRate = 450", "Warning out-of-range pokemon:10"),
    ("pokemon", "CatchRate = 45", "CatchRate = 0", "Warning out-of-range pokemon:10"),
    ("pokemon_forms", "FormName = Damp", "CatchRate = 0", "Warning out-of-range pokemon_forms:2"),
    ("pokemon_forms", "FormName = Damp", "Weight = 0.0", "Warning out-of-range pokemon_forms:2"),
    ("pokemon", "SPEED,2", "SPD,2", "Error unknown-name pokemon:5"),
    ("pokemon", "SPEED,2", "SpA,2", "Error unknown-name pokemon:5"),
    ("encounters", "OldRod,7", "OldRod,7,60", "Warning extra-values encounters:6"),
    ("encounters", "10,PYRELK,20", "ten,PYRELK,20", "Error invalid-value encounters:3"),
    ("pokemon", "CatchRate = 45", "CatchRate =", "Error missing-value pokemon:10"),
    ("pokemon", "CatchRate = 45", "CatchRate = 45\nCatchRate = 3", "Warning repeated-key pokemon:11"),
    ("pokemon", "CatchRate = 45", "MegaStone = COAL", "Warning misplaced-key pokemon:10"),
    ("pokemon", "CatchRate = 45", "<<<<<<< a\nCatchRate = 4\n=======\nCatchRate = 5\n>>>>>>> b", "Error merge-conflict pokemon:10"),
    ("pokemon", "= Field", "= Feild", "Error unknown-name pokemon:8"),
    ("pokemon", "= Field", "= Volcanic", "Warning script-defined-name pokemon:8"),
    ("pokemon", "= Field", "= Water4", "Warning script-defined-name pokemon:8"),
    ("pokemon", "Level,16", "Trade,16", "Warning extra-values pokemon:12"),
    ("pokemon", "Level,16", "Level", "Error missing-value pokemon:12"),
    ("pokemon", "Pokedex = It sheds sparks.", "Evolutions = CINDLE,Trade", "Error evolution-cycle pokemon:19"),
    ("pokemon", "Pokedex = It sheds sparks.", "Evolution = STEAMER,Trade", "Warning evolution-key pokemon:19"),
    ("pokemon", "It sheds", "The #1 at shedding", "Warning text-cut-by-hash pokemon:19"),
    ("pokemon", "[CINDLE]", "Name = Early\n[CINDLE]", "Error misplaced-line pokemon:1"),
    ("pokemon_forms", "FormName = Damp", "GrowthRate = Fast", "Warning misplaced-key pokemon_forms:2"),
    ("pokemon_forms", "COAL\n", "COAL\n[CINDLE,01]\n", "Error duplicate-id pokemon_forms:6"),
    ("pokemon_forms", "COAL\n", "COAL\n[CINDLE,0]\n", "Error invalid-value pokemon_forms:6"),
    ("abilities", "[GLOW]", "[2GO]\nName = Two\n[GLOW]", "Error invalid-id abilities:1"),
    ("moves", "Physical", "Status", "Error power-and-category moves:5"),
    ("moves", "Physical", "Fisico", "Error unknown-name moves:4"),
    ("moves", "Power = 40", "Power = 0", "Warning power-and-category moves:5"),
    ("moves", "Power = 40", "Power = -40", "Error invalid-value moves:5"),
    ("moves", "BurnTarget", "None", "Warning chance-without-effect moves:15"),
    ("moves", "BurnTarget", "MeltTarget", "Warning unknown-function-code moves:14"),
    ("moves", "Contact", "Contcat", "Warning unknown-flag moves:8"),
    ("types", "Resistances = FIRE", "Resistances = WATER", "Warning contradictory-types types:6"),
    ("items", "Pocket = 1", "Pocket = 12", "Warning above-limit items:3"),
    ("items", "Move = SINGE\n", "", "Warning missing-key items:8"),
    ("trainers", "CINDLE,9", "CINDLE,900", "Error above-limit trainers:3"),
    ("trainers", "IV = 20,3", "EV = 100", "Error above-limit trainers:4"),
    ("trainers", "IV = 20,3", "Name = Cindlewindle", "Error above-limit trainers:4"),
    ("trainers", "IV = 20,3", "Form = 4", "Warning undefined-form trainers:4"),
    ("trainers", "LoseText = Well, well.", "Shiny = true", "Error misplaced-key trainers:2"),
    ("trainers", "Well, well.", "\"Well.\"", "Warning stray-quotes trainers:2"),
    ("trainers", "NETBALL", "COAL", "Error invalid-value trainers:7"),
    ("trainers", "Pokemon = PYRELK", "Pokémon = PYRELK", "Warning bad-line trainers:6"),
    ("trainers", "[SMITH,Ada]", "[SMITH,Bo]\n[SMITH,Ada]", "Error missing-key trainers:1"),
    ("trainers", "NETBALL\n", "NETBALL\n[SMITH,Ada,0]\nPokemon = CINDLE,1\n", "Warning duplicate-id trainers:8"),
    ("encounters", "3,5", "5,3", "Error backwards-range encounters:4"),
    ("encounters", "Land\n", "", "Error misplaced-line encounters:2"),
    ("encounters", "OldRod", "Land", "Warning repeated-key encounters:6"),
    ("regional_dexes", "pyrelk", "CINDLE", "Error duplicate-id regional_dexes:2"),
    ("map_connections", "South", "East", "Error invalid-value map_connections:1"),
    ("metadata", "Home = 4,1,1,8\n", "", "Error missing-key metadata:1"),
];

#[test]
fn each_mistake_gives_exactly_one_finding_in_both_languages() {
    for (file, find, replace, finding) in MISTAKES {
        let loaded = Game::sample().edit(file, find, replace).load();
        assert_eq!(loaded.findings(), [*finding], "{replace:?}: {:#?}", loaded.diagnostics);
        assert_ne!(loaded.diagnostics[0].message.en, loaded.diagnostics[0].message.es);
    }
}

#[rustfmt::skip]
const REPAIRS: &[(&str, &str, &str, Safety)] = &[
    ("pokemon", "Types = FIRE,NORMAL", "Types = Fire,NORMAL", Safety::Safe),
    ("pokemon", "Types = FIRE,NORMAL", "Types = FIRE,\u{A0}NORMAL", Safety::Safe),
    ("pokemon", "Abilities = GLOW", "Abilities = “GLOW”", Safety::Safe),
    ("pokemon", "0.64", "0,64", Safety::Safe),
    ("pokemon", "[PYRELK]", "[PYRELK", Safety::Safe),
    ("moves", "95", "95%", Safety::Safe),
    ("types", "true", "sí", Safety::Safe),
    ("pokemon", "FIRE,NORMAL", "FIRE/NORMAL", Safety::NeedsReview),
    ("pokemon", "FIRE,NORMAL", "FIRE,,NORMAL", Safety::NeedsReview),
    ("pokemon", "7,SINGE", "7,SIGNE", Safety::NeedsReview),
    ("pokemon", "1,BUMP", "1,EMPUJÓN", Safety::NeedsReview),
    ("pokemon", "0.64", "0.64 m", Safety::NeedsReview),
    ("pokemon", "CatchRate = 45", "Catch Rate = 45", Safety::NeedsReview),
    ("pokemon", "BaseStats = 41", "BaseStats: 41", Safety::NeedsReview),
    ("moves", "BurnTarget", "BurnTargt", Safety::NeedsReview),
    ("pokemon", "SPEED,2", "Spe,2", Safety::NeedsReview),
    ("moves", "Contact,CanProtect", "Contact CanProtect", Safety::NeedsReview),
    ("moves", "Contact,CanProtect", "Contact; CanProtect", Safety::NeedsReview),
    ("moves", "Contact,CanProtect", "ContactCanProtect", Safety::NeedsReview),
    ("moves", "Contact,CanProtect", "Contact,\u{A0}CanProtect", Safety::NeedsReview),
    ("moves", "Contact,CanProtect", "\"Contact,CanProtect\"", Safety::NeedsReview),
    ("moves", "Empujón", "\"Empujón\"", Safety::NeedsReview),
    ("abilities", "Está caliente, y brilla.", "\"Está caliente, y brilla.\"", Safety::NeedsReview),
    ("pokemon", "It sheds sparks.", "It sheds sparks.\"", Safety::NeedsReview),
    ("pokemon_forms", "Damp", "\"Damp", Safety::NeedsReview),
    ("encounters", "3,5", "5,3", Safety::NeedsReview),
];

#[test]
fn each_fix_gives_back_the_correct_file() {
    for &(file, right, wrong, safety) in REPAIRS {
        let loaded = Game::sample().edit(file, right, wrong).load();
        assert_eq!(loaded.diagnostics.len(), 1, "{wrong}: {:#?}", loaded.diagnostics);
        assert_eq!(loaded.fixed(), (Game::sample().text(file).to_owned(), safety), "{wrong}");
    }
}

#[test]
fn harmless_habits_are_not_reported() {
    for (right, harmless) in [
        ("[PYRELK]", "[ PYRELK ] # the second stage"),
        ("Types = FIRE,NORMAL", "\tTypes=FIRE , NORMAL,,"),
        ("1,BUMP,7", "-1,BUMP,7"),
        ("sparks.", "sparks. #checked"),
        ("It sheds sparks.", "\"Hot\" is what they call a \"spark\""),
        ("It sheds sparks.", "It stands 2'1\""),
        ("CatchRate = 45", "Flags = Theme_Route 1,Rate_0.5"),
    ] {
        Game::sample().edit("pokemon", right, harmless).load().clean();
    }
    let renamed = Game::sample().edit("moves", "Power = 40", "BaseDamage = 41").load().clean();
    assert_eq!(renamed.field("moves", "BUMP", "Power"), 41);
}

#[test]
fn an_indented_comment_is_an_error_only_where_essentials_refuses_it() {
    let game = Game::sample().edit("trainers", "    IV", "    # ace\n    IV").edit(
        "moves",
        "Power",
        "  # note\nPower",
    );
    assert_eq!(game.load().findings(), ["Error indented-comment moves:5"]);
}

#[test]
fn every_use_of_one_unknown_name_is_one_finding_with_one_fix() {
    let game = Game::sample();
    let loaded = game.clone().with("pokemon", game.text("pokemon").replace("GLOW", "GLWO")).load();
    assert_eq!(loaded.findings(), ["Error unknown-name pokemon:6"]);
    assert_eq!(loaded.diagnostics[0].related.len(), 2);
    assert_eq!(loaded.fixed().0, game.text("pokemon"));
}

#[test]
fn a_missing_file_is_one_finding() {
    let mut game = Game::sample();
    game.0.remove("moves");
    assert_eq!(game.load().findings(), ["Error unknown-name items:11"]);
}

#[test]
fn a_slip_made_throughout_a_file_is_one_finding_that_keeps_every_place() {
    let moves: String =
        (0..9).map(|n| format!("[M{n}]\nName = M\nType = FIRE\nAccuracy = 9{n}%\n")).collect();
    let loaded = Game::sample().with("moves_more", moves.clone()).load();
    assert_eq!(loaded.findings(), ["Error invalid-value moves_more:4"]);
    assert_eq!(loaded.diagnostics[0].related.len(), 8);
    assert_eq!(loaded.fixed(), (moves.replace('%', ""), Safety::Safe));
}

#[test]
fn too_many_members_or_moves_make_an_illegal_team() {
    let game = Game::sample().with("trainers", format!("[SMITH,Ada]\n{}", "Pokemon = CINDLE,5\n".repeat(7)));
    assert_eq!(game.load().findings(), ["Warning illegal-team trainers:8"]);
    let mut known = Known::default();
    known.limits.insert("MaxMoves".to_owned(), 1);
    assert_eq!(Game::sample().load_knowing(&known).findings(), ["Warning illegal-team trainers:5"]);
}

#[test]
fn many_levels_over_the_cap_are_an_error_only_if_the_scripts_keep_the_cap() {
    let game =
        Game::sample().with("trainers", format!("[SMITH,Ada]\n{}", "Pokemon = CINDLE,120\n".repeat(3)));
    assert_eq!(game.load().findings(), ["Warning above-limit trainers:2"]);
    let mut known = Known::default();
    known.scripts_searched = true;
    assert_eq!(game.load_knowing(&known).findings(), ["Error above-limit trainers:2"]);
    known.limits.insert("MaxLevel".to_owned(), 150);
    game.load_knowing(&known).clean();
}

#[test]
fn searched_scripts_decide_which_names_exist() {
    let game = Game::sample()
        .edit("pokemon", "Level,16", "Roasted,COAL")
        .edit("moves", "BurnTarget", "MeltTarget")
        .edit("moves", "Contact", "Sticky")
        .edit("items", "Price", "ZCombo");
    let mut known = Known::default();
    known.scripts_searched = true;
    let expected = [
        "Warning unknown-key items:4",
        "Note unknown-flag moves:8",
        "Warning unknown-function-code moves:14",
        "Error unknown-name pokemon:12",
    ];
    assert_eq!(game.load_knowing(&known).findings(), expected);

    known.keys.insert("ZCombo".to_owned());
    known.flags.insert("sticky".to_owned());
    known.function_codes.insert("MeltTarget".to_owned());
    known.evolution_methods.insert("Roasted".to_owned(), ParameterKind::Item);
    game.load_knowing(&known).clean();
}

#[test]
fn the_singular_evolution_key_is_reported_where_the_scripts_do_not_read_it() {
    let game = Game::sample().edit("pokemon", "Evolutions", "Evolution");
    let mut known = Known::default();
    known.reads_singular_evolution = Some(false);
    assert_eq!(game.load_knowing(&known).findings(), ["Warning evolution-key pokemon:12"]);
}

#[test]
fn a_berry_plant_needs_its_item_and_a_facility_only_warns() {
    let game = Game::sample()
        .with("berry_plants", "[EMBERBERRY]\n")
        .with(
            "battle_facility_lists",
            "[DefaultTrainerList]\nTrainers = tower_t.txt\nPokemon = tower_p.txt\n",
        )
        .with("tower_p", "CINDLE;COAL;HARDY;SPD;BUMP,ROAST\n");
    let loaded = game.load();
    assert_eq!(loaded.findings(), ["Warning unused-record berry_plants:1", "Warning unknown-name tower_p:1"]);
    assert_eq!(loaded.field("facility_members", "0", "Moves"), serde_json::json!(["BUMP"]));
}

#[test]
fn a_value_of_one_odd_shape_all_through_a_file_is_taken_for_a_changed_compiler() {
    let items = |count| (0..count).map(|n| format!("[I{n}]\nName = I\nPrice = cheap\n")).collect::<String>();
    assert_eq!(
        Game::sample().with("items_more", items(49)).load().findings(),
        ["Error invalid-value items_more:3"]
    );
    assert_eq!(
        Game::sample().with("items_more", items(50)).load().findings(),
        ["Warning invalid-value items_more:3"]
    );
}

#[test]
fn an_encounter_type_with_a_stray_value_keeps_its_slots() {
    let loaded = Game::sample().edit("encounters", "OldRod,7", "OldRod,7,60").load();
    let expected = serde_json::json!({"StepChance": 7, "Slots": [[1, "STEAMER", 4, 4]]});
    assert_eq!(loaded.field("encounters", "4,0", "OldRod"), expected);
}

#[test]
fn an_abbreviation_with_two_meanings_gets_both_and_no_fix() {
    let loaded = Game::sample().edit("pokemon", "SPEED,2", "SpD,2").load();
    assert!(loaded.said().ends_with("did you mean `SPEED` or `SPECIAL_DEFENSE`?"));
    assert_eq!(loaded.diagnostics[0].fix, None);
}

#[test]
fn one_fix_takes_the_quote_marks_off_every_text_in_a_file() {
    let game = Game::sample().edit("items", "= Coal", "= \"Coal\"").edit("items", "= Disc", "= \"Disc\"");
    assert_eq!(game.load().fixed().0, Game::sample().text("items"));
}

#[test]
fn a_no_break_space_is_named_wherever_it_breaks_a_line() {
    for (file, right, wrong) in [
        ("moves", "Power = 40", "Power =\u{A0}40"),
        ("moves", "Power = 40", "Power\u{A0}= 40"),
        ("moves", "Power = 40", "\u{A0}Power = 40"),
        ("moves", "Power = 40", "Power = 40\n\u{A0}"),
        ("moves", "[SINGE]", "[SINGE]\u{A0}"),
        ("moves", "BurnTarget", "BurnTarget\u{A0}"),
        ("types", "true", "true\u{A0}"),
        ("pokemon", "= Field", "= Field\u{A0}"),
        ("pokemon", "[STEAMER]", "[STEAMER\u{A0}]"),
        ("trainer_types", "= F", "=\u{A0}F"),
        ("encounters", "    30,", "\u{A0}30,"),
    ] {
        let loaded = Game::sample().edit(file, right, wrong).load();
        assert!(loaded.said().contains("U+00A0 (a no-break space)"), "{wrong:?}: {}", loaded.said());
    }
}

#[test]
fn a_long_run_of_mixed_spaces_before_a_line_is_one_finding() {
    let padded = format!("{}Power = 40", "\u{A0} ".repeat(30_000));
    let loaded = Game::sample().edit("moves", "Power = 40", &padded).load();
    assert_eq!(loaded.findings(), ["Error bad-line moves:5"]);
    assert_eq!(loaded.field("moves", "BUMP", "Power"), 40);
}

#[test]
fn a_line_with_no_key_is_described_in_the_readers_language() {
    for (file, right, wrong, spanish) in [
        ("encounters", "OldRod,7", "OldRod,7,2", "`tipo,probabilidad` termina"),
        ("encounters", "1,STEAMER,4", "1,STEAMER", "`peso,especie,mín,máx` necesita más"),
        ("trainers", "Ada]", "Ada,x]", "`[TIPO,nombre,versión]` necesita aquí"),
    ] {
        let loaded = Game::sample().edit(file, right, wrong).load();
        let message = &loaded.diagnostics[0].message.es;
        assert!(message.starts_with(spanish), "{message}");
    }
}
