//! Writes a set of changes whole or not at all, with a record on disk of how to take them back.
//!
//! - The record is complete before the first file changes. Deleting it is what makes the changes final.
//! - Its writer holds a lock on it, which the system frees however that process ends.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::{Action, ChangeError, FileChange, step};
use crate::atomic;

/// The file that is in a folder while it is being changed, and stays there if the change is cut short.
pub const UNDO_FILE: &str = ".rulepack-undo";

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Journal {
    rulepack_undo: u32,
    /// The folders that the changes make, each before those in it.
    folders: BTreeSet<String>,
    files: Vec<Entry>,
}

/// A change, with its bytes in Base64.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    Edit { file: String, before: String, after: String },
    Create { file: String, bytes: String },
    Move { file: String, to: String },
}

impl Entry {
    fn of(change: &FileChange) -> Self {
        let file = change.path.clone();
        match &change.action {
            Action::Edit { before, after } => {
                Self::Edit { file, before: STANDARD.encode(before), after: STANDARD.encode(after) }
            }
            Action::Create { bytes } => Self::Create { file, bytes: STANDARD.encode(bytes) },
            Action::Move { to } => Self::Move { file, to: to.clone() },
        }
    }

    fn into_change(self) -> Option<FileChange> {
        let decode = |text: String| STANDARD.decode(text).ok();
        Some(match self {
            Self::Edit { file, before, after } => {
                FileChange::new(file, Action::Edit { before: decode(before)?, after: decode(after)? })
            }
            Self::Create { file, bytes } => FileChange::new(file, Action::Create { bytes: decode(bytes)? }),
            Self::Move { file, to } => FileChange::new(file, Action::Move { to }),
        })
    }
}

/// What [`undo_interrupted`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undone {
    /// The files that someone has changed since. They are left as they are, and may hold a part of the change.
    pub left: Vec<String>,
}

pub(super) fn write(folder: &Path, files: &[FileChange]) -> Result<(), ChangeError> {
    // An empty path stands for the working directory, but cannot be listed.
    let folder = if folder == "" { Path::new(".") } else { folder };
    if folder.join(UNDO_FILE).exists() {
        return Err(in_the_way(folder));
    }
    for change in files {
        step::check(folder, change)?;
    }
    let _writing = atomic::lock();
    let missing: Vec<_> = folder.ancestors().take_while(|above| *above != "" && !above.exists()).collect();
    let made =
        fs::create_dir_all(folder).map_err(|cause| ChangeError::Unwritable { path: folder.into(), cause });
    let written = made.and_then(|()| write_with_journal(folder, files));
    if written.is_err() {
        for above in missing {
            // This fails, as it should, for a folder that is not empty.
            let _ = fs::remove_dir(above);
        }
    }
    written
}

fn in_the_way(folder: &Path) -> ChangeError {
    let is_locked = |file: File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if File::open(folder.join(UNDO_FILE)).is_ok_and(is_locked) {
        ChangeError::Busy { folder: folder.into() }
    } else {
        ChangeError::Unfinished { folder: folder.into() }
    }
}

fn write_with_journal(folder: &Path, files: &[FileChange]) -> Result<(), ChangeError> {
    let path = folder.join(UNDO_FILE);
    let unwritable = |cause: io::Error| ChangeError::Unwritable { path: folder.into(), cause };
    let folders = new_folders(folder, files);
    let journal = Journal { rulepack_undo: FORMAT, folders, files: files.iter().map(Entry::of).collect() };
    let json = serde_json::to_vec(&journal).map_err(|error| unwritable(error.into()))?;

    let mut record = File::create_new(&path).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => in_the_way(folder),
        _ => unwritable(cause),
    })?;
    // Some network drives have no locks. The change is still whole there, only not guarded from a second command.
    let _ = record.lock();
    let mut result = record.write_all(&json).and_then(|()| record.sync_all()).map_err(unwritable);
    let mut made = 0;
    while result.is_ok() && made < files.len() {
        result = step::make(folder, &files[made]);
        made += usize::from(result.is_ok());
        if atomic::is_interrupted() {
            result = Err(ChangeError::Interrupted);
        }
    }
    if result.is_ok() {
        result = fs::remove_file(&path).map_err(unwritable);
    }
    if result.is_err() {
        take_back(folder, &files[..made], &journal.folders)?;
    }
    result
}

fn new_folders(folder: &Path, files: &[FileChange]) -> BTreeSet<String> {
    let mut folders = BTreeSet::new();
    for path in files.iter().filter_map(step::new_path) {
        let above = path.match_indices('/').map(|(end, _)| &path[..end]);
        folders.extend(above.filter(|above| !folder.join(above).exists()).map(str::to_owned));
    }
    folders
}

/// Takes back as much as it can. The record goes only if that was everything.
fn take_back(
    folder: &Path,
    files: &[FileChange],
    new_folders: &BTreeSet<String>,
) -> Result<Undone, ChangeError> {
    let mut undone = Undone::default();
    let mut failure = None;
    for change in files.iter().rev() {
        match step::take_back(folder, change) {
            Ok(true) => {}
            Ok(false) => undone.left.push(change.path.clone()),
            Err(cause) => failure = Some(ChangeError::NotUndone { path: folder.join(&change.path), cause }),
        }
    }
    if let Some(failure) = failure {
        return Err(failure);
    }
    for new_folder in new_folders.iter().rev() {
        // This fails, as it should, for a folder that is not empty.
        let _ = fs::remove_dir(folder.join(new_folder));
    }
    let path = folder.join(UNDO_FILE);
    fs::remove_file(&path).map_err(|cause| ChangeError::NotUndone { path, cause })?;
    Ok(undone)
}

/// Takes back a change to `folder` that was cut short, as by a power cut. Returns `None` if there is none.
pub fn undo_interrupted(folder: &Path) -> Result<Option<Undone>, ChangeError> {
    let folder = if folder == "" { Path::new(".") } else { folder };
    let path = folder.join(UNDO_FILE);
    if !path.is_file() {
        return Ok(None);
    }
    let not_undone = |cause| ChangeError::NotUndone { path: path.clone(), cause };
    let mut record = File::open(&path).map_err(not_undone)?;
    if let Err(TryLockError::WouldBlock) = record.try_lock() {
        return Err(ChangeError::Busy { folder: folder.into() });
    }
    // Its writer may have finished between the two steps above.
    if !path.is_file() {
        return Ok(None);
    }
    let mut json = Vec::new();
    record.read_to_end(&mut json).map_err(not_undone)?;

    let _writing = atomic::lock();
    let journal = match serde_json::from_slice::<Journal>(&json) {
        Ok(journal) if journal.rulepack_undo == FORMAT => journal,
        // The record was never finished, so no file had changed yet.
        Err(error) if error.is_eof() => return take_back(folder, &[], &BTreeSet::new()).map(Some),
        _ => return Err(ChangeError::BadUndoFile { path }),
    };
    let files: Option<Vec<_>> = journal.files.into_iter().map(Entry::into_change).collect();
    let Some(files) = files else { return Err(ChangeError::BadUndoFile { path }) };
    // A record may have come with a downloaded game, so it must not reach other files.
    let changed = files.iter().flat_map(|change| [Some(change.path()), step::new_path(change)]).flatten();
    if !changed.chain(journal.folders.iter().map(String::as_str)).all(|file| is_within(folder, file)) {
        return Err(ChangeError::BadUndoFile { path });
    }
    take_back(folder, &files, &journal.folders).map(Some)
}

/// Whether `file` is one of the game's own: not hidden, and not outside `folder` by way of a link.
fn is_within(folder: &Path, file: &str) -> bool {
    // This also rules out `..`, a drive, and a path from the root.
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(':');
    let real = |path: PathBuf| rulepack_pbs::Files::resolve(&rulepack_pbs::Disk, &path);
    file.split(['/', '\\']).all(is_plain) && real(folder.join(file)).starts_with(real(folder.to_owned()))
}
