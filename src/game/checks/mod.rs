//! The checks of a whole game: its events, its maps, its pictures and sounds, and slips of design.

pub(crate) mod catalogue;
mod design;
mod events;
mod maps;
mod media;

use std::collections::BTreeMap;

use rulepack_base::{Diagnostic, FileId, Related, Relation};
use rulepack_rules::breeding::{self, Pedigree, Player};

pub(crate) use self::design::slips;
use super::obtain::Obtainable;
use super::{EventPlace, Game};
use crate::Pack;
use crate::query::QueryError;

/// What checking a game's maps, pictures and sounds found.
pub(crate) struct GameFindings {
    /// The pack, with the text of each script that has a finding among its sources.
    pub pack: Pack,
    pub findings: Vec<Diagnostic>,
    /// The event that each of those scripts is in.
    pub events: BTreeMap<FileId, EventPlace>,
}

pub(crate) fn check(game: &Game) -> GameFindings {
    let mut found = GameFindings { pack: game.pack.clone(), findings: Vec::new(), events: BTreeMap::new() };
    events::check(game, &mut found);
    found.findings.extend(maps::check(game));
    found.findings.extend(media::check(game));
    found
}

/// One note for the species that a player cannot get, and one for the egg moves that no chain brings.
pub(crate) fn breeding(game: &Game) -> Result<Vec<Diagnostic>, QueryError> {
    let mut pedigree = Pedigree::new(game.pack.playable_rules()?, &Player::default())?;
    let obtainable = Obtainable::new(game, &mut pedigree)?;
    obtainable.limit(&mut pedigree)?;
    let notes = breeding::check_among(&mut pedigree, |id| obtainable.has(id))?;
    let of_check = |name: &str| joined(notes.iter().filter(|note| note.code == name).cloned());
    Ok(breeding::CHECKS.iter().filter_map(|check| of_check(check.name)).collect())
}

/// One finding for several of one check: the first, with the others as its other places.
pub(crate) fn joined(findings: impl IntoIterator<Item = Diagnostic>) -> Option<Diagnostic> {
    let mut findings = findings.into_iter();
    let mut first = findings.next()?;
    for other in findings {
        first.related.push(Related::new(Relation::Alike, other.span, other.message));
    }
    Some(first)
}
