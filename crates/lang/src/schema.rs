//! What a host tells the compiler about the game: its kinds of ID and their constant fields.

use rulepack_base::Span;

use crate::Cell;

/// One kind of ID from the game's data, such as its moves, as the rules see it.
#[derive(Clone, Debug, Default, Hash)]
pub struct KindData {
    /// The kind's name in rule files.
    pub kind: String,
    /// The IDs. In a cell, the first is 1.
    pub ids: Vec<String>,
    /// How many IDs at the end are left out when rules walk the kind.
    pub hidden: usize,
    /// The PBS flags of each ID, or nothing.
    pub flags: Vec<Vec<String>>,
    /// The values of the properties that the host's prelude declares, by name.
    pub columns: Vec<(String, Column)>,
}

/// The values of one property, one for each ID.
#[derive(Clone, Debug, Hash)]
pub enum Column {
    /// For a property of one cell.
    Cells(Vec<Cell>),
    /// For a `List`, or for a `per` property in the order of its kind.
    Lists(Vec<Vec<Cell>>),
}

/// What the records of a kind have under one key of their PBS files, for a property that is `from key`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KeyColumn {
    /// The kind's name in rule files.
    pub kind: String,
    /// The key.
    pub key: String,
    /// For each ID that has the key: its value, and where that is written unless it is a default.
    pub values: Vec<Option<(String, Option<Span>)>>,
}

impl KeyColumn {
    /// A column with one value for each ID of the kind.
    pub fn new(kind: &str, key: &str, values: Vec<Option<(String, Option<Span>)>>) -> Self {
        Self { kind: kind.to_owned(), key: key.to_owned(), values }
    }
}
