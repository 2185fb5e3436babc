//! Writes a set of new files into a folder.
//!
//! - Nothing is overwritten: if one of the files exists, none is written.
//! - Each file appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use rulepack::pbs::text;

use super::common::Failure;

/// `files` are paths within the folder, with `/`, and their contents.
pub fn unpack(folder: &Path, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<(), Failure> {
    let files = files.iter().map(|(name, bytes)| {
        (name.as_ref().split('/').fold(folder.to_owned(), |path, part| path.join(part)), bytes.as_ref())
    });
    if let Some((path, _)) = files.clone().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let path = path.display();
        return Err(Failure(text!(
            "`{path}` already exists, so nothing was written; choose a new or an empty folder",
            "`{path}` ya existe, así que no se ha escrito nada; elige una carpeta nueva o vacía"
        )));
    }
    for (path, bytes) in files {
        create(&path, bytes).map_err(|error| {
            let path = path.display();
            Failure(text!(
                "cannot write `{path}`: {error}; choose a folder that you can write to",
                "no se puede escribir `{path}`: {error}; elige una carpeta en la que puedas escribir"
            ))
        })?;
    }
    Ok(())
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}
