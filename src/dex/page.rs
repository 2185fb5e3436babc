//! What a page of the wiki is made of.

use serde::Serialize;

/// A few words, which may be a link and may have a small picture.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Piece {
    pub text: String,
    pub link: Option<String>,
    pub icon: Option<String>,
    /// Six hexadecimal digits, if it is shown as a badge.
    pub colour: Option<String>,
    /// How long a bar to draw in its place, in percent.
    pub bar: Option<u32>,
    /// Whether a comma comes before it.
    pub is_listed: bool,
}

impl<T: Into<String>> From<T> for Piece {
    fn from(text: T) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// Pieces that are shown side by side.
pub(super) type Cell = Vec<Piece>;

/// A cell of plain text. It is empty if the text is.
pub(super) fn plain(text: impl ToString) -> Cell {
    let text = text.to_string();
    if text.is_empty() { Vec::new() } else { vec![text.into()] }
}

/// A cell with commas between its pieces.
pub(super) fn listed(pieces: impl IntoIterator<Item = Piece>) -> Cell {
    let mut cell: Cell = pieces.into_iter().collect();
    for piece in cell.iter_mut().skip(1) {
        piece.is_listed = piece.colour.is_none();
    }
    cell
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Table {
    pub title: String,
    /// A table with no headings has a heading at the start of each row.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// Whether it is shown as a grid of cards, one for each row.
    pub is_grid: bool,
}

impl Table {
    /// The table without the columns that are empty in every row, which a phone has no room for.
    pub fn trimmed(mut self) -> Self {
        for column in (0..self.headings.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.headings.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Page {
    pub file: String,
    pub title: String,
    pub picture: Option<String>,
    /// The line under the title.
    pub badges: Cell,
    pub description: String,
    pub tables: Vec<Table>,
}

impl Page {
    /// Adds a table, unless it has no rows.
    pub fn add(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.tables.push(table.trimmed());
        }
    }
}
