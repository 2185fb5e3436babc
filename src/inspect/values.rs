//! Writes a field's value for people.

use serde_json::Value;

/// Whether a value says nothing.
pub fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_array().is_some_and(Vec::is_empty)
}

/// A field's value on one line, for people.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let item = |item: &Value| match item {
                Value::Object(_) => format!("({})", plain(item)),
                _ => list_item(item),
            };
            items.iter().map(item).collect::<Vec<_>>().join(", ")
        }
        Value::Object(fields) => {
            let shown = fields.iter().filter(|(_, value)| !is_blank(value));
            shown.map(|(key, value)| format!("{key} {}", plain(value))).collect::<Vec<_>>().join("; ")
        }
        _ => value.to_string(),
    }
}

/// One item of a list. The parts of a pair or a triple are set apart by spaces.
pub fn list_item(item: &Value) -> String {
    match item {
        Value::Array(parts) => {
            parts.iter().filter(|part| !part.is_null()).map(plain).collect::<Vec<_>>().join(" ")
        }
        _ => plain(item),
    }
}
