//! Why a query has no answer.

use rulepack_base::{Text, text};
use rulepack_pbs::LoadError;
use rulepack_rules::battle::BattleError;
use rulepack_rules::breeding::BreedingError;
use rulepack_rules::troops::TroopError;

/// Why a query has no answer.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum QueryError {
    /// A pack could not be read.
    Load(#[from] LoadError),
    /// A rule file has an error, which is among the pack's diagnostics.
    RulesHaveErrors,
    /// A battle refused its input, or a rule of it could not go on.
    Battle(#[from] BattleError),
    /// The same for breeding.
    Breeding(#[from] BreedingError),
    /// The same for troops.
    Troop(#[from] TroopError),
    /// A rename was refused.
    Rename(#[from] crate::ide::RenameError),
    /// An edit of a PBS file was refused.
    Edit(#[from] rulepack_pbs::edit::EditError),
    /// A file cannot be changed.
    Change(#[from] crate::changes::ChangeError),
    /// A spreadsheet has cells that cannot be used.
    Sheet(#[from] crate::sheet::SheetError),
    /// A field of the request does not fit the pack.
    #[non_exhaustive]
    Argument {
        /// The field.
        name: &'static str,
        /// What is wrong, and what to do.
        reason: Text,
    },
    /// The caller stopped it.
    Cancelled,
}

impl QueryError {
    /// An error in the request's field `name`.
    pub fn argument(name: &'static str, reason: Text) -> Self {
        Self::Argument { name, reason }
    }

    /// The message for users.
    pub fn text(&self) -> Text {
        match self {
            Self::Load(error) => error.text(),
            Self::RulesHaveErrors => text!(
                "the pack's rule files have errors; `check` shows them",
                "los archivos de reglas del paquete tienen errores; `check` los muestra"
            ),
            Self::Battle(error) => error.text(),
            Self::Breeding(error) => error.text(),
            Self::Troop(error) => error.text(),
            Self::Rename(error) => error.text(),
            Self::Edit(error) => error.text(),
            Self::Change(error) => error.text(),
            Self::Sheet(error) => error.text(),
            Self::Argument { reason, .. } => reason.clone(),
            Self::Cancelled => text!("it was cancelled", "se ha cancelado"),
        }
    }
}
