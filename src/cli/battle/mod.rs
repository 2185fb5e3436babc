//! `rulepack battle`: plays battles.

pub mod narrate;
mod run;

use super::common::{Globals, Outcome};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play battles whose teams, choices and luck are given as JSON Lines
    Run(run::Args),
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    match &args.command {
        Command::Run(args) => run::run(args, globals),
    }
}
