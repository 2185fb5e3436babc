//! Says in our own words why a value has the wrong shape, and what to write in its place.
//!
//! - serde gives its reasons only as English text. Their first words tell which sort each is.
//! - A reason of any other sort is passed on whole, so that no clue is lost.

use rulepack_pbs::{Text, text};
use serde_path_to_error::{Path, Segment};

/// The reason and the next step, for serde's `cause` at `path`.
pub(super) fn explain(cause: &str, path: &Path) -> Text {
    reworded(cause, path).unwrap_or_else(|| {
        text!(
            "{cause}; compare it with this operation in the manual",
            "no es lo que se esperaba ({cause}); compáralo con esta operación en el manual"
        )
    })
}

fn reworded(cause: &str, path: &Path) -> Option<Text> {
    if let Some(field) = cause.strip_prefix("missing field ") {
        return Some(text!("{field} is missing; add that field", "falta {field}; añade ese campo"));
    }
    // What was found is the user's text and may hold these words too, so the last of them count.
    let (problem, expected) = cause.rsplit_once(", expected ")?;
    if let Some(name) = problem.strip_prefix("unknown variant ") {
        let known = names_in(expected);
        return Some(text!(
            "there is no option {name}; use one of these: {known}",
            "no existe la opción {name}; usa una de estas: {known}"
        ));
    }
    if let Some(name) = problem.strip_prefix("unknown field ") {
        let known = names_in(expected);
        return Some(text!(
            "there is no field {name}; use one of these: {known}",
            "no existe el campo {name}; usa uno de estos: {known}"
        ));
    }
    if let Some(Segment::Enum { variant }) = path.iter().next_back() {
        if problem == "invalid type: unit variant" {
            return Some(text!(
                "`{variant}` needs a value; write `{{\"{variant}\": ...}}`, with the value that the manual gives for it",
                "`{variant}` necesita un valor; escribe `{{\"{variant}\": ...}}`, con el valor que indica el manual"
            ));
        }
        if expected == "unit" {
            return Some(text!(
                "`{variant}` takes no value; write just `\"{variant}\"`, with no braces",
                "`{variant}` no lleva valor; escribe solo `\"{variant}\"`, sin llaves"
            ));
        }
    }
    let wanted = shape(expected)?;
    match problem.strip_prefix("invalid type: ").or_else(|| problem.strip_prefix("invalid value: ")) {
        Some(found) => Some(text!(
            "this {found} does not fit here; write {wanted}",
            "este valor no sirve aquí; escribe {wanted}";
            wanted
        )),
        None => Some(text!(
            "this list does not fit here; write {wanted}",
            "esta lista no sirve aquí; escribe {wanted}";
            wanted
        )),
    }
}

/// The names that stand in backticks, with no English word between them.
fn names_in(expected: &str) -> String {
    Vec::from_iter(expected.split('`').skip(1).step_by(2).map(|name| format!("`{name}`"))).join(", ")
}

/// What serde expected, in the terms of JSON.
fn shape(expected: &str) -> Option<Text> {
    if let Some(length) = expected.strip_prefix("an array of length ") {
        return Some(text!("a list of {length} values", "una lista de {length} valores"));
    }
    Some(match expected {
        "u8" | "u16" | "u32" | "u64" | "usize" => text!(
            "a whole number, 0 or more and not too large",
            "un número entero, de 0 en adelante y no demasiado grande"
        ),
        "i8" | "i16" | "i32" | "i64" => {
            text!("a whole number that is not too large", "un número entero no demasiado grande")
        }
        "f32" | "f64" => text!("a number", "un número"),
        "a boolean" => text!("`true` or `false`", "`true` o `false`"),
        "a string" => text!("text in quotes", "un texto entre comillas"),
        "a sequence" => text!("a list", "una lista"),
        "fewer elements in array" => text!("a shorter list", "una lista más corta"),
        "string or map" | "map with a single key" => text!(
            "one option: its name in quotes, or an object with its name as the only key",
            "una sola opción: su nombre entre comillas, o un objeto con su nombre como única clave"
        ),
        _ if expected == "a map" || expected.starts_with("struct ") => text!("an object", "un objeto"),
        _ => return None,
    })
}
