//! Splits one file into today's sections, whatever its layout.
//!
//! - A file's layout is told from its first line, so one folder may mix versions.
//! - Old names and numbers come from `old_names.txt`. Every rewritten value keeps its place in the file.

mod encounters;
mod keys;
mod letters;
mod machines;
mod numbers;
mod records;
mod required;
mod rows;
mod trainers;

pub(super) use machines::teach;

use super::section::{self, Grammar};
use super::{Context, Section, Sections};
use crate::csv::Cell;
use crate::data::{FORMS_FILE, KINDS};
use crate::pack::{MACHINES_FILE, RecordFile};
use crate::syntax::{self, Body};
use crate::{Diagnostic, Layer, Version, text};

/// Adds the sections of `file` to those of their kind.
pub(super) fn split<'a>(file: &RecordFile, layer: &Layer, sections: &mut Sections<'a>, cx: &mut Context<'a>) {
    let (text, id, kind) = (cx.sources.text(file.file), file.file, file.kind);
    let rows = || section::rows(text, id);
    (cx.version, cx.fork, cx.errors_are_warnings) = (layer.version, layer.fork, layer.fork);
    cx.read_by_game = super::context::is_game(layer);
    cx.kind = KINDS.iter().find(|known| known.file == kind).copied().unwrap_or(cx.kind);

    let old = rows().next().filter(|&first| is_old_layout(kind, first, text));
    if let Some(first) = old {
        report_old_layout(first, layer, cx);
        cx.version = cx.version.min(if kind == "phone" { Version::V20 } else { Version::V19 });
    }
    let mut found = match (kind, old.is_some()) {
        ("map_connections", _) => rows().map(|row| rows::connection(row, cx)).collect(),
        ("/facility_members", _) => rows().map(|row| rows::facility_member(row, cx)).collect(),
        ("moves" | "items" | "abilities" | "trainer_types" | "ribbons", true) => {
            records::split(kind, id, layer.version, cx)
        }
        ("berry_plants" | "shadow_pokemon", true) => {
            rows().filter_map(|row| rows::assignment(kind, row, cx)).collect()
        }
        ("phone", true) => rows::phone(section::split(text, id, Grammar::Rows, cx)),
        ("encounters", true) => encounters::fixed_slots(rows(), sections, cx),
        ("trainers", _) if cx.version < Version::V20 => trainers::mixed(text, id, cx),
        ("trainers", _) => section::split(text, id, Grammar::LaxEntries, cx),
        ("encounters" | "regional_dexes" | MACHINES_FILE, _) => section::split(text, id, Grammar::Rows, cx),
        (
            "abilities" | "berry_plants" | "items" | "moves" | "ribbons" | "shadow_pokemon" | "trainer_types",
            _,
        ) if layer.version == Version::V20 => section::split(text, id, Grammar::EntriesByLine, cx),
        _ => section::split(text, id, Grammar::Entries, cx),
    };
    if matches!(kind, "pokemon" | "types") && layer.version < Version::V21 && !layer.fork && cx.read_by_game {
        let mut numbers = numbers::Numbers::new(kind, layer.version);
        for section in &found {
            if old.is_some() {
                numbers.check(section.header, cx);
            }
            required::check(kind, section, layer.version, cx);
        }
    }
    if kind == "metadata" && cx.version < Version::V20 {
        let is_map = |section: &mut Section| {
            !section.header.text.trim_start_matches('0').is_empty() && section.get("TrainerType").is_none()
        };
        let maps = found.extract_if(.., is_map).collect();
        add("map_metadata", maps, file, sections, cx);
    }
    if kind == "items" {
        keys::number_pockets(&mut found, cx);
    }
    add(kind, found, file, sections, cx);
}

fn add<'a>(
    kind: &'static str,
    mut found: Vec<Section<'a>>,
    file: &RecordFile,
    sections: &mut Sections<'a>,
    cx: &mut Context<'a>,
) {
    for section in &mut found {
        section.is_form = kind == FORMS_FILE;
        if cx.version < Version::V21 {
            keys::upgrade(if section.is_form { "pokemon" } else { kind }, section, cx);
        } else if file.suffix.is_empty() {
            keys::rename("UpdatedKeys", kind, section, cx);
        }
    }
    sections.entry(kind).or_default().extend(found);
}

fn is_old_layout(kind: &str, first: Cell, text: &str) -> bool {
    let inside = first.text.strip_prefix('[').map(str::trim_start);
    let first_section = || {
        syntax::lines(text)
            .skip_while(|line| !matches!(line.body, Body::Header { .. }))
            .skip(1)
            .take_while(|line| !matches!(line.body, Body::Header { .. }))
    };
    let has_key = |wanted: &str| {
        first_section().any(|line| matches!(line.body, Body::Entry { key, .. } if key == wanted))
    };
    let has_no_headers = || !syntax::lines(text).any(|line| matches!(line.body, Body::Header { .. }));
    match kind {
        "moves" | "items" | "abilities" | "trainer_types" | "ribbons" => {
            inside.is_none() && first.text.matches(',').count() >= 2 && has_no_headers()
        }
        "berry_plants" | "shadow_pokemon" => first.text.contains('=') && has_no_headers(),
        "pokemon" | "types" => {
            inside.is_some_and(|inside| inside.starts_with(|c: char| c.is_ascii_digit()))
                && has_key("InternalName")
        }
        "metadata" => has_key("PlayerA"),
        "phone" => inside.is_some_and(|inside| inside.starts_with('<')),
        "encounters" => first.is_digits(),
        "trainers" => first.is_id_in(Version::V18) && has_no_headers(),
        _ => false,
    }
}

fn report_old_layout(first: Cell, layer: &Layer, cx: &mut Context) {
    if layer.version >= Version::V21
        && layer.record_files.iter().any(|file| file.kind == "dungeon_parameters")
    {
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
