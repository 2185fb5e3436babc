//! What a player can get, and the commands that ask about it.

use serde_json::{Value, json};

use super::game;
use super::rxdata::{map, script};
use crate::check::game::{Game, SPECIES};

fn species(id: &str, more: &str) -> String {
    format!(
        "[{id}]\nName = The {id}\nTypes = FIRE\nBaseStats = 1,1,1,1,1,1\nAbilities = GLOW\nEggGroups = Field\n{more}\n"
    )
}

/// A game in which each species is had in another way, or not at all.
pub fn world() -> Game {
    let all = [
        species(
            "CINDLE",
            "Moves = 1,BUMP\nEggMoves = SINGE\nEvolutions = PYRELK,Item,GEM\nWildItemRare = TONIC",
        ),
        species("PYRELK", "Moves = 1,BUMP"),
        species("PUP", "Moves = 1,BUMP\nEvolutions = HOUND,Level,20"),
        species("HOUND", "Moves = 1,BUMP"),
        species("ELDER", "Moves = 5,SINGE\nFlags = Legendary"),
    ];
    let leftover = script("pbAddPokemon(:ELDER, 5)\npbPokemonMart([:GEM])");
    game()
        .with(SPECIES, all.concat())
        .with("PBS/encounters.txt", "[001]\nLand\n    3,CINDLE,3,5\n    1,CINDLE,7\n")
        .with(
            "Data/Map001.rxdata",
            map(&[("Gift", vec![script("pbAddPokemon(:HOUND, 25)\nTrainerBattle.start(:SCOUT, \"Ana\")")])]),
        )
        .with("Data/Map002.rxdata", map(&[("Leftover", vec![leftover])]))
}

/// The same, with the shop and the gift of the second map in reach.
pub fn joined_world() -> Game {
    world().with("PBS/map_connections.txt", "1,N,0,2,S,0\n")
}

fn ask(game: &Game, command: &str) -> Value {
    let (status, out, messages) = game.run(&format!("{command} --format json"));
    assert_eq!(status, 0, "{messages}");
    serde_json::from_str(&out).unwrap()
}

fn leftovers(game: &Game, command: &str) -> String {
    let report = ask(game, command);
    let records =
        report["kinds"].as_array().unwrap().iter().flat_map(|kind| kind["records"].as_array().unwrap());
    Vec::from_iter(records.map(|record| record["id"].as_str().unwrap())).join(" ")
}

#[test]
fn gifts_eggs_and_held_items_count_but_not_a_leftover_map_or_an_evolution_without_its_item() {
    assert_eq!(leftovers(&world(), "unobtainable"), "PYRELK ELDER GEM");
    assert_eq!(leftovers(&joined_world(), "unobtainable"), "");
    let by_scripts =
        world().with("pack.txt", "Format = 1\n").with("PBS/whole_game.txt", "[GivenByScripts]\nGEM\n");
    assert_eq!(leftovers(&by_scripts, "unobtainable"), "ELDER");
}

#[test]
fn where_gives_each_way_and_takes_a_name() {
    let game = world();
    let wild = &ask(&game, "where cindle")["ways"][0];
    assert_eq!(
        [&wild["how"], &wild["chance"], &wild["levels"]],
        [&json!("wild"), &json!(1.0), &json!([3, 7])]
    );
    let (_, out, _) = game.run("where tonico");
    assert!(out.starts_with("Tónico [TONIC] can be obtained.") && out.contains("The CINDLE"), "{out}");
    let (_, out, _) = game.run("where GEM --lang es");
    assert!(out.contains("no se puede conseguir") && out.contains("«Old Town»"), "{out}");
    let (status, _, message) = game.run("where CINDEL");
    assert!(status == 2 && message.contains("did you mean `CINDLE`"), "{message}");
    assert_eq!(ask(&game, "show move empujon")["id"], "BUMP");
}

#[test]
fn learners_uses_and_unused_read_records_and_events() {
    let game = world();
    let learners = ask(&game, "learners singe")["learners"].clone();
    assert_eq!(
        [&learners[0]["is_egg_move"], &learners[1]["levels"], &learners[1]["is_obtainable"]],
        [&json!(true), &json!([5]), &json!(false)]
    );
    let uses = ask(&game, "uses GEM")["uses"].clone();
    assert_eq!(
        [&uses[0]["key"], &uses[1]["script"], &uses[1]["line"]],
        [&json!("Evolutions"), &json!("pbPokemonMart([:GEM])"), &json!(2)]
    );
    assert_eq!(leftovers(&game, "unused"), "PUP SCOUT,Ana,1");
}

#[test]
fn breeding_uses_only_parents_that_a_player_can_get() {
    let game = world();
    assert_eq!(ask(&game, "breed chain . CINDLE SINGE")["unreachable"][0]["needs"], json!(["ELDER"]));
    assert_eq!(
        ask(&game, "breed chain . CINDLE SINGE --any-parent")["chains"][0]["start"]["species"],
        "ELDER"
    );
    assert_eq!(ask(&joined_world(), "breed chain . CINDLE SINGE")["chains"][0]["start"]["species"], "ELDER");

    let report = ask(&game, "check --breeding");
    let mut notes = report["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|note| note["code"] == "unobtainable-species");
    let note = notes.next().unwrap();
    assert_eq!((note["related"].as_array().unwrap().len(), notes.next()), (1, None));
}

#[test]
fn new_adds_ci_to_a_game_and_keeps_what_is_there() {
    let game = game().configured("# mine");
    let (status, out, _) = game.run("new .");
    assert!(status == 0 && out.contains("rulepack.txt is already there"), "{out}");
    assert_eq!(game.text("rulepack.txt"), "Format = 1\n# mine\n");
    assert!(game.text(".github/workflows/rulepack.yml").contains("rulepack check"));

    std::fs::remove_file(game.folder.join("rulepack.txt")).unwrap();
    assert_eq!((game.run("new .").0, game.run("check --deny warnings").0), (0, 0));
    assert!(game.text("rulepack.txt").contains("[Severity]") && !game.folder.join("pack.txt").exists());
}
