//! What `check` finds in events.

use marshal_rs::{Arena, dump};
use serde_json::{Value, json};

use super::rxdata::{common_events, file, map, script, transfer};
use super::{found, game, old_game, said, with_event};
use crate::check::game::{Game, NONE};

/// Tries each call with the right name in place of `¿`, and then with a wrong one, in one event each.
#[track_caller]
fn try_calls(make: fn() -> Game, calls: &[(&str, &str, &str, &str)]) {
    let run = |is_right: bool| {
        let events = calls.iter().map(|&(call, right, wrong, _)| {
            ("Sailor", vec![script(&call.replace('¿', if is_right { right } else { wrong }))])
        });
        said(&make().with("Data/Map001.rxdata", map(&Vec::from_iter(events))), "event")
    };
    assert_eq!(run(true), NONE);
    assert_eq!(run(false), Vec::from_iter(calls.iter().map(|call| call.3)));
}

#[test]
fn each_kind_of_call_of_a_new_game_is_checked() {
    let item = "Error: there is no item `TONIK`";
    let species = "Error: there is no species `CINDEL`";
    try_calls(
        game,
        &[
            ("pbItemBall(:¿)", "TONIC", "TONIK", item),
            ("pbPokemonMart([\n  :GEM,\n  :¿\n])", "TONIC", "TONIK", item),
            ("$bag.add(:¿, 2)", "TONIC", "TONIK", "Warning: there is no item `TONIK`"),
            ("pkmn.item = :¿", "TONIC", "TONIK", "Warning: there is no item `TONIK`"),
            ("pbAddPokemon(:¿, 5)", "CINDLE_1", "CINDEL", species),
            ("pbGenerateEgg :¿", "CINDLE", "CINDEL", species),
            ("pbStartTrade(pbGet(1),\n:¿, _I(\"A\"), _I(\"B\"))", "CINDLE", "CINDEL", species),
            ("WildBattle.start(:PYRELK, 5, [:¿, 6])", "CINDLE", "CINDEL", species),
            ("pbMoveTutorChoose(:¿)", "BUMP", "BUMB", "Error: there is no move `BUMB`"),
            (
                "pbTrainerIntro(:¿)\nTrainerBattle.start(:¿, \"Ana\")",
                "SCOUT",
                "SCUOT",
                "Error: there is no trainer type `SCUOT`",
            ),
            ("TrainerBattle.start(:SCOUT, \"¿\")", "Ana", "ANA", "Error: there is no trainer `SCOUT,ANA`"),
            (
                "TrainerBattle.start(:SCOUT, \"Ana\", :SCOUT, \"Ana\", ¿)",
                "1",
                "2",
                "Error: there is no trainer `SCOUT,Ana,2`",
            ),
        ],
    );
}

#[test]
fn each_kind_of_call_of_an_old_game_is_checked() {
    let species = "Error: there is no species `CINDEL`";
    let version = "Error: there is no trainer `SCOUT,Ana,2`";
    try_calls(
        old_game,
        &[
            ("Kernel.pbItemBall(PBItems::¿)", "TONIC", "TONIK", "Error: there is no item `TONIK`"),
            // An old game passes over a symbol that it does not know.
            ("Kernel.pbReceiveItem(:¿)", "TONIC", "TONIK", "Warning: there is no item `TONIK`"),
            ("pbPokemonMart([\n:¿\n])", "TONIC", "TONIK", "Warning: there is no item `TONIK`"),
            ("pbSet(1, PBSpecies::¿)", "CINDLE", "CINDEL", species),
            ("pbAddPokemon(:¿,5)", "CINDLE", "CINDEL", species),
            ("pbStartTrade(pbGet(1),\nPBSpecies::¿,\"A\",\"B\")", "CINDLE", "CINDEL", species),
            ("pbWildBattle(PBSpecies::¿,30,1)", "CINDLE", "CINDEL", species),
            ("pbMoveTutorChoose(PBMoves::¿)", "BUMP", "BUMB", "Error: there is no move `BUMB`"),
            ("pbTrainerBattle(PBTrainers::SCOUT,\"Ana\",_I(\"Oh, (no\"),false,¿)", "1", "2", version),
            ("pbDoubleTrainerBattle(:SCOUT,\"Ana\",0,nil,:SCOUT,\"Ana\",¿,nil)", "1", "2", version),
        ],
    );
}

#[test]
fn branches_routes_trainer_comments_and_event_names_are_read() {
    let comment = |text: &str| (108, json!([text]));
    let route = json!({"list": [{"code": 45, "parameters": ["pbItemBall(:INROUTE)"]}]});
    let events = [
        ("A", vec![vec![(111, json!([12, "pbItemBall(:INBRANCH)"])), (209, json!([0, route]))]]),
        ("B", vec![vec![comment("Battle: Hi"), comment("Type: SCOUT"), comment("Name: Eva")]]),
        ("Not a trainer", vec![vec![comment("Type: ANYTHING")]]),
        ("HiddenItem: INNAME", vec![]),
    ];
    assert_eq!(
        said(&game().with("Data/Map001.rxdata", map(&events)), "event"),
        [
            "Error: there is no item `INBRANCH`",
            "Error: there is no item `INROUTE`",
            "Error: there is no trainer `SCOUT,Eva`",
            "Warning: there is no item `INNAME`",
        ]
    );
}

#[test]
fn what_is_computed_commented_or_asked_about_draws_nothing() {
    let text = "pbItemBall(pbGet(1))\npbItemBall(\"TM#{n}\".to_sym)\n# pbItemBall(:A)\npbMessage(\"pbItemBall(:B)\")\n\
        pbItemBall(:C) if GameData::Item.exists?(:C)\nTrainerBattle.start(:SCOUT, \"Ana\", pbGet(2))\nPhone.add(4, \"Mum\", 1)";
    let mut commands = script(text);
    commands.push((108, json!(["pbItemBall(:D)"])));
    assert_eq!(said(&with_event(game(), commands), ""), NONE);
}

#[test]
fn a_finding_says_where_its_event_is_in_every_format_and_fits_a_baseline() {
    let pages = vec![vec![], script("a = 1\npbItemBall(:TONIK)")];
    let game = game().with("Data/Map001.rxdata", map(&[("First", vec![]), ("Sailor", pages.clone())]));
    let (status, out, _) = game.run("check --format json");
    let finding = &serde_json::from_str::<Value>(&out).unwrap()["diagnostics"][0];
    assert_eq!((status, &finding["line"], &finding["script"]), (1, &json!(2), &json!("pbItemBall(:TONIK)")));
    assert_eq!(finding["file"].as_str().unwrap().replace('\\', "/"), "Data/Map001.rxdata");
    assert_eq!(finding["help"], "did you mean `TONIC`?");
    let place = json!({"map": {"number": 1, "name": "Harbour"}, "number": 2, "name": "Sailor", "position": [12, 4], "page": 2});
    assert_eq!(finding["event"], place);
    for format in ["text", "github", "sarif"] {
        let (_, out, _) = game.run(&format!("check --format {format}"));
        assert!(out.contains("Map001.rxdata") && out.contains("at 12,4, page 2"), "{out}");
    }

    assert_eq!(game.run("check --write-baseline base.json").0, 0);
    let moved = game.with("Data/Map001.rxdata", map(&[("Sailor", pages)]));
    assert_eq!(moved.run("check --baseline base.json").0, 0);
    let changed = with_event(moved, script("pbItemBall(:GEMM)"));
    assert_eq!(changed.run("check --baseline base.json").0, 1);
    assert_eq!(said(&changed.configured("[Ignore]\nall = Data/Map001.rxdata"), ""), NONE);
}

#[test]
fn a_crash_is_an_error_only_where_a_player_can_get() {
    let broken = || game().with("Data/Map002.rxdata", map(&[("A", vec![script("pbItemBall(:TONIK)")])]));
    let severity = |game: Game| format!("{:?}", found(&game, "event")[0].severity);
    assert_eq!(severity(broken()), "Warning");
    assert_eq!(severity(with_event(broken(), transfer(2))), "Error");
    assert_eq!(severity(broken().with("PBS/map_connections.txt", "2,N,0,1,S,0\n")), "Error");
    assert_eq!(severity(with_event(broken(), script("$game_temp.player_new_map_id = 2"))), "Error");
    let by_variable = vec![(122, json!([5, 5, 0, 0, 2])), (201, json!([1, 5, 6, 7]))];
    assert_eq!(severity(with_event(broken(), by_variable)), "Error");

    let shared =
        |trigger| broken().with("Data/CommonEvents.rxdata", common_events(&[(trigger, transfer(2))]));
    assert_eq!(severity(shared(0)), "Warning");
    assert_eq!(severity(shared(1)), "Error");
    assert_eq!(severity(with_event(shared(0), vec![(117, json!([1]))])), "Error");
}

#[test]
fn a_missing_map_is_reported_wherever_it_is_named() {
    let game = with_event(game(), transfer(9))
        .with("PBS/encounters.txt", "[001]\nLand\n    1,CINDLE,3\n[008]\nLand\n    1,CINDLE,3\n")
        .with("PBS/map_connections.txt", "1,N,0,7,S,0\n")
        .with("PBS/map_metadata.txt", "[001]\nHealingSpot = 5,1,1\n[006]\nOutdoor = true\n");
    assert_eq!(
        said(&game, "missing-map"),
        [
            "Warning: there is no map 8, so these encounters are never met",
            "Warning: there is no map 7, so this connection leads nowhere",
            "Warning: there is no map 5, so the player cannot be sent there",
            "Note: there is no map 6, so this section is not used",
            "Error: there is no map 9 to go to",
        ]
    );
    std::fs::remove_dir_all(game.folder.join("Data")).unwrap();
    assert_eq!(said(&game, "missing-map"), NONE);
}

#[test]
fn an_unclosed_bracket_is_an_error_but_a_call_may_go_on_in_the_next_command() {
    assert_eq!(
        said(&with_event(game(), script("pbMessage(\"Hi\"")), "event"),
        ["Error: this is never closed"]
    );
    let two_commands = [script("pbMessage("), script("\"Hi\")")].concat();
    assert_eq!(said(&with_event(game(), two_commands), "event"), NONE);
}

#[test]
fn a_pack_adds_its_own_calls_and_is_told_of_a_bad_line() {
    let own = |calls: &str| {
        with_event(game(), script("Gifts.starter(:CINDEL)"))
            .with("pack.txt", "Format = 1\n")
            .with("PBS/whole_game.txt", calls)
    };
    assert_eq!(said(&own(""), ""), NONE);
    assert_eq!(
        said(&own("[Calls,Gives]\nGifts.starter(Species) crashes\n"), ""),
        ["Error: there is no species `CINDEL`"]
    );
    let bad = &found(&own("[Calls,Gives]\nGifts.starter(Pokemon)\n"), "whole-game-file")[0];
    assert!(bad.line == 2 && bad.help.as_ref().unwrap().contains("Species"), "{bad:?}");
}

#[test]
fn a_map_that_cannot_be_read_is_a_warning_and_the_rest_is_checked() {
    // A million pages, by references to one event with one page.
    let mut arena = Arena::builder();
    let page = arena.push_object(b"Page".to_vec(), &[]).unwrap();
    let pages = arena.push_array(&[page; 1000]).unwrap();
    let event = arena.push_object(b"Event".to_vec(), &[(b"@pages".to_vec(), pages)]).unwrap();
    let events = arena.push_hash(&[(page, event); 1000], None).unwrap();
    let root = arena.push_object(b"Map".to_vec(), &[(b"@events".to_vec(), events)]).unwrap();
    arena.set_root(root);

    let whole = map(&[("A", vec![script("a")])]);
    for bytes in [
        dump(&arena),
        whole[..whole.len() - 3].to_vec(),
        b"version https://git-lfs".to_vec(),
        file(&json!(3)),
    ] {
        let game = with_event(game(), script("pbItemBall(:TONIK)")).with("Data/Map002.rxdata", bytes);
        let codes = Vec::from_iter(found(&game, "").iter().map(|finding| finding.code));
        assert_eq!(codes, ["unreadable-map", "event-unknown-name"]);
    }
}
