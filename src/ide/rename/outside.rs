//! Looks for a name in the parts of a game that a rename cannot change: scripts, events and plugins' files.

use std::path::{Path, PathBuf};

use rulepack_pbs::{Decoded, LoadError, MAX_FILE_BYTES, PackSource, Scripts};

use super::{RenameError, Target};
use crate::ide::words;

/// The folder of a game's maps and events.
const DATA: &str = "Data";

impl Target<'_> {
    /// Refuses if a script, an event or a plugin's file holds the name.
    pub(super) fn check_outside(&self) -> Result<(), RenameError> {
        let name = self.symbol.name;
        for layer in self.users_layers() {
            let game = layer.game();
            let mut found = Scripts::find_in(layer, |script| is_in_script(script, name))?;
            if found.is_none() {
                found = self.find_in_unread_records(layer)?;
            }
            if found.is_none() {
                found = find_in_events(&game, name);
            }
            if let Some(path) = found {
                let file = path.strip_prefix(game.root()).unwrap_or(&path).display().to_string();
                return Err(RenameError::Outside { name: name.to_owned(), file });
            }
        }
        Ok(())
    }

    /// Whether any layer is a game that can be played, and so has graphics and saved games.
    pub(super) fn is_in_a_whole_game(&self) -> bool {
        self.users_layers().any(|layer| layer.tree().is_folder(&layer.game().root().join(DATA)))
    }

    fn users_layers(&self) -> impl Iterator<Item = &PackSource> {
        self.analysis.pack.stack.layers.iter().filter(|layer| !layer.built_in).map(|layer| layer.source())
    }

    /// A file in the `PBS` folder that holds the name, among those that only a plugin reads.
    fn find_in_unread_records(&self, layer: &PackSource) -> Result<Option<PathBuf>, LoadError> {
        for (file, bytes) in layer.files()? {
            let path = layer.root().join(file);
            let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
            // A file that is not read may be among the sources, with no text, to carry a warning.
            let loaded = self.analysis.file_at(&path);
            let is_unread = loaded.is_none_or(|file| self.analysis.sources().text(file).is_empty());
            if folder.eq_ignore_ascii_case("PBS")
                && is_unread
                && is_in_records(Decoded::new(&bytes).text(), self.symbol.name)
            {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}

fn find_in_events(game: &PackSource, name: &str) -> Option<PathBuf> {
    let folder = game.root().join(DATA);
    for (file, _) in game.tree().list(&folder).unwrap_or_default() {
        let path = folder.join(&file);
        if has_events(&file.to_string_lossy().to_lowercase()) && game.tree().is_file(&path) {
            let bytes = game.tree().read(&path, MAX_FILE_BYTES).unwrap_or_default();
            if is_in_script(&bytes, name) {
                return Some(path);
            }
        }
    }
    None
}

fn has_events(file: &str) -> bool {
    file.ends_with(".rxdata") && (file.starts_with("map") || file.starts_with("commonevents"))
}

/// Whether Ruby text has `name` as a symbol, as a constant of a module, or as a whole string.
fn is_in_script(script: &[u8], name: &str) -> bool {
    memchr::memmem::find_iter(script, name).any(|at| {
        let next = script.get(at + name.len()).copied().unwrap_or_default();
        match script[..at].last() {
            Some(b':') => !words::is_word(next.into()),
            Some(&quote @ (b'"' | b'\'')) => next == quote,
            _ => false,
        }
    })
}

/// Whether records have `name` outside a comment.
fn is_in_records(text: &str, name: &str) -> bool {
    words::find(text, name).any(|found| !words::line_before(text, found.start).contains('#'))
}
