//! The flat array of cells that rules read and write.
//!
//! - Scratch space follows the state in the same allocation. It is never copied or compared.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use crate::Cell;

/// The most scratch cells that may be in use at once.
pub(crate) const SCRATCH_LIMIT: usize = 1 << 22;

/// Machine code may write to this many free cells past the top of the scratch space.
#[cfg(feature = "native")]
pub(crate) const SLACK: usize = 8;

/// Every field of every row. It is plain data: `clone_from` takes a checkpoint without allocating.
pub struct State {
    /// The state, then whatever scratch space has been needed so far.
    pub(crate) memory: Vec<Cell>,
    len: usize,
}

impl State {
    pub(crate) fn new(cells: Vec<Cell>) -> Self {
        Self { len: cells.len(), memory: cells }
    }

    /// Becomes a copy of `cells`, keeping the allocation.
    pub fn assign(&mut self, cells: &[Cell]) {
        if self.memory.len() < cells.len() {
            self.memory.resize(cells.len(), 0);
        }
        self.len = cells.len();
        self.copy_from_slice(cells);
    }
}

impl Deref for State {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        &self.memory[..self.len]
    }
}

impl DerefMut for State {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Cell] {
        &mut self.memory[..self.len]
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self::new(self.to_vec())
    }

    fn clone_from(&mut self, source: &Self) {
        self.assign(source);
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (**self).hash(hasher);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("State").field(&&**self).finish()
    }
}
