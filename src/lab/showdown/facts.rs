//! Looks things up in `data/showdown.txt`, whose sections are lists of `Name = value, value`.

use std::sync::LazyLock;

use super::names::bare;

/// One `Name = value, value` line.
pub(super) struct Fact {
    section: &'static str,
    pub name: &'static str,
    bare_name: String,
    pub values: Vec<&'static str>,
}

static FACTS: LazyLock<Vec<Fact>> = LazyLock::new(|| {
    let mut facts = Vec::new();
    let mut section = "";
    for line in include_str!("../../../data/showdown.txt").lines().filter(|line| !line.starts_with('#')) {
        if let Some(header) = line.strip_prefix('[') {
            section = header.trim_end().trim_end_matches(']');
        } else if let Some((name, values)) = line.split_once('=') {
            let values = values.split(',').map(str::trim).collect();
            facts.push(Fact { section, name: name.trim(), bare_name: bare(name), values });
        }
    }
    facts
});

/// Every line of a section.
pub(super) fn section(section: &'static str) -> impl Iterator<Item = &'static Fact> {
    FACTS.iter().filter(move |fact| fact.section == section)
}

/// All the values that a section gives for a name.
pub(super) fn values(section_name: &'static str, name: &str) -> Vec<&'static str> {
    let wanted = bare(name);
    let lines = section(section_name).filter(|fact| fact.bare_name == wanted);
    lines.flat_map(|fact| fact.values.iter().copied()).collect()
}

/// The values for a name that are written `label: number`.
pub(super) fn numbered(section_name: &'static str, name: &str) -> Vec<(&'static str, u32)> {
    let split = |value: &'static str| {
        let (label, number) = value.split_once(':')?;
        Some((label, number.trim().parse().ok()?))
    };
    values(section_name, name).into_iter().filter_map(split).collect()
}

/// The one number that a section gives for a name.
pub(super) fn number(section_name: &'static str, name: &str) -> Option<u32> {
    values(section_name, name).first()?.parse().ok()
}
