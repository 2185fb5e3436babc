//! The numbering that the generated module and its runner agree on.
//!
//! - Memory holds the counters, the ROM, the tables of switches, the arguments being passed, any notes of
//!   changes, the state, then scratch space.

use wasm_encoder::MemArg;

use crate::state::{SCRATCH_LIMIT, SLACK};

/// The imported functions come first, in this order.
pub(super) const ROLL: u32 = 0;
pub(super) const BELOW: u32 = 1;
pub(super) const ASK: u32 = 2;
pub(super) const POW: u32 = 3;
pub(super) const NEXT: u32 = 4;
/// Moves a run of cells: to, from and length, all in bytes.
pub(super) const COPY: u32 = 5;
/// Traps if the product of two whole numbers overflows.
pub(super) const CHECK_PRODUCT: u32 = 6;
/// The functions of the rules follow, and then one export for each entry.
pub(super) const FIRST_RULE: u32 = 7;

/// What a call keeps count of. They are in memory and not in globals, whose address would take up a register.
#[derive(Clone, Copy)]
pub(crate) enum Counter {
    /// The steps that are left.
    Steps,
    /// The levels of depth that are left.
    Depth,
    /// The top of the scratch space.
    Top,
    /// The end of the scratch space.
    End,
}

/// The cells at the very start of memory, which hold the counters. The ROM follows them.
pub(crate) const COUNTERS: usize = 4;

pub(crate) const MEMORY: &str = "memory";
/// The export that runs one entry after another.
pub(crate) const EACH: &str = "each";
pub(crate) const PAGE: usize = 1 << 16;

/// Where the parts of memory are, in cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub rom_len: usize,
    pub args: usize,
    /// They take no room unless some table is cold.
    pub notes: usize,
    pub state: usize,
}

impl Layout {
    /// How many cells of memory a call needs, with a state of this length.
    pub fn cells_for(self, state_len: usize) -> usize {
        self.state + state_len + SCRATCH_LIMIT + SLACK
    }
}

/// An access that many cells past the address.
pub(super) fn at(cells: usize) -> MemArg {
    MemArg { offset: cells as u64 * 8, align: 3, memory_index: 0 }
}
