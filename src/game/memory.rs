//! Keeps what was read of a game's maps and folders, so that checking it again after an edit is quick.
//!
//! - It holds only what no text file can change. Nothing is ever forgotten: make a new one for that.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rulepack_pbs::PackSource;

use super::folder::Folders;
use super::world::World;

/// The games that have been read, by their folder. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct GameMemory(Arc<Mutex<HashMap<String, Arc<RememberedGame>>>>);

#[derive(Default)]
pub(super) struct RememberedGame {
    listings: super::folder::Listings,
    world: OnceLock<Arc<World>>,
}

impl GameMemory {
    pub(super) fn of(&self, game: &PackSource) -> Arc<RememberedGame> {
        let mut games = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        games.entry(game.shown_path("")).or_default().clone()
    }
}

impl RememberedGame {
    pub fn folders(&self, game: PackSource) -> Folders {
        Folders::with_listings(game, self.listings.clone())
    }

    pub fn world(&self, folders: &Folders) -> Arc<World> {
        self.world.get_or_init(|| Arc::new(World::read(folders))).clone()
    }
}

impl fmt::Debug for GameMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameMemory").finish_non_exhaustive()
    }
}
