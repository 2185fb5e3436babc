//! The parts of the report as CSV.
//!
//! - Headings and numbers are the same in every language, so that a spreadsheet built on them keeps working.

use rulepack::pbs::Lang;
use rulepack::rules::troops::TroopError;
use serde_json::Value;

use super::Report;
use crate::cli::troops::{Words, sheet, table};
use rulepack::render::csv;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Part {
    /// The damage of each troop's hit on each other
    Matchups,
    /// The percent of its HP that the row keeps (or, below 0, the column) after a fight at equal cost
    Fights,
    /// The attack table, in percent
    Table,
    /// The bestiary
    Troops,
}

/// The keys of a sheet's JSON that make the bestiary's columns.
const COLUMNS: &str = "id name is_building cost hp damage attack attack_rate range reach hits_flyers armor points \
    resistance speed flies abilities building strong weak description";

pub fn csv(report: &Report, part: Part) -> Result<String, TroopError> {
    let plain = Words { lang: Lang::En, ..report.words };
    let rows = match part {
        Part::Matchups => report
            .hits()?
            .text("attacker", |hit| hit.as_ref().map_or(plain.no_hit(), |hit| plain.amount(hit.damage))),
        Part::Fights => report.duels()?.text("troop", |duel| plain.amount(duel.margin * 100.0)),
        Part::Table => table::read(report.words)?
            .text("attack", |hit| hit.as_ref().map_or(plain.no_hit(), |hit| plain.number(hit.percent))),
        Part::Troops => {
            let mut rows = vec![COLUMNS.split(' ').map(String::from).collect()];
            for &id in &report.members {
                let sheet = sheet::to_json(report.words, id)?;
                rows.push(COLUMNS.split(' ').map(|key| field(&sheet[key])).collect());
            }
            rows
        }
    };
    let cells: Vec<Vec<_>> =
        rows.into_iter().map(|row| row.into_iter().map(csv::Cell::text).collect()).collect();
    Ok(csv::write(&cells, csv::Style::Comma))
}

fn field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Bool(yes) => yes.to_string(),
        Value::Array(items) => items.iter().map(field).collect::<Vec<_>>().join(" "),
        Value::Object(_) => field(&value["armor"]),
    }
}
