//! Why a request failed: a code for programs, and a message for people.
//!
//! - A code's name and meaning never change. A message's wording may.

use rulepack_pbs::{Lang, Text, text};
use rulepack_rules::battle::BattleError;
use rulepack_rules::breeding::BreedingError;
use rulepack_rules::troops::TroopError;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::query::QueryError;

pub(super) type Result<T> = std::result::Result<T, Error>;

/// The `code` of an error. In JSON it is in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The request is not UTF-8, is not JSON, or is too long.
    BadJson,
    /// An argument is missing, unknown or of the wrong type.
    BadRequest,
    /// There is no such operation.
    UnknownOp,
    /// The request asks for another version of the protocol.
    UnsupportedProtocol,
    /// Nothing of that kind is open under the handle.
    BadHandle,
    /// A pack could not be read.
    LoadFailed,
    /// A pack was read, and has errors.
    PackErrors,
    /// A name or a number does not fit the pack.
    InvalidInput,
    /// The rules don't allow a choice.
    IllegalChoice,
    /// The request doesn't answer what the battle is asking for.
    OutOfTurn,
    /// One of the pack's rules could not go on.
    RuleFault,
    /// A save is damaged, cut off, from a later release, or made with other rules.
    BadSave,
    /// Every slot of the day care is taken.
    DayCareFull,
    /// The party has no room.
    PartyFull,
    /// No egg is waiting.
    NoEgg,
    /// An egg cannot be deposited.
    IsEgg,
    /// The pack has no troop rules.
    NoTroopRules,
    /// A bug in rulepack.
    Internal,
    /// The client cancelled the request.
    Cancelled,
}

pub(super) struct Error {
    code: ErrorCode,
    message: Text,
    details: Vec<(String, Value)>,
}

#[derive(Serialize)]
pub(super) struct WordedError {
    code: ErrorCode,
    message: String,
    #[serde(flatten)]
    details: Map<String, Value>,
}

impl Error {
    pub fn new(code: ErrorCode, message: Text) -> Self {
        Self { code, message, details: Vec::new() }
    }

    /// An error in the argument at `place`.
    pub fn at(code: ErrorCode, place: &str, reason: Text) -> Self {
        Self::new(code, reason.prefixed(format!("{place}: "))).with("place", place)
    }

    pub fn one_of(keys: &str) -> Self {
        let message = text!("give exactly one of {keys}", "indica exactamente uno de {keys}");
        Self::new(ErrorCode::BadRequest, message)
    }

    pub fn with(mut self, key: &str, detail: impl Into<Value>) -> Self {
        self.details.push((key.to_owned(), detail.into()));
        self
    }

    /// The error as a client reads it.
    pub fn worded(self, lang: Lang) -> WordedError {
        let details = Map::from_iter(self.details);
        WordedError { code: self.code, message: self.message.say(lang), details }
    }
}

impl From<QueryError> for Error {
    fn from(error: QueryError) -> Self {
        let message = error.text();
        match error {
            QueryError::Battle(error) => error.into(),
            QueryError::Breeding(error) => error.into(),
            QueryError::Troop(error) => error.into(),
            QueryError::Load(_) => Self::new(ErrorCode::LoadFailed, message),
            QueryError::RulesHaveErrors => Self::new(ErrorCode::PackErrors, message),
            QueryError::Cancelled => Self::new(ErrorCode::Cancelled, message),
            QueryError::Argument { name, .. } => {
                Self::new(ErrorCode::InvalidInput, message).with("place", name)
            }
            QueryError::Rename(_) | QueryError::Edit(_) | QueryError::Change(_) | QueryError::Sheet(_) => {
                Self::new(ErrorCode::InvalidInput, message)
            }
        }
    }
}

impl From<BattleError> for Error {
    fn from(error: BattleError) -> Self {
        let coded = |code| Self::new(code, error.text());
        match &error {
            BattleError::Invalid { place, .. } => {
                coded(ErrorCode::InvalidInput).with("place", place.as_str())
            }
            BattleError::UnknownKey { place, .. } => {
                coded(ErrorCode::BadRequest).with("place", place.as_str())
            }
            BattleError::Illegal { position, .. } => {
                coded(ErrorCode::IllegalChoice).with("position", *position)
            }
            BattleError::OutOfTurn(_) => coded(ErrorCode::OutOfTurn),
            BattleError::Fault { .. } => coded(ErrorCode::RuleFault),
            BattleError::BadSave(_) => coded(ErrorCode::BadSave),
            _ => coded(ErrorCode::InvalidInput),
        }
    }
}

impl From<BreedingError> for Error {
    fn from(error: BreedingError) -> Self {
        let code = match error {
            BreedingError::Rule(_) => ErrorCode::RuleFault,
            BreedingError::Save(_) | BreedingError::OtherPack => ErrorCode::BadSave,
            BreedingError::Full => ErrorCode::DayCareFull,
            BreedingError::PartyFull => ErrorCode::PartyFull,
            BreedingError::NoEgg => ErrorCode::NoEgg,
            BreedingError::IsEgg => ErrorCode::IsEgg,
            _ => ErrorCode::InvalidInput,
        };
        Self::new(code, error.text())
    }
}

impl From<TroopError> for Error {
    fn from(error: TroopError) -> Self {
        let code = match error {
            TroopError::NoRules => ErrorCode::NoTroopRules,
            TroopError::Rule(_) => ErrorCode::RuleFault,
            _ => ErrorCode::InvalidInput,
        };
        Self::new(code, error.text())
    }
}
