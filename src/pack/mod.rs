//! Loads a pack on top of the built-in rule sets.
//!
//! - Loading fails only when there is nothing to read. Faults in the data are in [`Pack::diagnostics`].

mod loader;
mod locate;
mod records;

use std::path::Path;
use std::sync::Arc;

use rulepack_pbs::{Data, Diagnostic, LoadError, Sources, Stack};
use rulepack_rules::Rules;

pub use self::loader::Loader;
use crate::check::Config;
use crate::game::GameMemory;
use crate::query::QueryError;

/// A loaded pack.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pack {
    /// Its layers and the text of their files.
    pub stack: Stack,
    /// Its records.
    pub data: Arc<Data>,
    /// Its compiled rules, unless a rule file has an error.
    pub rules: Option<Arc<Rules>>,
    /// All that was found while loading, sorted by file and position.
    pub diagnostics: Vec<Diagnostic>,
    /// Its settings for [`check`](crate::check::check).
    pub config: Config,
    records: Arc<records::Records>,
    /// What is known of its game's maps and folders, if its loader remembers those.
    pub(crate) games: Option<GameMemory>,
}

impl Pack {
    /// Loads a pack with the rule sets that it declares. See [`Loader::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Loader::new().load(path)
    }

    /// The text of its files, for showing a diagnostic.
    pub fn sources(&self) -> &Sources {
        &self.stack.sources
    }

    /// Its compiled rules, for a query that cannot do without them.
    pub fn playable_rules(&self) -> Result<&Arc<Rules>, QueryError> {
        self.rules.as_ref().ok_or(QueryError::RulesHaveErrors)
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}
