//! Plays the game in `examples/rpg` from the choice of a starter to loading under patched data.

#[path = "../../examples/rpg/battle.rs"]
mod battle;
#[path = "../../examples/rpg/game.rs"]
mod game;
#[path = "../../examples/rpg/pack.rs"]
mod pack;
#[path = "../../examples/rpg/saving.rs"]
mod saving;

use std::fs;

use game::Game;

#[track_caller]
fn play(game: &mut Game, line: &str) -> String {
    game.command(line).unwrap_or_else(|error| panic!("{line}: {error}")).join("\n")
}

/// Explores until a hare of the other gender than the starter's is caught. They share an egg group.
fn catch_a_mate(game: &mut Game) {
    let wanted = if game.party[0].gender.as_deref() == Some("male") { "HARE, female" } else { "HARE, male" };
    for _ in 0..40 {
        let command = if play(game, "explore").contains(wanted) { "throw" } else { "run" };
        while game.battle.is_some() {
            play(game, command);
        }
        if game.party.len() == 2 {
            return;
        }
    }
    panic!("no mate was caught");
}

#[test]
fn the_example_plays_a_whole_loop() {
    let folder = tempfile::tempdir().unwrap();
    let game = &mut Game::new(folder.path().join("save.json"), 3).unwrap();
    assert!(game.command("explore").is_err());
    assert!(play(game, "starter reedlet").contains("Reedlet"));

    // It levels, learns and evolves.
    play(game, "use TM01 1");
    let mut story = String::new();
    while game.party[0].level < 16 {
        story += &play(game, "use RARECANDY 1");
        if story.ends_with("or `no`.") && game.party[0].level < 16 {
            story += &play(game, "forget GRUMBLE");
        }
    }
    assert_eq!(game.party[0].moves, ["NUDGE", "BURR", "REEDLASH", "HUNKER"], "{story}");
    assert!(play(game, "yes").contains("Sedgehog"));
    assert_eq!([game.bag["RARECANDY"], game.bag["TM01"]], [9, 1]);

    // It fights until it has been hurt, and takes a potion.
    assert!(play(game, "use POTION 1").contains("would do nothing"));
    let full = game.party[0].hp;
    let first_exp = game.party[0].exp;
    while game.party[0].hp >= full {
        play(game, "explore");
        play(game, "fight BURR");
        while game.battle.is_some() {
            play(game, "fight NUDGE");
        }
    }
    assert!(game.party[0].exp > first_exp);
    assert!(play(game, "use POTION 1").contains("HP back"));
    assert_eq!(game.bag["POTION"], 9);

    catch_a_mate(game);
    assert_eq!(game.party[1].ball.as_deref(), Some("POKEBALL"));
    play(game, "heal");
    let starter = game.party[0].clone();

    // It breeds, and the egg goes along to a battle before it hatches.
    play(game, "leave 1");
    play(game, "leave 1");
    assert!(play(game, "walk 5000").contains("You pick up the egg"));
    play(game, "take 1");
    assert_eq!([&game.party[1].custom["met"], &starter.custom["met"]], ["the harbour"; 2]);
    assert_eq!(game.party[1].evs, starter.evs);
    play(game, "explore");
    while game.battle.is_some() {
        play(game, "run");
    }
    assert!(play(game, "party").contains("1. An egg"));
    assert!(play(game, "walk 6000").contains("An egg hatches"));

    play(game, "save");
    let saved = game.party.clone();
    play(game, "use RARECANDY 1");
    play(game, "load");
    assert_eq!(game.party, saved);

    let patch = folder.path().join("patch");
    fs::create_dir_all(patch.join("PBS")).unwrap();
    fs::write(patch.join("PBS/pokemon.txt"), "[SEDGEHOG]\nGrowthRate = Slow\n").unwrap();
    assert!(play(game, &format!("patch {}", patch.display())).contains("keeps its level"));
    let level = saved[1].level;
    assert_eq!([game.party[1].level, game.party[1].exp.unwrap()], [level, level.pow(3) * 5 / 4]);
    play(game, "take 2");
    assert!(play(game, "explore").contains("You meet"));
}

#[test]
fn the_example_does_not_save_over_another_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "a diary").unwrap();
    assert!(Game::new(file.path().into(), 0).unwrap().command("save").is_err());
    assert_eq!(fs::read_to_string(&file).unwrap(), "a diary");
}
