//! The types of the language, and the small IDs that name kinds, tables and messages.

/// A kind of ID: one registry, or a `[Kind]` section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KindId(pub(crate) u32);

/// A table of rows in the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableId(pub(crate) u32);

/// A message of the `[Messages]` sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageId(pub(crate) u32);

/// The type of a value that fits in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// 0 or 1.
    Bool,
    /// A whole number.
    Int,
    /// The bits of an `f64`.
    Num,
    /// An ID, counted from 1, or 0 for `none`.
    Id(KindId),
    /// The address of a row, or 0 for `none`.
    Row(TableId),
}

/// How many values a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// One.
    One,
    /// A length, then room for this many.
    List(u32),
    /// One for `none`, then one for each ID of this kind.
    Per(KindId),
}

impl KindId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl TableId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl MessageId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}
