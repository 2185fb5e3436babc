//! The commands of the balance lab.

mod progress;
pub mod sim;
mod summary;
pub mod tournament;

use rulepack::lab::Stopped;
use rulepack::pbs::{Lang, Text, text};

use super::common::{Failure, report_failure};

#[derive(clap::Args)]
struct Machine {
    /// Decides every roll and every choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Machine {
    fn threads(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }
}

/// Shows an error that the command goes on from.
fn complain(error: Text, lang: Lang) {
    report_failure(&Failure(error).into(), lang);
}

fn stoppage(Stopped { count, battle, reason: Text { en, es }, .. }: &Stopped) -> Text {
    text!(
        "{count} battles were stopped, and count for nobody. The first was battle {battle}: {en}",
        "se detuvieron {count} combates, que no cuentan para nadie. El primero fue el combate {battle}: {es}"
    )
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Rows as aligned lines. The last column is text, and the others are numbers.
fn columns(rows: &[Vec<String>]) -> String {
    let width = |at: usize| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, |row| row.len() - 1)).map(width).chain([0]).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        format!("{}\n", super::render::safe(cells.join("  ").trim_end()))
    };
    rows.iter().map(line).collect()
}

/// The headings of a table, which are written with `|` between them.
fn headings(all: &Text, lang: Lang) -> Vec<String> {
    all.get(lang).split('|').map(String::from).collect()
}
