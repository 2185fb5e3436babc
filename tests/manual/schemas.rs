//! Generates `docs/schemas/` from the types of the requests and reports. `UPDATE_DOCS=1` writes the files.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rulepack::protocol::Server;
use serde_json::Value;

/// The text of each file, by its name.
fn generated() -> BTreeMap<String, String> {
    let response: Value = serde_json::from_str(&Server::new().answer(br#"{"op": "schemas"}"#)).unwrap();
    let mut files = BTreeMap::new();
    for (operation, schemas) in response["ok"]["schemas"].as_object().unwrap() {
        for part in ["request", "report"] {
            files.insert(format!("{operation}.{part}.json"), format!("{:#}\n", schemas[part]));
        }
    }
    files
}

#[test]
fn the_published_schemas_are_those_of_the_types() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/schemas");
    let files = generated();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::create_dir_all(&folder).unwrap();
        for (name, text) in &files {
            fs::write(folder.join(name), text).unwrap();
        }
    }
    assert_eq!(folder.read_dir().unwrap().count(), files.len(), "a schema is missing, or is left over");
    for (name, text) in &files {
        let kept = fs::read_to_string(folder.join(name)).unwrap_or_default();
        assert!(kept == *text, "{name} is out of date: run this test with UPDATE_DOCS=1");
    }
}
