//! `rulepack battle`: plays battles.

use std::io::Write;
use std::path::PathBuf;

use super::common::{Globals, Outcome, stdout};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play scenarios whose teams, choices and luck are given as JSON Lines
    Run { pack: PathBuf, file: PathBuf },
}

pub fn run(
    Args { command: Command::Run { pack, file } }: &Args,
    globals: &Globals,
) -> anyhow::Result<Outcome> {
    let pack = globals.load(pack)?;
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let input = if file.as_os_str() == "-" {
        std::io::read_to_string(std::io::stdin())?
    } else {
        std::fs::read_to_string(file)?
    };
    let mut out = stdout();
    for line in input.lines() {
        writeln!(out, "{}", rulepack::rules::battle::play_script(rules, &serde_json::from_str(line)?))?;
    }
    Ok(Outcome::Done)
}
