//! The commands of the balance lab.

pub mod sim;
pub mod tournament;

use rulepack::pbs::{Text, text};
use rulepack::query::Context;

use super::common::{Failure, Globals, Outcome, report_failure};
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

fn context_with_bar(globals: &Globals) -> Context {
    progress::with_bar(globals.context(), &text!("battles", "combates"))
}

/// Shows the errors that a command went on from. It has failed if there are any.
fn show_problems(problems: Vec<Text>, globals: &Globals) -> Outcome {
    let outcome = Outcome::failed_if(!problems.is_empty());
    for problem in problems {
        report_failure(&Failure(problem).into(), globals.lang());
    }
    outcome
}
