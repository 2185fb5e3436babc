//! The sections of a pack's rule files as plain keys and values, for comparing.
//!
//! - Comments, blank lines, the width of indentation and the file that holds a section make no difference.

use indexmap::IndexMap;
use serde_json::{Map, Value};

use crate::Pack;

/// Each section of the layers that are not built in, by its header.
pub(super) fn sections(pack: &Pack) -> IndexMap<String, Map<String, Value>> {
    let mut sections: IndexMap<String, IndexMap<String, String>> = IndexMap::new();
    let layers = pack.stack.layers.iter().filter(|layer| !layer.built_in);
    for &file in layers.flat_map(|layer| &layer.rule_files) {
        let (mut header, mut key, mut indents) = (String::new(), String::new(), Vec::new());
        for line in pack.sources().text(file).lines() {
            let line = line.split('#').next().unwrap_or_default().trim_end();
            let content = line.trim_start();
            if let Some(inside) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                header = inside.split(',').map(str::trim).collect::<Vec<_>>().join(",");
                sections.entry(header.clone()).or_default();
            } else if !line.is_empty() {
                let indent = line.len() - content.len();
                indents.retain(|&outer| outer < indent);
                let mut value = content;
                if indent == 0 {
                    let (head, rest) = split_key(line);
                    (key, value) = (head.split_whitespace().collect::<Vec<_>>().join(" "), rest.trim());
                }
                let text = sections.entry(header.clone()).or_default().entry(key.clone()).or_default();
                if !text.is_empty() && !value.is_empty() {
                    text.push('\n');
                }
                text.extend(std::iter::repeat_n("    ", indents.len().saturating_sub(1)).chain([value]));
                indents.push(indent);
            }
        }
    }
    let values =
        |keys: IndexMap<String, String>| keys.into_iter().map(|(key, text)| (key, text.into())).collect();
    sections.into_iter().map(|(header, keys)| (header, values(keys))).collect()
}

/// Splits at the first `=` outside brackets.
fn split_key(line: &str) -> (&str, &str) {
    let mut depth = 0;
    let equals = line.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        byte == b'=' && depth <= 0
    });
    equals.map_or((line, ""), |at| (&line[..at], &line[at + 1..]))
}
