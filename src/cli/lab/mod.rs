//! The commands of the balance lab.

pub mod difficulty;
pub mod rank;
pub mod sim;
pub mod tournament;

use std::io::Write;
use std::path::Path;

use rulepack::pbs::{Lang, Text, text};
use rulepack::query::Context;

use super::common::{Failure, Format, Globals, Outcome, report_failure};
use super::output::Reports;
use super::progress;

#[derive(clap::Args)]
struct Machine {
    /// Decides every roll and every choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// Which of a game's trainers count.
#[derive(clap::Args)]
struct CastArgs {
    /// Leave out a trainer, in whose name `*` stands for anything; it can be repeated
    #[arg(long, value_name = "TRAINER")]
    exclude: Vec<String>,
    /// Keep the trainers that no event uses
    #[arg(long)]
    keep_unused: bool,
}

fn context_with_bar(globals: &Globals) -> Context {
    progress::with_bar(globals.context(), &text!("battles", "combates"))
}

/// Prints a report where none of `files` goes.
fn show<Report: serde::Serialize>(
    report: &Report,
    as_text: fn(&Report, Lang) -> String,
    files: &Reports,
    globals: &Globals,
) -> anyhow::Result<()> {
    let mut screen = files.screen();
    match globals.format {
        Format::Text => write!(screen, "{}", as_text(report, globals.lang()))?,
        Format::Json => writeln!(screen, "{}", serde_json::to_string(report)?)?,
    }
    Ok(screen.flush()?)
}

/// Shows the errors that a command went on from. It has failed if there are any.
fn show_problems(problems: Vec<Text>, globals: &Globals) -> Outcome {
    let outcome = Outcome::failed_if(!problems.is_empty());
    for problem in problems {
        report_failure(&Failure(problem).into(), globals.lang());
    }
    outcome
}

/// The name of the game's folder, even when the path is `.` or ends in `PBS`.
fn game_name(pack: &Path) -> String {
    let mut folder = std::path::absolute(pack).unwrap_or_default();
    if folder.is_file() {
        folder.pop();
    }
    let name = folder.iter().rfind(|part| !part.eq_ignore_ascii_case("PBS"));
    name.unwrap_or_default().display().to_string()
}
