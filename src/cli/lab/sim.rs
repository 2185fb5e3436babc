//! `rulepack sim`: plays many battles, and gives the win rates.

use std::path::{Path, PathBuf};

use rulepack::lab::{Lab, Plan, Shard};
use rulepack::rules::battle::Policy;

use super::Machine;
use super::progress::Progress;
use super::summary::{Subject, Summary};
use crate::cli::common::{Globals, Outcome};
use crate::cli::teams::{self, LineupArgs, policies};
use rulepack::query::Lineup;

#[derive(clap::Args)]
#[group(id = "sim")]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    #[arg(required_unless_present = "merge")]
    pack: Option<PathBuf>,
    #[command(flatten)]
    lineup: LineupArgs,
    /// How many battles to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    battles: u64,
    /// How the sides choose: random, greedy or search; or one for each, as `greedy,random`
    #[arg(long, value_name = "POLICY[,POLICY]", default_value = "random", value_parser = policies)]
    policy: [Policy; 2],
    #[command(flatten)]
    machine: Machine,
    /// Play only part I of N of the battles, counting from 1
    #[arg(long, value_name = "I/N", value_parser = |it: &str| it.parse::<Shard>().map_err(|why| why.en))]
    shard: Option<Shard>,
    /// Play nothing: add up the JSON results of all the shards of a run
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["pack", "teams", "mirror", "size", "level", "battles", "policy", "seed", "shard"])]
    merge: Vec<PathBuf>,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    match &args.pack {
        Some(pack) => play(args, pack, globals),
        None => Summary::merge(&args.merge)?.print(globals),
    }
}

fn play(args: &Args, pack: &Path, globals: &Globals) -> anyhow::Result<Outcome> {
    let (pack, lang) = (globals.load(pack)?, globals.lang());
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let mut plan = Plan::new(args.machine.seed, args.policy);
    plan.mirror = args.lineup.mirror;
    let lineup = Lineup::new(rules, &args.lineup.request()?, plan.seed, lang)?;
    teams::show_skipped(&lineup.errors);
    let numbers = args.shard.map_or(0..args.battles, |shard| shard.numbers(args.battles));
    let count = numbers.end - numbers.start;
    let lab = Lab::suited_to(rules.clone(), &plan, count, args.machine.threads());
    let progress = Progress::new(count, lang);
    let run = lab.run(&lineup.pairings, &plan, numbers, |battles| progress.advance(battles));
    drop(progress);
    let subject = Subject::new(rules, &lineup, plan, args.battles);
    let outcome = Summary::new(run, subject, args.shard, lineup.errors).print(globals)?;
    Ok(if pack.has_errors() { Outcome::Failed } else { outcome })
}
