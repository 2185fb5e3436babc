//! `troops table`: attack types against armour types.

use std::io::{self, Write};

use rulepack::pbs::text;
use rulepack::rules::troops::{Edge, Hit, TroopError, Troops};
use serde_json::{Map, Value, json};

use super::matrix::Matrix;
use super::words::BLANK;
use super::{Job, Words, grid};
use crate::cli::common::{Failure, print_json, stdout, use_colour};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {}

/// The table, as the rules read it.
pub fn read(words: Words) -> Result<Matrix<Option<Hit>>, TroopError> {
    let data = words.troops.rules().data();
    let (attacks, armors) = (Vec::from_iter(data.attack_types.ids()), Vec::from_iter(data.armor_types.ids()));
    Matrix::new(
        attacks.iter().map(|&id| words.attack(Some(id))).collect(),
        armors.iter().map(|&id| words.armor(Some(id))).collect(),
        |row, column| words.troops.cell(attacks[row], armors[column]),
    )
}

/// Each percent, by the IDs of its attack type and its armour type.
pub fn to_json(troops: &Troops, table: &Matrix<Option<Hit>>) -> Value {
    let data = troops.rules().data();
    let row = |cells: &[Option<Hit>]| {
        let percents = cells.iter().map(|cell| json!(cell.as_ref().map(|hit| hit.percent)));
        Value::from(Map::from_iter(data.armor_types.keys().map(String::from).zip(percents)))
    };
    data.attack_types.keys().zip(&table.cells).map(|(key, cells)| (key, row(cells))).collect()
}

pub fn run(_: &Args, job: &Job) -> anyhow::Result<()> {
    let table = read(job.words)?;
    if table.is_empty() {
        return Err(Failure(text!(
            "this pack has no attack table; add `--rules standard`, or write attack_types.txt and armor_types.txt",
            "este paquete no tiene tabla de ataques; añade `--rules standard` o escribe attack_types.txt y armor_types.txt"
        ))
        .into());
    }
    if job.wants_json {
        return print_json(&json!({"table": to_json(job.troops, &table)}));
    }
    let mut out = stdout();
    write!(out, "{}", draw(job.words, &table, use_colour(&io::stdout())))?;
    Ok(out.flush()?)
}

/// The sign of an edge, and its colours: blue and orange, as in the report.
fn look(cell: Option<&Hit>) -> (char, &'static str) {
    match cell.map(|hit| hit.edge) {
        Some(Edge::Strong) => ('+', "\x1b[38;5;16;48;5;111m"),
        Some(Edge::Weak) => ('-', "\x1b[38;5;16;48;5;215m"),
        _ => (' ', ""),
    }
}

fn draw(words: Words, table: &Matrix<Option<Hit>>, colour: bool) -> String {
    let rows = table.text("", |cell| {
        cell.as_ref()
            .map_or(BLANK.into(), |hit| format!("{}% {}", words.number(hit.percent), look(Some(hit)).0))
    });
    let mut text = String::new();
    for (row, cells) in grid::cells(&rows).iter().enumerate() {
        let painted = cells.iter().enumerate().map(|(column, cell)| {
            let hit = (row > 0 && column > 0).then(|| table.cells[row - 1][column - 1].as_ref()).flatten();
            match look(hit).1 {
                paint if colour && !paint.is_empty() => format!("{paint} {cell} \x1b[0m"),
                _ => format!(" {cell} "),
            }
        });
        text += painted.collect::<String>().trim_end();
        text.push('\n');
    }
    let key = text!(
        "Rows attack and columns defend. + strong, - weak.",
        "Las filas atacan y las columnas defienden. + fuerte, - débil."
    );
    format!("{text}\n{}\n", words.say(key))
}

#[cfg(test)]
mod tests {
    use rulepack::pbs::Lang;

    use super::*;

    #[test]
    fn strong_and_weak_cells_are_coloured_only_on_request() {
        let rules = rulepack::Pack::load("demo").unwrap().rules.unwrap();
        let words = Words { troops: &Troops::new(&rules).unwrap(), lang: Lang::En };
        let [plain, coloured] = [false, true].map(|colour| draw(words, &read(words).unwrap(), colour));
        assert!(!plain.contains('\x1b'));
        assert!(
            coloured.contains("111m 175% + \x1b[0m") && coloured.contains("215m  70% - \x1b[0m"),
            "{coloured}"
        );
    }
}
