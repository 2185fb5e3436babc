//! The numbering that the generated module and its runner agree on.
//!
//! - Memory holds the ROM, the tables of switches, the arguments being passed, the state, then scratch space.

use wasm_encoder::MemArg;

/// The imported functions come first, in this order.
pub(super) const ROLL: u32 = 0;
pub(super) const BELOW: u32 = 1;
pub(super) const ASK: u32 = 2;
pub(super) const POW: u32 = 3;
/// Moves a run of cells: to, from and length, all in bytes.
pub(super) const COPY: u32 = 4;
/// The functions of the rules follow, and then one export for each entry.
pub(super) const FIRST_RULE: u32 = 5;

/// The globals: steps and levels of depth left, and the top and the end of the scratch space.
pub(super) const STEPS: u32 = 0;
pub(super) const DEPTH: u32 = 1;
pub(super) const TOP: u32 = 2;
pub(super) const END: u32 = 3;

/// The cells past the end of the scratch space that a copy may spill into.
pub(super) const SLACK: usize = 8;

pub(super) const MEMORY: &str = "memory";
pub(super) const PAGE: usize = 1 << 16;

/// Where the parts of memory are, in cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub rom_len: usize,
    pub args: usize,
    pub state: usize,
}

/// An access that many cells past the address.
pub(super) fn at(cells: usize) -> MemArg {
    MemArg { offset: cells as u64 * 8, align: 3, memory_index: 0 }
}
