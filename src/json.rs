//! Reads the JSON that users and their tools write, the same way for every command.
//!
//! - `5.0` is as good as `5`, because Godot, spreadsheets and other tools hold every number as a float.
//! - A byte order mark, no-break spaces between values, and any line ends are accepted.
//! - An error comes whole in each language, and names the line of a JSON Lines file.

use std::borrow::Cow;

use rulepack_pbs::{Text, text};
use serde::Deserialize;
use serde_json::Value;

/// Up to this, a float holds every whole number exactly.
const MAX_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Why some JSON could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum JsonError {
    /// It is not JSON at all.
    Syntax {
        /// The cause, in the parser's English.
        cause: String,
        /// The column at which reading stopped.
        column: usize,
        /// Whether it has the curly quote marks of a word processor.
        has_curly_quotes: bool,
    },
    /// It is JSON, but not of the form that is needed.
    Form {
        /// The value that is wrong, such as `party[0].level`. It is empty if that is the whole.
        place: String,
        /// The cause, in the parser's English.
        cause: String,
    },
}

impl JsonError {
    /// The cause and the next step.
    pub fn text(&self) -> Text {
        match self {
            Self::Syntax { has_curly_quotes: true, .. } => text!(
                "this is not JSON: it has curly quote marks; type them again as plain `\"`",
                "esto no es JSON: tiene comillas tipográficas; escríbelas de nuevo como `\"`"
            ),
            Self::Syntax { cause, column, .. } => text!(
                "this is not JSON ({cause}); put one whole object on each line",
                "esto no es JSON (falla en la columna {column}); pon un objeto completo en cada línea"
            ),
            Self::Form { place, cause } => {
                let place = if place.is_empty() { String::new() } else { format!("{place}: ") };
                let spanish = in_spanish(cause);
                text!(
                    "this is not what the command takes: {place}{cause}",
                    "esto no es lo que espera la orden: {place}{spanish}"
                )
            }
        }
    }
}

/// serde words its errors in English only. Their first words tell which sort each is, and names stand in backticks.
fn in_spanish(cause: &str) -> String {
    let mut names = cause.split('`').skip(1).step_by(2).map(|name| format!("`{name}`"));
    let first = names.next().unwrap_or_default();
    let known = Vec::from_iter(names).join(", ");
    let choices = if known.is_empty() { known } else { format!("; elige entre {known}") };
    let expected = cause.rsplit_once("expected ").map_or("", |(_, expected)| expected);
    if cause.starts_with("missing field") {
        format!("falta el campo {first}")
    } else if cause.starts_with("unknown field") {
        format!("no existe el campo {first}{choices}")
    } else if cause.starts_with("unknown variant") {
        format!("no existe la opción {first}{choices}")
    } else if cause.starts_with("invalid length") {
        "la lista no tiene el número correcto de elementos".to_owned()
    } else {
        let wanted = match expected {
            "u8" | "u16" | "u32" | "u64" | "usize" => {
                "un número entero, de 0 en adelante y no demasiado grande"
            }
            "i8" | "i16" | "i32" | "i64" => "un número entero, no demasiado grande",
            "f64" => "un número",
            "a boolean" => "`true` o `false`",
            "a string" => "un texto entre comillas",
            "a sequence" => "una lista",
            _ if expected.starts_with("an array") => "una lista",
            _ if expected == "a map" || expected.starts_with("struct") => "un objeto",
            _ => "otra clase de valor",
        };
        format!("aquí debe ir {wanted}")
    }
}

/// Parses one JSON value, with every whole number as an integer.
pub fn parse(written: &str) -> Result<Value, JsonError> {
    let mut value = parse_as_written(written)?;
    make_whole(&mut value);
    Ok(value)
}

/// Reads a parsed value as a `T`.
pub fn read<'v, T: Deserialize<'v>>(value: &'v Value) -> Result<T, JsonError> {
    serde_path_to_error::deserialize(value).map_err(|error| JsonError::Form {
        place: error.path().to_string().trim_matches('.').to_owned(),
        cause: error.inner().to_string(),
    })
}

/// Turns every float that is a whole number, at any depth, into an integer.
pub fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() <= MAX_EXACT) {
                *value = Value::from(whole as i64);
            }
        }
        _ => {}
    }
}

fn parse_as_written(written: &str) -> Result<Value, JsonError> {
    serde_json::from_str(&with_plain_spaces(written)).map_err(|error| JsonError::Syntax {
        cause: error.to_string(),
        column: error.column(),
        has_curly_quotes: outside_strings(written)
            .any(|(letter, is_outside)| is_outside && matches!(letter, '“' | '”')),
    })
}

/// Text pasted from a web page or a word processor has spaces that JSON does not allow. Those in strings stay.
fn with_plain_spaces(written: &str) -> Cow<'_, str> {
    if written.is_ascii() {
        return written.into();
    }
    let plain =
        |(letter, is_outside)| if is_outside && is_blank(letter) && letter != '\n' { ' ' } else { letter };
    outside_strings(written).map(plain).collect()
}

fn is_blank(letter: char) -> bool {
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    letter.is_whitespace() || matches!(letter, BYTE_ORDER_MARK | ZERO_WIDTH_SPACE)
}

/// Each character, and whether it stands outside every string.
fn outside_strings(written: &str) -> impl Iterator<Item = (char, bool)> {
    let mut in_string = false;
    let mut is_escaped = false;
    written.chars().map(move |letter| {
        if letter == '"' && !is_escaped {
            in_string = !in_string;
        }
        is_escaped = in_string && letter == '\\' && !is_escaped;
        (letter, !in_string)
    })
}

/// The same text with `\n` in place of each `\r` that stands alone, which is how old Mac programs end a line.
pub fn with_plain_line_ends(written: &str) -> Cow<'_, str> {
    let is_bare = |at: usize| !written[at..].starts_with("\r\n");
    if !written.match_indices('\r').any(|(at, _)| is_bare(at)) {
        return written.into();
    }
    written.replace("\r\n", "\n").replace('\r', "\n").into()
}

/// One line of a JSON Lines file.
#[derive(Clone, Debug)]
pub struct Line {
    place: String,
    id: Value,
    value: Result<Value, JsonError>,
}

/// The lines of a JSON Lines file that are not blank, each parsed as it is reached. `name` is for errors.
pub fn lines(name: &str, written: &str) -> impl ExactSizeIterator<Item = Line> + use<> {
    let mut filled = Vec::new();
    for (number, line) in (1u64..).zip(with_plain_line_ends(written).lines()) {
        if !line.chars().all(is_blank) {
            filled.push((number, line.to_owned()));
        }
    }
    let name = name.to_owned();
    filled.into_iter().map(move |(number, line)| Line::new(format!("{name}:{number}"), &line))
}

impl Line {
    fn new(place: String, written: &str) -> Self {
        let mut value = parse_as_written(written);
        let mut id = Value::Null;
        if let Ok(value) = &mut value {
            // The ID goes back to its sender as it came, so it is taken before any number changes.
            id = value.get("id").cloned().unwrap_or_default();
            make_whole(value);
        }
        Self { place, id, value }
    }

    /// Its `id`, or null.
    pub fn id(&self) -> Value {
        self.id.clone()
    }

    /// All of it.
    pub fn value(&self) -> Result<&Value, JsonError> {
        self.value.as_ref().map_err(JsonError::clone)
    }

    /// Reads it as a `T`.
    pub fn read<'v, T: Deserialize<'v>>(&'v self) -> Result<T, JsonError> {
        read(self.value()?)
    }

    /// An error, with this line's file and number before it.
    pub fn locate(&self, error: &Text) -> Text {
        error.prefixed(format!("{}: ", self.place))
    }
}
