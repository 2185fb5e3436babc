//! Why a team could not be found.

use rulepack_base::{Text, text};

use crate::lab::showdown::TeamError;
use crate::query::QueryError;
use crate::trainers::TrainerError;

/// Why a team could not be found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum EntrantError {
    /// No one trainer has the name.
    Trainer(#[from] TrainerError),
    /// A line of a file of teams cannot be read.
    #[non_exhaustive]
    BadLine {
        /// The file.
        file: String,
        /// The line, and what is wrong with it.
        error: TeamError,
    },
    /// This file has no team.
    EmptyFile(String),
    /// A file has no team of that name or number.
    #[non_exhaustive]
    NotInFile {
        /// The file.
        file: String,
        /// The name or the number.
        pick: String,
        /// How many teams it has.
        count: usize,
    },
    /// One team was wanted, and a file has more.
    #[non_exhaustive]
    Several {
        /// The file.
        file: String,
        /// How many teams it has.
        count: usize,
        /// The ID of the first.
        example: String,
    },
}

impl EntrantError {
    /// The error, worded for users.
    pub fn text(&self) -> Text {
        match self {
            Self::Trainer(error) => error.text(),
            Self::BadLine { file, error } => error.reason.prefixed(format!("{file}:{}: ", error.line)),
            Self::EmptyFile(file) => text!(
                "{file} has no team; paste one into it from Showdown's team builder",
                "{file} no tiene ningún equipo; pega uno del constructor de equipos de Showdown"
            ),
            Self::NotInFile { file, pick, count } => text!(
                "{file} has no team `{pick}`; give a name from a `===` line, or a number from 1 to {count}",
                "{file} no tiene el equipo `{pick}`; indica el nombre de una línea `===` o un número de 1 a {count}"
            ),
            Self::Several { file, count, example } => text!(
                "{file} has {count} teams; name one, as in `{example}` (`pick` in the protocol)",
                "{file} tiene {count} equipos; indica uno, como en `{example}` (`pick` en el protocolo)"
            ),
        }
    }

    /// The same error, as one in the request's field `name`.
    pub fn at(&self, name: &'static str) -> QueryError {
        QueryError::argument(name, self.text())
    }
}
