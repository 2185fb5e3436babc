//! Every name that the first release's `essentials` had still works, and no new name takes one from a pack.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use rulepack::lang::Mode;
use rulepack::pbs::{Diagnostic, PackSource, Safety, Severity};
use rulepack::{Loader, Pack};

use crate::rules::packs::{assert_none, describe, files, ground, root, rules_of};

/// A sort, as `Alias` and `Added` call it, and a name. A step or a field has its owner and a dot in front.
type Name = (String, String);

/// The rule files of `essentials`, as the release ejected them.
fn released_rules() -> BTreeMap<String, String> {
    let packed =
        fs::read(root().join("tests/released/fixtures/stored/ejected-essentials.json.zlib")).unwrap();
    let unpacked = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
    let mut files: BTreeMap<String, String> = serde_json::from_slice(&unpacked).unwrap();
    files.retain(|path, _| path.starts_with("rules/"));
    files
}

fn todays_rules() -> String {
    rules_text("essentials")
}

fn rules_text(rule_set: &str) -> String {
    let paths = files(&root().join("data").join(rule_set).join("rules"));
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn words(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
        .collect()
}

/// The names that rule text defines.
fn defined(text: &str) -> BTreeSet<Name> {
    let mut names = BTreeSet::new();
    let mut section = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with([' ', '#'])) {
        let words = words(line);
        let is_header = line.starts_with('[');
        if is_header {
            section = words.clone();
        }
        let (sort, name) = match (&section[..], &words[..]) {
            (["Hook", name], _) if is_header => ("hook", name.to_string()),
            (["Template", name, ..], _) if is_header => ("template", name.to_string()),
            (["Condition", name, ..], _) if is_header => ("condition", name.to_string()),
            _ if is_header => continue,
            (_, ["Alias" | "Added", ..]) => continue,
            (["Traits"], [name, ..]) => ("trait", name.to_string()),
            (["Constants"], [name, ..]) => ("constant", name.to_string()),
            (["Messages", "en"], [name, ..]) => ("message", name.to_string()),
            (["Properties", _], [name, ..]) => ("property", name.to_string()),
            (["Vars", table], [name, ..]) => ("field", format!("{table}.{name}")),
            (["Hook", hook], ["Step", name, ..]) => ("step", format!("{hook}.{name}")),
            (_, ["Get" | "Do", name, ..]) => ("function", name.to_string()),
            _ => continue,
        };
        names.insert((sort.to_owned(), name));
    }
    names
}

/// What a name of the release is called today.
fn renamed((sort, name): &Name, today: &str) -> Name {
    let alias = |sort: &str, old: &str| {
        let start = format!("\nAlias {sort} {old} = ");
        today.split_once(&start).map(|(_, rest)| rest.lines().next().unwrap().to_owned())
    };
    let new = match name.split_once('.') {
        None => alias(sort, name).unwrap_or(name.clone()),
        Some((owner, own)) => {
            let owner = alias("hook", owner).filter(|_| sort == "step").unwrap_or(owner.to_owned());
            format!("{owner}.{}", alias(sort, &format!("{owner}.{own}")).unwrap_or(own.to_owned()))
        }
    };
    (sort.clone(), new)
}

/// The names that `Added` keys list.
fn added(today: &str) -> BTreeSet<Name> {
    let mut names = BTreeSet::new();
    for key in today.replace("\n    ", " ").lines().filter_map(|line| line.strip_prefix("Added ")) {
        let (head, list) = key.split_once('=').unwrap();
        let head = words(head);
        let owner = head.get(1).map(|owner| format!("{owner}.")).unwrap_or_default();
        names.extend(words(list).iter().map(|name| (head[0].to_owned(), format!("{owner}{name}"))));
    }
    names
}

fn engine_names() -> BTreeSet<Name> {
    let sources = ground("proving").pack.sources();
    let files = sources.files().filter(|&file| sources.path(file).starts_with("<engine>"));
    files.flat_map(|file| defined(sources.text(file))).collect()
}

fn released_names_today(today: &str) -> BTreeSet<Name> {
    let released = String::from_iter(released_rules().into_values());
    defined(&released).iter().map(|name| renamed(name, today)).collect()
}

#[test]
fn every_released_name_is_still_defined_or_is_an_alias() {
    let today = todays_rules();
    let still_defined = defined(&today);
    let released = released_names_today(&today);
    assert!(released.len() > 1500, "only {} names were read", released.len());
    // The engine supplies some constants, from the limits.
    let supplied = engine_names();
    let lost = released.iter().filter(|&name| !still_defined.contains(name) && !supplied.contains(name));
    assert_none(&Vec::from_iter(lost.map(|(sort, name)| format!("{sort} {name}"))));
}

#[test]
fn every_name_that_the_release_lacked_is_listed_as_added() {
    let today = todays_rules();
    let released = released_names_today(&today);
    let added = added(&today);
    // The engine's own hooks and their steps belong to its contract, and not to the rule set.
    let contract = engine_names();
    let is_in_new_engine_hook = |name: &str| {
        let hook = ("hook".to_owned(), name.split('.').next().unwrap().to_owned());
        contract.contains(&hook) && !released.contains(&hook)
    };
    let mut unlisted = defined(&today);
    unlisted
        .retain(|name| !released.contains(name) && !added.contains(name) && !is_in_new_engine_hook(&name.1));
    assert_none(&Vec::from_iter(unlisted.iter().map(|(sort, name)| format!("Added {sort} = {name}"))));
}

/// A game gets this rule set without asking for it, so none of its names may take one from the game's own rules.
#[test]
fn every_name_of_generation_9_is_listed_as_added() {
    let text = rules_text("generation-9");
    let stock = defined(&todays_rules());
    let added = added(&text);
    let mut unlisted = defined(&text);
    unlisted.retain(|name| !stock.contains(name) && !added.contains(name));
    // A PBS flag means the same in every pack.
    let flags = ["ElectrocuteUser", "Slicing", "Wind"];
    unlisted.retain(|(sort, name)| sort != "trait" || !flags.contains(&name.as_str()));
    assert_none(&Vec::from_iter(unlisted.iter().map(|(sort, name)| format!("Added {sort} = {name}"))));
}

/// The sections of effects in a rule file, without anything that defines a name.
fn effects_alone(text: &str) -> String {
    let effects =
        ["Ability,", "Item,", "Code,", "Condition,", "Status,", "Weather,", "Terrain,", "Type,", "Species,"];
    let sections = text.split("\n[").filter(|section| effects.iter().any(|kind| section.starts_with(kind)));
    sections.map(|section| format!("[{section}\n")).collect()
}

/// The effects of the release, as a pack on top of today's rules.
fn released_effects() -> BTreeMap<String, String> {
    let mut files = released_rules();
    for text in files.values_mut() {
        *text = effects_alone(text);
    }
    assert!(files.values().any(|text| text.contains("spur(self, SPEED)")));
    files.insert("pack.txt".into(), "Format = 1\nExtends = essentials".into());
    files
}

fn proving_under(files: BTreeMap<String, String>) -> Pack {
    let loader = Loader::new().with_pack("old", PackSource::memory("old", files)).rules(["old"]);
    loader.load(root().join("tests/packs/proving")).unwrap()
}

fn old_name_notes(pack: &Pack) -> Vec<&Diagnostic> {
    pack.diagnostics.iter().filter(|found| found.code == "rule-old-name").collect()
}

/// The release's effects pass every scenario, except those of the results that it had wrong in these very effects.
fn assert_they_play_as_released(pack: &Pack) {
    let rules = rules_of(pack);
    let scenarios = ground("proving").scenarios.iter();
    let failed = scenarios.filter(|scenario| !scenario.play(&rules, Mode::Narrated).failures.is_empty());
    let titles = BTreeSet::from_iter(failed.map(|scenario| scenario.title.as_str()));
    let corrected_since = [
        "A Red Card answers an attack from the bench by dragging out whoever stands where it was launched",
        "Beak Blast does not burn through Safeguard",
        "Mirror Move does not copy itself, even if it has the flag",
        "Quash fails on the last living battler in the order",
    ];
    assert_eq!(titles, BTreeSet::from(corrected_since));
}

#[test]
fn the_released_effects_work_on_todays_rules_under_their_old_names() {
    assert_they_play_as_released(&proving_under(released_effects()));
}

#[test]
fn safe_fixes_bring_the_released_effects_to_the_new_names() {
    let mut files = released_effects();
    let before = proving_under(files.clone());
    let mut edits = Vec::new();
    for note in old_name_notes(&before) {
        let fix = note.fix.as_ref().unwrap_or_else(|| panic!("{:?}", describe(before.sources(), [note])));
        assert_eq!((note.severity, fix.safety), (Severity::Note, Safety::Safe));
        edits.extend(&fix.edits);
    }
    assert!(edits.len() > 500, "only {} edits", edits.len());
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by_key(|edit| edit.span);
    for edit in edits.iter().rev() {
        let path = before.sources().path(edit.span.file);
        let (_, text) = files.iter_mut().find(|(name, _)| path.ends_with(name.as_str())).unwrap();
        text.replace_range(edit.span.range(), &edit.replacement);
    }
    let after = proving_under(files);
    assert_none(&describe(after.sources(), old_name_notes(&after)));
    assert_they_play_as_released(&after);
}
