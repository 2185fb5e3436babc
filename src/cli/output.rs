//! Writes a file that the user asked for, whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rulepack::pbs::text;
use tempfile::NamedTempFile;

use super::common::Failure;

/// Makes or replaces a file.
pub fn write_file(path: &Path, content: &str) -> Result<(), Failure> {
    let write = |(mut draft, target): (NamedTempFile, PathBuf)| {
        draft.write_all(content.as_bytes())?;
        draft.persist(target).map(drop).map_err(|failure| failure.error)
    };
    draft(path).and_then(write).map_err(|error| failure(path, &error))
}

/// Fails now if [`write_file`] would, before long work is spent on the content.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    draft(path).map(drop).map_err(|error| failure(path, &error))
}

fn draft(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.as_os_str() == "-" || path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::ErrorKind::InvalidFilename.into());
    }
    let folder = target.parent().ok_or(io::ErrorKind::InvalidFilename)?;
    Ok((tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?, target))
}

fn failure(path: &Path, error: &io::Error) -> Failure {
    let (name, why) = (path.display(), error.kind());
    Failure(text!(
        "cannot write {name}: {why}; name a file in a folder that you can write to",
        "no se puede escribir {name}: {why}; indica un archivo en una carpeta en la que puedas escribir"
    ))
}
