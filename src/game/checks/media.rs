//! Reports the records in use that lack a picture or a sound, in one finding for each sort of file.

use std::collections::{BTreeSet, HashSet};

use rulepack_base::{Diagnostic, Span, Text, near_miss, text};
use rulepack_pbs::{Id, Provenance, Species, Version};

use super::catalogue::MISSING_FILE;
use super::joined;
use crate::game::Game;
use crate::game::facts::{LookUp, Role};
use crate::game::media::{Subject, split};
use crate::game::record::{Kind, Record};
use crate::game::uses::{User, Uses};

/// How many missing files of one sort get a search for a near name.
const MOST_SEARCHES: usize = 200;

/// Something that should have a file.
struct Wanted {
    /// The record's ID, or the value that names the file.
    name: String,
    span: Span,
    subject: Subject,
    is_in_use: bool,
}

pub(super) fn check(game: &Game) -> Vec<Diagnostic> {
    let has_folder = |look_up: &&LookUp| {
        look_up.paths(game.version).any(|path| game.folders.list(split(path).0).is_some())
    };
    let look_ups: Vec<_> = game.facts.look_ups.values().filter(has_folder).collect();
    if look_ups.is_empty() {
        return Vec::new();
    }
    let (seen, owned) = in_use(game);
    // In a game with no encounters and no gifts, nothing tells what a player owns.
    let in_use = |look_up: &LookUp| if look_up.only_if_owned && !owned.is_empty() { &owned } else { &seen };
    look_ups
        .into_iter()
        .filter_map(|look_up| check_one(game, look_up, &wanted(game, look_up, in_use(look_up))))
        .collect()
}

/// The records that a player can see, and the species among them that a player may own.
///
/// They are those in teams, encounters and events, and all that a player's creatures evolve into.
fn in_use(game: &Game) -> (BTreeSet<Record>, BTreeSet<Record>) {
    let data = game.data;
    let uses = Uses::new(game);
    let mut in_use = BTreeSet::new();
    let mut evolving: Vec<Id<Species>> = Vec::new();
    for record in [Kind::Species, Kind::Item, Kind::TrainerType].iter().flat_map(|kind| kind.records(data)) {
        for found in uses.of(record) {
            let (is_seen, is_owned) = match found.user {
                User::Record(user) => (user.kind == Kind::Trainer, false),
                User::Section { table, .. } => (matches!(table, "encounters" | "metadata"), true),
                User::Event(mention) => (!matches!(mention.role, Role::Names | Role::Asks), true),
            };
            if is_seen {
                in_use.insert(record);
            }
            if is_seen && is_owned && record.kind == Kind::Species {
                evolving.push(record.typed());
            }
        }
    }
    let mut followed = BTreeSet::new();
    while let Some(id) = evolving.pop() {
        if !followed.insert(id) {
            continue;
        }
        let species = &data.species[id];
        in_use.insert(id.into());
        let held = [&species.wild_item_common, &species.wild_item_uncommon, &species.wild_item_rare];
        in_use.extend(held.into_iter().flatten().map(|&item| Record::from(item)));
        let links = species.evolutions.iter().filter(|link| !data.evolution_methods[link.method].placeholder);
        evolving.extend(links.map(|link| data.form(link.species, species.form).unwrap_or(link.species)));
    }
    (in_use, followed.into_iter().map(Record::from).collect())
}

fn wanted(game: &Game, look_up: &LookUp, in_use: &BTreeSet<Record>) -> Vec<Wanted> {
    let data = game.data;
    let mut wanted = Vec::new();
    for &table in &look_up.tables {
        let kind = Kind::of_table(table);
        if look_up.keys.is_empty() {
            for record in kind.iter().flat_map(|kind| kind.records(data)) {
                let Some(span) = record.header(data) else { continue };
                let name = record.id(data).to_owned();
                wanted.push(Wanted {
                    name,
                    span,
                    subject: game.subject(record),
                    is_in_use: in_use.contains(&record),
                });
            }
            continue;
        }
        for view in data.records(table) {
            let is_in_use = match kind.and_then(|kind| kind.find(data, &view.id)) {
                Some(record) => in_use.contains(&record),
                None => table != "map_metadata" || view.id.parse().is_ok_and(|map| game.is_map_reached(map)),
            };
            for field in view.fields {
                if field.provenance == Provenance::Written
                    && look_up.keys.contains(&field.key)
                    && let Some(span) = field.span
                    && let Some(value) = field.value.as_str().filter(|value| !value.is_empty())
                {
                    wanted.push(Wanted {
                        name: value.to_owned(),
                        span,
                        subject: Subject::of_value(value),
                        is_in_use,
                    });
                }
            }
        }
    }
    wanted
}

fn check_one(game: &Game, look_up: &LookUp, wanted: &[Wanted]) -> Option<Diagnostic> {
    let mut claimed = HashSet::new();
    let mut missing = Vec::new();
    for one in wanted {
        match game.find_file(look_up, &one.subject) {
            Some(path) => _ = claimed.insert(path),
            None if one.is_in_use => missing.push(one),
            None => {}
        }
    }
    let mut findings = Vec::new();
    for (index, one) in missing.into_iter().enumerate() {
        let tried = game.tried_paths(look_up, &one.subject);
        let near = if index < MOST_SEARCHES { near_file(game, &tried, &claimed) } else { None };
        // With no file of this sort at all, they were left out of the repository, or a plugin keeps them elsewhere.
        if !claimed.is_empty() || near.is_some() {
            findings.push((near.is_none(), finding(look_up, one, &tried, near)));
        }
    }
    // A misspelt file is the easiest to put right, so those come first.
    findings.sort_by_key(|(has_no_near_file, _)| *has_no_near_file);
    joined(findings.into_iter().map(|(_, finding)| finding))
}

/// A path that was tried, and a file that nothing uses whose name is almost that.
fn near_file<'t>(game: &Game, tried: &'t [String], claimed: &HashSet<String>) -> Option<(&'t str, String)> {
    tried.iter().find_map(|path| {
        let (folder, name) = split(path);
        // One number is always near another.
        if name.contains(|letter: char| letter.is_ascii_digit()) && game.version < Version::V19.number() {
            return None;
        }
        let listing = game.folders.list(folder)?;
        let stem = |file: &'_ str| file.split('.').next().unwrap_or_default().trim().to_lowercase();
        let wanted = stem(name);
        let file = listing.files.values().find(|file| {
            let is_near = file.len().abs_diff(wanted.len()) < 12 && {
                let stem = stem(file);
                stem == wanted || near_miss(&wanted, [stem.as_str()]).is_some()
            };
            is_near && !claimed.contains(&format!("{}{file}", listing.path))
        })?;
        Some((path.as_str(), format!("{}{file}", listing.path)))
    })
}

fn finding(look_up: &LookUp, wanted: &Wanted, tried: &[String], near: Option<(&str, String)>) -> Diagnostic {
    let name = &wanted.name;
    let noun = &look_up.noun;
    let mut message = if look_up.keys.is_empty() {
        text!("`{name}` has no {noun}", "`{name}` no tiene {noun}"; noun)
    } else {
        text!("there is no file for the {noun} `{name}`", "no hay archivo de {noun} para `{name}`"; noun)
    };
    let ending = look_up.endings.first().map_or("", String::as_str);
    let with_ending =
        |path: &str| if split(path).1.contains('.') { path.to_owned() } else { format!("{path}.{ending}") };
    let help: Text = match near {
        Some((path, file)) => {
            message = text!("{message}, but there is `{file}`", "{message}, pero existe `{file}`"; message);
            let path = with_ending(path);
            text!("if that is the one, save it as `{path}`", "si es ese, guárdalo como `{path}`")
        }
        None => {
            let path = with_ending(tried.first().map_or("", String::as_str));
            text!("add `{path}`", "añade `{path}`")
        }
    };
    Diagnostic::warning(MISSING_FILE, wanted.span, message).help(help)
}
