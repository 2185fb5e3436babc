//! Reads a command's input file, in whatever encoding it was saved. `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use rulepack::json::{self, JsonError};
use rulepack::pbs::{Decoded, Text, text};
use serde_json::Value;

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

/// One line of a JSON Lines file.
pub struct JsonLine(json::Line);

/// The lines that aren't blank. They end early once nobody reads the answers.
pub fn json_lines(path: &Path) -> Result<impl Iterator<Item = JsonLine>, Failure> {
    Ok(json_lines_of(path, &read_text(path)?).take_while(|_| !stdout_is_closed()))
}

/// All the lines that aren't blank, of a file that has been read.
pub fn json_lines_of(path: &Path, written: &str) -> impl Iterator<Item = JsonLine> + use<> {
    json::lines(&name_of(path), written).map(JsonLine)
}

impl JsonLine {
    /// Its `id`, or null.
    pub fn id(&self) -> Value {
        self.0.id()
    }

    pub fn parse<T>(&self, read: impl FnOnce(&Value) -> Result<T, serde_json::Error>) -> Result<T, Text> {
        let value = self.0.value().map_err(|error| error.text())?;
        read(value).map_err(|error| JsonError::Form { place: String::new(), cause: error.to_string() }.text())
    }

    /// An error, with this line's file and number before it.
    pub fn locate(&self, error: &Text) -> Text {
        self.0.locate(error)
    }
}
