//! Renames an ID, a hook, a function or the like in every file, and changes no other byte.
//!
//! - In an editor it is refused, with the place to blame, if the name is written where an editor cannot change it,
//!   or where loading did not understand it. Uses in Ruby scripts are listed, and never changed.
//! - The result is loaded before it is offered: every name must mean what it did, with no new finding.

mod error;
mod events;
mod in_game;
mod media;
mod outside;
mod trainer;
mod trial;
mod unclear;

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rulepack_pbs::{Edit, Role, Span, Text, text};

pub use self::error::RenameError;
use super::analysis::Grammar;
use super::index::{FLAG, Index, Name, Symbol};
use super::{Analysis, words};
use crate::changes::Note;

/// The edits of a rename.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Renaming<'a> {
    /// Each edit, with the analysis that its span is in. Packs that share a file each give its edits.
    pub edits: Vec<(&'a Analysis, Edit)>,
    /// What the user must still do by hand.
    pub warning: Option<Text>,
}

/// A name to change in one pack.
struct Target<'a> {
    analysis: &'a Analysis,
    index: &'a Index,
    symbol: Symbol<'a>,
    reach: Reach,
}

/// Who makes the edits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// An editor, which changes only text, and takes a file that it has not opened for UTF-8.
    Editor,
    /// We do, byte by byte.
    Disk,
}

/// How many places an editor's warning names.
const MOST_LISTED: usize = 5;

impl Analysis {
    /// The name at `cursor` and its place, if it can be renamed.
    pub fn prepare_rename(&self, cursor: Span) -> Result<(&str, Span), RenameError> {
        let (target, span) = self.target_at(cursor)?;
        target.places()?;
        Ok((target.symbol.name, span))
    }

    /// Renames the name at `cursor`, here and in those of `other_packs` that load a file which defines it.
    pub fn rename<'a>(
        &'a self,
        cursor: Span,
        new: &str,
        other_packs: impl IntoIterator<Item = &'a Analysis>,
    ) -> Result<Renaming<'a>, RenameError> {
        let (first, _) = self.target_at(cursor)?;
        let symbol = first.symbol;
        first.places()?;
        let mut renaming = Renaming::default();
        if new == symbol.name {
            return Ok(renaming);
        }
        check_spelling(symbol, new)?;

        let others = other_packs.into_iter().filter(|&other| !std::ptr::eq(other, self));
        let sharing = others.filter(|other| first.is_defined_in(other));
        for analysis in std::iter::once(self).chain(sharing) {
            let index = analysis.index().ok_or(RenameError::NotLoaded)?;
            let target = Target { analysis, index, symbol, reach: Reach::Editor };
            let places = target.places()?;
            target.check_free(new)?;
            target.check_all_understood()?;
            if target.is_named_in_records() {
                target.check_no_events()?;
                let outside = target.outside_uses()?;
                if target.is_in_a_whole_game() || !outside.is_empty() {
                    renaming.warning = Some(left_behind(symbol.name, &outside));
                }
            }
            target.try_out(&places, new)?;
            for span in places {
                renaming.edits.push((analysis, Edit { span, replacement: new.to_owned() }));
            }
        }
        Ok(renaming)
    }

    fn target_at(&self, cursor: Span) -> Result<(Target<'_>, Span), RenameError> {
        let index = self.index().ok_or(RenameError::NotLoaded)?;
        let (symbol, span) = index.at(cursor).ok_or(RenameError::NotAName)?;
        Ok((Target { analysis: self, index, symbol, reach: Reach::Editor }, span))
    }
}

fn left_behind(old: &str, outside: &[Note]) -> Text {
    let always = text!(
        "graphics and sounds named after `{old}` keep their names, and saved games keep the old ID",
        "los gráficos y sonidos que se llaman como `{old}` conservan su nombre, y las partidas guardadas, el ID antiguo"
    );
    if outside.is_empty() {
        return always;
    }
    let files: IndexSet<_> = outside.iter().filter_map(|note| note.file.as_deref()).collect();
    let mut named: Vec<_> = files.iter().copied().take(MOST_LISTED).collect();
    named.extend((files.len() > MOST_LISTED).then_some("..."));
    let named = named.join(", ");
    text!(
        "{always}; `{old}` is also in {named}, to change by hand",
        "{always}; `{old}` también está en {named}, donde hay que cambiarlo a mano";
        always
    )
}

fn check_spelling(symbol: Symbol, new: &str) -> Result<(), RenameError> {
    if !new.chars().all(words::is_word) || !new.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return Err(RenameError::BadSpelling { new: new.to_owned() });
    }
    let needs_capital = symbol.is_id() || words::is_capitalised(symbol.name);
    if needs_capital == words::is_capitalised(new) {
        Ok(())
    } else if needs_capital {
        Err(RenameError::NeedsCapital)
    } else {
        Err(RenameError::NeedsSmallLetter)
    }
}

impl Target<'_> {
    /// Whether `other` loads a file that defines the name, as a pack that extends this one does.
    fn is_defined_in(&self, other: &Analysis) -> bool {
        let mut homes =
            self.index.definitions(self.symbol).filter_map(|span| self.analysis.stored(span.file));
        homes.any(|home| other.file_at(&home.real).is_some())
    }

    /// If records name it, a game's scripts and maps may too.
    fn is_named_in_records(&self) -> bool {
        self.index.of(self.symbol).any(|name| self.analysis.grammar(name.span.file) == Grammar::Records)
    }

    /// Every place of the name, if all of them can be changed.
    fn places(&self) -> Result<BTreeSet<Span>, RenameError> {
        let name = self.symbol.name.to_owned();
        if self.symbol.kind == "Form" {
            return Err(RenameError::Form);
        }
        if self.symbol.kind == FLAG || self.index.definitions(self.symbol).next().is_none() {
            return Err(RenameError::Undefined { name });
        }
        let mut places: BTreeSet<_> = self.index.of(self.symbol).map(|name| name.span).collect();
        // A game may rename a record that the built-in rules know, as it may one that its scripts know.
        let is_users = |span: &Span| !self.analysis.is_built_in(span.file);
        if self.reach == Reach::Disk && self.index.definitions(self.symbol).any(|span| is_users(&span)) {
            places.retain(is_users);
        }
        for &span in &places {
            let place = self.analysis.place(span);
            if self.analysis.is_built_in(span.file) {
                return Err(RenameError::BuiltIn { name, place });
            }
            if self.analysis.pack.stack.has_bare_returns(span.file) {
                return Err(RenameError::BareReturns { name, place });
            }
            if self.reach == Reach::Editor && !self.analysis.keeps_encoding(span.file) {
                return Err(RenameError::Encoding { name, place });
            }
            if self.has_second_meaning(span) {
                return Err(RenameError::TwoMeanings { name, place });
            }
        }
        Ok(places)
    }

    fn has_second_meaning(&self, span: Span) -> bool {
        let mut same_word = self.index.over(span).filter(|other| other.span == span);
        same_word.any(|other| other.role != Role::Opaque && self.index.symbol(other) != self.symbol)
    }

    fn check_free(&self, new: &str) -> Result<(), RenameError> {
        // A use in the user's own files takes nothing: it may be a mistake that this rename corrects.
        // On disk, a record may take back the name that the built-in rules know it by.
        let takes_it = |name: &&Name| match self.analysis.is_built_in(name.span.file) {
            true => self.reach == Reach::Editor,
            false => name.role == Role::Defines,
        };
        match self.index.of(Symbol { name: new, ..self.symbol }).find(takes_it) {
            Some(name) => {
                Err(RenameError::Taken { new: new.to_owned(), place: self.analysis.place(name.span) })
            }
            None => Ok(()),
        }
    }
}
