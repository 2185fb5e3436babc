//! Compares JSON with a snapshot, less the few things that a release is free to change.

use serde_json::Value;

/// A value up to this long stays on one line.
const SHORT: usize = 240;

/// Keys whose values may change: advice for people, a hash of the rules, and the release's number.
const FREE: [&str; 5] = ["message", "help", "explanation", "fingerprint", "version"];

/// Blanks what may change. A blanked key must still be there, and hold text.
fn blank(value: &mut Value) {
    match value {
        // A place in a built-in rule set moves whenever that set is edited.
        Value::String(text) if text.starts_with('<') && text.contains(">/") => *text = "[built in]".into(),
        Value::Array(items) => items.iter_mut().for_each(blank),
        Value::Object(fields) => {
            for (key, field) in fields.iter_mut() {
                if field.is_string() && FREE.contains(&key.as_str()) {
                    *field = "[text]".into();
                }
                blank(field);
            }
            // The release's margins were too narrow to be the 95% intervals that it called them.
            if fields.get("points").is_some() && fields.get("margin").is_some_and(Value::is_number) {
                fields["margin"] = "[number]".into();
            }
            if fields.get("file").is_some_and(|file| file == "[built in]") {
                fields["line"] = 0.into();
            }
        }
        _ => {}
    }
}

fn write(value: &Value, depth: usize, out: &mut String) {
    let compact = value.to_string();
    let indent = " ".repeat(depth + 1);
    match value {
        Value::Array(items) if compact.len() > SHORT && !items[0].is_number() => {
            for item in items {
                *out += &format!("\n{indent}- ");
                write(item, depth + 1, out);
            }
        }
        Value::Object(fields) if compact.len() > SHORT => {
            for (key, field) in fields {
                *out += &format!("\n{indent}{key}: ");
                write(field, depth + 1, out);
            }
        }
        _ => *out += &compact,
    }
}

#[track_caller]
pub fn compare(name: &str, mut value: Value) {
    blank(&mut value);
    let mut shown = String::new();
    write(&value, 0, &mut shown);
    let lines = Vec::from_iter(shown.trim_start_matches('\n').lines().map(str::trim_end));
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, lines.join("\n"));
    });
}
