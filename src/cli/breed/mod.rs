//! `rulepack breed`: exact odds, real eggs, partners, and chains of parents.

mod chain;
pub(super) mod odds;
mod pairs;
pub(super) mod parent;
mod partners;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use odds::Report;
use parent::{PlayerArgs, SYNTAX};
use rulepack::lang::Prng;
use rulepack::pbs::Lang;
use rulepack::rules::Rules;
use rulepack::rules::breeding::{BreedingError, Pairing, Pedigree, Player, Want};
use serde_json::json;

use super::common::{Failure, Format, Globals, Outcome, stdout, stdout_is_closed};
use super::render::safe;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show the exact odds of a pair's eggs
    #[command(after_help = SYNTAX)]
    Odds {
        /// A pack's folder, a game's folder, or its PBS folder
        pack: PathBuf,
        /// The two parents
        #[arg(
            num_args = 2,
            value_name = "PARENT",
            required_unless_present = "pairs",
            conflicts_with = "pairs"
        )]
        parents: Vec<String>,
        /// Read pairs from a JSON Lines file, or - for standard input
        #[arg(long, value_name = "FILE")]
        pairs: Option<PathBuf>,
        /// Also give the chance of an egg like this, as in gender=f,shiny,perfect=5+
        #[arg(long, value_name = "EGG")]
        want: Option<String>,
        #[command(flatten)]
        player: PlayerArgs,
    },
    /// Roll a pair's eggs
    #[command(after_help = SYNTAX)]
    Egg {
        /// A pack's folder, a game's folder, or its PBS folder
        pack: PathBuf,
        /// The two parents
        #[arg(num_args = 2, value_name = "PARENT", required = true)]
        parents: Vec<String>,
        /// How many eggs to roll
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: u32,
        /// The same seed gives the same eggs
        #[arg(long, value_name = "N", default_value_t)]
        seed: u64,
        #[command(flatten)]
        player: PlayerArgs,
    },
    /// List who a species can breed with
    Partners {
        /// A pack's folder, a game's folder, or its PBS folder
        pack: PathBuf,
        /// A species, or SPECIES_1 for a form
        species: String,
    },
    /// Find the shortest chain of parents that brings a move to a species
    Chain {
        /// A pack's folder, a game's folder, or its PBS folder
        pack: PathBuf,
        /// A species, or SPECIES_1 for a form [default: all]
        species: Option<String>,
        /// A move [default: all its egg moves]
        r#move: Option<String>,
        /// Print a Graphviz graph
        #[arg(long)]
        dot: bool,
        #[command(flatten)]
        player: PlayerArgs,
    },
}

impl From<BreedingError> for Failure {
    fn from(error: BreedingError) -> Self {
        Self(error.text())
    }
}

/// Lets a refusal by the rules reach the user in their own language.
pub(super) fn worded(error: anyhow::Error) -> anyhow::Error {
    error.downcast::<BreedingError>().map_or_else(|other| other, |error| Failure::from(error).into())
}

pub fn run(Args { command }: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (Command::Odds { pack, .. }
    | Command::Egg { pack, .. }
    | Command::Partners { pack, .. }
    | Command::Chain { pack, .. }) = command;
    let pack = globals.load(pack)?;
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let mut out = stdout();
    let answered = answer(command, rules, &mut out, globals).map_err(worded)?;
    out.flush()?;
    Ok(Outcome::failed_if(pack.has_errors() || !answered))
}

/// Prints the odds of two parents, written as on the command line.
pub fn print_odds(
    rules: &Arc<Rules>,
    parents: [&str; 2],
    out: &mut impl Write,
    lang: Lang,
) -> anyhow::Result<()> {
    let report = Report::new(pair(rules, parents, &Player::default())?, None).map_err(Failure::from)?;
    Ok(report.write(out, lang)?)
}

fn pair(rules: &Arc<Rules>, [one, other]: [&str; 2], player: &Player) -> Result<Pairing, Failure> {
    let (one, other) = (parent::parse(rules.data(), one)?, parent::parse(rules.data(), other)?);
    Ok(Pairing::new(rules, [&one, &other], player)?)
}

/// Tells whether every question had an answer.
fn answer(
    command: &Command,
    rules: &Arc<Rules>,
    out: &mut impl Write,
    globals: &Globals,
) -> anyhow::Result<bool> {
    let (lang, json) = (globals.lang(), globals.format == Format::Json);
    match command {
        Command::Odds { pairs: Some(file), want, player, .. } => {
            return pairs::run(rules, file, want.as_deref(), &player.player(), out, globals);
        }
        Command::Odds { parents, want, player, .. } => {
            let want = want.as_ref().map(|want| Want::parse(rules, want)).transpose()?;
            let report =
                Report::new(pair(rules, [&parents[0], &parents[1]], &player.player())?, want.as_ref())?;
            if json {
                writeln!(out, "{}", report.json(json!(null), lang))?;
            } else {
                report.write(out, lang)?;
            }
        }
        Command::Egg { parents, count, seed, player, .. } => {
            let mut pairing = pair(rules, [&parents[0], &parents[1]], &player.player())?;
            let mut dice = Prng::new(*seed);
            for _ in (0..*count).take_while(|_| !stdout_is_closed()) {
                let egg = pairing.lay(&mut dice)?;
                let line =
                    if json { json!(egg).to_string() } else { safe(&parent::describe(&egg, lang)).into() };
                writeln!(out, "{line}")?;
            }
        }
        Command::Partners { species, .. } => {
            let found = Pedigree::new(rules, &Player::default())?.partners(species)?;
            if json {
                writeln!(out, "{}", json!(found))?;
            } else {
                partners::write(&found, out, lang)?;
            }
        }
        Command::Chain { species, r#move, dot, player, .. } => {
            let mut pedigree = Pedigree::new(rules, &player.player())?;
            let found = match species {
                Some(species) => pedigree.chains_to(species, r#move.as_deref())?,
                None => pedigree.all_chains()?,
            };
            chain::write(&found, *dot, out, globals)?;
        }
    }
    Ok(true)
}
