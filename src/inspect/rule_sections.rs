//! The sections of a pack's rule files as plain keys and values, for comparing.
//!
//! - Comments, blank lines, the width of indentation and the file that holds a section make no difference.
//! - A key that a later layer sets replaces the earlier one, as it does when the rules are compiled.

use indexmap::IndexMap;
use rulepack_pbs::Layer;
use serde_json::{Map, Value};

use crate::Pack;

/// The text under each key of a section.
type Keys = IndexMap<String, String>;
/// The keys under each header.
type Sections = IndexMap<String, Keys>;

/// Each section of the layers that `is_wanted` picks, by its header.
pub(super) fn sections(
    pack: &Pack,
    is_wanted: impl Fn(&Layer) -> bool,
) -> IndexMap<String, Map<String, Value>> {
    let mut sections = Sections::new();
    for layer in pack.stack.layers.iter().filter(|layer| is_wanted(layer)) {
        let mut own = Sections::new();
        for &file in &layer.rule_files {
            add_file(pack.sources().text(file), &mut own);
        }
        for (header, keys) in own {
            lay_over(sections.entry(header).or_default(), keys);
        }
    }
    let values = |keys: Keys| keys.into_iter().map(|(key, text)| (key, text.into())).collect();
    sections.into_iter().map(|(header, keys)| (header, values(keys))).collect()
}

/// Changes the keys of a section as a later layer does.
fn lay_over(section: &mut Keys, later: Keys) {
    for (key, text) in later {
        // `Traits += A` is kept under the key `Traits +`. Such edits add up.
        if key.ends_with(['+', '-']) {
            let edits = section.entry(key).or_default();
            if !edits.is_empty() {
                edits.push('\n');
            }
            edits.push_str(&text);
            continue;
        }
        // A new value also undoes the earlier edits of the list.
        section.shift_remove(&format!("{key} +"));
        section.shift_remove(&format!("{key} -"));
        // `Key =` deletes. If what it deletes is in a base that is not compared, the line itself is the change.
        if text.is_empty() && section.contains_key(&key) {
            section.shift_remove(&key);
        } else {
            section.insert(key, text);
        }
    }
}

fn add_file(text: &str, sections: &mut Sections) {
    let mut header = String::new();
    let mut key = String::new();
    // The indentation of each line that the next may be nested in, starting with the key's.
    let mut outer_indents = Vec::new();
    for line in text.lines() {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        if code.is_empty() {
            continue;
        }
        if let Some(inside) = code.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            header = inside.split(',').map(str::trim).collect::<Vec<_>>().join(",");
            sections.entry(header.clone()).or_default();
            continue;
        }
        let mut content = code.trim_start();
        let indent = code.len() - content.len();
        if indent == 0 {
            let (head, rest) = split_key(code);
            key = head.split_whitespace().collect::<Vec<_>>().join(" ");
            content = rest.trim();
        }
        outer_indents.retain(|&outer| outer < indent);
        let value = sections.entry(header.clone()).or_default().entry(key.clone()).or_default();
        if !value.is_empty() && !content.is_empty() {
            value.push('\n');
        }
        value.push_str(&"    ".repeat(outer_indents.len().saturating_sub(1)));
        value.push_str(content);
        outer_indents.push(indent);
    }
}

/// Splits at the first `=` outside brackets.
fn split_key(line: &str) -> (&str, &str) {
    let mut depth = 0;
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'(' => depth += 1,
            b')' => depth -= 1,
            b'=' if depth <= 0 => return (&line[..at], &line[at + 1..]),
            _ => {}
        }
    }
    (line, "")
}
