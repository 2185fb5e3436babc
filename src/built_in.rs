//! The packs under `data/`, which are compiled in so that they work from any folder.

use std::collections::BTreeMap;
use std::path::Path;

use rulepack_pbs::{Disk, Files, PackSource, PathKind};

/// The rule set of a pack that names none, such as a bare Essentials game.
pub const DEFAULT_RULES: &str = "essentials";

/// Each file's pack, its path within the pack, and its contents, sorted.
const FILES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The built-in packs, by name.
///
/// If the environment variable `RULEPACK_DATA` names a folder, its subfolders are used instead, so that the
/// built-in rules can be edited without rebuilding.
pub fn built_in() -> BTreeMap<String, PackSource> {
    match std::env::var_os("RULEPACK_DATA") {
        Some(folder) if !folder.is_empty() => in_folder(Path::new(&folder)),
        _ => compiled_in(),
    }
}

fn compiled_in() -> BTreeMap<String, PackSource> {
    let mut packs = BTreeMap::new();
    for files in FILES.chunk_by(|(pack, ..), (next_pack, ..)| pack == next_pack) {
        let (name, ..) = files[0];
        let contents = files.iter().map(|&(_, path, bytes)| (path, bytes));
        packs.insert(name.to_owned(), PackSource::embedded(name, contents));
    }
    packs
}

fn in_folder(folder: &Path) -> BTreeMap<String, PackSource> {
    let mut packs = BTreeMap::new();
    for (name, kind) in Disk.list(folder).unwrap_or_default() {
        if kind == PathKind::Folder {
            packs.insert(name.to_string_lossy().into_owned(), PackSource::folder(folder.join(name)));
        }
    }
    packs
}
