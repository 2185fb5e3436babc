//! Finds a game's files as Windows does, in any letter case. Each folder is listed once.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use rulepack_pbs::{PackSource, PathKind};

/// What one folder holds. Each entry is a name in small letters, and the name as it is stored.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    /// The folder's path from the game's, as it is stored. Unless it is empty, it ends in `/`.
    pub path: String,
    pub files: BTreeMap<String, String>,
    pub folders: BTreeMap<String, String>,
}

impl Listing {
    /// The path from the game's folder of the file with this name.
    pub fn find(&self, name: &str) -> Option<String> {
        self.files.get(&name.to_lowercase()).map(|stored| format!("{}{stored}", self.path))
    }
}

/// The folders that have been listed, by path in small letters. Clones share them.
pub(super) type Listings = Arc<Mutex<HashMap<String, Option<Arc<Listing>>>>>;

pub(crate) struct Folders {
    pub game: PackSource,
    listed: Listings,
}

impl Folders {
    pub fn new(game: PackSource) -> Self {
        Self::with_listings(game, Listings::default())
    }

    pub(super) fn with_listings(game: PackSource, listed: Listings) -> Self {
        Self { game, listed }
    }

    /// The folder at this path from the game's, with `/`. Only listed names are followed, so `..` leads nowhere.
    pub fn list(&self, path: &str) -> Option<Arc<Listing>> {
        let mut folder = self.list_stored(String::new())?;
        for name in path.split('/').filter(|name| !name.is_empty()) {
            let stored = folder.folders.get(&name.to_lowercase())?;
            folder = self.list_stored(format!("{}{stored}/", folder.path))?;
        }
        Some(folder)
    }

    fn list_stored(&self, path: String) -> Option<Arc<Listing>> {
        let mut listed = self.listed.lock().unwrap_or_else(PoisonError::into_inner);
        listed.entry(path.to_lowercase()).or_insert_with(|| self.read(path).map(Arc::new)).clone()
    }

    fn read(&self, path: String) -> Option<Listing> {
        let mut folder = self.game.root().to_owned();
        folder.extend(path.split_terminator('/'));
        let mut entries = self.game.tree().list(&folder).ok()?;
        // Where two names differ only in case, the same one wins on every system.
        entries.sort_by(|(first, _), (second, _)| first.cmp(second));
        let mut listing = Listing { path, ..Listing::default() };
        for (name, kind) in entries {
            let Ok(name) = name.into_string() else { continue };
            match kind {
                PathKind::File => listing.files.insert(name.to_lowercase(), name),
                PathKind::Folder => listing.folders.insert(name.to_lowercase(), name),
                _ => None,
            };
        }
        Some(listing)
    }
}
