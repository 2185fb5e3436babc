//! Checks, makes and takes back the change of one file on disk.
//!
//! - Taking a change back looks at the file first, so it can be tried on a change that was never made.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{Action, ChangeError, FileChange};
use crate::atomic::Draft;

/// Fails if the change cannot be made, as far as that can be known without making it.
pub(super) fn check(folder: &Path, change: &FileChange) -> Result<(), ChangeError> {
    let path = folder.join(&change.path);
    match &change.action {
        Action::Edit { before, .. } => {
            if !holds(&path, before) {
                return Err(ChangeError::Changed { path });
            }
            check_writable(path)
        }
        Action::Create { .. } => check_free(path),
        Action::Move { to } => {
            if !path.is_file() {
                return Err(ChangeError::Changed { path });
            }
            check_writable(path)?;
            let destination = folder.join(to);
            // Where case is ignored, a file is not in the way of its own new spelling.
            if to.eq_ignore_ascii_case(&change.path) && !is_listed(&destination) {
                return Ok(());
            }
            check_free(destination)
        }
    }
}

fn check_writable(path: PathBuf) -> Result<(), ChangeError> {
    match Draft::new(&path) {
        Ok(draft) if draft.is_in_use() => {
            Err(ChangeError::Unwritable { path, cause: ErrorKind::ResourceBusy.into() })
        }
        Ok(_) => Ok(()),
        Err(cause) => Err(ChangeError::Unwritable { path, cause }),
    }
}

fn check_free(path: PathBuf) -> Result<(), ChangeError> {
    // A folder above the file may exist. Anything else on its path is in the way.
    let is_in_the_way = |part: &&Path| part.symlink_metadata().is_ok() && (*part == path || !part.is_dir());
    match path.ancestors().find(is_in_the_way) {
        Some(obstacle) => Err(ChangeError::Exists { path: obstacle.to_owned() }),
        None => Ok(()),
    }
}

/// The path that the change brings into being, if any.
pub(super) fn new_path(change: &FileChange) -> Option<&str> {
    match &change.action {
        Action::Edit { .. } => None,
        Action::Create { .. } => Some(&change.path),
        Action::Move { to } => Some(to),
    }
}

pub(super) fn make(folder: &Path, change: &FileChange) -> Result<(), ChangeError> {
    // An earlier change of the set, or another program, may have touched the file since it was checked.
    check(folder, change)?;
    let path = folder.join(&change.path);
    let made = || {
        if let Some(parent) = new_path(change).and_then(|new| Path::new(new).parent()) {
            fs::create_dir_all(folder.join(parent))?;
        }
        match &change.action {
            Action::Edit { after: bytes, .. } | Action::Create { bytes } => {
                Draft::new(&path)?.finish_in_set(bytes)
            }
            Action::Move { to } => fs::rename(&path, folder.join(to)),
        }
    };
    made().map_err(|cause| ChangeError::Unwritable { path, cause })
}

/// Puts the file back. Returns `false`, and leaves it alone, if someone has changed it since.
pub(super) fn take_back(folder: &Path, change: &FileChange) -> io::Result<bool> {
    let path = folder.join(&change.path);
    Draft::remove_leftover(&path);
    match &change.action {
        Action::Edit { before, after } if holds(&path, after) => Draft::new(&path)?.finish_in_set(before)?,
        Action::Edit { before, .. } => return Ok(holds(&path, before)),
        Action::Create { bytes } if holds(&path, bytes) => fs::remove_file(&path)?,
        Action::Create { .. } => return Ok(!path.exists()),
        Action::Move { to } if !is_listed(&path) && is_listed(&folder.join(to)) => {
            fs::rename(folder.join(to), &path)?
        }
        Action::Move { to } => return Ok(!is_listed(&folder.join(to))),
    }
    Ok(true)
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    let has_size = path.metadata().is_ok_and(|file| file.is_file() && file.len() == bytes.len() as u64);
    has_size && fs::read(path).is_ok_and(|stored| stored == bytes)
}

/// Whether a file has exactly this name, even on a system that ignores case.
fn is_listed(path: &Path) -> bool {
    let entries = path.parent().and_then(|folder| folder.read_dir().ok());
    entries.into_iter().flatten().flatten().any(|entry| path.file_name() == Some(&entry.file_name()))
}
