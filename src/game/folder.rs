//! Finds a game's files as Windows does, in any letter case. Each folder is listed once.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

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

pub(crate) struct Folders {
    pub game: PackSource,
    /// By path in small letters.
    listed: RefCell<HashMap<String, Option<Rc<Listing>>>>,
}

impl Folders {
    pub fn new(game: PackSource) -> Self {
        Self { game, listed: RefCell::default() }
    }

    /// The folder at this path from the game's, with `/`. Only listed names are followed, so `..` leads nowhere.
    pub fn list(&self, path: &str) -> Option<Rc<Listing>> {
        let mut folder = self.list_stored(String::new())?;
        for name in path.split('/').filter(|name| !name.is_empty()) {
            let stored = folder.folders.get(&name.to_lowercase())?;
            folder = self.list_stored(format!("{}{stored}/", folder.path))?;
        }
        Some(folder)
    }

    fn list_stored(&self, path: String) -> Option<Rc<Listing>> {
        let mut listed = self.listed.borrow_mut();
        listed.entry(path.to_lowercase()).or_insert_with(|| self.read(path).map(Rc::new)).clone()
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
