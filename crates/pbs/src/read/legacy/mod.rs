//! Splits one file into today's sections, whatever its layout.
//!
//! - A file's layout is told from its first line, so one folder may mix versions.
//! - Old names and numbers come from `old_names.txt`. Every rewritten value keeps its place in the file.

mod encounters;
mod keys;
mod letters;
mod machines;
mod moved;
mod numbers;
mod records;
mod required;
mod row;
mod rows;
mod trainers;

pub(super) use machines::teach;
pub(crate) use moved::is_moved_key;
pub(crate) use row::{
    ITEM_COLUMNS, MOVE_COLUMNS, NUMBER_AND_ID, Need, OTHER_COLUMNS, Row, TRAINER_TYPE_COLUMNS, most_rows,
};
pub(crate) use trainers::COLUMNS as MEMBER_COLUMNS;

use super::section::{self, Grammar};
use crate::context::{Context, Section, Sections, is_game};
use crate::csv::Cell;
use crate::data::{FORMS_FILE, KINDS};
use crate::pack::{MACHINES_FILE, RecordFile};
use crate::syntax::{self, Body};
use crate::{Diagnostic, FileId, Layer, Version, text};

/// Adds the sections of `file` to those of their kind.
pub(super) fn split<'a>(file: &RecordFile, layer: &Layer, sections: &mut Sections<'a>, cx: &mut Context<'a>) {
    let kind = file.kind;
    cx.version = layer.version;
    cx.fork = layer.fork;
    cx.errors_are_warnings = layer.fork;
    cx.read_by_game = is_game(layer);
    if let Some(&known) = KINDS.iter().find(|known| known.file == kind) {
        cx.kind = known;
    }

    let text = cx.sources.text(file.file);
    let first_row = section::rows(text, file.file).next().unwrap_or_default();
    let is_old = is_old_layout(kind, first_row, text);
    let mut found = if is_old {
        report_old_layout(first_row, layer, cx);
        let last_version_with_layout = if kind == "phone" { Version::V20 } else { Version::V19 };
        cx.version = cx.version.min(last_version_with_layout);
        split_old(kind, file.file, layer, sections, cx)
    } else {
        split_usual(kind, file.file, layer, cx)
    };

    if matches!(kind, "pokemon" | "types") && layer.version < Version::V21 && !layer.fork && cx.read_by_game {
        let mut numbers = numbers::Numbers::new(kind, layer.version);
        for section in &found {
            if is_old {
                numbers.check(section.header, cx);
            }
            required::check(kind, section, layer.version, cx);
        }
    }
    // Before version 20, the maps have no file of their own.
    if kind == "metadata" && cx.version < Version::V20 {
        let is_map = |section: &mut Section| {
            section.header.without_zeros() != "0" && section.get("TrainerType").is_none()
        };
        let maps = found.extract_if(.., is_map).collect();
        add("map_metadata", maps, file, sections, cx);
    }
    if kind == "items" {
        keys::number_pockets(&mut found, cx);
    }
    let first_new = sections.get(kind).map_or(0, Vec::len);
    add(kind, found, file, sections, cx);
    if layer.version < Version::V20 && !layer.fork {
        moved::add_records(kind, first_new, sections, cx);
    }
}

/// Splits a file that [`is_old_layout`]. `earlier` has the sections of the files before it.
fn split_old<'a>(
    kind: &'static str,
    file: FileId,
    layer: &Layer,
    earlier: &Sections<'a>,
    cx: &mut Context<'a>,
) -> Vec<Section<'a>> {
    let text = cx.sources.text(file);
    let lines = section::rows(text, file);
    match kind {
        "moves" | "items" | "abilities" | "trainer_types" | "ribbons" => {
            records::split(kind, file, layer.version, cx)
        }
        "berry_plants" | "shadow_pokemon" => {
            lines.filter_map(|row| rows::assignment(kind, row, cx)).collect()
        }
        "phone" => rows::phone(section::split(text, file, Grammar::Rows, cx)),
        "encounters" => encounters::fixed_slots(lines, earlier, cx),
        _ => split_usual(kind, file, layer, cx),
    }
}

fn split_usual<'a>(kind: &str, file: FileId, layer: &Layer, cx: &mut Context<'a>) -> Vec<Section<'a>> {
    let text = cx.sources.text(file);
    let lines = section::rows(text, file);
    let grammar = match kind {
        "map_connections" => return lines.map(|row| rows::connection(row, cx)).collect(),
        "/facility_members" => return lines.map(|row| rows::facility_member(row, cx)).collect(),
        "trainers" if cx.version < Version::V20 => return trainers::mixed(text, file, cx),
        "trainers" => Grammar::LaxEntries,
        "encounters" | "regional_dexes" | MACHINES_FILE => Grammar::Rows,
        "abilities" | "berry_plants" | "items" | "moves" | "ribbons" | "shadow_pokemon" | "trainer_types"
            if layer.version == Version::V20 =>
        {
            Grammar::EntriesByLine
        }
        _ => Grammar::Entries,
    };
    section::split(text, file, grammar, cx)
}

/// Gives the sections today's keys, and adds them to those of their kind.
fn add<'a>(
    kind: &'static str,
    mut found: Vec<Section<'a>>,
    file: &RecordFile,
    sections: &mut Sections<'a>,
    cx: &mut Context<'a>,
) {
    let has_updated_keys = file.suffix.is_empty() && cx.conventions.old_names("UpdatedKeys", kind).is_some();
    for section in &mut found {
        section.is_form = kind == FORMS_FILE;
        if cx.version < Version::V21 {
            keys::upgrade(if section.is_form { "pokemon" } else { kind }, section, cx);
        } else if has_updated_keys {
            keys::rename("UpdatedKeys", kind, section, cx);
        }
    }
    match sections.entry(kind).or_default() {
        // This saves a copy, since most kinds have one file.
        earlier if earlier.is_empty() => *earlier = found,
        earlier => earlier.extend(found),
    }
}

/// Whether a file's first section has `wanted` as a key.
fn starts_with_key(text: &str, wanted: &str) -> bool {
    let mut headers = 0;
    for line in syntax::lines(text) {
        match line.body {
            Body::Header { .. } if headers == 1 => break,
            Body::Header { .. } => headers += 1,
            Body::Entry { key, .. } if headers == 1 && key == wanted => return true,
            _ => {}
        }
    }
    false
}

/// Like [`is_old_layout`], for a text that is not loaded.
pub(crate) fn has_old_layout(kind: &str, text: &str) -> bool {
    is_old_layout(kind, section::rows(text, FileId::default()).next().unwrap_or_default(), text)
}

/// Whether a file has a layout that today's version does not read. `first` is its first line with content.
fn is_old_layout(kind: &str, first: Cell, text: &str) -> bool {
    let inside = first.text.strip_prefix('[').map(str::trim_start);
    let has_no_headers = || !syntax::lines(text).any(|line| matches!(line.body, Body::Header { .. }));
    match kind {
        "moves" | "items" | "abilities" | "trainer_types" | "ribbons" => {
            inside.is_none() && first.text.matches(',').count() >= 2 && has_no_headers()
        }
        "berry_plants" | "shadow_pokemon" => first.text.contains('=') && has_no_headers(),
        "pokemon" | "types" => {
            inside.is_some_and(|inside| inside.starts_with(|c: char| c.is_ascii_digit()))
                && starts_with_key(text, "InternalName")
        }
        "metadata" => starts_with_key(text, "PlayerA"),
        "phone" => inside.is_some_and(|inside| inside.starts_with('<')),
        "encounters" => first.is_digits(),
        "trainers" => first.is_id_in(Version::V18) && has_no_headers(),
        _ => false,
    }
}

fn report_old_layout(first: Cell, layer: &Layer, cx: &mut Context) {
    // A folder with few files counts as version 21 by default. Only a file of dungeons proves it.
    let has_dungeons = layer.record_files.iter().any(|file| file.kind == "dungeon_parameters");
    if layer.version >= Version::V21 && has_dungeons {
        let message = text!(
            "this file has the layout of an older version, which version 21 cannot compile",
            "este archivo tiene el formato de una versión anterior, que la versión 21 no puede compilar"
        );
        let help = text!(
            "compile it once with version 20, which rewrites it",
            "compílalo una vez con la versión 20, que lo reescribe"
        );
        cx.report(Diagnostic::error("old-layout", first.span, message).help(help));
    }
}
