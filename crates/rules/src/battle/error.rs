//! Why a battle could not start or go on. An error never changes the battle.

use rulepack_lang::Fault;
use rulepack_pbs::{Text, text};

use crate::{NameError, Rules};

/// Why a battle could not start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum BattleError {
    /// The setup or a choice holds an unknown name or an impossible number.
    Invalid {
        /// Where, such as `sides[0].party[2].item`.
        place: String,
        /// What is wrong.
        reason: Text,
    },
    /// A creature or a choice has a key that neither the engine nor the pack declares.
    UnknownKey {
        /// Where, such as `sides[0].party[2].lvl`.
        place: String,
        /// What is wrong.
        reason: Text,
    },
    /// The rules don't allow a choice.
    Illegal {
        /// The position whose choice it is.
        position: usize,
        /// Why not.
        reason: Text,
    },
    /// The call doesn't answer what the battle is asking for.
    OutOfTurn(Text),
    /// A rule could not go on.
    Fault {
        /// What happened, and the handlers that led there.
        fault: Box<Fault>,
        /// The same in words, with files and lines.
        text: Text,
    },
    /// A saved battle cannot be resumed.
    BadSave(Text),
}

impl BattleError {
    /// The error, worded for users.
    pub fn text(&self) -> Text {
        match self {
            Self::Invalid { place, reason } | Self::UnknownKey { place, reason } => {
                reason.prefixed(format!("{place}: "))
            }
            Self::Illegal { position, reason } => text!(
                "illegal choice at position {position}: {reason}",
                "elección no válida en la posición {position}: {reason}";
                reason
            ),
            Self::OutOfTurn(text) | Self::Fault { text, .. } | Self::BadSave(text) => text.clone(),
        }
    }

    pub(crate) fn invalid(place: impl Into<String>, reason: Text) -> Self {
        Self::Invalid { place: place.into(), reason }
    }

    pub(crate) fn unknown_name(place: impl Into<String>, error: &NameError) -> Self {
        Self::invalid(place, error.text())
    }

    pub(crate) fn fault(rules: &Rules, fault: Fault) -> Self {
        Self::Fault { text: rules.word_fault(&fault), fault: Box::new(fault) }
    }
}
