//! `rulepack._native`: what the Python package in `python/rulepack` is built on. `_native.pyi` gives its types.
//!
//! - [`server`] carries the JSON protocol, which gives nearly every answer.
//! - [`rollout`] steps a battle with no JSON, for a search.
//! - No Python code runs while one of our locks is held, so such a lock and the GIL never wait for each other.
#![cfg(feature = "extension")]

mod choices;
mod error;
mod rollout;
mod server;

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

/// Any Python object.
type Object<'py> = Bound<'py, PyAny>;

/// The part of rulepack that is written in Rust. Only the package itself imports it.
#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::choices::parse_choice;
    #[pymodule_export]
    use crate::rollout::Rollout;
    #[pymodule_export]
    use crate::server::Server;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Locks, even after a panic. That has been raised as an exception, and the caller may go on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
