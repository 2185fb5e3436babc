//! Gives a trainer another name: in each of its versions, in the phone's contacts, and in events.

use std::collections::BTreeSet;

use rulepack_pbs::{Id, Sources, Span, Trainer, text};

use super::in_game::replace_all;
use super::{RenameError, events, outside};
use crate::changes::{ChangeSet, Note};
use crate::game::Game;
use crate::game::mentions::Named;
use crate::ide::Analysis;
use crate::query::QueryError;

/// These would end a header, or the string that an event has the name in.
const FORBIDDEN: [char; 8] = [',', '"', '\'', '#', '[', ']', '\\', '='];

pub(super) fn rename(
    analysis: &Analysis,
    game: &Game,
    trainer: Id<Trainer>,
    new: &str,
    changes: &mut ChangeSet,
) -> Result<Vec<Note>, QueryError> {
    let data = game.data;
    let old = data.trainers[trainer].name.trim_matches('"');
    let class = data.trainers[trainer].trainer_type.map_or("", |id| data.trainer_types.key(id));
    if new.is_empty() || new != new.trim() || new.contains(FORBIDDEN) || new.contains(char::is_control) {
        let reason = text!(
            "`{new}` cannot be a trainer's name; give only the name, with no comma, quote mark, bracket or `#`",
            "`{new}` no vale como nombre de entrenador; indica solo el nombre, sin comas, comillas, corchetes ni `#`"
        );
        return Err(QueryError::argument("new", reason));
    }
    let trainers = data.trainers.keys().zip(data.trainers.values().map(|it| it.origin.header));
    let contacts = data.phone.keys().zip(data.phone.values().map(|it| it.origin.header));
    let headers: Vec<_> = trainers.chain(contacts).collect();
    let headers_of = |name: &str| -> Vec<Span> {
        let is_named =
            |key: &str| key.split(',').map(|part| part.trim_matches('"')).take(2).eq([class, name]);
        headers.iter().filter(|(key, _)| is_named(key)).filter_map(|&(_, header)| header).collect()
    };
    if let Some(&span) = headers_of(new).first().filter(|_| new != old) {
        return Err(RenameError::Taken { new: new.to_owned(), place: analysis.place(span) }.into());
    }

    let sources = game.pack.sources();
    let places: BTreeSet<_> =
        headers_of(old).into_iter().filter_map(|span| name_in(span, old, sources)).collect();
    replace_all(game.pack, &places, new, changes)?;
    let is_this = |named: &Named| matches!(named, Named::Trainer { trainer_type, name, .. } if trainer_type == class && name == old);
    let mentions: Vec<_> = game.mentions.iter().filter(|mention| is_this(&mention.named)).collect();
    events::rewrite(game, &mentions, old, new, changes)?;
    Ok(outside::in_scripts(&game.folders.game, old).map_err(RenameError::Load)?)
}

/// Where a header has the name. It may follow a type that has the same letters.
fn name_in(header: Span, name: &str, sources: &Sources) -> Option<Span> {
    let text = sources.slice(header);
    let is_whole_part = |at: &usize| {
        let after = text[at + name.len()..].trim_start_matches([' ', '"']);
        after.is_empty() || after.starts_with(',')
    };
    let after_type = text.find(',').unwrap_or_default();
    let places: Vec<_> = text.match_indices(name).map(|(at, _)| at).filter(is_whole_part).collect();
    let at = places.iter().find(|&&at| at > after_type).or(places.first())?;
    let start = header.start as usize + at;
    Some(Span::new(header.file, start, start + name.len()))
}
