//! `rulepack battle`: plays battles.

mod play;
mod run;
mod trainers;
mod watch;

use super::common::{Globals, Outcome};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Narrate a seeded battle between two trainers
    Watch(watch::Args),
    /// Battle a trainer yourself, in the terminal
    Play(play::Args),
    /// List the trainers that can battle, with their teams
    Trainers(trainers::Args),
    /// Play battles whose teams, choices and luck are given as JSON Lines
    Run(run::Args),
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    match &args.command {
        Command::Watch(args) => watch::run(args, globals),
        Command::Play(args) => play::run(args, globals),
        Command::Trainers(args) => trainers::run(args, globals),
        Command::Run(args) => run::run(args, globals),
    }
}
