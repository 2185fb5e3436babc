//! `rulepack completions`: prints the script that teaches a shell the commands.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::{Generator, Shell};

use super::Cli;
use super::common::{Outcome, stdout};

#[derive(clap::Args)]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let mut command = Cli::command().bin_name("rulepack");
    command.build();
    let mut out = stdout();
    args.shell.try_generate(&command, &mut out)?;
    out.flush()?;
    Ok(Outcome::Done)
}
