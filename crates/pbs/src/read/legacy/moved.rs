//! Keys that became records of their own in version 20: sprite metrics, regional numbers and player characters.
//!
//! - The old keys stay with their records too, as text.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::context::{Context, Entry, Section, Sections};
use crate::csv::Cell;
use crate::data::{FORMS_FILE, FORMS_TABLE, Record};
use crate::{Metadata, Metrics, RegionalDex, Species};

/// Each key of today's metrics, and the old keys that hold its values.
const METRICS: [(&str, &[&str]); 5] = [
    ("BackSprite", &["BattlerPlayerX", "BattlerPlayerY"]),
    ("FrontSprite", &["BattlerEnemyX", "BattlerEnemyY"]),
    ("FrontSpriteAltitude", &["BattlerAltitude"]),
    ("ShadowX", &["BattlerShadowX"]),
    ("ShadowSize", &["BattlerShadowSize"]),
];

const REGIONAL_NUMBERS: &str = "RegionalNumbers";
/// The headers of the dexes that a species' numbers are for, in order.
const DEXES: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];

/// Each old key of a player character, and today's header for it.
const PLAYERS: [(&str, &str); 8] = [
    ("PlayerA", "1"),
    ("PlayerB", "2"),
    ("PlayerC", "3"),
    ("PlayerD", "4"),
    ("PlayerE", "5"),
    ("PlayerF", "6"),
    ("PlayerG", "7"),
    ("PlayerH", "8"),
];
const PLAYER_COLUMNS: [&str; 8] = [
    "TrainerType",
    "WalkCharset",
    "CycleCharset",
    "SurfCharset",
    "RunCharset",
    "DiveCharset",
    "FishCharset",
    "SurfFishCharset",
];

pub(crate) fn is_moved_key(table: &str, key: &str) -> bool {
    if table == Metadata::KIND.table {
        return PLAYERS.iter().any(|&(old, _)| old == key);
    }
    let is_metric = METRICS.iter().any(|(_, old)| old.contains(&key));
    table == Species::KIND.table && (is_metric || key == REGIONAL_NUMBERS)
        || table == FORMS_TABLE && is_metric
}

/// Adds the records that the sections of `kind` hold, from `first_new` on.
pub(super) fn add_records<'a>(kind: &str, first_new: usize, sections: &mut Sections<'a>, cx: &Context<'a>) {
    let all = |kind: &str| sections.get(kind).map_or(&[][..], Vec::as_slice);
    let new = &all(kind)[first_new..];
    let mut added = Vec::new();
    if kind == Metadata::KIND.file {
        added.push((Metadata::KIND.file, players(new, cx)));
    } else if kind == Species::KIND.file {
        added.push((Metrics::KIND.file, metrics(new, &[], cx)));
        added.push((RegionalDex::KIND.file, dexes(new, cx)));
    } else if kind == FORMS_FILE {
        added.push((Metrics::KIND.file, metrics(new, all(Species::KIND.file), cx)));
    }
    for (kind, records) in added {
        sections.entry(kind).or_default().extend(records);
    }
}

fn value_of<'a>(section: &Section<'a>, key: &str) -> Option<Cell<'a>> {
    section.get(key)?.split().first().copied()
}

/// The last section for each header. A repeated header is reported where it is a species'.
fn without_repeats<'s, 'a>(sections: &'s [Section<'a>]) -> impl Iterator<Item = &'s Section<'a>> {
    let last: FxHashMap<_, _> = sections.iter().map(|it| (it.header.text, it.header.span)).collect();
    sections.iter().filter(move |section| last[section.header.text] == section.header.span)
}

/// A form takes what it does not give from its section among `species`. Today's metrics inherit nothing.
fn metrics<'a>(sections: &[Section<'a>], species: &[Section<'a>], cx: &Context<'a>) -> Vec<Section<'a>> {
    let by_id: FxHashMap<_, _> = species.iter().map(|section| (section.header.text, section)).collect();
    let mut records = Vec::new();
    for section in without_repeats(sections) {
        if !METRICS.iter().flat_map(|(_, old)| *old).any(|key| value_of(section, key).is_some()) {
            continue;
        }
        let base = section.header_cells().first().and_then(|id| by_id.get(id.text).copied());
        let value = |key: &&str| value_of(section, key).or_else(|| value_of(base?, key));
        let mut entries = Vec::new();
        for (key, old_keys) in METRICS {
            let Some(first) = old_keys.iter().find_map(value) else { continue };
            let cells = old_keys.iter().map(|key| value(key).unwrap_or(first.reading("0")));
            entries.push(Entry::of_cells(key, first, cells.collect()));
        }
        let header_parts = section.header_parts.clone();
        records.push(Section { header_parts, ..cx.new_section(section.header, entries) });
    }
    records
}

fn dexes<'a>(species: &[Section<'a>], cx: &Context<'a>) -> Vec<Section<'a>> {
    let mut listed: BTreeMap<&str, Vec<(u32, Cell, Cell)>> = BTreeMap::new();
    for section in without_repeats(species).filter(|section| section.header.is_id()) {
        let cells = section.get(REGIONAL_NUMBERS).map(Entry::split).unwrap_or_default();
        for (dex, cell) in DEXES.into_iter().zip(cells) {
            if let Ok(number @ 1..) = cell.text.parse() {
                listed.entry(dex).or_default().push((number, cell, section.header));
            }
        }
    }
    let mut records = Vec::new();
    for (dex, mut places) in listed {
        places.sort_by_key(|&(number, ..)| number);
        let (_, first, _) = places[0];
        let rows = places.iter().map(|&(_, _, id)| Entry::implied("", id));
        records.push(cx.new_section(first.reading(dex), rows.collect()));
    }
    records
}

fn players<'a>(metadata: &[Section<'a>], cx: &Context<'a>) -> Vec<Section<'a>> {
    let Some(global) = metadata.iter().rfind(|section| section.header.without_zeros() == "0") else {
        return Vec::new();
    };
    let mut records = Vec::new();
    for (key, number) in PLAYERS {
        let Some(entry) = global.get(key).filter(|entry| !entry.value.is_empty()) else { continue };
        let columns = PLAYER_COLUMNS.into_iter().zip(entry.split()).filter(|(_, cell)| !cell.is_empty());
        let entries = columns.map(|(key, cell)| Entry::implied(key, cell)).collect();
        records.push(cx.new_section(entry.key.reading(number), entries));
    }
    records
}
