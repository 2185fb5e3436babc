//! Raises what fails outside the protocol as the protocol would report it, so that one table picks each exception.

use std::fmt::Display;

use pyo3::prelude::*;
use rulepack::pbs::{Lang, Text, text};
use rulepack::protocol::{ErrorCode, refusal};
use rulepack::rules::battle::BattleError;

/// Why a call failed. It can be made without the GIL.
pub struct Refusal {
    code: ErrorCode,
    message: Text,
}

impl Refusal {
    pub fn new(code: ErrorCode, message: Text) -> Self {
        Self { code, message }
    }

    /// An argument that could not be read.
    pub fn unreadable(why: impl Display) -> Self {
        Self::new(ErrorCode::BadRequest, text!("{why}", "no es lo que se esperaba ({why})"))
    }

    pub fn raise(self, py: Python<'_>, lang: Lang) -> PyErr {
        let response = refusal(self.code, self.message, lang);
        let errors = py.import("rulepack._errors");
        match errors.and_then(|errors| errors.call_method1("error_in", (response,))) {
            Ok(exception) => PyErr::from_value(exception),
            Err(failure) => failure,
        }
    }
}

impl From<BattleError> for Refusal {
    fn from(error: BattleError) -> Self {
        let code = match error {
            BattleError::UnknownKey { .. } => ErrorCode::BadRequest,
            BattleError::Illegal { .. } => ErrorCode::IllegalChoice,
            BattleError::OutOfTurn(_) => ErrorCode::OutOfTurn,
            BattleError::Fault { .. } => ErrorCode::RuleFault,
            BattleError::BadSave(_) => ErrorCode::BadSave,
            _ => ErrorCode::InvalidInput,
        };
        Self::new(code, error.text())
    }
}

/// Reads a language's code.
pub fn language(py: Python<'_>, code: String) -> PyResult<Lang> {
    serde_json::from_value(code.into()).map_err(|why| Refusal::unreadable(why).raise(py, Lang::default()))
}
