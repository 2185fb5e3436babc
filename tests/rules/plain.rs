//! Modders copy from the built-in rules, so those keep to the plain way of writing each thing.

use std::fs;

use rulepack::Loader;
use rulepack::pbs::PackSource;

use crate::rules::packs::{assert_none, describe, files, ground, root, rules_of};

/// The place and the text of each line of built-in rules for which `is_faulty` holds. Comments and prose are left out.
fn lines_where(is_faulty: impl Fn(&str) -> bool) -> Vec<String> {
    let mut found = Vec::new();
    let mut lines_read = 0;
    for path in files(&root().join("data")) {
        if !path.strip_prefix(root()).unwrap().iter().any(|folder| folder == "rules") {
            continue;
        }
        let mut is_prose = false;
        for (index, line) in fs::read_to_string(&path).unwrap().lines().enumerate() {
            if line.starts_with('[') {
                is_prose = line.starts_with("[Messages") || line.starts_with("[Traits");
            }
            let code = line.split('#').next().unwrap();
            if !is_prose && !code.starts_with("Inert ") && is_faulty(code) {
                found.push(format!("{}:{}: {code}", path.display(), index + 1));
            }
            lines_read += 1;
        }
    }
    assert!(lines_read > 10_000, "only {lines_read} lines were read");
    found
}

/// Whether the code has `not x has Y`, where `x` may have brackets of its own.
fn negates_has(code: &str) -> bool {
    let mut outer_levels = Vec::new();
    // The words so far inside the innermost brackets. Brackets that are closed count as one letter.
    let mut level = String::new();
    for letter in code.chars() {
        match letter {
            '(' | '[' => outer_levels.push(std::mem::take(&mut level)),
            ')' | ']' => level = outer_levels.pop().unwrap_or_default() + "_",
            _ => level.push(letter),
        }
        if matches!(Vec::from_iter(level.split(' '))[..], [.., "not", _, "has", ""]) {
            return true;
        }
    }
    false
}

#[test]
fn no_order_entry_has_a_double_negative() {
    assert_none(&lines_where(|code| code.contains("unless not ")));
}

#[test]
fn lacks_is_written_in_place_of_not_has() {
    assert!(negates_has("if not user has Curse: stop"));
    assert!(negates_has("require any(b in foes(user): not partner(b, 1).item has Berry)"));
    assert!(!negates_has("if not any(b in foes(user): b has Curse): stop"));
    assert_none(&lines_where(negates_has));
}

#[test]
fn a_line_has_one_action() {
    assert_none(&lines_where(|code| code.contains(';')));
}

#[test]
fn the_built_in_rules_use_no_old_name() {
    let folder = root().join("data/essentials");
    let mut without_aliases = Vec::new();
    for path in files(&folder) {
        let text = fs::read_to_string(&path).unwrap();
        let kept = Vec::from_iter(text.lines().filter(|line| !line.starts_with("Alias ")));
        let name = path.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/");
        without_aliases.push((name, kept.join("\n")));
    }
    let loader = Loader::new().with_pack("essentials", PackSource::memory("essentials", without_aliases));
    // A rule set gets no note for its own old names, but without the aliases it would not compile.
    rules_of(&loader.load(root().join("tests/packs/proving")).unwrap());

    let demo = &ground("demo").pack;
    let notes = demo.diagnostics.iter().filter(|found| found.code == "rule-old-name");
    assert_none(&describe(demo.sources(), notes));
}
