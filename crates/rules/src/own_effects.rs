//! Lets a pack keep its own version of an effect that a plugin's rule set also has.
//!
//! - It applies only to rule sets that the game selected. A pack that names a rule set changes it key by key.
//! - A section that edits a list, with `+=` or `-=`, builds on the rule set's and does not replace it.

use std::collections::BTreeSet;

use rulepack_pbs::{Data, FileId, Layer, Stack};

use crate::sections::{Section, sections};

/// The kinds of effect that a game's PBS files name.
const KINDS: [&str; 4] = ["Code", "Move", "Ability", "Item"];

/// The sections that give way, each as its file, its kind and its name.
pub(crate) fn sections_that_give_way(stack: &Stack, data: &Data) -> Vec<(FileId, String, String)> {
    if !stack.layers.iter().any(|layer| layer.is_for_plugin) {
        return Vec::new();
    }
    let mut own = BTreeSet::new();
    for (_, section) in effects(stack, |layer| !layer.built_in).filter(|(_, section)| !edits_a_list(section))
    {
        own.insert((section.kind, section.name));
        // The pack wrote the effect for the move, and the rule set has it for the move's function code.
        if let Some(record) = data.moves.get(section.name).filter(|_| section.kind == "Move") {
            own.insert(("Code", record.function_code.as_str()));
        }
    }
    if own.is_empty() {
        return Vec::new();
    }
    // For an effect that the stock rules have, the pack's section is only a change.
    for (_, section) in effects(stack, |layer| layer.built_in && !layer.is_for_plugin) {
        own.remove(&(section.kind, section.name));
    }
    let of_plugins = effects(stack, |layer| layer.is_for_plugin);
    let replaced = of_plugins.filter(|(_, section)| own.contains(&(section.kind, section.name)));
    replaced.map(|(file, section)| (file, section.kind.to_owned(), section.name.to_owned())).collect()
}

fn effects(stack: &Stack, is_wanted: fn(&Layer) -> bool) -> impl Iterator<Item = (FileId, Section<'_>)> {
    let files = stack.layers.iter().filter(move |layer| is_wanted(layer)).flat_map(|layer| &layer.rule_files);
    let all =
        files.flat_map(|&file| sections(stack.sources.text(file)).into_iter().map(move |it| (file, it)));
    all.filter(|(_, section)| KINDS.contains(&section.kind))
}

fn edits_a_list(section: &Section) -> bool {
    section.keys().any(|(key, _)| key.ends_with(['+', '-']))
}
