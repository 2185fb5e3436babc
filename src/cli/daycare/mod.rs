//! `rulepack daycare`: a seeded walk, the counter's menu, and scripted visits.

mod play;
mod script;
mod show;
mod walk;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use rulepack::rules::Rules;
use rulepack::rules::breeding::DayCare;

use super::breed::parent::{self, PlayerArgs, SYNTAX};
use super::breed::worded;
use super::common::{Globals, Outcome, stdout};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Args)]
struct Start {
    /// A creature in the party; repeat it for more
    #[arg(long, value_name = "CREATURE")]
    party: Vec<String>,
    /// The same seed gives the same walk
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    #[command(flatten)]
    player: PlayerArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Deposit one or two creatures, walk, and print what happens
    #[command(after_help = SYNTAX)]
    Walk {
        /// A pack's folder, a game's folder, or its PBS folder
        pack: PathBuf,
        /// Who to deposit
        #[arg(value_name = "CREATURE", required = true)]
        deposit: Vec<String>,
        /// How far to walk
        #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(..=DayCare::LONGEST_WALK))]
        steps: u64,
        /// Leave eggs waiting. Otherwise each is collected while the party has room
        #[arg(long)]
        leave_eggs: bool,
        #[command(flatten)]
        start: Start,
    },
    /// Use the counter's menu, and keep the day care in a file
    #[command(after_help = SYNTAX)]
    Play {
        /// A pack's folder, a game's folder, or its PBS folder
        pack: PathBuf,
        /// The save file. It is made if there is none, and only then do the party, the seed and the player apply
        #[arg(long, value_name = "FILE")]
        save: PathBuf,
        /// Carry on with a save that was made before the pack or its rules changed
        #[arg(long)]
        migrate: bool,
        #[command(flatten)]
        start: Start,
    },
    /// Run visits that are given as JSON Lines, and print the states as JSON Lines
    Run {
        /// A pack's folder, a game's folder, or its PBS folder
        pack: PathBuf,
        /// The visits, or - for standard input
        file: PathBuf,
    },
}

impl Start {
    fn open(&self, rules: &Arc<Rules>, deposit: &[String]) -> anyhow::Result<DayCare> {
        let mut care = DayCare::new(rules, &self.player.player(), self.seed)?;
        for typed in deposit {
            let member = care.join(&parent::parse(rules.data(), typed)?)?;
            care.deposit(member)?;
        }
        for typed in &self.party {
            care.join(&parent::parse(rules.data(), typed)?)?;
        }
        Ok(care)
    }
}

pub fn run(Args { command }: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (Command::Walk { pack, .. } | Command::Play { pack, .. } | Command::Run { pack, .. }) = command;
    let pack = globals.load(pack)?;
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let (mut out, lang) = (stdout(), globals.lang());
    let all_ran = match command {
        Command::Walk { deposit, steps, leave_eggs, start, .. } => start
            .open(rules, deposit)
            .and_then(|care| walk::run(care, *steps, !leave_eggs, &mut out, globals))
            .map(|()| true),
        Command::Play { save, migrate, start, .. } => {
            play::run(rules, save, *migrate, start, &mut out, lang).map(|()| true)
        }
        Command::Run { file, .. } => script::run(rules, file, &mut out, lang),
    };
    out.flush()?;
    Ok(Outcome::failed_if(!all_ran.map_err(worded)? || pack.has_errors()))
}
