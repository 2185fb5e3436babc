//! A value for each pair of a named row and a named column.

use std::iter::once;

use rulepack::render::html::{self, Heat, Html};

pub struct Matrix<T> {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    pub cells: Vec<Vec<T>>,
}

impl<T> Matrix<T> {
    pub fn new<E>(
        rows: Vec<String>,
        columns: Vec<String>,
        cell: impl Fn(usize, usize) -> Result<T, E>,
    ) -> Result<Self, E> {
        let line = |row| (0..columns.len()).map(|column| cell(row, column)).collect();
        let cells = (0..rows.len()).map(line).collect::<Result<_, E>>()?;
        Ok(Self { rows, columns, cells })
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.columns.is_empty()
    }

    /// The names of the columns after `corner`, then each row after its name.
    pub fn text(&self, corner: &str, label: impl Fn(&T) -> String) -> Vec<Vec<String>> {
        let head = once(corner.to_owned()).chain(self.columns.iter().cloned()).collect();
        let line =
            |(name, cells): (&String, &Vec<T>)| once(name.clone()).chain(cells.iter().map(&label)).collect();
        once(head).chain(self.rows.iter().zip(&self.cells).map(line)).collect()
    }

    /// `heat` also takes the indexes of the row and the column.
    pub fn heat_map(&self, corner: &str, heat: impl Fn(&T, usize, usize) -> Heat) -> Html {
        html::heat_map(corner, &self.rows, &self.columns, |row, column| {
            heat(&self.cells[row][column], row, column)
        })
    }
}
