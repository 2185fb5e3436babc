//! What a page of the wiki is made of.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::record::Kind;

/// What a page is about. `places` are maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is only its name")]
pub enum DexKind {
    Species,
    Moves,
    Abilities,
    Types,
    Items,
    Places,
    Trainers,
}

impl DexKind {
    pub(super) const ALL: [Self; 7] =
        [Self::Species, Self::Moves, Self::Abilities, Self::Types, Self::Items, Self::Places, Self::Trainers];

    /// The kind of its records. A map is no record.
    pub(super) fn of_records(self) -> Option<Kind> {
        match self {
            Self::Species => Some(Kind::Species),
            Self::Moves => Some(Kind::Move),
            Self::Abilities => Some(Kind::Ability),
            Self::Types => Some(Kind::Type),
            Self::Items => Some(Kind::Item),
            Self::Places => None,
            Self::Trainers => Some(Kind::Trainer),
        }
    }
}

/// One page, as `dex_entry` is asked for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DexLink {
    /// What it is about.
    pub kind: DexKind,
    /// The ID of a record, or the number of a map.
    pub id: String,
}

/// A few words, which may be a link and may have a small picture.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "DexPiece")]
#[non_exhaustive]
pub struct Piece {
    /// The words, as plain text.
    pub text: String,
    /// The page that it leads to.
    pub entry: Option<DexLink>,
    /// The file of that page, in a static site.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub(super) link: Option<String>,
    /// The path of a picture. A wide one is a row of square frames.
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

/// One part of a page.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "DexTable")]
#[non_exhaustive]
pub struct Table {
    /// What it lists.
    pub title: String,
    /// A table with no headings has a heading at the start of each row.
    pub headings: Vec<String>,
    /// Each row is a list of cells, and each cell a list of pieces that stand side by side.
    pub rows: Vec<Vec<Cell>>,
    /// Whether it is shown as a grid of cards, one for each row.
    pub is_grid: bool,
}

impl Table {
    /// The table without the columns that are empty in every row, which a phone has no room for.
    pub(super) fn trimmed(mut self) -> Self {
        for column in (0..self.headings.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.headings.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }
}

/// All that the wiki says of one thing.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "DexPage")]
#[non_exhaustive]
pub struct Page {
    /// Its file, in a static site.
    #[serde(skip)]
    pub(super) file: String,
    /// The thing's name.
    pub title: String,
    /// The path of its large picture.
    pub picture: Option<String>,
    /// The line under the title.
    pub badges: Cell,
    /// What the game says of it.
    pub description: String,
    /// Its parts, in order. None is empty.
    pub tables: Vec<Table>,
}

impl Page {
    /// Adds a table, unless it has no rows.
    pub(super) fn add(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.tables.push(table.trimmed());
        }
    }
}
