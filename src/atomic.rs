//! Replaces a file in one step. The program shares this with the library, and it is no part of the public API.
//!
//! - The file keeps its permissions, its owner, its group and any symbolic link to it.
//! - A temporary file exists only while [`lock`] is held, so whoever holds it may end the process.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rulepack_pbs::{Text, text};

/// How many symbolic links in a row are followed.
const MAX_LINKS: usize = 40;

/// The temporary file of a set of changes. Its name is fixed, so that it can be found after a kill.
const NEW_FILE: &str = ".rulepack-new";

/// Waits until no file is half written, and holds back all other writing until it is dropped.
pub fn lock() -> MutexGuard<'static, ()> {
    static WRITING: Mutex<()> = Mutex::new(());
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Tells a set of changes that is being written to take itself back. The process must then end.
pub fn interrupt() {
    IS_INTERRUPTED.store(true, Ordering::SeqCst);
}

pub(crate) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::SeqCst)
}

/// A file that is about to be written. Dropping it leaves everything as it was.
pub struct Draft {
    target: PathBuf,
}

impl Draft {
    /// Fails if `path` is read-only, is not a file, or is in a folder that cannot be written to.
    pub fn new(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == "-" || path.metadata().is_ok_and(|old| !old.is_file()) {
            return Err(ErrorKind::InvalidFilename.into());
        }
        let target = resolve(path)?;
        if target.metadata().is_ok_and(|old| old.permissions().readonly()) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let draft = Self { target };
        // The system removes this trial file, however the process ends.
        tempfile::tempfile_in(draft.folder()?)?;
        Ok(draft)
    }

    /// The file that will be written, with every link followed.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Whether another program has the file open in a way that stops it from being replaced, as Excel does.
    pub fn is_in_use(&self) -> bool {
        is_in_use(&self.target)
    }

    /// Puts `bytes` in the file's place. A file that is in use gives [`ErrorKind::ResourceBusy`].
    pub fn finish(self, bytes: &[u8]) -> io::Result<()> {
        let _writing = lock();
        self.replace(&tempfile::Builder::new(), bytes)
    }

    /// Like [`finish`](Self::finish), for a caller that holds [`lock`] and is the only writer in the folder.
    pub(crate) fn finish_in_set(self, bytes: &[u8]) -> io::Result<()> {
        Self::remove_leftover(&self.target);
        self.replace(tempfile::Builder::new().prefix(NEW_FILE).rand_bytes(0), bytes)
    }

    /// Deletes the temporary file that a killed [`finish_in_set`](Self::finish_in_set) left beside `path`.
    pub(crate) fn remove_leftover(path: &Path) {
        if let Ok(target) = resolve(path) {
            // There is usually none.
            let _ = std::fs::remove_file(target.with_file_name(NEW_FILE));
        }
    }

    fn replace(self, temporary: &tempfile::Builder, bytes: &[u8]) -> io::Result<()> {
        let mut new = temporary.make_in(self.folder()?, |path| File::create_new(path))?;
        let mut has_right_owner = true;
        if let Ok(old) = self.target.metadata() {
            // The owner goes first, because changing it can clear some permissions.
            has_right_owner = copy_owner(&old, new.as_file()).is_ok();
            new.as_file().set_permissions(old.permissions())?;
        }
        new.write_all(bytes)?;
        new.as_file().sync_all()?;

        // Only root may give a file away. Anyone else keeps its owner by writing into the old file.
        if !has_right_owner && let Ok(mut old) = File::options().write(true).open(&self.target) {
            // The bytes are known to fit, and this frees their room.
            new.close()?;
            old.write_all(bytes)?;
            old.set_len(bytes.len() as u64)?;
            return old.sync_all();
        }
        match new.persist(&self.target) {
            Ok(_) => Ok(()),
            // Windows says only "access denied" here.
            Err(_) if self.is_in_use() => Err(ErrorKind::ResourceBusy.into()),
            Err(failure) => Err(failure.error),
        }
    }

    fn folder(&self) -> io::Result<&Path> {
        Ok(self.target.parent().ok_or(ErrorKind::InvalidFilename)?)
    }
}

/// Why a file could not be written, and what to do about it.
pub fn explain(error: &io::Error) -> Text {
    match error.kind() {
        ErrorKind::ResourceBusy => text!(
            "it is open in another program, such as Excel; close it there",
            "está abierto en otro programa, como Excel; ciérralo allí"
        ),
        ErrorKind::NotFound | ErrorKind::NotADirectory => text!(
            "its folder does not exist; name a file in a folder that you can write to",
            "su carpeta no existe; indica un archivo en una carpeta en la que puedas escribir"
        ),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => text!(
            "it is read-only, or its folder is; allow writing to it",
            "es de solo lectura, o lo es su carpeta; permite escribir en él"
        ),
        ErrorKind::InvalidFilename | ErrorKind::IsADirectory => text!(
            "it is not a file's name; name a file in a folder that you can write to",
            "no es un nombre de archivo; indica un archivo en una carpeta en la que puedas escribir"
        ),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            text!("the disk is full; free some space", "el disco está lleno; libera espacio")
        }
        _ => Text::same(error),
    }
}

/// The one spelling of a file that may not exist yet, so that a link to it is kept too.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    if let Ok(real) = path.canonicalize() {
        return Ok(real);
    }
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let folder = path.parent().ok_or(ErrorKind::InvalidFilename)?;
        let name = path.file_name().ok_or(ErrorKind::InvalidFilename)?;
        // Some drives on Windows have no canonical paths.
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        match path.read_link() {
            Ok(destination) => path = folder.join(destination),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(ErrorKind::InvalidFilename.into())
}

#[cfg(unix)]
fn copy_owner(old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let made = new.metadata()?;
    if made.uid() == old.uid() && made.gid() == old.gid() {
        return Ok(());
    }
    fchown(new, Some(old.uid()), Some(old.gid()))
}

/// Elsewhere a file gets its rights from its folder.
#[cfg(not(unix))]
fn copy_owner(_old: &Metadata, _new: &File) -> io::Result<()> {
    Ok(())
}

#[cfg(windows)]
fn is_in_use(path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE: u32 = 0x0001_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    // A file can be replaced only while nobody has it open. Asking for it alone finds that out, and changes nothing.
    let opened = File::options().access_mode(DELETE).share_mode(0).open(path);
    opened.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION))
}

/// Elsewhere an open file can be replaced.
#[cfg(not(windows))]
fn is_in_use(_path: &Path) -> bool {
    false
}
