//! The attack table as text.

use rulepack_base::{Lang, text};
use rulepack_rules::troops::Edge;

use super::words::{BLANK, figure};
use crate::query::{AttackCell, TroopsTableReport};
use crate::render::{Align, Table};

// Black on blue and on orange, as in the HTML page.
const STRONG_COLOUR: &str = "\x1b[38;5;16;48;5;111m";
const WEAK_COLOUR: &str = "\x1b[38;5;16;48;5;215m";
const NO_COLOUR: &str = "\x1b[0m";

/// The table, with a sign on strong and weak cells. With `colour` they are painted for a terminal too.
pub fn troops_table(report: &TroopsTableReport, lang: Lang, colour: bool) -> String {
    let mut heading = vec![String::new()];
    if let Some(first_row) = report.table.values().next() {
        heading.extend(first_row.keys().map(|armor| armor.name.clone()));
    }
    let mut rows = vec![heading];
    for (attack, cells) in &report.table {
        let mut row = vec![attack.name.clone()];
        row.extend(cells.values().map(|cell| label(cell, lang)));
        rows.push(row);
    }

    // The first row and the first column hold names, and have no edge.
    let edge_at = |row: usize, column: usize| report.table[row.checked_sub(1)?][column.checked_sub(1)?].edge;
    let mut out = String::new();
    for (row, cells) in Table::new(rows).align(&[Align::Left, Align::Figures]).cells().iter().enumerate() {
        let mut line = String::new();
        for (column, cell) in cells.iter().enumerate() {
            line += &match edge_at(row, column) {
                Some(Edge::Strong) if colour => format!("{STRONG_COLOUR} {cell} {NO_COLOUR}"),
                Some(Edge::Weak) if colour => format!("{WEAK_COLOUR} {cell} {NO_COLOUR}"),
                _ => format!(" {cell} "),
            };
        }
        out += line.trim_end();
        out.push('\n');
    }
    let key = text!(
        "Rows attack and columns defend. + strong, - weak.",
        "Las filas atacan y las columnas defienden. + fuerte, - débil."
    );
    format!("{out}\n{}\n", key.get(lang))
}

fn label(cell: &AttackCell, lang: Lang) -> String {
    let Some(percent) = cell.percent else { return BLANK.into() };
    let sign = match cell.edge {
        Some(Edge::Strong) => '+',
        Some(Edge::Weak) => '-',
        _ => ' ',
    };
    format!("{}% {sign}", figure(percent, lang))
}
