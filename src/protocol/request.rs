//! Reads a request: its envelope, and then an operation's arguments.
//!
//! - A field that nothing reads is an error, at any depth, and an error names its place.
//! - `3.0` is as good as `3`, because Godot and other engines hold every JSON number as a float.
//! - `[]` is as good as `{}`, because Lua has one empty table for both.

mod empty_tables;
mod wording;

use rulepack_pbs::{Lang, text};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Error, ErrorCode, Result, VERSION};
use crate::json::make_whole;

/// The longest request.
pub const MAX_REQUEST_BYTES: usize = 256 << 20;
/// The most numbers, strings, lists and objects in a request. Each takes some fifty times its size once it is read.
pub(super) const MAX_VALUES: usize = 1_000_000;

pub(super) struct Request(Map<String, Value>);

/// An operation's arguments, and the language of its answer.
pub(super) struct Args {
    pub fields: Map<String, Value>,
    pub lang: Lang,
}

impl Request {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let bad = |message| Error::new(ErrorCode::BadJson, message);
        if bytes.len() > MAX_REQUEST_BYTES {
            let limit = MAX_REQUEST_BYTES >> 20;
            return Err(bad(text!(
                "the request is over {limit} MiB; load a pack of that size from its folder",
                "la petición supera los {limit} MiB; carga un paquete de ese tamaño desde su carpeta"
            )));
        }
        if has_too_many_values(bytes) {
            let message = text!(
                "the request holds over {MAX_VALUES} values; split it into smaller requests",
                "la petición contiene más de {MAX_VALUES} valores; divídela en peticiones más pequeñas"
            );
            return Err(Error::new(ErrorCode::BadRequest, message));
        }
        let written = str::from_utf8(bytes).map_err(|error| {
            let at = error.valid_up_to();
            bad(text!(
                "the request is not UTF-8 at byte {at}; encode it as UTF-8",
                "la petición no es UTF-8 en el byte {at}; codifícala en UTF-8"
            ))
        })?;
        // .NET and PowerShell start a stream with a byte order mark.
        match serde_json::from_str(written.trim_start_matches('\u{feff}')) {
            Ok(Value::Object(fields)) => Ok(Self(fields)),
            Ok(_) => Err(Error::new(
                ErrorCode::BadRequest,
                text!("a request is an object with an `op`", "una petición es un objeto con un `op`"),
            )),
            Err(error) => Err(bad(text!(
                "the request is not JSON ({error}); send one whole object",
                "la petición no es JSON ({error}); envía un objeto completo"
            ))),
        }
    }

    pub fn id(&mut self) -> Option<Value> {
        self.0.shift_remove("id")
    }

    pub fn lang(&mut self) -> Result<Option<Lang>> {
        self.take("lang")
    }

    /// Whether the client wants to hear how far a long operation has come.
    pub fn wants_progress(&mut self) -> Result<bool> {
        Ok(self.take::<Option<bool>>("progress")?.unwrap_or(false))
    }

    pub fn operation(mut self, lang: Lang) -> Result<(String, Args)> {
        self.0.values_mut().for_each(make_whole);
        if let Some(asked) =
            self.take::<Option<u64>>("protocol")?.filter(|&asked| asked != u64::from(VERSION))
        {
            let message = text!(
                "the request is for protocol {asked}, and this release speaks {VERSION}; use a matching release",
                "la petición es del protocolo {asked} y esta versión habla el {VERSION}; usa una versión acorde"
            );
            return Err(Error::new(ErrorCode::UnsupportedProtocol, message));
        }
        let name = self.take::<Option<String>>("op")?.ok_or_else(|| {
            Error::at(ErrorCode::BadRequest, "op", text!("name an operation", "indica una operación"))
        })?;
        Ok((name, Args { fields: self.0, lang }))
    }

    fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<T> {
        read(self.0.shift_remove(key).unwrap_or_default(), key)
    }
}

impl Args {
    pub fn has(&self, key: &str) -> bool {
        self.fields.contains_key(key)
    }

    /// Reads one argument, and leaves the others.
    pub fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<T> {
        read(self.fields.shift_remove(key).unwrap_or_default(), key)
    }

    /// One argument, if it is there and well formed. It stays among the arguments.
    pub fn peek<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        read(self.fields.get(key)?.clone(), key).ok()
    }

    pub fn read<T: DeserializeOwned>(self) -> Result<T> {
        read(self.fields.into(), "")
    }
}

/// Whether JSON holds more than [`MAX_VALUES`], found without building any of them.
pub(super) fn has_too_many_values(json: &[u8]) -> bool {
    if json.len() <= MAX_VALUES {
        return false;
    }
    // Outside a string, every value but the first comes after one of three marks.
    let mut values = 0;
    let mut is_in_string = false;
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => _ = bytes.next(),
            b',' | b'[' | b'{' if !is_in_string => values += 1,
            _ => {}
        }
    }
    values > MAX_VALUES
}

/// Reads the value that is at `root` in a request.
pub(super) fn read<T: DeserializeOwned>(mut value: Value, root: &str) -> Result<T> {
    let mut unknown = Vec::new();
    let read = empty_tables::settle(&mut value, |value| {
        unknown.clear();
        let mut note = |path: serde_ignored::Path<'_>| unknown.push(place_of(&path));
        serde_path_to_error::deserialize(serde_ignored::Deserializer::new(value, &mut note))
    });
    // A misspelt field is also a missing one, and its spelling is the better clue.
    let (place, reason) = match (unknown.into_iter().next(), read) {
        (None, Ok(value)) => return Ok(value),
        (Some(place), _) => (
            place,
            text!(
                "there is no such field; check its spelling",
                "no existe ese campo; revisa cómo se escribe"
            ),
        ),
        (None, Err(error)) => {
            let place = error.path().to_string();
            let reason = wording::explain(&error.inner().to_string(), error.path());
            (format!(".{}", place.trim_matches('.')), reason)
        }
    };
    Err(match format!("{root}{place}").replace(".[", "[").trim_matches('.') {
        "" => Error::new(ErrorCode::BadRequest, reason),
        place => Error::at(ErrorCode::BadRequest, place, reason),
    })
}

fn place_of(path: &serde_ignored::Path<'_>) -> String {
    use serde_ignored::Path;
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, index } => format!("{}[{index}]", place_of(parent)),
        Path::Map { parent, key } => format!("{}.{key}", place_of(parent)),
        Path::Some { parent } | Path::NewtypeStruct { parent } | Path::NewtypeVariant { parent } => {
            place_of(parent)
        }
    }
}
