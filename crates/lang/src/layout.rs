//! Where each field of each table lies in the state, and how hosts read and write them.
//!
//! The state holds, in order: a row of zeros that stands for `none`; the results of the last hook; for each
//! table a header; the rows of the tables whose size the rules fix; the rows of those that the host sizes.

use crate::merge::Ordered;
use crate::{Cell, Shape, TableId, Ty};

/// A field of a table. Look it up once with [`Program::field`](crate::Program::field).
///
/// Its methods take the state's cells and a row of that table; any other row may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub(crate) offset: u32,
    /// The type of its values.
    pub ty: Ty,
    /// How many values it holds.
    pub shape: Shape,
}

impl Field {
    /// The address of the field's first cell in `row`.
    #[inline]
    pub fn address(self, row: Cell) -> usize {
        row as usize + self.offset as usize
    }

    /// The value of a field of one cell.
    #[inline]
    pub fn get(self, cells: &[Cell], row: Cell) -> Cell {
        cells[self.address(row)]
    }

    /// Sets a field of one cell.
    #[inline]
    pub fn set(self, cells: &mut [Cell], row: Cell, value: Cell) {
        cells[self.address(row)] = value;
    }

    /// The value for `id` of a `per` field.
    #[inline]
    pub fn at(self, cells: &[Cell], row: Cell, id: Cell) -> Cell {
        cells[self.address(row + id)]
    }

    /// Sets the value for `id` of a `per` field.
    #[inline]
    pub fn set_at(self, cells: &mut [Cell], row: Cell, id: Cell, value: Cell) {
        cells[self.address(row + id)] = value;
    }

    /// The elements of a list field.
    #[inline]
    pub fn list(self, cells: &[Cell], row: Cell) -> &[Cell] {
        let start = self.address(row) + 1;
        &cells[start..start + cells[start - 1] as usize]
    }

    /// The most elements that a list field holds.
    #[inline]
    pub fn bound(self) -> usize {
        if let Shape::List(bound) = self.shape { bound as usize } else { 0 }
    }

    /// Appends to a list field. Returns `false`, and changes nothing, if it is full.
    #[inline]
    pub fn push(self, cells: &mut [Cell], row: Cell, value: Cell) -> bool {
        let start = self.address(row);
        let len = self.get(cells, row) as usize;
        if len >= self.bound() {
            return false;
        }
        cells[start] += 1;
        cells[start + 1 + len] = value;
        true
    }
}

/// The rows of one table in one state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rows {
    base: Cell,
    stride: Cell,
    len: usize,
}

impl Rows {
    /// How many there are.
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The row at `index`, or 0, which is `none`, past the end.
    #[inline]
    pub fn get(self, index: usize) -> Cell {
        if index < self.len { self.base + index as Cell * self.stride } else { 0 }
    }

    /// The index of the row that holds the cell at this address. A row is the address of its first cell.
    pub fn index_of(self, address: Cell) -> Option<usize> {
        if address < self.base || self.is_empty() {
            return None;
        }
        let index = ((address - self.base) / self.stride) as usize;
        (index < self.len).then_some(index)
    }

    /// Each row in turn.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator {
        (0..self.len).map(move |index| self.get(index))
    }
}

/// The cells of a header that say where the rows are, and how many.
const EXTENT_CELLS: u32 = 2;

/// Who decides how many rows a table has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Size {
    Host,
    Fixed {
        rows: u32,
        base: u32,
    },
    /// One for each row of the owner, which points to it from the field at this offset.
    Per(TableId, u32),
}

#[derive(Clone, Debug)]
pub(crate) struct TableLayout {
    pub name: String,
    pub size: Size,
    /// How many cells a row takes.
    pub stride: u32,
    /// The address of its first row's address, which the count of rows follows, and then the mask of every
    /// condition that any row has ever had.
    pub header: u32,
    /// A condition's variables are here as `Condition.name`.
    pub fields: Ordered<String, Field>,
    /// The offset of the first word of condition bits.
    pub bits: u32,
    /// The ID of the condition that each bit stands for.
    pub conditions: Vec<Cell>,
    /// The offset and value of each cell that does not start at 0.
    pub defaults: Vec<(u32, Cell)>,
}

impl TableLayout {
    /// How many cells the condition bits take.
    pub fn words(&self) -> u32 {
        self.conditions.len().div_ceil(Cell::BITS as usize) as u32
    }

    /// The address of the mask of every condition that any row has ever had.
    pub fn seen(&self) -> u32 {
        self.header + EXTENT_CELLS
    }

    pub fn header_size(&self) -> u32 {
        EXTENT_CELLS + self.words()
    }

    #[inline]
    pub fn rows(&self, cells: &[Cell]) -> Rows {
        let header = self.header as usize;
        Rows { base: cells[header], stride: self.stride.into(), len: cells[header + 1] as usize }
    }
}

/// The word and the mask of a condition's bit.
pub(crate) fn bit(index: usize) -> (u32, Cell) {
    (index as u32 / Cell::BITS, 1 << (index as u32 % Cell::BITS))
}
