//! The flat array of cells that rules read and write.
//!
//! - Scratch space follows the state in the same allocation. It is never copied or compared.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Cell;

/// The most scratch cells that may be in use at once.
pub(crate) const SCRATCH_LIMIT: usize = 1 << 22;

/// Machine code may write to this many free cells past the top of the scratch space.
pub(crate) const SLACK: usize = 8;

/// Every field of every row. It is plain data: `clone_from` takes a checkpoint without allocating.
///
/// The default has no cells. It is of no use until another state is copied over it.
#[derive(Default)]
pub struct State {
    /// The state, then whatever scratch space has been needed so far.
    memory: Vec<Cell>,
    len: usize,
    /// States with the same stamp are equal. Machine code gives one as it loads a state.
    /// Any change takes it away.
    pub(crate) stamp: OnceLock<Stamp>,
}

/// Lets a runner see that it has held a state, without comparing or copying the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    maker: u64,
    number: u64,
}

#[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only machine code has a copy worth saving"))]
impl Stamp {
    /// The first of a series that no other series shares a stamp with.
    pub fn first() -> Self {
        static MAKERS: AtomicU64 = AtomicU64::new(0);
        Self { maker: MAKERS.fetch_add(1, Relaxed), number: 0 }
    }

    pub fn next(self) -> Self {
        Self { number: self.number + 1, ..self }
    }
}

impl State {
    pub(crate) fn new(cells: Vec<Cell>) -> Self {
        Self { len: cells.len(), memory: cells, stamp: OnceLock::new() }
    }

    /// The state and its scratch space, to be changed.
    pub(crate) fn memory_mut(&mut self) -> &mut Vec<Cell> {
        self.stamp.take();
        &mut self.memory
    }

    /// Becomes a copy of `cells`, keeping the allocation.
    pub fn assign(&mut self, cells: &[Cell]) {
        self.set_len(cells.len());
        self.copy_from_slice(cells);
    }

    /// Becomes this many zeros, keeping the allocation.
    pub fn assign_zeros(&mut self, len: usize) {
        self.set_len(len);
        self.fill(0);
    }

    fn set_len(&mut self, len: usize) {
        if self.memory.len() < len {
            self.memory.resize(len, 0);
        }
        self.len = len;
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
        self.stamp.take();
        &mut self.memory[..self.len]
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { stamp: self.stamp.clone(), ..Self::new(self.to_vec()) }
    }

    fn clone_from(&mut self, source: &Self) {
        self.assign(source);
        self.stamp.clone_from(&source.stamp);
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
