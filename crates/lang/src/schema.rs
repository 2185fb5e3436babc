//! What a host tells the compiler about the game: its kinds of ID and their constant fields.

use crate::Cell;

/// A registry, as the rules see it.
#[derive(Clone, Debug, Default, Hash)]
pub struct Registry {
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
