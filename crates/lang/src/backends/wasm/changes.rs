//! Makes the code note its writes to cold tables, so that going back to an earlier state need not copy all their rows.
//!
//! - The state is cut into blocks, and each block has a byte in a table of notes. A write sets that byte to 1.
//! - A byte may be set where nothing has changed. That costs time and never a result.
//! - Other writes are not noted, since they are many. The rest of the state is always copied.

use wasm_encoder::MemArg;

use super::emit::Emitter;
use crate::{Program, TableId};

/// How many cells a block has. They fill one cache line.
pub(crate) const BLOCK: usize = 8;
/// The number of a block wraps round at this, so that a note is always within the table of notes.
pub(crate) const MOST_BLOCKS: usize = 1 << 16;
/// A table with longer rows is not cold, since one write might take many notes.
const LONGEST_ROW: u32 = 1024;
/// How many cells the notes take. A run that starts in the last block goes past it.
pub(super) const NOTES_CELLS: usize = (MOST_BLOCKS + LONGEST_ROW as usize) / size_of::<u64>();

/// A table of which a call changes little.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only wasmtime's runner reads the notes"))]
pub(crate) struct ColdTable {
    pub id: TableId,
    /// The address of its first row's address, which the count of rows follows.
    pub header: u32,
    /// How many cells a row takes.
    pub stride: u32,
}

impl ColdTable {
    #[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only wasmtime's runner reads the notes"))]
    pub fn new(program: &Program, id: TableId) -> Option<Self> {
        let table = program.tables.get(id.index()).filter(|table| table.stride <= LONGEST_ROW)?;
        Some(Self { id, header: table.header, stride: table.stride })
    }
}

impl Emitter<'_, '_> {
    /// Notes a write that starts `cells` past the address on the stack, if it is to a cold table. The address stays.
    ///
    /// Without a `count` of cells, the write may be as long as a row.
    pub fn note_write(&mut self, table: Option<TableId>, cells: usize, count: Option<usize>) {
        let Some(cold) = self.shared.cold_tables.iter().find(|cold| Some(cold.id) == table) else { return };
        let count = count.unwrap_or(cold.stride as usize);
        let layout = self.shared.layout;
        let [spare, ..] = self.spare_addresses;
        let offset_bytes = (cells - layout.state) * size_of::<u64>();
        let block_bytes = BLOCK * size_of::<u64>();
        let note = |block: usize| {
            let offset = (layout.notes * size_of::<u64>() + block) as u64;
            MemArg { offset, align: 0, memory_index: 0 }
        };

        let mut code = self.code();
        code.local_tee(spare).local_get(spare).i32_const(offset_bytes as i32).i32_add();
        code.i32_const(block_bytes.ilog2() as i32).i32_shr_u().i32_const(MOST_BLOCKS as i32 - 1).i32_and();
        code.local_set(spare);
        // The run may start at the last cell of its first block.
        let blocks = (BLOCK - 1 + count).div_ceil(BLOCK);
        for pair in 0..blocks / 2 {
            code.local_get(spare).i32_const(0x0101).i32_store16(note(2 * pair));
        }
        if blocks % 2 == 1 {
            code.local_get(spare).i32_const(1).i32_store8(note(blocks - 1));
        }
    }
}
