//! Renames a record in the files on disk: the text files as an editor would, and events, pictures and sounds too.
//!
//! - Where the editor's rename stops at a use that it cannot change, this one lists it for the maker.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_pbs::edit::FileEditor;
use rulepack_pbs::{FileId, Span, text};

use super::{Reach, RenameError, Target, check_spelling, events, media, trainer};
use crate::Pack;
use crate::changes::{ChangeSet, Note};
use crate::game::Game;
use crate::game::record::{Kind, Record};
use crate::ide::Analysis;
use crate::ide::index::Symbol;
use crate::query::QueryError;

impl Analysis {
    pub(crate) fn rename_in_game(
        &self,
        record: Record,
        new: &str,
    ) -> Result<(ChangeSet, Vec<Note>), QueryError> {
        let pack = &self.pack;
        let game = Game::read(pack);
        let mut changes = ChangeSet::of(pack);
        let mut notes = if record.kind == Kind::Trainer {
            trainer::rename(self, &game, record.typed(), new, &mut changes)?
        } else {
            self.rename_id(&game, record, new, &mut changes)?
        };
        if !changes.is_empty() {
            notes.push(Note::general(text!(
                "players' saved games hold the old name, and may not load; compile the game, and convert the saves in its scripts",
                "las partidas guardadas tienen el nombre antiguo y podrían no cargar; compila el juego y convierte las partidas en sus scripts"
            )));
        }
        Ok((changes, notes))
    }

    fn rename_id(
        &self,
        game: &Game,
        record: Record,
        new: &str,
        changes: &mut ChangeSet,
    ) -> Result<Vec<Note>, QueryError> {
        if record.kind == Kind::Species && game.data.species[record.typed()].form > 0 {
            return Err(RenameError::Form.into());
        }
        let symbol = Symbol { kind: record.kind.name(), name: record.id(game.data) };
        if new == symbol.name {
            return Ok(Vec::new());
        }
        check_spelling(symbol, new)?;
        let index = self.index().ok_or(RenameError::NotLoaded)?;
        let target = Target { analysis: self, index, symbol, reach: Reach::Disk };
        let places = target.places()?;
        target.check_free(new)?;
        target.try_out(&places, new)?;
        replace_all(&self.pack, &places, new, changes)?;

        let old = symbol.name;
        let mut notes = events::rename_id(game, record.kind, old, new, changes)?;
        notes.extend(media::rename(game, record, new, changes)?);
        let unclear = text!(
            "`{old}` is here too, where only the game's scripts know what it means; change it if it is this one",
            "`{old}` también está aquí, donde solo los scripts del juego saben qué significa; cámbialo si se trata de este"
        );
        notes.extend(
            target.unclear_places().into_iter().map(|span| Note::at(&self.pack, span, unclear.clone())),
        );
        notes.extend(target.outside_uses().map_err(RenameError::Load)?);
        if let Some(name) = index.of(symbol).find(|name| self.is_built_in(name.span.file)) {
            let place = self.place(name.span);
            notes.push(Note::general(text!(
                "rulepack's own rules know it as `{old}` ({place}), so they will not apply to `{new}`; copy that rule into the game's `rules` folder",
                "las reglas de rulepack lo conocen como `{old}` ({place}), así que no se aplicarán a `{new}`; copia esa regla a la carpeta `rules` del juego"
            )));
        }
        Ok(notes)
    }
}

/// Puts `new` at each of `places`, and keeps every other byte.
pub(super) fn replace_all(
    pack: &Pack,
    places: &BTreeSet<Span>,
    new: &str,
    changes: &mut ChangeSet,
) -> Result<(), QueryError> {
    let mut by_file: BTreeMap<FileId, Vec<Span>> = BTreeMap::new();
    for &span in places {
        by_file.entry(span.file).or_default().push(span);
    }
    for (file, spans) in by_file {
        let in_file = |error: rulepack_pbs::edit::EditError| {
            QueryError::argument("record", error.text().prefixed(format!("{}: ", pack.sources().path(file))))
        };
        let mut editor = FileEditor::open(&pack.stack, file).map_err(in_file)?;
        for span in spans {
            editor.replace(span.range(), new).map_err(in_file)?;
        }
        changes.edit_source(pack, file, editor.bytes())?;
    }
    Ok(())
}
