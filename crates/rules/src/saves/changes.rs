//! Finds what has changed in a pack since a save was made, and words the refusal.

use std::collections::BTreeSet;

use rulepack_lang::Cell;
use rulepack_pbs::{Text, text};

use super::uses::{Layers, Uses};
use crate::{Rules, fingerprint};

/// How many changes a refusal names.
const LISTED: usize = 8;
/// The most layers among which to look for those that were added. Each try reads the whole pack.
const MOST_LAYERS_TRIED: usize = 8;

/// Something that a save depends on, and that is not as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// The pack extends other built-in packs.
    BuiltIn { before: Vec<String>, now: Vec<String> },
    /// A record or some rule sections, by what their headers hold.
    Section(String),
}

/// What has changed since a save was made. Saves of the first release have a fingerprint and no `uses`.
pub(crate) fn changes(rules: &Rules, fingerprint: &str, uses: Option<&Uses>, cells: &[Cell]) -> Vec<Change> {
    if fingerprint == rules.fingerprint() {
        return Vec::new();
    }
    let Some(before) = uses.cloned().or_else(|| uses_before_layers_were_added(rules, fingerprint, cells))
    else {
        return Vec::new();
    };
    let now = Layers::new(rules, rules.layers.iter().collect()).uses(before.ids.keys());
    if before.built_in != now.built_in {
        return vec![Change::BuiltIn { before: before.built_in, now: now.built_in }];
    }
    let ids = before.ids.keys().filter(|&id| before.ids.get(id) != now.ids.get(id));
    let kinds: BTreeSet<_> = before.rules.keys().chain(now.rules.keys()).collect();
    let changed_kinds = kinds.into_iter().filter(|&kind| before.rules.get(kind) != now.rules.get(kind));
    ids.chain(changed_kinds).cloned().map(Change::Section).collect()
}

/// A fingerprint alone cannot tell a corrected description from a new power. But if it is that of the pack without
/// some of its layers, then those layers are the whole change, and can be looked into.
fn uses_before_layers_were_added(rules: &Rules, fingerprint: &str, cells: &[Cell]) -> Option<Uses> {
    let all = &rules.layers;
    if all.len() > MOST_LAYERS_TRIED {
        return None;
    }
    for start in 0..all.len() {
        for end in start + 1..=all.len() {
            let rest: Vec<_> = all[..start].iter().chain(&all[end..]).collect();
            if fingerprint::of(rest.iter().copied(), None, rules.sources()) == fingerprint {
                // The first release did not stack the rule sets of plugins, so the user has changed nothing.
                if all[start..end].iter().all(|layer| layer.is_for_plugin) {
                    return None;
                }
                let pack = Layers::new(rules, rest);
                return Some(pack.uses(&pack.ids_in_play(cells)));
            }
        }
    }
    None
}

/// Why a save does not open as it is, and what to do next. There is none if nothing has changed.
pub(crate) fn refusal(changes: &[Change]) -> Option<Text> {
    let what = match changes.first()? {
        Change::BuiltIn { before, now } => {
            let before = before.join(", ");
            let now = now.join(", ");
            text!("it extended {before}, and now extends {now}", "extendía {before}, y ahora extiende {now}")
        }
        Change::Section(_) => {
            let listed = headers(changes);
            text!("changed: {listed}", "ha cambiado: {listed}")
        }
    };
    Some(text!(
        "this was saved with other rules or data ({what}); open it with the pack as it was then, or carry it over with `--migrate` (`migrate` in the protocol and the library)",
        "esto se guardó con otras reglas u otros datos ({what}); ábrelo con el paquete tal como estaba, o adáptalo con `--migrate` (`migrate` en el protocolo y en la biblioteca)"; what
    ))
}

fn headers(changes: &[Change]) -> String {
    let mut headers = Vec::new();
    for change in changes.iter().take(LISTED) {
        if let Change::Section(header) = change {
            headers.push(format!("[{}]", header.escape_debug()));
        }
    }
    if changes.len() > LISTED {
        headers.push("...".to_owned());
    }
    headers.join(", ")
}
