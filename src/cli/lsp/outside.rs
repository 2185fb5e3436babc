//! Looks for a name in the parts of a game that a rename cannot change: scripts, events and plugins' files.

use std::path::Path;

use rulepack::pbs::{Decoded, PackSource, Scripts, Text, game_folder, text};

use super::workspace::View;
use super::{buffers, uri, words};

/// Refuses if some such file holds `name`. Returns whether any layer is a whole game.
pub fn check(view: View, name: &str) -> Result<bool, Text> {
    let mut is_game = false;
    let layers = view.analysis.pack.stack.layers.iter().filter(|layer| !layer.built_in);
    for folder in layers.filter_map(|layer| layer.folder.as_deref()) {
        let game = game_folder(folder);
        is_game |= game.join("Data").is_dir();
        let is_unread = |path: &Path| {
            let is_records =
                path.parent().and_then(Path::file_name).is_some_and(|own| own.eq_ignore_ascii_case("PBS"));
            let file = view.analysis.file_at(&uri::real(path));
            is_records && file.is_none_or(|file| view.analysis.sources().text(file).is_empty())
        };
        let mut records = PackSource::folder(folder).disk_files().into_iter().filter(|path| is_unread(path));
        let mut events =
            game.join("Data").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let found =
            Scripts::find(folder, |script| is_in_script(script, name)).map_err(|error| error.text())?;
        let found = found
            .or_else(|| records.find(|path| is_in_records(Decoded::new(&buffers::read(path)).text(), name)))
            .or_else(|| events.find(|path| has_events(path) && is_in_script(&buffers::read(path), name)));
        if let Some(path) = found {
            let path = path.strip_prefix(&game).unwrap_or(&path).display();
            return Err(text!(
                "`{name}` is also in {path}, which a rename cannot change; change it there first",
                "`{name}` también está en {path}, que no se puede cambiar al renombrar; cámbialo antes allí"
            ));
        }
    }
    Ok(is_game)
}

fn has_events(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with(".rxdata") && (name.starts_with("map") || name.starts_with("commonevents"))
}

/// As a symbol, a constant of a module, or a whole string.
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

fn is_in_records(text: &str, name: &str) -> bool {
    words::find(text, name).any(|found| !words::line_around(text, found.start).0.contains('#'))
}
