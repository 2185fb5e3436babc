//! `rulepack tournament`: a round robin of a game's trainers.

use std::path::PathBuf;

use rulepack::query::{self, TournamentReport, TournamentRequest};
use rulepack::render;
use rulepack::rules::battle::Policy;

use super::{CastArgs, Machine, context_with_bar, game_name, show, show_problems};
use crate::cli::common::{Failure, Globals, Outcome};
use crate::cli::csv::StyleArgs;
use crate::cli::output::{Inputs, Reports};
use crate::cli::teams::{self, TermsArgs, policy};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// Who takes part: trainers, or files of teams in Showdown's format [default: every trainer]
    #[arg(value_name = "TEAM")]
    only: Vec<String>,
    /// Add a trainer or a file of teams, such as the player's; it can be repeated
    #[arg(long, value_name = "TEAM")]
    with: Vec<String>,
    #[command(flatten)]
    cast: CastArgs,
    /// How many battles each two teams play
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    battles: u32,
    /// How every team chooses: random, greedy, search or trainer
    #[arg(long, default_value = "greedy", value_parser = policy)]
    policy: Policy,
    #[command(flatten)]
    terms: TermsArgs,
    /// Play the same battles on an earlier version of the pack, and show what has changed
    #[arg(long, value_name = "OLD_PACK")]
    against: Option<PathBuf>,
    #[command(flatten)]
    machine: Machine,
    /// Write a report for a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a row for each team
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a row for each two teams
    #[arg(long, value_name = "FILE")]
    matches_csv: Option<PathBuf>,
    #[command(flatten)]
    csv_style: StyleArgs,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let lang = globals.lang();
    let pack = globals.load(&args.pack)?;
    let old_pack = args.against.as_ref().map(|path| globals.load(path)).transpose()?;

    // A file that cannot be written is refused now, before the long work.
    let packs = std::iter::once(&pack).chain(&old_pack);
    let inputs = Inputs::of(packs).with_teams(&args.only).with_teams(&args.with);
    let paths = [&args.html, &args.csv, &args.matches_csv].into_iter().flatten();
    let mut files = Reports::plan(paths, &inputs, lang)?;

    let report = query::tournament(&pack, old_pack.as_ref(), &request(args)?, &context_with_bar(globals))?;
    write_files(args, &report, &mut files, globals);
    show(&report, render::tournament, &files, globals)?;
    if args.csv.is_some() || args.matches_csv.is_some() {
        args.csv_style.offer(lang);
    }
    let outcome = show_problems(render::tournament_problems(&report), globals);
    // Only now, with the results shown, does a file that failed become an error.
    files.finish()?;
    Ok(if pack.has_errors() { Outcome::Failed } else { outcome })
}

fn request(args: &Args) -> Result<TournamentRequest, Failure> {
    let mut request = TournamentRequest::default();
    for typed in &args.only {
        request.teams.push(teams::source(typed)?);
    }
    for typed in &args.with {
        request.with.push(teams::source(typed)?);
    }
    request.exclude.clone_from(&args.cast.exclude);
    request.keep_unused = args.cast.keep_unused;
    request.battles = args.battles;
    request.policy = args.policy;
    request.terms = args.terms.terms();
    request.seed = args.machine.seed;
    request.threads = args.machine.threads.map(usize::from);
    Ok(request)
}

fn write_files(args: &Args, report: &TournamentReport, files: &mut Reports, globals: &Globals) {
    if let Some(path) = &args.html {
        files.write(path, &render::tournament_page(report, &game_name(&args.pack), globals.lang()));
    }
    if let Some(path) = &args.csv {
        files.write(path, &render::tournament_teams_csv(report, args.csv_style.style()));
    }
    if let Some(path) = &args.matches_csv {
        files.write(path, &render::tournament_matches_csv(report, args.csv_style.style()));
    }
}
