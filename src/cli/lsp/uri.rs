//! Reads and writes the protocol's URIs.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;

/// What a [`Uri`] cannot hold, and some editors leave unescaped.
const FORBIDDEN: &AsciiSet =
    &CONTROLS.add(b' ').add(b'[').add(b']').add(b'{').add(b'}').add(b'^').add(b'`').add(b'|');

pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    rulepack::ide::path_of_uri(uri.as_str())
}

pub fn from_path(path: &Path) -> Option<Uri> {
    rulepack::ide::uri_of_path(path).parse().ok()
}

/// Escapes every URI in a message, so that `file:///Mi Pokémon [v2]` can be read.
pub fn escape_all(message: &mut Value) {
    match message {
        Value::Array(items) => items.iter_mut().for_each(escape_all),
        Value::Object(fields) => {
            for (key, value) in fields {
                match value {
                    Value::String(uri) if key == "uri" || key == "rootUri" => {
                        *uri = utf8_percent_encode(uri, FORBIDDEN).to_string();
                    }
                    _ => escape_all(value),
                }
            }
        }
        _ => {}
    }
}
