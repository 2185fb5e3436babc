//! The packs under `data/`, which are compiled in so that they work from any folder.

use std::collections::BTreeMap;

use rulepack_pbs::PackSource;

/// The rule set of a pack that names none, such as a bare Essentials game.
pub const DEFAULT_RULES: &str = "essentials";

/// Each file's pack, its path within the pack, and its contents, sorted.
const FILES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The built-in packs, by name.
///
/// If the environment variable `RULEPACK_DATA` names a folder, its subfolders are used instead, so that the
/// built-in rules can be edited without rebuilding.
pub fn built_in() -> BTreeMap<String, PackSource> {
    if let Some(folder) = std::env::var_os("RULEPACK_DATA").filter(|folder| !folder.is_empty()) {
        let packs =
            std::fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| entry.path().is_dir());
        return packs
            .map(|entry| (entry.file_name().to_string_lossy().into_owned(), PackSource::folder(entry.path())))
            .collect();
    }
    let embed = |files: &[(&str, &str, &'static [u8])]| {
        let name = files[0].0;
        (name.to_owned(), PackSource::embedded(name, files.iter().map(|&(_, path, bytes)| (path, bytes))))
    };
    FILES.chunk_by(|a, b| a.0 == b.0).map(embed).collect()
}
