//! An editor's unsaved files, laid over the saved ones.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::tree::{Files, PathKind, within_limit};

/// Other [`Files`], with some contents replaced or added.
#[derive(Clone, Debug)]
pub struct Overlay {
    base: Arc<dyn Files>,
    /// By resolved path, so that any way of naming a file finds it.
    changed: BTreeMap<PathBuf, Arc<[u8]>>,
}

impl Overlay {
    /// Reads `changed` in place of the files of `base`. Neither a file nor its folder need exist there.
    pub fn new(base: Arc<dyn Files>, changed: impl IntoIterator<Item = (PathBuf, Arc<[u8]>)>) -> Self {
        let changed = changed.into_iter().map(|(path, bytes)| (base.resolve(&path), bytes)).collect();
        Self { base, changed }
    }

    /// The path from `folder` of each changed file at or below it. `folder` is resolved.
    fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        self.changed.range(folder.to_owned()..).map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }
}

impl Files for Overlay {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        match self.below(&self.base.resolve(path)).next() {
            Some(rest) if rest == "" => Some(PathKind::File),
            Some(_) => Some(PathKind::Folder),
            None => self.base.kind(path),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        let mut children = BTreeMap::new();
        for path in self.below(&self.base.resolve(folder)) {
            let mut parts = path.iter();
            let Some(name) = parts.next() else { continue };
            let kind = if parts.next().is_some() { PathKind::Folder } else { PathKind::File };
            children.insert(name.to_owned(), kind);
        }
        let is_only_unsaved = !children.is_empty() && !self.base.is_folder(folder);
        if !is_only_unsaved {
            for (name, kind) in self.base.list(folder)? {
                children.entry(name).or_insert(kind);
            }
        }
        Ok(children.into_iter().collect())
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Cow<'_, [u8]>> {
        match self.changed.get(&self.base.resolve(path)) {
            Some(bytes) => within_limit(Cow::Borrowed(bytes), limit),
            None => self.base.read(path, limit),
        }
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        self.kind(path)?;
        Some(self.base.resolve(path))
    }

    fn is_on_disk(&self) -> bool {
        self.base.is_on_disk()
    }
}
