//! Keeps the scripts that the game really runs, in the order in which it runs them.
//!
//! - The game runs `Scripts.rxdata`, which may do no more than load `Data/Scripts`. So the archive has the last word.
//! - The game compiles `PluginScripts.rxdata` from `Plugins`. So the archive counts only if that folder has no plugin.

use std::path::{Component, Path, PathBuf};

use super::assignments::Assignment;
use super::files::ScriptFile;
use super::plugins;
use crate::{GamePlace, GamePlugin, PackSource};

/// What one file of scripts holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileContents {
    /// The file, as shown to users.
    pub shown: String,
    /// Each assignment, with the title of its script if the file is an archive.
    pub assignments: Vec<(Option<String>, Assignment)>,
    /// The plugins that are compiled into it.
    pub plugins: Vec<GamePlugin>,
    pub is_damaged: bool,
}

/// What the game loads, first to last.
#[derive(Clone, Debug, Default)]
pub(crate) struct Loaded {
    pub files: Vec<FileContents>,
    pub plugins: Vec<GamePlugin>,
}

pub(super) fn arrange(game: &PackSource, mut files: Vec<(ScriptFile, FileContents)>) -> Loaded {
    files.retain(|(_, contents)| {
        contents.is_damaged || !contents.assignments.is_empty() || !contents.plugins.is_empty()
    });
    files.sort_by_cached_key(|(file, _)| (file.is_archive(), files_before_folders(&file.path)));
    let (of_plugins, of_engine): (Vec<_>, Vec<_>) = files.into_iter().partition(|(file, _)| file.is_plugin);

    let mut loaded = Loaded::default();
    loaded.files.extend(of_engine.into_iter().map(|(_, contents)| contents));
    let folders = plugins::in_load_order(game);
    if folders.is_empty() {
        for (_, mut contents) in of_plugins.into_iter().filter(|(file, _)| file.is_archive()) {
            loaded.plugins.append(&mut contents.plugins);
            loaded.files.push(contents);
        }
        return loaded;
    }
    for folder in folders {
        let mut own: Vec<_> =
            of_plugins.iter().filter(|(file, _)| file.path.starts_with(&folder.folder)).collect();
        own.sort_by_key(|(file, _)| folder.rank_of(&file.path));
        loaded.files.extend(own.into_iter().map(|(_, contents)| contents.clone()));
        loaded.plugins.push(folder.plugin);
    }
    loaded
}

/// A key that sorts the files of a folder before those of its subfolders.
fn files_before_folders(path: &Path) -> Vec<(bool, PathBuf)> {
    let part = |is_folder, component: Component| (is_folder, PathBuf::from(component.as_os_str()));
    let mut components = path.components();
    let file = components.next_back().map(|component| part(false, component));
    components.map(|component| part(true, component)).chain(file).collect()
}

/// Where an assignment is, before that is copied into a [`GamePlace`].
pub(crate) struct ScriptLine<'a> {
    file: &'a str,
    script: &'a Option<String>,
    line: u32,
}

impl ScriptLine<'_> {
    pub fn to_place(&self) -> GamePlace {
        GamePlace { script: self.script.clone(), ..GamePlace::at_line(self.file, self.line) }
    }
}

impl Loaded {
    /// Every assignment, in the order in which the game runs them.
    pub fn assignments(&self) -> impl Iterator<Item = (ScriptLine<'_>, &Assignment)> {
        self.files.iter().flat_map(|file| {
            file.assignments.iter().map(|(script, assignment)| {
                (ScriptLine { file: &file.shown, script, line: assignment.line }, assignment)
            })
        })
    }
}
