//! A whole game of our own: its events, pictures and design, the questions about it, and its wiki.

mod design;
mod dex;
mod entries;
mod events;
mod pictures;
mod questions;
pub mod rxdata;

use rulepack::query::{self, CheckRequest, Context, Finding};

use self::rxdata::{Command, map, map_names, system};
use crate::check::game::{Game, SPECIES};

/// The small game, with items, trainers and two maps. It starts on the first, and nothing leads to the second.
pub fn game() -> Game {
    Game::new()
        .with("PBS/items.txt", "[TONIC]\nName = Tónico\nPocket = 1\n[GEM]\nName = Shiny Gem\nPocket = 1\n")
        .with("PBS/trainer_types.txt", "[SCOUT]\nName = Scout\n")
        .with("PBS/trainers.txt", "[SCOUT,Ana]\nPokemon = CINDLE,5\n[SCOUT,Ana,1]\nPokemon = CINDLE,9\n")
        .with("Data/MapInfos.rxdata", map_names(&["Harbour", "Old Town"]))
        .with("Data/System.rxdata", system(1))
        .with("Data/Map001.rxdata", map(&[]))
        .with("Data/Map002.rxdata", map(&[]))
}

/// The same names, in the layout of version 16.
pub fn old_game() -> Game {
    let game = game();
    for file in ["trainer_types", "pokemon_forms"] {
        std::fs::remove_file(game.folder.join(format!("PBS/{file}.txt"))).unwrap();
    }
    game.with("PBS/trainertypes.txt", "7,SCOUT,Scout,30\n")
        .with("PBS/tm.txt", "[BUMP]\nCINDLE\n")
        .with("PBS/trainers.txt", "SCOUT\nAna\n1\nCINDLE,5\nSCOUT\nAna,1\n1\nCINDLE,9\n")
        .with("PBS/items.txt", "12,TONIC,Tonic,Tonics,1,100,\"Heals.\",0,0,0,\n")
        .with("PBS/moves.txt", "1,BUMP,Bump,000,40,NORMAL,Physical,100,30,0,00,0,ab,\"A bump.\"\n")
        .with(SPECIES, "[4]\nInternalName=CINDLE\nName=Cindle\nType1=FIRE\nBaseStats=41,42,43,44,45,46\n")
}

/// `game` with one event on its first map.
pub fn with_event(game: Game, commands: Vec<Command>) -> Game {
    game.with("Data/Map001.rxdata", map(&[("Sailor", vec![commands])]))
}

/// The findings of the checks whose name starts so.
pub fn found(game: &Game, check: &str) -> Vec<Finding> {
    let report = query::check(&game.load(), &CheckRequest::new(), &Context::default()).unwrap();
    report.diagnostics.iter().filter(|finding| finding.code.starts_with(check)).collect()
}

/// The same, each as its severity and its message without the place of an event.
pub fn said(game: &Game, check: &str) -> Vec<String> {
    let line = |finding: Finding| {
        format!("{:?}: {}", finding.severity, finding.message.split(", in ").next().unwrap())
    };
    found(game, check).into_iter().map(line).collect()
}
