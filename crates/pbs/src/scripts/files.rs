//! Finds a game's script files, in a fixed order.
//!
//! - Case does not matter in their names, as it does not on Windows.
//! - Ruby's own library, which some games ship in another folder, is left out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::files::{PathKind, is_named};
use crate::{LoadError, MAX_FILES, MAX_NESTING, PackSource};

/// Each place, and whether it holds plugins.
const PLACES: [(&str, bool); 5] = [
    ("Data/Scripts.rxdata", false),
    ("Data/Scripts", false),
    ("Scripts", false),
    ("Data/PluginScripts.rxdata", true),
    ("Plugins", true),
];

pub(super) struct ScriptFile {
    pub path: PathBuf,
    pub is_plugin: bool,
    /// It is a link that leads nowhere, or a pipe, so it must not be opened.
    pub is_broken: bool,
}

impl ScriptFile {
    pub fn is_archive(&self) -> bool {
        self.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("rxdata"))
    }
}

/// The `meta.txt` of each plugin, sorted by folder.
pub(super) fn plugin_metas(pack: &PackSource) -> Vec<PathBuf> {
    let game = pack.game();
    let walker = Walker { game: &game, found: Vec::new(), entered: BTreeSet::new() };
    let Some((plugins, _)) = walker.find("Plugins") else { return Vec::new() };
    let mut metas = Vec::new();
    for (folder, _) in walker.entries(&plugins).unwrap_or_default() {
        let mut entries = walker.entries(&folder).unwrap_or_default().into_iter();
        let meta = entries.find(|(path, kind)| *kind == PathKind::File && is_named(path, "meta.txt"));
        metas.extend(meta.map(|(path, _)| path));
    }
    metas
}

pub(super) fn list(pack: &PackSource) -> Result<Vec<ScriptFile>, LoadError> {
    let game = pack.game();
    let mut walker = Walker { game: &game, found: Vec::new(), entered: BTreeSet::new() };
    for (place, is_plugin) in PLACES {
        match walker.find(place) {
            Some((path, PathKind::Folder)) => walker.walk(&path, is_plugin, 0)?,
            Some((_, PathKind::File)) if !place.ends_with(".rxdata") => {}
            Some((path, kind)) => walker.add(path, kind, is_plugin),
            None => {}
        }
    }
    Ok(walker.found)
}

struct Walker<'a> {
    game: &'a PackSource,
    found: Vec<ScriptFile>,
    /// A link may lead back to a folder that was already searched.
    entered: BTreeSet<PathBuf>,
}

impl Walker<'_> {
    /// What is at `place` in the game's folder, in any case.
    fn find(&self, place: &str) -> Option<(PathBuf, PathKind)> {
        let mut found = (self.game.root().to_owned(), PathKind::Folder);
        for name in place.split('/') {
            found = self.entries(&found.0).ok()?.into_iter().find(|(path, _)| is_named(path, name))?;
        }
        Some(found)
    }

    /// What `folder` holds, sorted by path.
    fn entries(&self, folder: &Path) -> Result<Vec<(PathBuf, PathKind)>, LoadError> {
        let unreadable = |error| LoadError::unreadable(self.game.show(folder), error);
        let mut names = self.game.tree().list(folder).map_err(unreadable)?;
        names.sort_by(|(first, _), (second, _)| first.cmp(second));
        names.retain(|(name, _)| !name.as_encoded_bytes().starts_with(b"."));
        Ok(names.into_iter().map(|(name, kind)| (folder.join(name), kind)).collect())
    }

    fn add(&mut self, path: PathBuf, kind: PathKind, is_plugin: bool) {
        self.found.push(ScriptFile { path, is_plugin, is_broken: kind != PathKind::File });
    }

    fn walk(&mut self, folder: &Path, is_plugin: bool, depth: usize) -> Result<(), LoadError> {
        let real = self.game.tree().canonical(folder).unwrap_or_else(|| folder.to_owned());
        if !self.entered.insert(real) {
            return Ok(());
        }
        for (path, kind) in self.entries(folder)? {
            if depth > MAX_NESTING || self.found.len() + self.entered.len() > MAX_FILES {
                return Err(LoadError::too_many(self.game.show(folder)));
            }
            if kind == PathKind::Folder {
                self.walk(&path, is_plugin, depth + 1)?;
            } else if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("rb")) {
                self.add(path, kind, is_plugin);
            }
        }
        Ok(())
    }
}
