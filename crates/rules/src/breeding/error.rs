//! Why a request about breeding was refused. A refused request changes nothing.

use rulepack_lang::{OddsError, Stop};
use rulepack_pbs::{Text, text};

use crate::Rules;

/// Why a request about breeding was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum BreedingError {
    /// A name or a number does not fit the pack.
    Input(Text),
    /// A rule could not go on, or its odds could not be kept exact.
    Rule(Text),
    /// A saved day care is damaged, is of a later format, or names something that the pack lacks.
    Save(Text),
    /// A day care was saved under another pack, or this one has changed since.
    OtherPack,
    /// The two parents cannot breed, for this reason.
    Incompatible(Text),
    /// Every slot is taken.
    Full,
    /// Nobody is in this slot, counted from 0.
    EmptySlot(usize),
    /// Nobody is at this place in the party, counted from 0.
    NoSuchMember(usize),
    /// An egg cannot be deposited.
    IsEgg,
    /// The party has no room.
    PartyFull,
    /// No egg is waiting.
    NoEgg,
}

pub(super) type Result<T, E = BreedingError> = std::result::Result<T, E>;

impl BreedingError {
    /// What happened and what to do about it.
    pub fn text(&self) -> Text {
        match self {
            Self::Input(text) | Self::Rule(text) | Self::Save(text) => text.clone(),
            Self::Incompatible(reason) => {
                text!("these two cannot breed. {reason}", "esta pareja no puede criar. {reason}"; reason)
            }
            Self::OtherPack => text!(
                "this day care was saved under other data or rules; load it with those, or migrate it to these",
                "esta guardería se guardó con otros datos o reglas; cárgala con aquellos o mígrala a estos"
            ),
            Self::Full => text!(
                "the day care is full; withdraw someone first",
                "la guardería está llena; retira antes a alguien"
            ),
            Self::EmptySlot(_) => text!(
                "nobody is in that slot; pick one that is taken",
                "no hay nadie en esa plaza; elige una ocupada"
            ),
            Self::NoSuchMember(_) => text!(
                "nobody is at that place in the party; pick another",
                "no hay nadie en ese puesto del equipo; elige otro"
            ),
            Self::IsEgg => text!(
                "an egg cannot be deposited; walk until it hatches",
                "no se puede dejar un huevo; camina hasta que eclosione"
            ),
            Self::PartyFull => {
                text!("the party is full; make room first", "el equipo está lleno; haz sitio antes")
            }
            Self::NoEgg => text!(
                "no egg is waiting; walk with a pair that can breed in the day care",
                "no hay ningún huevo; camina con una pareja compatible en la guardería"
            ),
        }
    }

    pub(super) fn stopped(rules: &Rules, stop: &Stop) -> Self {
        let cause = match stop {
            Stop::Fault(fault) => rules.word_fault(fault),
            Stop::Paused => text!("the rules are waiting for an answer", "las reglas esperan una respuesta"),
        };
        Self::of_rule(rules, cause)
    }

    pub(super) fn inexact(rules: &Rules, error: &OddsError) -> Self {
        let cause = match error {
            OddsError::Fault(fault) => rules.word_fault(fault),
            _ => error.text(),
        };
        Self::of_rule(rules, cause)
    }

    fn of_rule(rules: &Rules, cause: Text) -> Self {
        Self::Rule(rules.blame_constants(rules.breeding.ranges, cause))
    }
}

impl From<OddsError> for BreedingError {
    fn from(error: OddsError) -> Self {
        Self::Rule(error.text())
    }
}
