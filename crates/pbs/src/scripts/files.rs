//! Finds a game's script files, in a fixed order.
//!
//! - Case does not matter in their names, as it does not on Windows.
//! - Ruby's own library, which some games ship in another folder, is left out.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{LoadError, MAX_FILES, MAX_NESTING};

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
}

pub(super) fn list(folder: &Path) -> Result<Vec<ScriptFile>, LoadError> {
    let game = game_folder(folder);
    let mut walker = Walker { found: Vec::new(), entered: BTreeSet::new() };
    for (place, is_plugin) in PLACES {
        let child =
            |parent: PathBuf, name| entries(&parent).ok()?.into_iter().find(|path| is_named(path, name));
        match place.split('/').try_fold(game.clone(), child) {
            Some(path) if path.is_dir() => walker.walk(&path, is_plugin, 0)?,
            Some(path) if path.is_file() && place.contains('.') => {
                walker.found.push(ScriptFile { path, is_plugin })
            }
            _ => {}
        }
    }
    Ok(walker.found)
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// The folder above `folder` if that is a game's `PBS` folder, or else `folder`.
pub fn game_folder(folder: &Path) -> PathBuf {
    match folder.parent() {
        Some(parent) if is_named(folder, "PBS") => {
            if parent == "" { Path::new(".") } else { parent }.to_owned()
        }
        _ if folder.canonicalize().is_ok_and(|real| is_named(&real, "PBS")) => folder.join(".."),
        _ => folder.to_owned(),
    }
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> =
        paths.map_err(|error| LoadError::Io { path: folder.display().to_string(), error })?;
    paths.sort();
    Ok(paths)
}

struct Walker {
    found: Vec<ScriptFile>,
    /// A link may lead back to a folder that was already searched.
    entered: BTreeSet<PathBuf>,
}

impl Walker {
    fn walk(&mut self, folder: &Path, is_plugin: bool, depth: usize) -> Result<(), LoadError> {
        if !self.entered.insert(folder.canonicalize().unwrap_or_else(|_| folder.to_owned())) {
            return Ok(());
        }
        for path in entries(folder)? {
            if depth > MAX_NESTING || self.found.len() + self.entered.len() > MAX_FILES {
                return Err(LoadError::too_many(folder.display().to_string()));
            }
            if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
                continue;
            }
            if path.is_dir() {
                self.walk(&path, is_plugin, depth + 1)?;
            } else if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("rb")) && path.is_file() {
                self.found.push(ScriptFile { path, is_plugin });
            }
        }
        Ok(())
    }
}
