//! Looks for a name in the parts of a game that a rename does not change: scripts, and plugins' files.

use std::path::Path;

use rulepack_pbs::{Decoded, LoadError, PackSource, Scripts, Text, text};

use super::{RenameError, Target};
use crate::changes::Note;
use crate::game::folder::Folders;
use crate::game::world::{DATA, is_read};
use crate::ide::words;

/// The file in which each move's animation has the move's ID for its name.
const ANIMATIONS: &str = "PkmnAnimations.rxdata";

impl Target<'_> {
    /// Each line of a script, and of a `PBS` file that is not read, which holds the name.
    pub(super) fn outside_uses(&self) -> Result<Vec<Note>, LoadError> {
        let name = self.symbol.name;
        let mut notes = Vec::new();
        for layer in self.users_layers() {
            notes.extend(in_scripts(layer, name)?);
            notes.extend(self.in_unread_records(layer)?);
            let animations = data_files_with(layer, name, |file| file.eq_ignore_ascii_case(ANIMATIONS));
            let advice = text!(
                "an animation is named after `{name}`; rename it in the game's animation editor",
                "hay una animación con el nombre de `{name}`; renómbrala en el editor de animaciones del juego"
            );
            notes.extend(animations.into_iter().map(|file| Note::in_file(file, advice.clone())));
        }
        Ok(notes)
    }

    /// Refuses if an event holds the name, since an editor cannot change a map.
    pub(super) fn check_no_events(&self) -> Result<(), RenameError> {
        let name = self.symbol.name;
        match self.users_layers().find_map(|layer| data_files_with(layer, name, is_read).into_iter().next()) {
            Some(file) => Err(RenameError::InEvents { name: name.to_owned(), file }),
            None => Ok(()),
        }
    }

    /// Whether any layer is a game that can be played, and so has graphics and saved games.
    pub(super) fn is_in_a_whole_game(&self) -> bool {
        self.users_layers().any(|layer| layer.tree().is_folder(&layer.game().root().join(DATA)))
    }

    fn users_layers(&self) -> impl Iterator<Item = &PackSource> {
        self.analysis.pack.stack.layers.iter().filter(|layer| !layer.built_in).map(|layer| layer.source())
    }

    /// The first line with the name in each file of the `PBS` folder that only a plugin reads, or nothing does.
    fn in_unread_records(&self, layer: &PackSource) -> Result<Vec<Note>, LoadError> {
        let mut notes = Vec::new();
        for (file, bytes) in layer.files()? {
            let path = layer.root().join(file);
            let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
            // A file that is not read may be among the sources, with no text, to carry a warning.
            let loaded = self.analysis.file_at(&path);
            let is_unread = loaded.is_none_or(|file| self.analysis.sources().text(file).is_empty());
            if !folder.eq_ignore_ascii_case("PBS") || !is_unread {
                continue;
            }
            let text = Decoded::new(&bytes).into_text();
            let mut places = words::find(&text, self.symbol.name).map(|found| found.start);
            if let Some(at) = places.find(|&at| !words::line_before(&text, at).contains('#')) {
                let name = self.symbol.name;
                let message = text!(
                    "Essentials does not read this file; if a plugin does, change `{name}` in it by hand",
                    "Essentials no lee este archivo; si lo lee un plugin, cambia en él `{name}` a mano"
                );
                notes.push(note_at(layer, &path, text.as_bytes(), at, message));
            }
        }
        Ok(notes)
    }
}

/// Each line of a game's Ruby that holds the name.
pub(super) fn in_scripts(layer: &PackSource, name: &str) -> Result<Vec<Note>, LoadError> {
    let mut notes = Vec::new();
    Scripts::visit(layer, |path, title, script| {
        let message = match title {
            "" => text!(
                "this script names `{name}`; change it by hand",
                "este script nombra `{name}`; cámbialo a mano"
            ),
            _ => text!(
                "the script `{title}` names `{name}` on this line; change it by hand",
                "el script `{title}` nombra `{name}` en esta línea; cámbialo a mano"
            ),
        };
        notes.extend(
            places_in_script(script, name).map(|at| note_at(layer, path, script, at, message.clone())),
        );
    })?;
    notes.dedup();
    Ok(notes)
}

fn note_at(layer: &PackSource, path: &Path, text: &[u8], offset: usize, message: Text) -> Note {
    let game = layer.game();
    let file = path.strip_prefix(game.root()).unwrap_or(path).to_string_lossy().replace('\\', "/");
    let line = memchr::memchr_iter(b'\n', &text[..offset]).count() as u32 + 1;
    Note { line: Some(line), ..Note::in_file(file, message) }
}

/// The paths of the wanted files in the `Data` folder that hold the name.
fn data_files_with(layer: &PackSource, name: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let folders = Folders::new(layer.game());
    let Some(data) = folders.list(DATA) else { return Vec::new() };
    let paths = data.files.values().filter(|file| is_wanted(file)).filter_map(|file| data.find(file));
    let holds_name = |bytes: &[u8]| places_in_script(bytes, name).next().is_some();
    paths.filter(|path| folders.game.read(path).is_ok_and(|bytes| holds_name(&bytes))).collect()
}

/// Where Ruby text has `name` as a symbol, as a constant of a module, or as a whole string.
pub(super) fn places_in_script<'s>(script: &'s [u8], name: &'s str) -> impl Iterator<Item = usize> + 's {
    memchr::memmem::find_iter(script, name).filter(move |&at| {
        let after = &script[at + name.len()..];
        let is_form = matches!(after, [b'_', digit, ..] if digit.is_ascii_digit());
        let next = after.first().copied().unwrap_or_default();
        match script[..at].last() {
            Some(b':') => !words::is_word(next.into()) || is_form,
            Some(&quote @ (b'"' | b'\'')) => next == quote,
            _ => false,
        }
    })
}
