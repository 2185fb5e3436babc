//! What a caller gives every query beside its request: a language, a place to report progress, and a way to stop.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rulepack_base::Lang;
use rulepack_lang::WasmEngine;
use schemars::JsonSchema;
use serde::Serialize;

use super::QueryError;

/// How far a long query has come, in units of its own, such as battles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Progress {
    /// How much is done.
    pub done: u64,
    /// How much there is in all.
    pub total: u64,
}

/// Stops a query from another thread. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes the query end soon, with [`QueryError::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How a query talks to its caller. The default is English, with no progress and no cancelling.
#[derive(Clone, Default)]
pub struct Context {
    lang: Lang,
    cancel: Cancel,
    on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    engine: Option<Arc<dyn WasmEngine>>,
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("lang", &self.lang).finish_non_exhaustive()
    }
}

impl Context {
    /// A context whose reports have their sentences in `lang`.
    pub fn new(lang: Lang) -> Self {
        Self { lang, ..Self::default() }
    }

    /// Calls `on_progress` when a long task starts, and each time that another hundredth of it is done.
    #[must_use]
    pub fn with_progress(mut self, on_progress: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.on_progress = Some(Arc::new(on_progress));
        self
    }

    /// Lets `cancel` stop a long task.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = cancel;
        self
    }

    /// Makes long simulations run their machine code on `engine`, such as a browser's. No result changes.
    #[must_use]
    pub fn with_engine(mut self, engine: Arc<dyn WasmEngine>) -> Self {
        self.engine = Some(engine);
        self
    }

    pub(crate) fn engine(&self) -> Option<Arc<dyn WasmEngine>> {
        self.engine.clone()
    }

    /// The language of the sentences in a report.
    pub fn lang(&self) -> Lang {
        self.lang
    }

    /// Fails if the caller has cancelled.
    pub fn check_cancel(&self) -> Result<(), QueryError> {
        if self.cancel.is_cancelled() { Err(QueryError::Cancelled) } else { Ok(()) }
    }

    /// Starts a long task of `total` units.
    pub fn task(&self, total: u64) -> Task<'_> {
        self.report(Progress { done: 0, total });
        Task { context: self, total, done: Mutex::new(0) }
    }

    fn report(&self, progress: Progress) {
        if let Some(on_progress) = &self.on_progress {
            on_progress(progress);
        }
    }
}

/// A long piece of work, which any number of threads may advance.
#[derive(Debug)]
pub struct Task<'a> {
    context: &'a Context,
    total: u64,
    /// A lock, so that reports from several threads never go backwards.
    done: Mutex<u64>,
}

impl Task<'_> {
    /// Counts more units as done. It fails if the caller has cancelled, and the work should then stop.
    pub fn advance(&self, units: u64) -> Result<(), QueryError> {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        let hundredths_before = self.hundredths(*done);
        *done = done.saturating_add(units).min(self.total);
        if self.hundredths(*done) > hundredths_before {
            self.context.report(Progress { done: *done, total: self.total });
        }
        self.context.check_cancel()
    }

    fn hundredths(&self, done: u64) -> u128 {
        100 * u128::from(done) / u128::from(self.total.max(1))
    }
}
