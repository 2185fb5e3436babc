//! Reads the notes that machine code keeps of its writes to cold tables, which `wasm/changes.rs` describes.

use std::ops::Range;

use crate::Cell;
use crate::backends::wasm::changes::{BLOCK, ColdTable, MOST_BLOCKS};

/// The blocks of one state that lie wholly within the rows of a cold table, as runs in rising order.
#[derive(Default)]
pub(super) struct ColdBlocks(Vec<Range<usize>>);

impl ColdBlocks {
    /// Finds those of this state, and clears their notes.
    pub fn start(&mut self, tables: &[ColdTable], state: &[Cell], notes: &mut [u8]) {
        self.0.clear();
        self.0.extend(tables.iter().filter_map(|table| blocks_of(table, state)));
        self.0.sort_unstable_by_key(|blocks| blocks.start);
        for blocks in &self.0 {
            notes[blocks.clone()].fill(0);
        }
    }

    /// Makes two states equal whose cold blocks differ only where the notes say, and clears the notes.
    pub fn copy_changes(&self, notes: &mut [u8], from: &[Cell], to: &mut [Cell]) {
        let mut done = 0;
        for blocks in &self.0 {
            let hot = done..done.max(blocks.start * BLOCK);
            to[hot.clone()].copy_from_slice(&from[hot]);
            let notes = &mut notes[blocks.clone()];
            for changed in memchr::memchr_iter(1, notes) {
                let start = (blocks.start + changed) * BLOCK;
                to[start..][..BLOCK].copy_from_slice(&from[start..][..BLOCK]);
            }
            notes.fill(0);
            done = blocks.end * BLOCK;
        }
        to[done..].copy_from_slice(&from[done..]);
        debug_assert!(from == to, "a write to a cold table was not noted");
    }
}

/// There are none if the state is not of these rules, or is too long for the notes.
fn blocks_of(table: &ColdTable, state: &[Cell]) -> Option<Range<usize>> {
    let &[first_row, row_count] = state.get(table.header as usize..)?.first_chunk()?;
    let start = usize::try_from(first_row).ok()?;
    let end = usize::try_from(row_count).ok()?.checked_mul(table.stride as usize)?.checked_add(start)?;
    let blocks = start.div_ceil(BLOCK)..end / BLOCK;
    (end <= state.len() && !blocks.is_empty() && blocks.end <= MOST_BLOCKS).then_some(blocks)
}
