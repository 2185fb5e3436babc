//! A pack that a running game can reload.
//!
//! - It always holds rules that can be played. A reload that fails changes nothing.
//! - A reload makes new rules, so a battle or a day care goes on with those that it began with.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rulepack_pbs::{LoadError, PackSource, Text, text};
use rulepack_rules::Rules;
use rulepack_rules::battle::Simulator;

use crate::{Loader, Pack};

/// A pack that is fit to play, and can be read again after its files change.
#[derive(Clone, Debug)]
pub struct LivePack {
    loader: Loader,
    source: PackSource,
    allows_errors: bool,
    pack: Pack,
    rules: Arc<Rules>,
    compiled: Compiled,
}

/// The rules as machine code, once that has been asked for. Copies of a pack share it.
#[derive(Clone, Default)]
struct Compiled(Arc<OnceLock<Simulator>>);

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiled").finish_non_exhaustive()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;

/// Why a pack is not fit to play.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum PackError {
    /// There was nothing to read.
    Load(#[from] LoadError),
    /// It has errors, which are among its [`Pack::diagnostics`].
    Errors(Box<Pack>),
}

impl PackError {
    /// The message for users. For a pack with errors, it gives the first and counts them.
    pub fn text(&self) -> Text {
        let pack = match self {
            Self::Load(error) => return error.text(),
            Self::Errors(pack) => pack,
        };
        let errors: Vec<_> = pack.diagnostics.iter().filter(|report| report.is_error()).collect();
        let Some(first) = errors.first() else {
            return text!("the pack's rules do not compile", "las reglas del paquete no compilan");
        };
        let count = errors.len();
        let message = &first.message;
        let file = pack.sources().path(first.span.file);
        let line = pack.sources().line(first.span);
        text!(
            "{file}:{line}: {message} (errors in the pack: {count})",
            "{file}:{line}: {message} (errores en el paquete: {count})";
            message
        )
    }
}

impl LivePack {
    /// Loads a pack, and refuses one that has any error.
    pub fn open(loader: Loader, source: PackSource) -> Result<Self, PackError> {
        Self::load(loader, source, false)
    }

    /// As [`open`](Self::open), but it and its reloads accept errors that leave the rules able to compile, such as
    /// an unknown move in a learnset.
    pub fn open_with_errors(loader: Loader, source: PackSource) -> Result<Self, PackError> {
        Self::load(loader, source, true)
    }

    fn load(loader: Loader, source: PackSource, allows_errors: bool) -> Result<Self, PackError> {
        let pack = loader.load_source(&source)?;
        match pack.rules.clone().filter(|_| allows_errors || !pack.has_errors()) {
            Some(rules) => {
                Ok(Self { loader, source, allows_errors, pack, rules, compiled: Compiled::default() })
            }
            None => Err(PackError::Errors(Box::new(pack))),
        }
    }

    /// A pack that `loader` has already loaded from `source`, if its rules compile.
    pub(crate) fn of_loaded(loader: Loader, source: PackSource, pack: Pack) -> Option<Self> {
        let rules = pack.rules.clone()?;
        Some(Self { loader, source, allows_errors: true, pack, rules, compiled: Compiled::default() })
    }

    /// Reads the same folders again. If that fails, the old rules stay.
    pub fn reload(&mut self) -> Result<(), PackError> {
        self.reload_from(self.loader.clone(), self.source.clone())
    }

    /// Changes to other files, rule sets or mods. If that fails, the old ones stay.
    pub fn reload_from(&mut self, loader: Loader, source: PackSource) -> Result<(), PackError> {
        *self = Self::load(loader, source, self.allows_errors)?;
        Ok(())
    }

    /// The rules in force, to share between any number of battles and threads.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The rules in force as machine code, for [`Bout::run_on`](rulepack_rules::battle::Bout::run_on).
    /// The first call after loading or reloading compiles them, which takes a moment.
    pub fn compile(&self) -> &Simulator {
        self.compiled.0.get_or_init(|| Simulator::compiled(self.rules.clone()))
    }

    /// What [`compile`](Self::compile) gave, if it has been called for the rules in force.
    pub fn compiled(&self) -> Option<&Simulator> {
        self.compiled.0.get()
    }

    /// The pack in force, with its warnings.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The loader that it was last loaded with.
    pub fn loader(&self) -> &Loader {
        &self.loader
    }

    /// Where it was last loaded from.
    pub fn source(&self) -> &PackSource {
        &self.source
    }
}
