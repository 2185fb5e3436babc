//! Why a creature could not be read.

use std::ops::Range;

use rulepack_pbs::{Text, text};

use super::KEYS;

/// A part of a creature's text that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub struct NotationError {
    /// What is wrong.
    pub kind: NotationErrorKind,
    /// The part at fault. It is empty if something is missing.
    pub part: String,
    /// Its bytes in the text.
    pub range: Range<usize>,
}

/// What is wrong with a part of a creature's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotationErrorKind {
    /// A value should be here.
    Missing,
    /// It comes after a value that is already complete.
    LeftOver,
    /// It is not a whole number.
    NotANumber,
    /// It is not a gender.
    NotAGender,
    /// It is not one of [`KEYS`].
    UnknownKey,
    /// It is neither one number, nor one for each of this many stats.
    WrongCount(usize),
}

impl NotationError {
    /// What is wrong, for a caller that shows the place itself.
    pub fn reason(&self) -> Text {
        match self.kind {
            NotationErrorKind::Missing => text!("a value is missing here", "aquí falta un valor"),
            NotationErrorKind::LeftOver => {
                text!("this is left over; is a comma missing?", "esto sobra; ¿falta una coma?")
            }
            NotationErrorKind::NotANumber => text!("a whole number goes here", "aquí va un número entero"),
            NotationErrorKind::NotAGender => text!(
                "this is not a gender; write `m`, `f` or `genderless`",
                "esto no es un sexo; escribe `macho`, `hembra` o `ninguno`"
            ),
            NotationErrorKind::UnknownKey => {
                let part = &self.part;
                let all = KEYS.join(", ");
                text!("`{part}` is not one of: {all}", "`{part}` no está entre: {all}")
            }
            NotationErrorKind::WrongCount(count) => text!(
                "give one number for all the stats, or {count} numbers, or a stat before each number",
                "indica un número para todas las características, o {count} números, o una característica antes de cada número"
            ),
        }
    }

    /// The error, worded for users, with the part at fault.
    pub fn text(&self) -> Text {
        if self.part.is_empty() || self.kind == NotationErrorKind::UnknownKey {
            return self.reason();
        }
        self.reason().prefixed(format!("`{}`: ", self.part))
    }
}
