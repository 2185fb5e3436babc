//! How a host reads the conditions of a row, and gives it one.

use crate::declare::CONDITION;
use crate::layout::{TableLayout, bit};
use crate::{Cell, Field, Program, TableId};

/// Where the rows of a table note one condition. Its methods take a row of that table; any other may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConditionBit {
    offset: usize,
    /// The address of the word which says that some row has had it. Without that, its handlers are skipped.
    seen: usize,
    mask: Cell,
}

impl ConditionBit {
    /// Whether the row has the condition.
    #[inline]
    pub fn is_set(self, cells: &[Cell], row: Cell) -> bool {
        cells[row as usize + self.offset] & self.mask != 0
    }

    /// Gives the row the condition. Its variables stay as they are, and no rule runs.
    #[inline]
    pub fn set(self, cells: &mut [Cell], row: Cell) {
        cells[row as usize + self.offset] |= self.mask;
        cells[self.seen] |= self.mask;
    }
}

impl TableLayout {
    /// `index` is the condition's place among this table's.
    fn condition_bit(&self, index: usize) -> ConditionBit {
        let (word, mask) = bit(index);
        ConditionBit { offset: (self.bits + word) as usize, seen: (self.seen() + word) as usize, mask }
    }

    /// Gives a row a condition, unless that is not one of this table's.
    pub(crate) fn mark(&self, cells: &mut [Cell], row: Cell, id: Cell) -> Option<()> {
        let index = self.conditions.iter().position(|&known| known == id)?;
        self.condition_bit(index).set(cells, row);
        Some(())
    }
}

impl Program {
    /// The conditions that a row has, by name.
    pub fn conditions<'a>(
        &'a self,
        cells: &'a [Cell],
        table: TableId,
        row: Cell,
    ) -> impl Iterator<Item = &'a str> {
        let bits = self.condition_bits(cells, table, row);
        // Most rows have none.
        let ids =
            if bits.iter().all(|&word| word == 0) { &[][..] } else { &self.tables[table.index()].conditions };
        let held = ids.iter().enumerate().filter(move |(index, _)| {
            let (word, mask) = bit(*index);
            bits[word as usize] & mask != 0
        });
        held.filter_map(|(_, &id)| self.id_name(CONDITION, id))
    }

    /// The cells that say which conditions a row has. They change only when those do.
    pub fn condition_bits<'a>(&self, cells: &'a [Cell], table: TableId, row: Cell) -> &'a [Cell] {
        let layout = &self.tables[table.index()];
        &cells[row as usize + layout.bits as usize..][..layout.words() as usize]
    }

    /// Every condition that a row of this table can have, by name.
    pub fn conditions_of(&self, table: TableId) -> impl Iterator<Item = &str> {
        self.tables[table.index()].conditions.iter().filter_map(|&id| self.id_name(CONDITION, id))
    }

    /// As [`conditions_of`](Self::conditions_of), with the place of each in a row.
    pub fn bit_of_each_condition(&self, table: TableId) -> impl Iterator<Item = (&str, ConditionBit)> {
        let layout = &self.tables[table.index()];
        let numbered = layout.conditions.iter().enumerate();
        numbered.filter_map(|(index, &id)| Some((self.id_name(CONDITION, id)?, layout.condition_bit(index))))
    }

    /// The variables of one of a table's conditions.
    pub fn condition_vars<'a>(
        &'a self,
        table: TableId,
        condition: &'a str,
    ) -> impl Iterator<Item = (&'a str, Field)> {
        self.tables[table.index()].fields.iter().filter_map(move |(name, &field)| {
            let (owner, var) = name.split_once('.')?;
            (owner == condition).then_some((var, field))
        })
    }

    /// Gives a row the condition of this name or old name, if its table has one, and gives the present name.
    /// No rule runs, and its variables stay as they are.
    pub fn add_condition(&self, cells: &mut [Cell], table: TableId, row: Cell, name: &str) -> Option<&str> {
        let id = self.any_id(CONDITION, name)?;
        self.tables[table.index()].mark(cells, row, id)?;
        self.id_name(CONDITION, id)
    }
}
