//! Splits one file into today's sections, whatever its layout.

use super::section::{self, Grammar};
use super::{Context, Entry, Section, Sections};
use crate::Layer;
use crate::pack::{MACHINES_FILE, RecordFile};

pub(super) fn split<'a>(file: &RecordFile, layer: &Layer, sections: &mut Sections<'a>, cx: &mut Context<'a>) {
    let text = cx.sources.text(file.file);
    (cx.version, cx.fork, cx.errors_are_warnings) = (layer.version, layer.fork, layer.fork);
    cx.read_by_game =
        layer.manifest.is_none() || layer.record_files.iter().any(|file| file.kind == "metadata");
    let mut found = match file.kind {
        MACHINES_FILE | "map_connections" | "/facility_members" => return,
        "trainers" => section::split(text, file.file, Grammar::LaxEntries, cx),
        "encounters" | "regional_dexes" => section::split(text, file.file, Grammar::Rows, cx),
        _ => section::split(text, file.file, Grammar::Entries, cx),
    };
    for entry in found.iter_mut().flat_map(|section: &mut Section| &mut section.entries) {
        let entry: &mut Entry = entry;
        if file.kind == "moves" && entry.key.text == "BaseDamage" {
            entry.key.text = "Power";
        }
    }
    let _ = section::rows;
    sections.entry(file.kind).or_default().extend(found);
}
