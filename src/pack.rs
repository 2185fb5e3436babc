//! Loads a pack on top of the built-in rule sets.
//!
//! - Loading fails only when there is nothing to read. Faults in the data are in [`Pack::diagnostics`].

use std::path::Path;
use std::sync::Arc;

use rulepack_pbs::{
    Data, Diagnostic, Known, LoadError, MentionLog, PackSource, Sources, Stack, StackOptions,
};

use rulepack_rules::{Rules, declared_codes};

use crate::{DEFAULT_RULES, built_in};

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

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// The choices that loading can be given.
#[derive(Clone, Debug)]
pub struct Loader {
    options: StackOptions,
    known: Known,
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl Loader {
    /// A loader that knows the built-in packs.
    pub fn new() -> Self {
        let mut options = StackOptions::default();
        options.built_in = built_in();
        options.default_bases = vec![DEFAULT_RULES.to_owned()];
        Self { options, known: Known::default() }
    }

    /// Uses these rule sets, built-in names or folders, in place of those that the pack declares.
    #[must_use]
    pub fn rules<S: Into<String>>(mut self, rules: impl IntoIterator<Item = S>) -> Self {
        self.options.rules = rules.into_iter().map(Into::into).collect();
        self
    }

    /// Lets `Extends` and [`rules`](Self::rules) name one more pack.
    #[must_use]
    pub fn with_pack(mut self, name: &str, pack: PackSource) -> Self {
        self.options.built_in.insert(name.to_owned(), pack);
        self
    }

    /// Accepts names and limits that the PBS files do not declare.
    #[must_use]
    pub fn known(mut self, known: Known) -> Self {
        self.known = known;
        self
    }

    /// Notes every name that loading resolves in `log`, for an editor.
    #[must_use]
    pub fn mentions(mut self, log: MentionLog) -> Self {
        self.options.mentions = log;
        self
    }

    /// The folder at `path` or, if there is none, the built-in pack of that name.
    pub fn locate(&self, path: impl AsRef<Path>) -> PackSource {
        let path = path.as_ref();
        let built_in =
            path.to_str().filter(|_| !path.is_dir()).and_then(|name| self.options.built_in.get(name));
        built_in.cloned().unwrap_or_else(|| PackSource::folder(path))
    }

    /// Loads a pack's folder, a game's folder, a `PBS` folder, or a built-in pack by name.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Pack, LoadError> {
        self.load_source(&self.locate(path))
    }

    /// Loads a pack from a folder or from memory.
    pub fn load_source(&self, source: &PackSource) -> Result<Pack, LoadError> {
        let mut stack = Stack::gather(source, &self.options)?;
        let mut known = self.known.clone();
        known.function_codes.extend(declared_codes(&stack).map(String::from));
        let (data, mut diagnostics) = stack.read(&known);
        let data = Arc::new(data);
        let (rules, found) = Rules::compile(&mut stack, data.clone());
        diagnostics.extend(found);
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        Ok(Pack { stack, data, rules: rules.map(Arc::new), diagnostics })
    }
}
