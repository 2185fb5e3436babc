//! Reads and writes the values of one line of an old layout, where a field is one or more columns.

use std::ops::Range;

use nom::Offset;

use super::error::EditError;
use crate::syntax::is_space;
use crate::values::first_value_length;

/// A width that takes all the cells that are left.
pub(super) const REST: usize = usize::MAX;

/// Where a field is in a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub key: &'static str,
    pub first: usize,
    pub width: usize,
    pub is_required: bool,
}

/// The cells of a row, with their spaces and quote marks.
pub(super) fn split(row: &str) -> Vec<&str> {
    let mut cells = Vec::new();
    let mut rest = row;
    loop {
        let (cell, after) = rest.split_at(first_value_length(rest));
        cells.push(cell);
        match after.strip_prefix(',') {
            Some(after) => rest = after,
            None => return cells,
        }
    }
}

fn inside_quotes(cell: &str) -> Option<&str> {
    cell.strip_prefix('"')?.strip_suffix('"')
}

impl Column {
    pub const fn new(key: &'static str, first: usize, width: usize) -> Self {
        Self { key, first, width, is_required: false }
    }

    /// The value, without its quote marks. An empty cell has none.
    pub fn get(self, row: &str) -> Option<String> {
        let cells = split(row).into_iter().skip(self.first).take(self.width);
        let filled: Vec<_> =
            cells.map(|cell| cell.trim_matches(is_space)).filter(|it| !it.is_empty()).collect();
        let joined = filled.join(",");
        let value = match inside_quotes(&joined) {
            Some(inside) if self.width == 1 => inside.replace("\\\"", "\"").replace("\\\\", "\\"),
            _ => joined,
        };
        (!value.is_empty()).then_some(value)
    }

    /// Where the value is in the row, with its quote marks. Past the row's last cell, that is its end.
    pub fn range(self, row: &str) -> Range<usize> {
        let cells: Vec<_> = split(row).into_iter().skip(self.first).take(self.width).collect();
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return row.len()..row.len() };
        let value = row[row.offset(first)..row.offset(last) + last.len()].trim_matches(is_space);
        row.offset(value)..row.offset(value) + value.len()
    }

    /// The row with this value. An empty value empties the cells.
    pub fn set(self, row: &str, value: &str) -> Result<String, EditError> {
        if self.is_required && value.is_empty() {
            return Err(EditError::NeedsValue { key: self.key.to_owned() });
        }
        if self.get(row).unwrap_or_default() == value {
            return Ok(row.to_owned());
        }
        let values = if self.width == 1 { vec![value] } else { split(value) };
        if values.len() > self.width {
            return Err(EditError::TooManyValues { key: self.key.to_owned(), most: self.width });
        }
        let mut cells: Vec<_> = split(row).into_iter().map(str::to_owned).collect();
        let end = self.first + values.len();
        if self.width == REST || cells.len() < end {
            cells.resize(end, String::new());
        }
        for (index, cell) in cells.iter_mut().skip(self.first).take(self.width).enumerate() {
            *cell = self.written(values.get(index).unwrap_or(&"").trim_matches(is_space), cell);
        }
        if self.width == REST && value.is_empty() {
            cells.pop();
        }
        Ok(cells.join(","))
    }

    /// `value` with the spaces of the cell that it replaces, and between quote marks if that was or if it must be.
    fn written(self, value: &str, old: &str) -> String {
        let unindented = old.trim_start_matches(is_space);
        let before = &old[..old.len() - unindented.len()];
        let old_value = unindented.trim_end_matches(is_space);
        let after = &unindented[old_value.len()..];
        // Essentials itself always quotes a description.
        let is_usually_quoted = inside_quotes(old_value).is_some() || self.key == "Description";
        if self.width == 1 && (is_usually_quoted || value.contains([',', '"'])) {
            let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
            return format!("{before}\"{escaped}\"{after}");
        }
        format!("{before}{value}{after}")
    }
}
