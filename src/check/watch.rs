//! Tells whether any file that a check reads has changed, by size and time.
//!
//! Polling works alike on network drives and with editors that save by renaming.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rulepack_pbs::{PackSource, Scripts, game_folder};

use super::CONFIG_FILE;
use crate::game::world;

/// The state of some packs' files. Two stamps differ if a file was changed, added or removed between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp(Vec<(PathBuf, u64, Option<SystemTime>)>);

impl Stamp {
    /// Looks at each path: a single file, or the folder of a pack or a game, with its scripts, maps and settings.
    pub fn take(paths: &[PathBuf]) -> Self {
        let mut states = Vec::new();
        for file in paths.iter().flat_map(|path| files_at(path)) {
            if let Ok(found) = file.metadata() {
                states.push((file, found.len(), found.modified().ok()));
            }
        }
        Self(states)
    }
}

fn files_at(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let mut files = PackSource::folder(path).disk_files();
    files.extend(Scripts::files(path).unwrap_or_default());
    files.push(game_folder(path).join(CONFIG_FILE));
    for entry in game_folder(path).join(world::DATA).read_dir().into_iter().flatten().flatten() {
        if world::is_read(&entry.file_name().to_string_lossy()) {
            files.push(entry.path());
        }
    }
    files
}
