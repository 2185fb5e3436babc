//! What a client has open, by number.

use std::collections::BTreeMap;

use rulepack_pbs::text;

use super::{Error, ErrorCode, Result};

pub(super) type Handle = u64;

/// The open things of one kind.
#[derive(Debug)]
pub(super) struct Handles<T> {
    /// The argument that names one.
    key: &'static str,
    open: BTreeMap<Handle, T>,
}

impl<T> Handles<T> {
    pub fn new(key: &'static str) -> Self {
        Self { key, open: BTreeMap::new() }
    }

    pub fn insert(&mut self, handle: Handle, value: T) {
        self.open.insert(handle, value);
    }

    pub fn get(&self, handle: Handle) -> Result<&T> {
        self.open.get(&handle).ok_or_else(|| stale(self.key, handle))
    }

    pub fn get_mut(&mut self, handle: Handle) -> Result<&mut T> {
        self.open.get_mut(&handle).ok_or_else(|| stale(self.key, handle))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.open.values()
    }

    pub fn remove(&mut self, handle: Handle) -> Result<()> {
        self.open.remove(&handle).map(drop).ok_or_else(|| stale(self.key, handle))
    }
}

fn stale(key: &str, handle: Handle) -> Error {
    let message = text!(
        "no `{key}` is open under the handle {handle}; it was closed, or the number is not one of a `{key}`",
        "no hay ningún `{key}` abierto con el identificador {handle}; se cerró, o el número no es de un `{key}`"
    );
    Error::new(ErrorCode::BadHandle, message)
}
