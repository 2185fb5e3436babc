//! The trait for a tree of files, and the helpers that its implementations share.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fmt::Debug;
use std::io;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};

/// What is at a path, after following any link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathKind {
    /// A file that can be read to its end.
    File,
    /// A folder.
    Folder,
    /// A link that leads nowhere, a pipe or a device.
    Other,
}

/// A tree of files to read. Implement it to load packs from an archive or from an engine's own storage.
pub trait Files: Debug + Send + Sync + RefUnwindSafe {
    /// What is at `path`, if anything is.
    fn kind(&self, path: &Path) -> Option<PathKind>;

    /// The name and kind of all that is directly in `folder`, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>>;

    /// The contents of a file. One of over `limit` bytes fails with [`io::ErrorKind::FileTooLarge`].
    fn read(&self, path: &Path, limit: usize) -> io::Result<Cow<'_, [u8]>>;

    /// The one spelling that all paths to this file or folder share, if it exists.
    fn canonical(&self, path: &Path) -> Option<PathBuf>;

    /// Like [`canonical`](Self::canonical), for a path that need not exist: the part that does not is kept as it is.
    fn resolve(&self, path: &Path) -> PathBuf {
        let resolved = path.ancestors().find_map(|ancestor| {
            let mut real = self.canonical(if ancestor == "" { Path::new(".") } else { ancestor })?;
            real.extend(path.strip_prefix(ancestor).ok()?);
            Some(real)
        });
        resolved.unwrap_or_else(|| path.to_owned())
    }

    /// Whether these paths are also those of the machine's disk, so that a fix can be written to them.
    fn is_on_disk(&self) -> bool {
        false
    }

    /// Whether there is a file at `path`.
    fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(PathKind::File)
    }

    /// Whether there is a folder at `path`.
    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(PathKind::Folder)
    }
}

/// `bytes`, unless they are over `limit`.
pub(super) fn within_limit(bytes: Cow<'_, [u8]>, limit: usize) -> io::Result<Cow<'_, [u8]>> {
    if bytes.len() > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

/// The folder that holds `path`. For a bare name, that is the working directory.
pub(crate) fn parent_of(path: &Path) -> Option<&Path> {
    path.parent().map(|parent| if parent == "" { Path::new(".") } else { parent })
}

/// Whether the last part of `path` is `name`, in any case.
pub(crate) fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}
