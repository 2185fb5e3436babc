//! Lines up rows of text in columns for a terminal.

use crate::cli::render::safe;

/// The rows with every cell made safe and padded. A column of figures is set to the right.
pub fn cells(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let column = |at: usize| rows.iter().filter_map(move |row| row.get(at));
    let is_figure = |cell: &String| cell.chars().next().is_none_or(|it| it.is_ascii_digit() || it == '-');
    let shape = |at| {
        let width = column(at).map(|cell| cell.chars().count()).max().unwrap_or(0);
        (width, at > 0 && column(at).skip(1).all(is_figure))
    };
    let shapes: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(shape).collect();
    let pad = |(cell, &(width, right)): (&String, &(usize, bool))| {
        if right { format!("{:>width$}", safe(cell)) } else { format!("{:width$}", safe(cell)) }
    };
    rows.iter().map(|row| row.iter().zip(&shapes).map(pad).collect()).collect()
}

/// The rows as indented lines.
pub fn lines(rows: &[Vec<String>]) -> Vec<String> {
    cells(rows).iter().map(|row| format!("  {}", row.join("  "))).collect()
}
