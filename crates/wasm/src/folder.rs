//! The folder that the user has picked, as far as the page has read it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rulepack_pbs::{Files, MemoryFiles, PathKind};

/// Files in memory that can change after a loader has been given them.
#[derive(Debug, Default)]
pub struct PickedFolder(Mutex<Contents>);

#[derive(Debug, Default)]
struct Contents {
    files: MemoryFiles,
    /// The canonical paths of the files that have only a name. Reading one fails, so it is never taken for empty.
    unread: HashSet<PathBuf>,
}

impl PickedFolder {
    pub fn put(&self, path: &str, bytes: Vec<u8>) {
        self.contents().files.insert(Path::new(path), bytes);
    }

    pub fn put_name(&self, path: &str) {
        let path = Path::new(path);
        let mut contents = self.contents();
        contents.files.insert(path, Vec::new());
        let canonical = contents.files.resolve(path);
        contents.unread.insert(canonical);
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for PickedFolder {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        self.contents().files.kind(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        self.contents().files.list(folder)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Cow<'_, [u8]>> {
        let contents = self.contents();
        if contents.unread.contains(&contents.files.resolve(path)) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let bytes = contents.files.read(path, limit)?;
        Ok(Cow::Owned(bytes.into_owned()))
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        self.contents().files.canonical(path)
    }
}
