//! `rulepack breed`: exact odds, real eggs, partners, and chains of parents.

mod chain;
mod odds;
pub(super) mod parent;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use odds::Report;
use parent::{PlayerArgs, SYNTAX};
use rulepack::lang::Prng;
use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::Rules;
use rulepack::rules::breeding::{BreedingError, Creature, Pairing, Pedigree, Player, Want};
use serde::Deserialize;
use serde_json::json;

use super::common::{Failure, Format, Globals, Outcome, message, stdout};
use super::input::json_lines;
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
    let mut printer =
        Printer { rules, out: stdout(), lang: globals.lang(), json: globals.format == Format::Json };
    let answered = printer.run(command).map_err(worded)?;
    printer.out.flush()?;
    Ok(Outcome::failed_if(pack.has_errors() || !answered))
}

/// Prints the odds of two parents, written as on the command line.
#[allow(dead_code)]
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

#[derive(Deserialize)]
struct PairLine {
    parents: [Creature; 2],
    player: Option<Player>,
    want: Option<String>,
}

struct Printer<'r, W> {
    rules: &'r Arc<Rules>,
    out: W,
    lang: Lang,
    json: bool,
}

impl<W: Write> Printer<'_, W> {
    /// Tells whether every question had an answer.
    fn run(&mut self, command: &Command) -> anyhow::Result<bool> {
        let (rules, lang) = (self.rules, self.lang);
        match command {
            Command::Odds { pairs: Some(file), want, player, .. } => {
                return self.pairs(file, want.as_deref(), player);
            }
            Command::Odds { parents, want, player, .. } => {
                let want = want.as_ref().map(|want| Want::parse(rules, want)).transpose()?;
                let report =
                    Report::new(pair(rules, [&parents[0], &parents[1]], &player.player())?, want.as_ref())?;
                if self.json {
                    writeln!(self.out, "{}", report.json(json!(null), lang))?;
                } else {
                    report.write(&mut self.out, lang)?;
                }
            }
            Command::Egg { parents, count, seed, player, .. } => {
                let (mut pairing, mut dice) =
                    (pair(rules, [&parents[0], &parents[1]], &player.player())?, Prng::new(*seed));
                for _ in 0..*count {
                    let egg = pairing.lay(&mut dice)?;
                    let line = if self.json {
                        json!(egg).to_string()
                    } else {
                        safe(&parent::describe(&egg, lang)).into()
                    };
                    writeln!(self.out, "{line}")?;
                }
            }
            Command::Partners { species, .. } => {
                let partners = Pedigree::new(rules, &Player::default())?.partners(species)?;
                if self.json {
                    writeln!(self.out, "{}", json!({"species": species, "partners": partners}))?;
                } else {
                    chain::write_partners(species, &partners, &mut self.out, lang)?;
                }
            }
            Command::Chain { species, r#move, dot, player, .. } => {
                self.chains(
                    Pedigree::new(rules, &player.player())?,
                    species.as_deref(),
                    r#move.as_deref(),
                    *dot,
                )?;
            }
        }
        Ok(true)
    }

    fn pairs(&mut self, file: &Path, want: Option<&str>, player: &PlayerArgs) -> anyhow::Result<bool> {
        let (rules, lang, mut all_ran) = (self.rules, self.lang, true);
        let report = |line: PairLine| {
            let want = line.want.as_deref().or(want).map(|want| Want::parse(rules, want)).transpose()?;
            let player = line.player.unwrap_or_else(|| player.player());
            Report::new(Pairing::new(rules, line.parents.each_ref(), &player)?, want.as_ref())
        };
        for line in json_lines(file)? {
            let found = line
                .parse(|value| PairLine::deserialize(value))
                .and_then(|pair| report(pair).map_err(|error| error.text()));
            all_ran &= found.is_ok();
            match found.map_err(|error| line.locate(&error)) {
                Ok(report) if self.json => writeln!(self.out, "{}", report.json(line.id(), lang))?,
                Ok(report) => report.write(&mut self.out, lang).and_then(|()| writeln!(self.out))?,
                Err(error) if self.json => {
                    writeln!(self.out, "{}", json!({"id": line.id(), "error": error.get(lang)}))?
                }
                Err(error) => message(&format!("error: {}", safe(error.get(lang)))),
            }
        }
        Ok(all_ran)
    }

    fn chains(
        &mut self,
        mut pedigree: Pedigree,
        species: Option<&str>,
        name: Option<&str>,
        dot: bool,
    ) -> anyhow::Result<()> {
        let (mut chains, mut missing) = (Vec::new(), Vec::new());
        if let Some(species) = species {
            for name in name.map_or_else(|| pedigree.egg_moves(species), |name| Ok(vec![name.to_owned()]))? {
                match pedigree.chain(species, &name)? {
                    Some(chain) => chains.push(chain),
                    None => missing.push(name),
                }
            }
        } else {
            chains = pedigree.chains()?;
        }
        let species = species.unwrap_or_default();
        let mut notes: Vec<Text> = (missing.iter())
            .map(|name| {
                text!(
                    "No chain of parents brings {name} to {species}.",
                    "Ninguna cadena de crianza hace llegar {name} a {species}."
                )
            })
            .collect();
        if chains.is_empty() && missing.is_empty() {
            notes.push(text!("There are no egg moves to find.", "No hay movimientos huevo que buscar."));
        }
        if dot {
            chain::write_dot(&chains, &mut self.out, self.lang)?;
            notes.iter().for_each(|note| message(&safe(note.get(self.lang))));
        } else if self.json {
            writeln!(self.out, "{}", json!({"chains": chains, "unreachable": missing}))?;
        } else {
            chains.iter().try_for_each(|found| chain::write_text(found, &mut self.out, self.lang))?;
            notes.iter().try_for_each(|note| writeln!(self.out, "{}", safe(note.get(self.lang))))?;
        }
        Ok(())
    }
}
