//! Every check has a stable name, and an explanation in both languages.

use std::collections::BTreeSet;
use std::path::Path;

use rulepack::check::checks;

fn rust_under(folder: &Path) -> String {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let text = |path: &Path| match path.extension() {
        Some(end) if end == "rs" => std::fs::read_to_string(path).unwrap(),
        _ => rust_under(path),
    };
    paths.map(|path| text(&path)).collect()
}

/// The check that each `Diagnostic::…(` call of a crate names, by a string or by a constant.
fn names_reported(source: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for call in source.split("Diagnostic::").skip(1) {
        let Some((maker, arguments)) = call.split_once('(') else { continue };
        let position = match maker {
            "error" | "warning" | "note" => 0,
            "new" => 1,
            _ => continue,
        };
        let argument = arguments.split(',').nth(position).unwrap().trim().rsplit("::").next().unwrap();
        if argument.starts_with('"') {
            names.push(argument.trim_matches('"'));
        } else if argument.starts_with(char::is_uppercase) {
            let declared = source.split_once(&format!("const {argument}: &str = \""));
            names.extend(declared.map(|(_, value)| value.split('"').next().unwrap()));
        }
    }
    names
}

#[test]
fn every_check_that_the_code_reports_is_explained() {
    for folder in ["src", "crates/pbs/src", "crates/lang/src", "crates/rules/src"] {
        let source = rust_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
        let names = names_reported(&source);
        assert!(!names.is_empty(), "{folder}");
        for name in names {
            assert!(checks().contains_key(name), "`{name}` of {folder} is not in src/check/catalogue.rs");
        }
    }
}

#[test]
fn each_explanation_is_a_sentence_in_each_language() {
    for (name, about) in checks() {
        assert!(name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-'), "{name}");
        assert!(about.en.ends_with('.') && about.es.ends_with('.') && about.en != about.es, "{name}");
    }
}

/// Users' settings, comments and baselines hold these names.
#[test]
fn no_published_name_goes_away() {
    let published: BTreeSet<_> = include_str!("fixtures/check-names.txt").lines().collect();
    let gone: Vec<_> = published.iter().filter(|name| !checks().contains_key(**name)).collect();
    assert!(gone.is_empty() && !published.is_empty(), "{gone:?}");
}
