//! Showdown teams become trainers, and trainers become Showdown teams.

use super::snapshot;
use crate::game::game;

const TEAM: &str = "Sparks (Cindle-Ashen) (F) @ Shiny Gem\nAbility: Brillo\nLevel: 12\nEVs: 252 Spe / 4 SpA\nTimid Nature\n\
                    IVs: 0 Atk\n- Singe\n- Empujón\n";

#[test]
fn a_team_becomes_a_trainer_and_comes_back_the_same() {
    let game = game().with("team.txt", TEAM);
    let before = game.text("PBS/trainers.txt");
    let (status, _, messages) = game.run("team import team.txt --trainer SCOUT,Bo");
    assert_eq!(status, 0, "{messages}");
    let entry = "\n[SCOUT,Bo]\nPokemon = CINDLE,12\n    Form = 1\n    Name = Sparks\n    Moves = SINGE,BUMP\n    Ability = GLOW\n    \
                 Item = GEM\n    Gender = female\n    Nature = TIMID\n    IV = 31,0,31,31,31,31\n    EV = 0,0,0,252,4,0\n    \
                 Happiness = 255\n";
    assert_eq!(game.text("PBS/trainers.txt"), before + entry);

    let (_, exported, _) = game.run("team export --trainer Bo");
    assert!(exported.starts_with("=== SCOUT,Bo ===\n\nSparks (Cindle-Ashen) (F) @ GEM\n"), "{exported}");
    let game = game.with("team.txt", exported);
    let before = snapshot(&game);
    assert_eq!(game.run("team import team.txt --replace").0, 0);
    assert_eq!(snapshot(&game), before);
}

#[test]
fn an_export_has_what_the_game_fills_in() {
    let (_, exported, _) = game().run("team export --trainer SCOUT,Ana,1");
    assert!(exported.contains("\nIVs: 4 HP / ") && exported.ends_with("- BUMP\n- Singe\n"), "{exported}");
}

#[test]
fn a_team_that_would_be_lost_or_refused_changes_nothing() {
    let game = game().with("team.txt", TEAM).with("typo.txt", "Cindle\n- Singee\n");
    let before = snapshot(&game);
    for (arguments, reason) in [
        ("team.txt --trainer SCOUT,Ana", "--replace"),
        ("team.txt --trainer SCOOT,Bo", "`SCOUT`"),
        ("team.txt", "whose team"),
        ("typo.txt --trainer SCOUT,Bo", "line 2: moves.txt has no `Singee`"),
    ] {
        let (status, _, messages) = game.run(&format!("team import {arguments}"));
        assert!(status == 2 && messages.contains(reason), "{arguments}: {messages}");
    }
    assert_eq!(snapshot(&game), before);
}
