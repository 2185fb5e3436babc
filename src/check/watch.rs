//! Tells whether any file that a check reads has changed, by size and time.
//!
//! Polling works alike on network drives and with editors that save by renaming.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rulepack_pbs::{PackSource, Scripts, game_folder};

use super::CONFIG_FILE;

/// The state of some packs' files. Two stamps differ if a file was changed, added or removed between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp(Vec<(PathBuf, u64, Option<SystemTime>)>);

impl Stamp {
    /// Looks at each path: a single file, or the folder of a pack or a game, with its scripts and settings.
    pub fn take(paths: &[PathBuf]) -> Self {
        let files_of = |path: &Path| {
            if !path.is_dir() {
                return vec![path.to_owned()];
            }
            let mut files = PackSource::folder(path).disk_files();
            files.extend(Scripts::files(path).unwrap_or_default());
            files.push(game_folder(path).join(CONFIG_FILE));
            files
        };
        let state =
            |file: PathBuf| file.metadata().ok().map(|found| (file, found.len(), found.modified().ok()));
        Self(paths.iter().flat_map(|path| files_of(path)).filter_map(state).collect())
    }
}
