//! Writes a set of new files into a folder.
//!
//! - Nothing is overwritten: if one of the files exists, none is written.
//! - All of the files appear, or none does. They are written in a temporary folder, and then moved.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rulepack::atomic;
use rulepack::pbs::text;

use super::common::Failure;
use super::output::finish_writing_on_interrupt;

/// `files` are paths within the folder, with `/`, and their contents.
pub fn unpack(folder: &Path, files: impl Iterator<Item = (String, String)>) -> Result<(), Failure> {
    let files: Vec<(PathBuf, String)> = files.map(|(name, text)| (name.split('/').collect(), text)).collect();
    for (name, _) in &files {
        let path = folder.join(name);
        // A folder above the file may exist. Anything else on its path is in the way.
        let is_in_the_way =
            |part: &&Path| part.symlink_metadata().is_ok() && (*part == path || !part.is_dir());
        if let Some(obstacle) = path.ancestors().find(is_in_the_way) {
            let obstacle = obstacle.display();
            return Err(Failure(text!(
                "`{obstacle}` already exists, so nothing was written; choose a new or an empty folder",
                "`{obstacle}` ya existe, así que no se ha escrito nada; elige una carpeta nueva o vacía"
            )));
        }
    }
    finish_writing_on_interrupt();
    write_all(folder, &files).map_err(|error| {
        let folder = folder.display();
        let reason = atomic::explain(&error);
        Failure(text!(
            "cannot write `{folder}`, so nothing was written: {reason}",
            "no se puede escribir `{folder}`, así que no se ha escrito nada: {reason}";
            reason
        ))
    })
}

fn write_all(folder: &Path, files: &[(PathBuf, String)]) -> io::Result<()> {
    let _writing = atomic::lock();
    // Moving works only within one disk, so the temporary folder goes in the nearest folder that exists.
    let folder = std::path::absolute(folder)?;
    let base = folder.ancestors().find(|it| it.is_dir()).ok_or(io::ErrorKind::NotFound)?;
    let staging = tempfile::tempdir_in(base)?;
    let staged = staging.path().join("files");
    for (name, text) in files {
        let path = staged.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&staged))?;
        fs::write(path, text)?;
    }
    if let Some(parent) = folder.parent() {
        fs::create_dir_all(parent)?;
    }

    let mut moved = Vec::new();
    let result = merge(&staged, &folder, &mut moved);
    if result.is_err() {
        for (from, to) in moved {
            // The first error is the one to report.
            let _ = fs::rename(to, from);
        }
    }
    result
}

/// Moves `from` to `to`, or into it if that folder exists. Each move is noted, so that it can be undone.
fn merge(from: &Path, to: &Path, moved: &mut Vec<(PathBuf, PathBuf)>) -> io::Result<()> {
    if to.is_dir() {
        for entry in fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()? {
            merge(&entry.path(), &to.join(entry.file_name()), moved)?;
        }
        return Ok(());
    }
    if to.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    fs::rename(from, to)?;
    moved.push((from.to_owned(), to.to_owned()));
    Ok(())
}
