//! A set of changes to files, which can be shown first, and is written whole or not at all.
//!
//! - Making a [`ChangeSet`] changes nothing. Only [`ChangeSet::write`] and [`undo_interrupted`] touch the disk.
//! - No file is replaced unless it still holds what the change was made from.
//! - While a set is written, the file [`UNDO_FILE`] holds all that is needed to take it back.

mod error;
mod journal;
mod note;
mod patch;
pub(crate) mod records;
mod step;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rulepack_pbs::{Decoded, FileId, PackSource};

pub use self::error::ChangeError;
pub use self::journal::{UNDO_FILE, Undone, undo_interrupted};
pub(crate) use self::note::Note;
use crate::Pack;

/// What happens to one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileChange {
    path: String,
    action: Action,
    /// What a diff shows of a file that is not text: its lines before and after.
    preview: Option<[String; 2]>,
}

/// How a file changes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// It gets other contents.
    Edit {
        /// What it holds now.
        before: Vec<u8>,
        /// What it will hold.
        after: Vec<u8>,
    },
    /// It is new.
    Create {
        /// What it will hold.
        bytes: Vec<u8>,
    },
    /// It gets another path.
    Move {
        /// That path, from the same folder.
        to: String,
    },
}

impl FileChange {
    pub(crate) fn new(path: impl Into<String>, action: Action) -> Self {
        Self { path: path.into(), action, preview: None }
    }

    /// The file's path from the set's folder, with `/`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What happens to it.
    pub fn action(&self) -> &Action {
        &self.action
    }

    /// What the file will hold, unless it is only moved.
    pub fn new_bytes(&self) -> Option<&[u8]> {
        match &self.action {
            Action::Edit { after: bytes, .. } | Action::Create { bytes } => Some(bytes),
            Action::Move { .. } => None,
        }
    }

    /// The change as a unified diff of the file's text, for people. `prefix` goes before its path.
    pub fn diff(&self, prefix: &str) -> String {
        let as_text = |bytes: &[u8]| Decoded::new(bytes).into_text().into_bytes();
        String::from_utf8_lossy(&self.compare(prefix, as_text)).into_owned()
    }

    /// The change as a patch of the file's bytes, in its own encoding, for `git apply` or `patch`.
    ///
    /// `prefix` is the set's folder, from where the patch will be applied. Unless it is empty, it ends in `/`.
    pub fn patch(&self, prefix: &str) -> Vec<u8> {
        // `git apply` drops the first part of a path and `patch -p0` keeps it. Both are right if that part is `.`.
        self.compare(&format!("./{prefix}"), <[u8]>::to_vec)
    }

    fn compare(&self, prefix: &str, shown: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
        let path = format!("{prefix}{}", self.path);
        if let Some([before, after]) = &self.preview {
            return patch::unified(&path, Some(before.as_bytes()), after.as_bytes());
        }
        match &self.action {
            Action::Edit { before, after } => patch::unified(&path, Some(&shown(before)), &shown(after)),
            Action::Create { bytes } => patch::unified(&path, None, &shown(bytes)),
            Action::Move { to } => patch::moved(&path, &format!("{prefix}{to}")),
        }
    }
}

/// Changes to the files under one folder. Give each file one change at most.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangeSet {
    /// It has none if its files are in memory.
    folder: Option<PathBuf>,
    files: Vec<FileChange>,
}

impl ChangeSet {
    /// No changes yet to the game of a pack: the folder that holds its `PBS` folder.
    pub fn of(pack: &Pack) -> Self {
        let game = pack.stack.layers.last().map(|layer| layer.source().game());
        Self { folder: game.and_then(|game| game.path().map(Path::to_owned)), files: Vec::new() }
    }

    /// No changes yet to a folder on disk, which need not exist.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self::default().at(folder)
    }

    /// The same changes, for another folder on disk.
    #[must_use]
    pub fn at(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// The folder that the paths start from, if it is on disk.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The changes, in the order that they are made.
    pub fn files(&self) -> &[FileChange] {
        &self.files
    }

    /// Whether nothing would change.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Replaces a file that holds `before`. If `after` is the same, nothing is added.
    pub fn edit(&mut self, path: impl Into<String>, before: Vec<u8>, after: Vec<u8>) {
        if before != after {
            self.files.push(FileChange::new(path, Action::Edit { before, after }));
        }
    }

    /// Like [`edit`](Self::edit), for a file that is not text. A diff shows the lines of `preview` in its place.
    pub fn edit_binary(
        &mut self,
        path: impl Into<String>,
        before: Vec<u8>,
        after: Vec<u8>,
        preview: [String; 2],
    ) {
        if before != after {
            let change = FileChange::new(path, Action::Edit { before, after });
            self.files.push(FileChange { preview: Some(preview), ..change });
        }
    }

    /// Replaces one of the files that `pack` was loaded from. It fails for a file of a pack that this one extends.
    pub fn edit_source(&mut self, pack: &Pack, file: FileId, after: Vec<u8>) -> Result<(), ChangeError> {
        let sources = pack.sources();
        let shown = || sources.path(file).to_owned();
        let before = sources.encoding(file).encode(sources.text(file));
        let before = before.ok_or_else(|| ChangeError::DamagedText { file: shown() })?;
        if before != after {
            let path = own_path(pack, file).ok_or_else(|| ChangeError::NotOwn { file: shown() })?;
            self.edit(path, before, after);
        }
        Ok(())
    }

    /// Makes a file, and any folders that it needs. Writing fails if it exists by then.
    pub fn create(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.push(FileChange::new(path, Action::Create { bytes: bytes.into() }));
    }

    /// Gives a file another path. Writing fails if a file is there by then.
    pub fn move_file(&mut self, from: impl Into<String>, to: impl Into<String>) {
        self.files.push(FileChange::new(from, Action::Move { to: to.into() }));
    }

    /// All the changes as a unified diff of the files' text.
    pub fn diff(&self) -> String {
        self.files.iter().map(|change| change.diff("")).collect()
    }

    /// `source` as it would be with the new contents, to try them out. Moves are left out.
    pub fn applied_to(&self, source: &PackSource) -> PackSource {
        let game = source.game();
        let contents =
            |change: &FileChange| Some((game.root().join(&change.path), Arc::from(change.new_bytes()?)));
        source.edited(self.files.iter().filter_map(contents))
    }

    /// Makes every change. If one cannot be made, those before it are taken back.
    pub fn write(&self) -> Result<(), ChangeError> {
        if self.is_empty() {
            return Ok(());
        }
        journal::write(self.folder().ok_or(ChangeError::NotOnDisk)?, &self.files)
    }

    /// Makes changes that do not depend on each other, each in one step. They need no record to be taken back by.
    pub(crate) fn write_each(&self) -> Result<(), ChangeError> {
        let folder = self.folder().ok_or(ChangeError::NotOnDisk)?;
        let _writing = crate::atomic::lock();
        self.files.iter().try_for_each(|change| step::make(folder, change))
    }
}

/// The path of one of the pack's own files from its game's folder, as the disk spells it.
pub(crate) fn own_path(pack: &Pack, file: FileId) -> Option<String> {
    if !crate::check::is_own(&pack.stack, file) {
        return None;
    }
    let source = pack.stack.layers.last()?.source();
    let path = pack.stack.file_path(file)?;
    let within = path.strip_prefix(source.root()).unwrap_or(path).to_string_lossy().replace('\\', "/");
    if source.game().root() == source.root() {
        return Some(within);
    }
    // The pack is a game's `PBS` folder, which may be spelt in small letters, or as `.`.
    let real = source.tree().canonical(source.root())?;
    let records = source.root().file_name().or(real.file_name())?;
    Some(format!("{}/{within}", records.to_string_lossy()))
}
