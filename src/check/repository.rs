//! Names a pack's files from the root of its repository, as services for CI need.

use std::path::{Component, Path, PathBuf};

use rulepack_base::{FileId, Sources};

use super::places::Places;
use crate::Pack;
use crate::game::world::DATA;

/// The paths of a pack's files, with `/`, for [`render::github`](crate::render::github) and
/// [`render::sarif`](crate::render::sarif).
#[derive(Clone, Debug)]
pub struct RepositoryPaths {
    root: PathBuf,
    in_game: Vec<String>,
}

impl RepositoryPaths {
    /// The paths of the pack's files from `root`, which [`repository_root`] finds.
    pub fn new(pack: &Pack, root: &Path) -> Self {
        let places = Places::new(&pack.stack);
        let in_game = pack.sources().files().map(|file| places.path(file).to_owned());
        Self { root: root.to_owned(), in_game: in_game.collect() }
    }

    /// A file's path from the root, unless it is built in, in memory, or elsewhere on the disk.
    pub(crate) fn in_repository(&self, sources: &Sources, file: FileId) -> Option<String> {
        path_from(&self.root, sources.path(file))
    }

    /// A file's path from the folder of its game.
    pub(crate) fn in_game(&self, sources: &Sources, file: FileId) -> String {
        // The files after the pack's own are the maps that checking has read.
        let of_map =
            || format!("{DATA}/{}", sources.path(file).rsplit(['/', '\\']).next().unwrap_or_default());
        self.in_game.get(file.index()).cloned().unwrap_or_else(of_map)
    }
}

/// The Git repository that holds the pack or, if none does, the working directory.
pub fn repository_root(pack: &Pack) -> PathBuf {
    let here = absolute(Path::new("."));
    let own_folder = pack.stack.layers.last().and_then(|own| own.folder.as_deref());
    let folder = own_folder.map_or_else(|| here.clone(), absolute);
    // A game in a submodule has a repository of its own, but CI runs in the outer one.
    let around_here = nearest_repository(&here).filter(|root| folder.starts_with(root));
    around_here.or_else(|| nearest_repository(&folder)).unwrap_or(here)
}

fn nearest_repository(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().find(|path| path.join(".git").exists()).map(Path::to_owned)
}

/// `path` from the top of the disk, with `.` and `..` worked out. Links are not followed.
fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

fn path_from(root: &Path, shown: &str) -> Option<String> {
    let is_in_memory = shown.starts_with('<');
    if is_in_memory {
        return None;
    }
    let path = absolute(Path::new(shown));
    let parts: Vec<_> = path.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}
