//! Copies and clears runs of cells. Most are a few cells long, and straight code moves them two at a time.

use wasm_encoder::{BlockType, MemArg};

use super::emit::Emitter;
use super::layout::{COPY, at};
use crate::TableId;
use crate::ir::Node;
use crate::state::SLACK;

/// Up to this many cells are copied by straight code.
const UNROLLED_COPY: i64 = 12;
/// A long run is cleared by a loop, this many cells a turn.
const CLEARED_AT_ONCE: usize = 16;

const CELL_BYTES: i32 = 8;
/// How many cells a vector holds.
const PAIR: usize = 2;

/// Where the two ends of a copy are, as cells past the first two spare addresses.
#[derive(Clone, Copy)]
struct Ends {
    to: usize,
    from: usize,
}

impl Emitter<'_, '_> {
    pub fn copy(&mut self, table: Option<TableId>, to: &Node, from: &Node, count: &Node, from_state: bool) {
        let to = self.row_address(to);
        self.note_write(table, to, count.constant().map(|count| count as usize));
        let ends = self.add_source(to, from, from_state);
        if let Some(count @ 0..=UNROLLED_COPY) = count.constant() {
            self.keep_addresses();
            return self.move_cells(ends, count as usize);
        }
        let [_, _, len] = self.spare_addresses;
        self.bytes(count);
        self.code().local_set(len);
        self.keep_addresses();
        if self.is_rare {
            return self.call_copy(ends);
        }
        // A list of one, two or three elements is the usual one, and then a party.
        let end = self.open(BlockType::Empty);
        for pairs in [1, 2] {
            let other_length = self.open(BlockType::Empty);
            // From `pairs` to twice as many vectors: the first few and the last few cover them all.
            let least = (pairs * PAIR) as i32 * CELL_BYTES;
            self.code().local_get(len).i32_const(least).i32_sub().i32_const(least).i32_gt_u();
            self.jump_on_test(other_length);
            self.move_first_and_last(ends, pairs);
            self.jump(end);
            self.close();
        }
        self.code().local_get(len).i32_const(CELL_BYTES).i32_ne();
        self.hint_not_taken();
        self.code().if_(BlockType::Empty);
        self.call_copy(ends);
        self.code().else_();
        self.move_cells(ends, 1);
        self.code().end();
        self.close();
    }

    /// Copies to the newest scratch cells, as a loop does with its list. Nothing after them is in use, so a
    /// short list is copied with whatever follows it, which saves looking at its length.
    pub fn copy_to_top(&mut self, to: &Node, from: &Node, count: &Node, from_state: bool) {
        let may_allocate = &mut |node: &Node| matches!(node, Node::Alloc(..) | Node::Call(..));
        if self.is_rare || !matches!(count, Node::Get(_)) || from.contains(may_allocate) {
            return self.copy(None, to, from, count, from_state);
        }
        let [_, _, len] = self.spare_addresses;
        let to = self.row_address(to);
        let ends = self.add_source(to, from, from_state);
        self.keep_addresses();
        self.bytes(count);
        self.code().local_tee(len).i32_const(SLACK as i32 * CELL_BYTES).i32_gt_u();
        self.hint_not_taken();
        self.code().if_(BlockType::Empty);
        self.call_copy(ends);
        self.code().else_();
        self.move_cells(ends, SLACK);
        self.code().end();
    }

    /// The address is worked out whole, so that each store has a short offset and takes fewer bytes.
    pub fn clear(&mut self, table: Option<TableId>, base: &Node, offset: u32, count: usize) {
        let [start, end, _] = self.spare_addresses;
        let first_cell = self.shared.layout.state + offset as usize;
        self.bytes(base);
        self.note_write(table, first_cell, Some(count));
        self.code().local_set(start);
        self.whole_address(start, first_cell);
        self.code().local_set(start);
        let mut left = count;
        if count >= 2 * CLEARED_AT_ONCE {
            left = count % CLEARED_AT_ONCE;
            self.whole_address(start, count - left);
            self.code().local_set(end).loop_(BlockType::Empty);
            self.clear_cells(CLEARED_AT_ONCE);
            self.whole_address(start, CLEARED_AT_ONCE);
            self.code().local_tee(start).local_get(end).i32_ne().br_if(0).end();
        }
        self.clear_cells(left);
    }

    fn clear_cells(&mut self, count: usize) {
        let [start, ..] = self.spare_addresses;
        for pair in 0..count / PAIR {
            self.code().local_get(start).v128_const(0).v128_store(at(pair * PAIR));
        }
        if count % PAIR == 1 {
            self.code().local_get(start).i64_const(0).i64_store(at(count - 1));
        }
    }

    /// Leaves the address that a copy reads, after the one that it writes `to` cells past.
    fn add_source(&mut self, to: usize, from: &Node, from_state: bool) -> Ends {
        if from_state {
            return Ends { to, from: self.row_address(from) };
        }
        self.list_address(from, &Node::Const(0));
        Ends { to, from: 0 }
    }

    /// Takes those two addresses off the stack.
    fn keep_addresses(&mut self) {
        let [to, from, _] = self.spare_addresses;
        self.code().local_set(from).local_set(to);
    }

    /// Leaves the address that is `cells` past the one in a variable.
    fn whole_address(&mut self, address: u32, cells: usize) {
        self.code().local_get(address).i32_const(cells as i32 * CELL_BYTES).i32_add();
    }

    fn call_copy(&mut self, ends: Ends) {
        let [to, from, len] = self.spare_addresses;
        self.whole_address(to, ends.to);
        self.whole_address(from, ends.from);
        self.code().local_get(len).call(COPY);
    }

    /// Every load comes before every store, so the two ends may overlap.
    fn move_cells(&mut self, ends: Ends, count: usize) {
        let [to, from, _] = self.spare_addresses;
        let mut code = self.code();
        for pair in 0..count / PAIR {
            code.local_get(to).local_get(from).v128_load(at(ends.from + pair * PAIR));
        }
        if count % PAIR == 1 {
            code.local_get(to)
                .local_get(from)
                .i64_load(at(ends.from + count - 1))
                .i64_store(at(ends.to + count - 1));
        }
        for pair in (0..count / PAIR).rev() {
            code.v128_store(at(ends.to + pair * PAIR));
        }
    }

    /// Moves the first and the last `pairs` vectors of the run. Here too the loads come first.
    fn move_first_and_last(&mut self, ends: Ends, pairs: usize) {
        let [to, from, len] = self.spare_addresses;
        let mut stores: Vec<MemArg> = Vec::new();
        let mut code = self.code();
        for pair in 0..pairs {
            let ahead = pair * PAIR;
            code.local_get(to).local_get(from).v128_load(at(ends.from + ahead));
            stores.push(at(ends.to + ahead));

            let back = (pair + 1) * PAIR;
            for address in [to, from] {
                code.local_get(address)
                    .local_get(len)
                    .i32_add()
                    .i32_const(back as i32 * CELL_BYTES)
                    .i32_sub();
            }
            code.v128_load(at(ends.from));
            stores.push(at(ends.to));
        }
        for access in stores.into_iter().rev() {
            code.v128_store(access);
        }
    }
}
