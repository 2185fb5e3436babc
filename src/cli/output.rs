//! Writes a file that the user asked for, whole or not at all.

use std::io;
use std::path::Path;

use rulepack::atomic::Draft;
use rulepack::pbs::{Text, text};

use super::common::Failure;

/// Makes or replaces a file.
pub fn write_file(path: &Path, content: &str) -> Result<(), Failure> {
    Draft::new(path).and_then(|draft| draft.finish(content.as_bytes())).map_err(|error| failure(path, &error))
}

/// Fails now if [`write_file`] would, before long work is spent on the content.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    Draft::new(path).map(drop).map_err(|error| failure(path, &error))
}

fn failure(path: &Path, error: &io::Error) -> Failure {
    let name = path.display();
    let Text { en, es } = match error.kind() {
        io::ErrorKind::NotFound => text!("its folder does not exist", "su carpeta no existe"),
        io::ErrorKind::PermissionDenied => text!("it is read-only", "es de solo lectura"),
        io::ErrorKind::InvalidFilename => text!("it is not a file's name", "no es un nombre de archivo"),
        _ => text!("{error}", "{error}"),
    };
    Failure(text!(
        "cannot write {name}: {en}; name a file in a folder that you can write to",
        "no se puede escribir {name}: {es}; indica un archivo en una carpeta en la que puedas escribir"
    ))
}
