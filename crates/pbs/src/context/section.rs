//! Sections and their entries: the form that every layout is brought to before its values are read.

use rustc_hash::FxHashMap;

use crate::Version;
use crate::csv::Cell;
use crate::values::truth;

/// The sections of each kind, by its file's base name.
pub(crate) type Sections<'a> = FxHashMap<&'static str, Vec<Section<'a>>>;

/// One `key = value`, or a row, which has no key.
#[derive(Clone, Debug)]
pub(crate) struct Entry<'a> {
    pub key: Cell<'a>,
    pub value: Cell<'a>,
    /// The value's pieces, if an old layout does not have them side by side.
    pub cells: Option<Vec<Cell<'a>>>,
}

impl<'a> Entry<'a> {
    pub fn new(key: Cell<'a>, value: Cell<'a>) -> Self {
        Self { key, value, cells: None }
    }

    /// An entry for a value that an old layout gives without a key.
    pub fn implied(key: &'a str, value: Cell<'a>) -> Self {
        Self::new(value.reading(key), value)
    }

    /// Like [`Self::implied`], for pieces that are not side by side in the file.
    pub fn of_cells(key: &'a str, value: Cell<'a>, cells: Vec<Cell<'a>>) -> Self {
        Self { cells: Some(cells), ..Self::implied(key, value) }
    }

    /// The pieces of the value.
    pub fn split(&self) -> Vec<Cell<'a>> {
        self.cells.clone().unwrap_or_else(|| self.value.split())
    }
}

/// A header and the entries under it.
#[derive(Clone, Debug)]
pub(crate) struct Section<'a> {
    /// What is between the brackets.
    pub header: Cell<'a>,
    /// The header's pieces, if an old layout does not have them side by side.
    pub header_parts: Option<Vec<Cell<'a>>>,
    pub entries: Vec<Entry<'a>>,
    pub version: Version,
    pub fork: bool,
    /// It comes from a file of forms.
    pub is_form: bool,
}

impl<'a> Section<'a> {
    /// The pieces of the header.
    pub fn header_cells(&self) -> Vec<Cell<'a>> {
        self.header_parts.clone().unwrap_or_else(|| self.header.split())
    }

    /// Every piece of every row, for a section that is one long list.
    pub fn listed(&self) -> impl Iterator<Item = Cell<'a>> {
        self.entries.iter().flat_map(Entry::split).filter(|cell| !cell.is_empty())
    }

    /// Every entry for `key`.
    pub fn all(&self, key: &str) -> impl DoubleEndedIterator<Item = &Entry<'a>> {
        self.entries.iter().filter(move |entry| entry.key.text == key)
    }

    /// The entry that counts for `key`: the last.
    pub fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.all(key).next_back()
    }

    /// Whether it defines a rule set's own move.
    pub fn is_hidden(&self) -> bool {
        self.get("Hidden").is_some_and(|entry| truth(entry.value.text) == Some(true))
    }
}
