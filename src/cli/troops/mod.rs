//! `rulepack troops`: hits, the attack table, sheets, counters, fights and the report.

mod counters;
mod fight;
mod grid;
mod hit;
mod matrix;
mod report;
mod sample;
mod sheet;
mod show;
mod table;
mod words;

use std::io::Write;
use std::path::PathBuf;

use rulepack::rules::troops::{FightOptions, TroopError, Troops};
pub use sample::sample;
use serde_json::Value;
use words::Words;

use super::common::{self, Failure, Format, Globals, Outcome};
use super::render::safe;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Work out one hit, from figures or from one troop on another
    Hit(On<hit::Args>),
    /// Print the table of attack types against armour types
    Table(On<table::Args>),
    /// Print the sheet of a troop, a building or a faction
    Show(On<show::Args>),
    /// Rank what beats a troop or an army, by cost and by time to kill
    Counters(On<counters::Args>),
    /// Play a skirmish of two armies, or find how many it takes to win one
    Fight(On<fight::Args>),
    /// Write the table, every match-up and the bestiary as one HTML page, or as CSV
    Report(On<report::Args>),
}

#[derive(clap::Args)]
struct On<A: clap::Args> {
    /// A pack's folder, a game's folder, its PBS folder, or a built-in pack such as `demo`
    pack: PathBuf,
    #[command(flatten)]
    own: A,
}

/// Where a fight takes place.
#[derive(clap::Args)]
struct Ground {
    /// An obstacle across the lane, such as a wall [default: open ground]
    #[arg(long, value_name = "ID")]
    terrain: Option<String>,
    /// Seeds the dice of any ability that rolls them
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
}

impl Ground {
    fn options(&self) -> FightOptions {
        let mut options = FightOptions::default();
        (options.terrain, options.seed) = (self.terrain.clone(), self.seed);
        options
    }
}

/// What a command works with.
struct Job<'a> {
    troops: &'a Troops<'a>,
    words: Words<'a>,
    pack: &'a rulepack::Pack,
    pack_name: &'a str,
    wants_json: bool,
}

impl Job<'_> {
    /// Prints whichever of the two forms was asked for.
    fn answer(&self, json: Value, lines: &[String]) -> anyhow::Result<()> {
        if self.wants_json {
            return common::print_json(&json);
        }
        let mut out = common::stdout();
        for line in lines {
            writeln!(out, "{}", safe(line.trim_end()))?;
        }
        Ok(out.flush()?)
    }
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    match &args.command {
        Command::Hit(on) => on.run(globals, hit::run),
        Command::Table(on) => on.run(globals, table::run),
        Command::Show(on) => on.run(globals, show::run),
        Command::Counters(on) => on.run(globals, counters::run),
        Command::Fight(on) => on.run(globals, fight::run),
        Command::Report(on) => on.run(globals, report::run),
    }
}

impl<A: clap::Args> On<A> {
    fn run(&self, globals: &Globals, command: fn(&A, &Job) -> anyhow::Result<()>) -> anyhow::Result<Outcome> {
        let (pack, lang) = (globals.load(&self.pack)?, globals.lang());
        let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
        let done = Troops::new(rules).map_err(anyhow::Error::from).and_then(|troops| {
            let pack_name = pack.stack.layers.last().map_or("", |layer| &layer.name);
            let words = Words { troops: &troops, lang };
            command(
                &self.own,
                &Job {
                    troops: &troops,
                    words,
                    pack: &pack,
                    pack_name,
                    wants_json: globals.format == Format::Json,
                },
            )
        });
        match done.map_err(anyhow::Error::downcast::<TroopError>) {
            Ok(()) => Ok(Outcome::failed_if(pack.has_errors())),
            Err(Ok(TroopError::Rule(fault))) => {
                common::report_failure(&Failure(fault).into(), lang);
                Ok(Outcome::Failed)
            }
            Err(Ok(error)) => Err(Failure(error.text()).into()),
            Err(Err(other)) => Err(other),
        }
    }
}
