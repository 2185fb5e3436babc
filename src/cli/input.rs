//! Reads a command's input file, in whatever encoding it was saved. `-` is standard input.

use std::io::Read;
use std::path::Path;

use rulepack::pbs::{Decoded, Text, text};
use serde_json::Value;

use super::common::Failure;

/// The largest input, in bytes.
const MAX_INPUT: u64 = 1 << 30;

pub fn read_text(path: &Path) -> Result<String, Failure> {
    let (mut bytes, name) = (Vec::new(), path.display());
    let source: std::io::Result<Box<dyn Read>> = if path.as_os_str() == "-" {
        Ok(Box::new(std::io::stdin()))
    } else {
        std::fs::File::open(path).map(|file| Box::new(file) as _)
    };
    source.and_then(|source| source.take(MAX_INPUT + 1).read_to_end(&mut bytes)).map_err(|error| {
        Failure(text!(
            "cannot read {name}: {error}; check the path",
            "no se puede leer {name}: {error}; revisa la ruta"
        ))
    })?;
    if bytes.len() as u64 > MAX_INPUT {
        return Err(Failure(text!(
            "{name} is larger than 1 GiB; split it",
            "{name} ocupa más de 1 GiB; divídelo"
        )));
    }
    Ok(Decoded::new(&bytes).into_text())
}

/// One line of a JSON Lines file.
pub struct JsonLine {
    place: String,
    value: Result<Value, serde_json::Error>,
}

/// The lines that aren't blank, each parsed as it is reached.
pub fn json_lines(path: &Path) -> Result<impl Iterator<Item = JsonLine>, Failure> {
    Ok(json_lines_of(path, &read_text(path)?))
}

/// The same, for a file that has been read.
pub fn json_lines_of(path: &Path, written: &str) -> impl Iterator<Item = JsonLine> + use<> {
    let name = if path.as_os_str() == "-" { "<stdin>".into() } else { path.display().to_string() };
    let lines: Vec<String> = written.lines().map(String::from).collect();
    let filled = (1..).zip(lines).filter(|(_, line): &(u64, String)| !line.trim().is_empty());
    filled.map(move |(number, line)| JsonLine {
        place: format!("{name}:{number}"),
        value: serde_json::from_str(&line),
    })
}

impl JsonLine {
    /// Its `id`, or null.
    pub fn id(&self) -> Value {
        self.value.as_ref().ok().and_then(|value| value.get("id")).cloned().unwrap_or_default()
    }

    pub fn parse<T>(&self, read: impl FnOnce(&Value) -> Result<T, serde_json::Error>) -> Result<T, Text> {
        match &self.value {
            Ok(value) => read(value).map_err(|error| {
                text!(
                    "this is not what the command takes: {error}",
                    "esto no es lo que espera la orden: {error}"
                )
            }),
            Err(error) => Err(text!(
                "this is not JSON ({error}); put one whole object on each line",
                "esto no es JSON ({error}); pon un objeto completo en cada línea"
            )),
        }
    }

    /// An error, with this line's file and number before it.
    pub fn locate(&self, Text { en, es }: &Text) -> Text {
        text!("{}: {en}", "{}: {es}", self.place)
    }
}
