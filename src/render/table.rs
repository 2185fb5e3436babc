//! Lines up rows of text in columns, by the width that each character takes in a terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::safe;

/// Which side of its column a cell touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// The left.
    #[default]
    Left,
    /// The right.
    Right,
    /// The right if every cell under the heading is a figure, and otherwise the left.
    Figures,
}

/// Rows of cells. It is shown as lines, with two spaces between columns and none at the end.
///
/// ```
/// use rulepack::render::{Align, Table};
///
/// let table = Table::new([["Name", "No"], ["火竜", "5"]]).align(&[Align::Left, Align::Right]);
/// assert_eq!(table.to_string(), "Name  No\n火竜   5\n");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Table {
    rows: Vec<Vec<String>>,
    aligns: Vec<Align>,
    least_widths: Vec<usize>,
    indent: usize,
}

impl Table {
    /// A table of these rows, which may differ in length. Every cell is made [`safe`].
    pub fn new<Row: IntoIterator<Item: AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> Self {
        let safe_row = |row: Row| row.into_iter().map(|cell| safe(cell.as_ref()).into_owned()).collect();
        Self { rows: rows.into_iter().map(safe_row).collect(), ..Self::default() }
    }

    /// Aligns each column in turn. The last one given also stands for the columns after it.
    #[must_use]
    pub fn align(mut self, aligns: &[Align]) -> Self {
        self.aligns = aligns.to_vec();
        self
    }

    /// Makes each column in turn at least this wide, so that several tables line up.
    #[must_use]
    pub fn least_widths(mut self, widths: &[usize]) -> Self {
        self.least_widths = widths.to_vec();
        self
    }

    /// Starts each line with this many spaces.
    #[must_use]
    pub fn indent(mut self, spaces: usize) -> Self {
        self.indent = spaces;
        self
    }

    /// The rows with every cell padded to the width of its column, for a caller that colours them.
    pub fn cells(&self) -> Vec<Vec<String>> {
        let column_count = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut rows = self.rows.clone();
        for column in 0..column_count {
            let width = self.width_of(column);
            let is_right = self.is_right(column);
            for cell in rows.iter_mut().filter_map(|row| row.get_mut(column)) {
                let padding = " ".repeat(width - cell.width());
                *cell = if is_right { format!("{padding}{cell}") } else { format!("{cell}{padding}") };
            }
        }
        rows
    }

    /// The lines, without line breaks.
    pub fn lines(&self) -> Vec<String> {
        let indent = " ".repeat(self.indent);
        let line = |row: Vec<String>| format!("{indent}{}", row.join("  ")).trim_end().to_owned();
        self.cells().into_iter().map(line).collect()
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &String> {
        self.rows.iter().filter_map(move |row| row.get(column))
    }

    fn width_of(&self, column: usize) -> usize {
        let least = self.least_widths.get(column).copied().unwrap_or(0);
        self.column(column).map(|cell| cell.width()).fold(least, usize::max)
    }

    fn is_right(&self, column: usize) -> bool {
        let is_figure = |cell: &String| cell.chars().next().is_none_or(|it| it.is_ascii_digit() || it == '-');
        match self.aligns.get(column).or(self.aligns.last()).copied().unwrap_or_default() {
            Align::Left => false,
            Align::Right => true,
            Align::Figures => self.column(column).skip(1).all(is_figure),
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
