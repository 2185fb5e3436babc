//! The command line: one module for each command, with its `Args` and its `run`.
//!
//! - Results go to standard output, and messages to standard error.
//! - The exit status is 0 when done, 1 when the data has errors, and 2 when the command could not run.

mod battle;
mod breed;
mod changes;
mod check;
mod common;
mod completions;
mod coverage;
mod csv;
mod damage;
mod daycare;
mod demo;
mod dex;
mod diff;
mod dropped;
mod explain;
mod export;
mod game;
mod help;
mod input;
mod lab;
mod lsp;
mod new;
mod output;
mod progress;
mod rename;
mod rules;
mod serve;
mod sheet;
mod show;
mod team;
mod teams;
mod test;
mod troops;
mod unpack;
mod upgrade;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use common::{Failure, Format, Globals, Outcome, Output};
use rulepack::pbs::{Lang, text};
use rulepack::query::{self, QueryError};
use rulepack::render;
use rulepack::rules::battle::BattleError;

/// Checks Essentials-style PBS packs, and runs their battles, eggs and troops from data.
///
/// `rulepack FOLDER` checks that folder, so on Windows you can drop a game on the program.
#[derive(Parser)]
// Lines are never wrapped, since the Spanish help is found phrase by phrase.
#[command(name = "rulepack", version, term_width = 0)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    globals: Globals,
}

#[derive(Subcommand)]
enum Command {
    /// Show a check, a battle, an egg and a troop match-up on the built-in demo pack
    Demo(demo::Args),
    /// Report every mistake in a pack or a game
    Check(check::Args),
    /// Say what a check finds, or list them all
    Explain(explain::Args),
    /// Print one record, with the file, line and layer of each value
    Show(show::Args),
    /// Say what changed in meaning between two packs
    Diff(diff::Args),
    /// Print a pack's records, with defaults and inherited values filled in
    Export(export::Args),
    /// Say where a species or an item is found
    Where(game::RecordArgs),
    /// Say who can learn a move
    Learners(game::RecordArgs),
    /// List the records and events that use a record
    Uses(game::RecordArgs),
    /// List the species and items that a player cannot get
    Unobtainable(game::LeftoverArgs),
    /// List the records that nothing uses
    Unused(game::LeftoverArgs),
    /// Write a game's wiki, as a static site
    Dex(dex::Args),
    /// Give a record another ID in PBS files, rules, events, pictures and sounds
    Rename(rename::Args),
    /// Write an older game's PBS files in the layout of version 21.1
    Upgrade(upgrade::Args),
    /// Edit records in a spreadsheet
    Sheet(sheet::Args),
    /// Turn trainers into Showdown teams, and back
    Team(team::Args),
    /// Play battles
    Battle(battle::Args),
    /// Work out egg odds, partners and chains of parents
    Breed(breed::Args),
    /// Use the day care
    Daycare(daycare::Args),
    /// Work out troops' hits, counters and fights
    Troops(troops::Args),
    /// Work out a move's exact damage and its chance to knock out
    Damage(damage::Args),
    /// List the effects that a game uses and its rule set lacks
    Coverage(coverage::Args),
    /// Play many battles, and give the win rates
    Sim(lab::sim::Args),
    /// Rate a game's trainers in a round robin
    Tournament(lab::tournament::Args),
    /// Say how hard each trainer is for the teams that a player can have by then
    Difficulty(lab::difficulty::Args),
    /// Rank species, moves and abilities by what they add to a team's win rate
    Rank(lab::rank::Args),
    /// Run a pack's own scenarios
    Test(test::Args),
    /// Answer a game engine: JSON requests on standard input, one to a line
    Serve,
    /// Make a small pack to start from, or add CI to a game
    New(new::Args),
    /// Use the built-in rule sets
    Rules(rules::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp(lsp::Args),
}

impl Command {
    fn prints(&self, output: Output) -> bool {
        match (self, output) {
            (Self::Check(args), _) => args.prints(output),
            (Self::Diff(_), Output::Markdown) | (_, Output::Text | Output::Json) => true,
            _ => false,
        }
    }
}

pub fn main() -> ExitCode {
    let mut arguments = Vec::from_iter(std::env::args_os());
    if let Some(status) = changes::run_as_guard(&arguments) {
        return status;
    }
    let is_dropped = dropped::starts_with_a_game(&arguments, &Cli::command());
    if is_dropped {
        arguments.insert(1, "check".into());
    }
    let is_double_clicked = arguments.len() < 2;
    let lang = help::lang_of(&arguments);
    let status = match parse(arguments, lang) {
        Ok(cli) => run(cli),
        Err(stopped) => {
            help::print(&stopped, lang);
            if stopped.use_stderr() { ExitCode::from(2) } else { ExitCode::SUCCESS }
        }
    };
    if is_dropped || is_double_clicked {
        dropped::keep_window_open(lang);
    }
    status
}

fn parse(arguments: Vec<OsString>, lang: Lang) -> Result<Cli, clap::Error> {
    let command = help::with_value_names(Cli::command(), lang);
    Cli::from_arg_matches(&command.try_get_matches_from(arguments)?)
}

fn run(Cli { command, mut globals }: Cli) -> ExitCode {
    globals.format = if globals.output == Output::Json { Format::Json } else { Format::Text };
    let result = match command {
        _ if !command.prints(globals.output) => Err(Failure(text!(
            "this command does not print in that format; use `--format text`",
            "esta orden no escribe en ese formato; usa `--format text`"
        ))
        .into()),
        Command::Demo(args) => demo::run(&args, &globals),
        Command::Check(args) => check::run(&args, &globals),
        Command::Explain(args) => explain::run(&args, &globals),
        Command::Show(args) => show::run(&args, &globals),
        Command::Diff(args) => diff::run(&args, &globals),
        Command::Where(args) => globals.ask(args.read(), query::where_found, render::where_found),
        Command::Learners(args) => globals.ask(args.read(), query::learners, render::learners),
        Command::Uses(args) => globals.ask(args.read(), query::uses, render::uses),
        Command::Unobtainable(args) => globals.ask(args.read(), query::unobtainable, render::unobtainable),
        Command::Unused(args) => globals.ask(args.read(), query::unused, render::unused),
        Command::Dex(args) => dex::run(&args, &globals),
        Command::Rename(args) => rename::run(&args, &globals),
        Command::Upgrade(args) => upgrade::run(&args, &globals),
        Command::Sheet(args) => sheet::run(&args, &globals),
        Command::Team(args) => team::run(&args, &globals),
        Command::Battle(args) => battle::run(&args, &globals),
        Command::Breed(args) => breed::run(&args, &globals),
        Command::Daycare(args) => daycare::run(&args, &globals),
        Command::Troops(args) => troops::run(&args, &globals),
        Command::Damage(args) => damage::run(&args, &globals),
        Command::Coverage(args) => coverage::run(&args, &globals),
        Command::Sim(args) => lab::sim::run(&args, &globals),
        Command::Tournament(args) => lab::tournament::run(&args, &globals),
        Command::Difficulty(args) => lab::difficulty::run(&args, &globals),
        Command::Rank(args) => lab::rank::run(&args, &globals),
        Command::Serve => serve::run(&globals),
        Command::Lsp(args) => lsp::run(&args, &globals),
        Command::Test(args) => test::run(&args, &globals),
        Command::New(args) => new::run(&args, &globals),
        Command::Rules(args) => rules::run(&args, &globals),
        Command::Completions(args) => completions::run(&args),
        Command::Export(args) => export::run(&args, &globals),
    };
    match result {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        // Loading has already shown the errors.
        Err(error) if matches!(error.downcast_ref(), Some(QueryError::RulesHaveErrors)) => ExitCode::from(1),
        Err(error) => {
            common::report_failure(&error, globals.lang());
            // A rule that cannot go on is an error in the data.
            let is_fault =
                matches!(error.downcast_ref(), Some(QueryError::Battle(BattleError::Fault { .. })));
            let is_bad_sheet = matches!(error.downcast_ref(), Some(QueryError::Sheet(_)));
            ExitCode::from(if is_fault || is_bad_sheet { 1 } else { 2 })
        }
    }
}
