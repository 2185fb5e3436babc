//! `rulepack tournament`: a round robin of a game's trainers.

mod curve;
mod field;
mod page;
mod results;
mod sheets;

use std::io::Write;
use std::path::PathBuf;

use rulepack::lab::{Edition, Lab, Plan, Tournament};
use rulepack::pbs::text;
use rulepack::rules::battle::Policy;

use self::field::Field;
use self::results::Results;
use super::progress::Progress;
use super::{Machine, complain};
use crate::cli::common::{Failure, Format, Globals, Outcome};
use crate::cli::csv::StyleArgs;
use crate::cli::output::{Inputs, Reports};
use crate::cli::teams::{TermsArgs, policy};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    pack: PathBuf,
    /// Who takes part: trainers, or files of teams in Showdown's format [default: every trainer]
    #[arg(value_name = "TEAM")]
    only: Vec<String>,
    /// Add a trainer or a file of teams, such as the player's; it can be repeated
    #[arg(long, value_name = "TEAM")]
    with: Vec<String>,
    /// How many battles each two teams play
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    battles: u32,
    /// How every team chooses: random, greedy or search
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
    let (pack, old_pack) = (globals.load(&args.pack)?, args.against.as_ref().map(|it| globals.load(it)));
    let old_pack = old_pack.transpose()?;
    let inputs =
        Inputs::of(std::iter::once(&pack).chain(&old_pack)).with_teams(args.only.iter().chain(&args.with));
    let paths = [&args.html, &args.csv, &args.matches_csv].into_iter().flatten();
    let mut reports = Reports::plan(paths, &inputs, lang)?;
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let now = Field::gather(rules, args, Err)?;
    let before = match old_pack.as_ref().map(|pack| &pack.rules) {
        Some(None) => return Ok(Outcome::Failed),
        // A team that the old pack cannot field is a new one.
        Some(Some(rules)) => Some(Field::gather(rules, args, |_| Ok(()))?),
        None => None,
    };
    now.left_out.iter().for_each(|error| complain(error.clone(), lang));
    if now.teams.len() < 2 {
        return Err(Failure(text!(
            "a tournament needs two teams; name more, or add trainers to PBS/trainers.txt",
            "un torneo necesita dos equipos; nombra más o añade entrenadores a PBS/trainers.txt"
        ))
        .into());
    }
    let played = play(args, &now, before.as_ref(), globals);
    let results = Results::new(args, &now, before.as_ref(), played, lang);
    type Writer = fn(&Results) -> String;
    let writers: [(_, Writer); 3] =
        [(&args.html, page::page), (&args.csv, sheets::teams), (&args.matches_csv, sheets::matches)];
    for (path, content) in writers {
        if let Some(path) = path {
            reports.write(path, &content(&results));
        }
    }
    let mut out = reports.screen();
    match globals.format {
        Format::Text => write!(out, "{}", results.text())?,
        Format::Json => writeln!(out, "{}", sheets::json(&results))?,
    }
    out.flush()?;
    if args.csv.is_some() || args.matches_csv.is_some() {
        args.csv_style.offer(lang);
    }
    let stopped = results.stoppage().map(|error| complain(error, lang));
    reports.finish()?;
    Ok(Outcome::failed_if(pack.has_errors() || stopped.is_some() || !now.left_out.is_empty()))
}

fn play(args: &Args, now: &Field, before: Option<&Field>, globals: &Globals) -> Tournament {
    let (count, battles) = (now.teams.len() as u64, u64::from(args.battles));
    let total = (count * (count - 1) / 2).saturating_mul(battles);
    let plan = Plan::new(args.machine.seed, [args.policy; 2]);
    let lab = |field: &Field| Lab::suited_to(field.rules.clone(), &plan, total, args.machine.threads());
    let (now, before) = ((lab(now), now.by_id()), before.map(|field| (lab(field), field.by_id())));
    let progress = Progress::new(total, globals.lang());
    Tournament::play(
        Edition::new(&now.0, &now.1),
        before.as_ref().map(|(lab, teams)| Edition::new(lab, teams)),
        (args.policy, plan.seed, battles),
        |teams| args.terms.terms().setup(teams),
        || progress.advance(battles),
    )
}
