//! Reads the `meta.txt` of each plugin, and puts the plugins in the order in which the game loads them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::files;
use crate::{Decoded, GamePlace, GamePlugin, MAX_FILE_BYTES, PackSource};

/// Plugins that need each other would change places for ever.
const MOST_SWAPS: usize = 10_000;

/// A folder under `Plugins` that has a `meta.txt`.
pub(super) struct PluginFolder {
    pub plugin: GamePlugin,
    pub folder: PathBuf,
    /// The plugins that load before it.
    needs: Vec<String>,
    /// The scripts that load before its others.
    first_scripts: Vec<PathBuf>,
}

impl PluginFolder {
    fn read(game: &PackSource, meta: &Path) -> Option<Self> {
        let bytes = game.tree().read(meta, MAX_FILE_BYTES).ok()?;
        let folder = meta.parent()?.to_owned();
        let mut named = None;
        let mut version = None;
        let mut needs = Vec::new();
        let mut first_scripts = Vec::new();
        for (line, number) in Decoded::new(&bytes).text().lines().zip(1..) {
            let content = line.split('#').next().unwrap_or_default();
            let Some((key, value)) = content.split_once('=') else { continue };
            let values: Vec<_> = value.split(',').map(str::trim).collect();
            let first = values[0].to_owned();
            match key.trim().to_ascii_lowercase().as_str() {
                "name" => named = Some((first, number)),
                "version" => version = Some(first),
                "requires" => needs.push(first),
                // The game ignores these two unless they give a version.
                "exact" | "optional" if values.len() > 1 => needs.push(first),
                "scripts" => first_scripts.extend(values.iter().map(|script| folder.join(script))),
                _ => {}
            }
        }
        let (name, line) = named?;
        let place = GamePlace::at_line(game.show(meta), line);
        Some(Self { plugin: GamePlugin { name, version, place }, folder, needs, first_scripts })
    }

    /// Where a script comes among those that `meta.txt` lists. The others come after them.
    pub fn rank_of(&self, script: &Path) -> usize {
        self.first_scripts.iter().position(|listed| listed == script).unwrap_or(usize::MAX)
    }
}

pub(super) fn in_load_order(game: &PackSource) -> Vec<PluginFolder> {
    let metas = files::plugin_metas(game);
    let mut plugins: Vec<_> = metas.iter().filter_map(|meta| PluginFolder::read(game, meta)).collect();
    // The game moves each plugin ahead of those that it needs, and then loads the list backwards.
    for _ in 0..MOST_SWAPS / plugins.len().max(1) {
        let Some((plugin, needed)) = first_out_of_order(&plugins) else { break };
        plugins.swap(plugin, needed);
    }
    plugins.reverse();
    plugins
}

/// The places of the first plugin that comes after one that it needs, and of that one.
fn first_out_of_order(plugins: &[PluginFolder]) -> Option<(usize, usize)> {
    let mut earlier = HashMap::new();
    for (place, folder) in plugins.iter().enumerate() {
        if let Some(&needed) = folder.needs.iter().find_map(|name| earlier.get(name)) {
            return Some((place, needed));
        }
        earlier.insert(&folder.plugin.name, place);
    }
    None
}
