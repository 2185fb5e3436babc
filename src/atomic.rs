//! Replaces a file in one step, keeping its permissions and any link to it. The program shares this with
//! the library, and it is no part of the public API.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file that is about to be written. Dropping it leaves everything as it was.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// Fails if `path` is read-only, is not a file, or is in a folder that cannot be written to.
    pub fn new(path: &Path) -> io::Result<Self> {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old = target.metadata().ok();
        if path.as_os_str() == "-" || old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(ErrorKind::InvalidFilename.into());
        }
        let permissions = old.map(|old| old.permissions());
        if permissions.as_ref().is_some_and(|permissions| permissions.readonly()) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let folder = target.parent().ok_or(ErrorKind::InvalidFilename)?;
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        permissions.map(|permissions| file.as_file().set_permissions(permissions)).transpose()?;
        Ok(Self { file, target })
    }

    /// Puts `bytes` in the file's place.
    pub fn finish(mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.file.as_file().sync_all()?;
        self.file.persist(self.target).map(drop).map_err(|failure| failure.error)
    }
}
