//! Reads a command's input file, in whatever encoding it was saved. `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rulepack::json;
use rulepack::pbs::{Decoded, text};

use super::common::{Failure, stdout_is_closed};

/// The largest input, in bytes.
const MAX_INPUT: u64 = 1 << 30;

/// What errors call an input file.
pub fn name_of(path: &Path) -> String {
    if path.as_os_str() == "-" { "<stdin>".into() } else { path.display().to_string() }
}

/// The text of a file, in which a bare CR has become a line end.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let name = name_of(path);
    let bytes = read_bytes(path).map_err(|error| {
        Failure(match error.kind() {
            io::ErrorKind::NotFound => {
                text!(
                    "cannot read {name}: {error}; check the path",
                    "no se puede leer {name}: no existe; revisa la ruta"
                )
            }
            _ => text!(
                "cannot read {name}: {error}; check the path",
                "no se puede leer {name}: {error}; revisa la ruta"
            ),
        })
    })?;
    if bytes.len() as u64 > MAX_INPUT {
        return Err(Failure(text!(
            "{name} is larger than 1 GiB; split it",
            "{name} ocupa más de 1 GiB; divídelo"
        )));
    }
    Ok(json::with_plain_line_ends(&Decoded::new(&bytes).into_text()).into_owned())
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path.as_os_str() == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    // One byte over the limit is enough to refuse the file.
    source.take(MAX_INPUT + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The lines of a JSON Lines file that aren't blank. They end early once nobody reads the answers.
pub fn json_lines(path: &Path) -> Result<impl Iterator<Item = json::Line>, Failure> {
    let lines = json::lines(&name_of(path), &read_text(path)?);
    Ok(lines.take_while(|_| !stdout_is_closed()))
}

#[derive(clap::Args)]
pub struct PackArg {
    /// A pack's folder, a game's folder, its PBS folder, or a built-in pack such as `demo`
    #[arg(default_value = ".")]
    pub pack: PathBuf,
}

/// Sorts out `[PACK] WORD...`, where the command takes up to `most` words after the pack.
///
/// Inside a pack's folder, a first word that names no pack is the first of the others.
pub fn pack_and_words(first: &Path, rest: &[String], most: usize) -> (PathBuf, Vec<String>) {
    let word = first.to_string_lossy().into_owned();
    let names_a_pack = first.exists() || rulepack::built_in().contains_key(&word);
    let is_inside_a_pack = ["pack.txt", "PBS", "pokemon.txt"].iter().any(|name| Path::new(name).exists());
    if rest.len() >= most || names_a_pack || !is_inside_a_pack {
        return (first.to_owned(), rest.to_vec());
    }
    let mut words = vec![word];
    words.extend_from_slice(rest);
    (PathBuf::from("."), words)
}
