//! Writes an older game's PBS files in the layout of version 21.1.
//!
//! - The new files are made from the records as they were read, so they mean what the old ones meant.
//! - The result is loaded and compared with the game. Whatever differs is listed.

mod comments;
mod files;
mod losses;

use rulepack_pbs::write::TableWriter;
use rulepack_pbs::{FileId, Layer, LoadError, PackSource, text};

pub(crate) use self::files::as_pbs;
use self::files::{all_tables, file_name, file_text};
use crate::changes::records::{MANIFEST, PLAIN_MANIFEST};
use crate::changes::{ChangeSet, Note, own_path};
use crate::check::is_own;
use crate::{Loader, Pack};

/// Where the files go that the game does not read. Version 21 would read some of them, if they stayed in `PBS`.
const UNREAD_FOLDER: &str = "PBS/Not upgraded";

/// The settings that keep the old game's battles, which its version and its scripts gave.
const SETTINGS_FILE: &str = "Scripts/old_settings.rb";

/// The one old file that has no table. Its lists become the species' `TutorMoves`.
const MACHINES_FILE: &str = "tm";

/// The files of the new folder, and what its maker must look at.
pub(crate) fn upgrade(pack: &Pack) -> Result<(ChangeSet, Vec<Note>), LoadError> {
    let layer = pack.stack.layers.last().expect("a pack has a layer");
    let tables: Vec<_> = all_tables().filter(|table| table.schema.in_essentials).collect();
    let mut new_files = files::gather(pack, &tables, |span| is_own(&pack.stack, span.file));
    drop_moved_keys(pack, &tables, &mut new_files);
    let old_files = rewritten_files(layer, &tables, &new_files);

    let lost = losses::lost_lines(pack, &old_files, &new_files);
    let mut changes = ChangeSet::default();
    // Its lists are spread over every species, so a lost line of it has no place to stand in.
    for file in layer.files_of(MACHINES_FILE).filter(|file| lost.keys().any(|(other, _)| other == file)) {
        let name = file_name(pack.sources().path(file));
        changes.create(format!("{UNREAD_FOLDER}/{name}"), pack.sources().text(file));
    }
    for (name, lines) in comments::lay_out(new_files, pack.sources(), &lost.keys().copied().collect()) {
        changes.create(format!("PBS/{name}"), file_text(&lines));
    }
    let mut notes = losses::own_function_codes(pack);
    notes.extend(lost.into_values());
    notes.extend(tables.iter().flat_map(|table| losses::unread_keys(pack, table)));
    notes.extend(copy_the_rest(pack, layer, &old_files, &mut changes)?);
    notes.extend(keep_settings(pack, &mut changes));

    let mut upgraded = load(&changes)?;
    if layer.manifest.is_none() && rule_sets(&upgraded) != rule_sets(pack) {
        // The old game's plugins chose these, and the new folder has no plugins.
        changes.create(MANIFEST, format!("{PLAIN_MANIFEST}Extends = {}\r\n", rule_sets(pack).join(", ")));
        upgraded = load(&changes)?;
    }
    notes.extend(losses::surprises(pack, &upgraded));
    Ok((changes, notes))
}

/// Leaves out the old keys that have become records of their own.
fn drop_moved_keys(pack: &Pack, tables: &[TableWriter], files: &mut files::Files) {
    let mut moved = std::collections::HashSet::new();
    for table in tables {
        for field in pack.data.records(table.table).into_iter().flat_map(|record| record.fields) {
            if pack.stack.has_moved(table.table, &field) {
                moved.insert((field.key, field.span));
            }
        }
    }
    for record in files.values_mut().flatten() {
        record.retain(|line| {
            let key = line.text.split(' ').next().unwrap_or_default();
            !moved.contains(&(key.to_owned(), Some(line.span)))
        });
    }
}

/// The game's files whose records are in the new ones.
fn rewritten_files(layer: &Layer, tables: &[TableWriter], new_files: &files::Files) -> Vec<FileId> {
    let kinds = tables.iter().filter_map(|table| table.schema.file).chain([MACHINES_FILE]);
    let mut old: Vec<_> = kinds.flat_map(|kind| layer.files_of(kind)).collect();
    let homes: std::collections::BTreeSet<_> =
        new_files.values().flatten().map(|record| record[0].span.file).collect();
    // A fork has files that it never reads, under names that look like those of records.
    old.retain(|file| !layer.fork || homes.contains(file));
    old.extend(homes);
    old.sort();
    old.dedup();
    old
}

/// Copies the pack's other files: its rules and scenarios in place, and what the game does not read to one side.
fn copy_the_rest(
    pack: &Pack,
    layer: &Layer,
    rewritten: &[FileId],
    changes: &mut ChangeSet,
) -> Result<Vec<Note>, LoadError> {
    let sources = pack.sources();
    let unchanged = layer.rule_files.iter().chain(&layer.test_files).chain(&layer.manifest);
    for &file in unchanged {
        changes.create(own_path(pack, file).unwrap_or_default(), sources.text(file));
    }
    let mut read = Vec::new();
    for file in layer.record_files().filter(|file| !layer.fork || rewritten.contains(file)) {
        let name = file_name(sources.path(file));
        read.push(name);
        if !rewritten.contains(&file) {
            changes.create(format!("PBS/{name}"), sources.text(file));
        }
    }

    let mut notes = Vec::new();
    for (path, bytes) in layer.source().files()? {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let is_records_folder = layer.source().game().root() != layer.source().root();
        let is_among_records = folder.eq_ignore_ascii_case("PBS") || folder.is_empty() && is_records_folder;
        if is_among_records && !read.contains(&name) {
            changes.create(format!("{UNREAD_FOLDER}/{name}"), bytes);
            let message = text!(
                "Essentials does not read this file, so it is copied as it is to `{UNREAD_FOLDER}`",
                "Essentials no lee este archivo, así que se copia tal cual en `{UNREAD_FOLDER}`"
            );
            notes.push(Note::in_file(format!("PBS/{name}"), message));
        }
    }
    Ok(notes)
}

fn keep_settings(pack: &Pack, changes: &mut ChangeSet) -> Option<Note> {
    let known = || pack.stack.game_rules.settings.iter().filter(|setting| !setting.value.is_null());
    known().find(|setting| setting.value != setting.usual)?;
    let mut lines = vec![
        "# The settings that this game had before its upgrade.".to_owned(),
        "module Settings".to_owned(),
    ];
    lines.extend(known().map(|setting| format!("  {} = {}", setting.name, setting.value)));
    lines.push("end\r\n".to_owned());
    changes.create(SETTINGS_FILE, lines.join("\r\n"));
    let message = text!(
        "rulepack reads the old game's settings from here; copy them into the new game's `Settings` script, and then delete this file",
        "rulepack lee de aquí los ajustes del juego antiguo; cópialos al script `Settings` del juego nuevo y después borra este archivo"
    );
    Some(Note::in_file(SETTINGS_FILE, message))
}

fn rule_sets(pack: &Pack) -> Vec<&str> {
    pack.stack.layers.iter().filter_map(|layer| layer.built_in_name.as_deref()).collect()
}

fn load(changes: &ChangeSet) -> Result<Pack, LoadError> {
    let files = changes.files().iter().filter_map(|file| Some((file.path(), file.new_bytes()?)));
    Loader::new().load_source(&PackSource::memory("upgraded", files))
}
