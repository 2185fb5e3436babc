//! Writes a file that the user asked for, whole or not at all.

use std::io;
use std::path::Path;

use rulepack::atomic::Draft;
use rulepack::pbs::text;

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
    let (name, why) = (path.display(), error.kind());
    Failure(text!(
        "cannot write {name}: {why}; name a file in a folder that you can write to",
        "no se puede escribir {name}: {why}; indica un archivo en una carpeta en la que puedas escribir"
    ))
}
