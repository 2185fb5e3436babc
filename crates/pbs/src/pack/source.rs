//! A pack that has not been read yet: a folder in some [`Files`].
//!
//! - A pack's files are named by their path within it, with `/`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::names::{MANIFEST, RECORDS, RULES};
use super::{LoadError, MAX_FILE_BYTES};
use crate::files::{Disk, Files, MemoryFiles, Overlay, is_named, parent_of};

/// A pack that has not been read yet.
#[derive(Clone, Debug)]
pub struct PackSource {
    store: Store,
    folder: PathBuf,
}

#[derive(Clone, Debug)]
enum Store {
    /// Files whose paths are shown as they are.
    Shared(Arc<dyn Files>),
    /// Files of the pack's own, shown as `<name>/path`.
    Named { name: String, files: Arc<MemoryFiles> },
}

/// Equal for two ways of naming the same pack.
#[derive(Clone, PartialEq)]
pub(super) struct Identity {
    folder: PathBuf,
    named: Option<(String, Arc<MemoryFiles>)>,
}

impl PackSource {
    /// A pack's folder, an Essentials game's folder, or the `PBS` folder of either.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self::within(Arc::new(Disk), path)
    }

    /// Like [`folder`](Self::folder), in any tree of files. The folders that it extends are in the same tree.
    pub fn within(files: Arc<dyn Files>, folder: impl Into<PathBuf>) -> Self {
        Self { store: Store::Shared(files), folder: folder.into() }.whole_pack()
    }

    /// A pack held in memory, as paths within it (such as `PBS/moves.txt`) and their contents.
    ///
    /// Messages show its files as `<name>/path`.
    pub fn memory<P: Into<String>, B: Into<Vec<u8>>>(
        name: &str,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let files =
            files.into_iter().map(|(path, bytes)| -> (String, Vec<u8>) { (path.into(), bytes.into()) });
        Self::named(name, MemoryFiles::new(files))
    }

    /// Like [`memory`](Self::memory), for files that are compiled into the program.
    pub fn embedded<'a>(name: &str, files: impl IntoIterator<Item = (&'a str, &'static [u8])>) -> Self {
        Self::named(name, MemoryFiles::new(files))
    }

    fn named(name: &str, files: MemoryFiles) -> Self {
        Self { store: Store::Named { name: name.to_owned(), files: Arc::new(files) }, folder: ".".into() }
    }

    /// The folder above, if this is the `PBS` folder of a pack that has more parts there.
    fn whole_pack(self) -> Self {
        let files = self.tree();
        if !is_named(&self.folder, RECORDS) || !files.is_folder(&self.folder) {
            return self;
        }
        let above = self.game();
        let has_rules_above = files.is_folder(&above.folder.join(RULES)) && !self.has_file(MANIFEST);
        if above.has_file(MANIFEST) || has_rules_above { above } else { self }
    }

    /// Reads these bytes in place of the files at their canonical paths, here and in the folders that the pack
    /// extends. A file need not exist yet.
    #[must_use]
    pub fn with_unsaved(self, files: impl IntoIterator<Item = (PathBuf, Arc<[u8]>)>) -> Self {
        let saved: Arc<dyn Files> = match &self.store {
            Store::Named { .. } => return self,
            // These replace any unsaved files that were given before.
            Store::Shared(tree) if tree.is_on_disk() => Arc::new(Disk),
            Store::Shared(tree) => tree.clone(),
        };
        Self { store: Store::Shared(Arc::new(Overlay::new(saved, files))), ..self }
    }

    /// The same pack with other contents for some files, by their paths in its [`tree`](Self::tree).
    ///
    /// Unlike [`with_unsaved`](Self::with_unsaved), it keeps earlier changes, and works for a pack in memory too.
    #[must_use]
    pub fn edited(&self, changes: impl IntoIterator<Item = (PathBuf, Arc<[u8]>)>) -> Self {
        let store = match &self.store {
            Store::Shared(tree) => Store::Shared(Arc::new(Overlay::new(tree.clone(), changes))),
            Store::Named { name, files } => {
                let mut changed = MemoryFiles::clone(files);
                for (path, bytes) in changes {
                    changed.insert(&path, bytes.to_vec());
                }
                Store::Named { name: name.clone(), files: Arc::new(changed) }
            }
        };
        Self { store, folder: self.folder.clone() }
    }

    /// This pack as `other` sees it: on disk, the unsaved files of `other` count here too.
    pub(super) fn seen_from(self, other: &Self) -> Self {
        let share_the_disk = self.tree().is_on_disk() && other.tree().is_on_disk();
        if share_the_disk { other.at(self.folder) } else { self }
    }

    /// Another folder of the same tree.
    fn at(&self, folder: PathBuf) -> Self {
        Self { store: self.store.clone(), folder }
    }

    /// The pack at `path` from this one's folder, if there is a folder there.
    pub(super) fn relative(&self, path: &str) -> Option<Self> {
        let folder = self.folder.join(path);
        self.tree().is_folder(&folder).then(|| self.at(folder).whole_pack())
    }

    /// The pack at `path` from the working directory, if there is a folder there.
    pub(super) fn neighbour(&self, path: &str) -> Option<Self> {
        let pack = match &self.store {
            Store::Shared(files) => Self::within(files.clone(), path),
            Store::Named { .. } => Self::folder(path),
        };
        pack.tree().is_folder(&pack.folder).then_some(pack)
    }

    /// The folder that holds the game's scripts and settings: the one above if this is a `PBS` folder.
    #[must_use]
    pub fn game(&self) -> Self {
        self.at(game_folder_in(self.tree(), &self.folder))
    }

    /// The folder, if the pack is on disk.
    pub fn path(&self) -> Option<&Path> {
        self.tree().is_on_disk().then_some(&self.folder)
    }

    /// Whether there is a file at this path within the pack.
    pub fn has_file(&self, file: &str) -> bool {
        self.tree().is_file(&self.file_path(file))
    }

    /// The contents of the file at this path within the pack.
    pub fn read(&self, file: &str) -> Result<Cow<'_, [u8]>, LoadError> {
        let bytes = self.tree().read(&self.file_path(file), MAX_FILE_BYTES);
        bytes.map_err(|error| LoadError::unreadable(self.shown_path(file), error))
    }

    /// How messages name the file at this path within the pack.
    pub fn shown_path(&self, file: &str) -> String {
        self.show(&self.file_path(file))
    }

    /// Whether both are the same pack, however each was named.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    /// The tree of files that the pack is in.
    pub fn tree(&self) -> &dyn Files {
        match &self.store {
            Store::Shared(files) => &**files,
            Store::Named { files, .. } => &**files,
        }
    }

    /// The pack's folder in its [`tree`](Self::tree).
    pub fn root(&self) -> &Path {
        &self.folder
    }

    /// How messages name a path of the pack's [`tree`](Self::tree).
    pub(crate) fn show(&self, path: &Path) -> String {
        match &self.store {
            Store::Shared(_) => path.display().to_string(),
            Store::Named { name, .. } => {
                let within = path.strip_prefix(".").unwrap_or(path).to_string_lossy();
                format!("<{name}>/{}", within.replace('\\', "/"))
            }
        }
    }

    /// The pack as users know it.
    pub(super) fn label(&self) -> String {
        match &self.store {
            Store::Named { name, .. } if self.folder == Path::new(".") => name.clone(),
            _ => self.show(&self.folder),
        }
    }

    /// The name of a layer whose `pack.txt` gives none: that of its folder, or of its game's.
    pub(super) fn default_name(&self) -> String {
        let folder = self.tree().canonical(&self.folder).unwrap_or_default();
        let name = folder.ancestors().find(|path| !is_named(path, RECORDS)).and_then(Path::file_name);
        name.map_or_else(|| self.label(), |name| name.to_string_lossy().into_owned())
    }

    pub(super) fn identity(&self) -> Identity {
        let named = match &self.store {
            Store::Shared(_) => None,
            Store::Named { name, files } => Some((name.clone(), files.clone())),
        };
        Identity { folder: self.tree().canonical(&self.folder).unwrap_or_else(|| self.folder.clone()), named }
    }

    /// Where the file at this path within the pack is in the pack's [`tree`](Self::tree).
    pub(super) fn file_path(&self, file: &str) -> PathBuf {
        let mut path = if self.folder == Path::new(".") { PathBuf::new() } else { self.folder.clone() };
        path.extend(file.split('/'));
        path
    }

    pub(super) fn disk_path(&self, file: &str) -> Option<PathBuf> {
        self.tree().is_on_disk().then(|| self.file_path(file))
    }
}

/// The folder above `folder` if that is a game's `PBS` folder, or else `folder`.
pub fn game_folder(folder: &Path) -> PathBuf {
    game_folder_in(&Disk, folder)
}

fn game_folder_in(files: &dyn Files, folder: &Path) -> PathBuf {
    match parent_of(folder) {
        Some(parent) if is_named(folder, RECORDS) => parent.to_owned(),
        // `.` may be a PBS folder too.
        _ if files.canonical(folder).is_some_and(|real| is_named(&real, RECORDS)) => folder.join(".."),
        _ => folder.to_owned(),
    }
}
