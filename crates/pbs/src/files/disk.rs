//! The machine's own files.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::tree::{Files, PathKind, within_limit};

/// The machine's own files. Relative paths start at the working directory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        match fs::metadata(path) {
            Ok(found) if found.is_file() => Some(PathKind::File),
            Ok(found) if found.is_dir() => Some(PathKind::Folder),
            Ok(_) => Some(PathKind::Other),
            Err(_) => path.is_symlink().then_some(PathKind::Other),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        let mut found = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            // The listing already tells the kind of all but links, which saves a call for each file.
            let kind = match entry.file_type() {
                Ok(kind) if kind.is_file() => PathKind::File,
                Ok(kind) if kind.is_dir() => PathKind::Folder,
                _ => self.kind(&entry.path()).unwrap_or(PathKind::Other),
            };
            found.push((entry.file_name(), kind));
        }
        Ok(found)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Cow<'_, [u8]>> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > limit as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        // A pipe has no size, so the limit also applies while reading.
        let mut bytes = Vec::with_capacity(size as usize);
        file.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
        within_limit(Cow::Owned(bytes), limit)
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn is_on_disk(&self) -> bool {
        true
    }
}
