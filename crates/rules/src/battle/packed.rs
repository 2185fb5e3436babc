//! A state without its zeros. Most cells are 0, and a simulation keeps the state of every pairing.

use rulepack_lang::{Cell, State};

/// How many cells one mask covers.
const GROUP: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
pub(super) struct PackedState {
    len: usize,
    /// A bit for each cell, which is set unless the cell is 0.
    masks: Box<[u64]>,
    /// The cells that are not 0, in order.
    values: Box<[Cell]>,
}

impl PackedState {
    pub fn new(cells: &[Cell]) -> Self {
        let mask_of = |group: &[Cell]| group.iter().rfold(0, |mask, &cell| mask << 1 | u64::from(cell != 0));
        Self {
            len: cells.len(),
            masks: cells.chunks(GROUP).map(mask_of).collect(),
            values: cells.iter().copied().filter(|&cell| cell != 0).collect(),
        }
    }

    /// Overwrites `state`, keeping its allocation.
    pub fn unpack(&self, state: &mut State) {
        state.assign_zeros(self.len);
        let mut values = self.values.iter();
        for (group, mut mask) in state.chunks_mut(GROUP).zip(self.masks.iter().copied()) {
            while mask != 0
                && let Some(&value) = values.next()
            {
                group[mask.trailing_zeros() as usize] = value;
                mask &= mask - 1;
            }
        }
    }
}
