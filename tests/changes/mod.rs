//! The commands that change a game: rename, upgrade, sheets and teams.

mod rename;
mod sheet;
mod team;
mod upgrade;
mod value;

use std::collections::BTreeMap;
use std::path::PathBuf;

use rulepack::ide::Project;
use rulepack::pbs::PackSource;

use crate::check::game::Game;

fn project(game: &Game) -> Project {
    Project::new(Game::loader(), PackSource::folder(&game.folder))
}

/// Every file of the game, with its bytes.
fn snapshot(game: &Game) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = crate::rules::packs::files(&game.folder);
    files.into_iter().map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}
