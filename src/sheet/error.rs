//! Why a sheet is not imported.

use rulepack_pbs::{Text, text};

/// How many cells a message lists.
const MOST_SHOWN: usize = 30;

/// A cell that cannot be used, or a fault of a whole row or sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadCell {
    /// Its row, counted from 1 as a spreadsheet does.
    pub row: Option<usize>,
    /// Its column, counted from 1, and that column's title.
    pub column: Option<(usize, String)>,
    /// What is wrong, and what to do.
    pub reason: Text,
}

impl BadCell {
    pub(super) fn in_sheet(reason: Text) -> Self {
        Self { row: None, column: None, reason }
    }

    pub(super) fn in_row(row: usize, reason: Text) -> Self {
        Self { row: Some(row), column: None, reason }
    }

    /// Its place and its reason, for users.
    pub fn text(&self) -> Text {
        let reason = self.reason.clone();
        match (self.row, &self.column) {
            (Some(row), Some((number, title))) => {
                let letters = column_letters(*number);
                text!(
                    "row {row}, column {letters} ({title}): {reason}",
                    "fila {row}, columna {letters} ({title}): {reason}";
                    reason
                )
            }
            (Some(row), None) => text!("row {row}: {reason}", "fila {row}: {reason}"; reason),
            (None, _) => reason,
        }
    }
}

/// `A` for 1, and `AA` for 27.
fn column_letters(number: usize) -> String {
    const LETTERS: usize = 26;
    let Some(index) = number.checked_sub(1) else { return String::new() };
    let last = char::from(b'A' + (index % LETTERS) as u8);
    format!("{}{last}", column_letters(index / LETTERS))
}

/// Why a sheet is not imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub struct SheetError {
    /// Each fault, in the order of the rows.
    pub cells: Vec<BadCell>,
}

impl From<BadCell> for SheetError {
    fn from(cell: BadCell) -> Self {
        Self { cells: vec![cell] }
    }
}

impl SheetError {
    /// The message for users, with one line for each cell.
    pub fn text(&self) -> Text {
        let mut lines = vec![text!("nothing was imported", "no se ha importado nada")];
        lines.extend(self.cells.iter().take(MOST_SHOWN).map(BadCell::text));
        if let more @ 1.. = self.cells.len().saturating_sub(MOST_SHOWN) {
            lines.push(text!("and {more} more", "y {more} más"));
        }
        Text::each(|lang| Vec::from_iter(lines.iter().map(|line| line.get(lang))).join("\n"))
    }
}
