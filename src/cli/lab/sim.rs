//! `rulepack sim`: plays many battles, and gives the win rates.

use std::path::PathBuf;

use rulepack::lab::Shard;
use rulepack::query::{self, ShardFile, SimMergeRequest, SimReport, SimRequest};
use rulepack::render;
use rulepack::rules::battle::Policy;

use super::{Machine, context_with_bar, show_problems};
use crate::cli::common::{Globals, Outcome};
use crate::cli::input::read_text;
use crate::cli::teams::{LineupArgs, policies};

#[derive(clap::Args)]
#[group(id = "sim")]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    #[command(flatten)]
    lineup: LineupArgs,
    /// How many battles to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    battles: u64,
    /// How the sides choose: random, greedy, search or trainer; or one for each, as `greedy,trainer`
    #[arg(long, value_name = "POLICY[,POLICY]", default_value = "random", value_parser = policies)]
    policy: [Policy; 2],
    #[command(flatten)]
    machine: Machine,
    /// Play only part I of N of the battles, counting from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    /// Play nothing: add up the JSON results of all the shards of a run
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["pack", "teams", "mirror", "size", "level", "no_bag", "battles", "policy", "seed", "shard"])]
    merge: Vec<PathBuf>,
    /// Merge the shards even if the pack or the teams were edited between them
    #[arg(long, requires = "merge")]
    allow_edits: bool,
}

/// clap takes the error in English, and the help module translates it.
fn shard(typed: &str) -> Result<Shard, String> {
    typed.parse::<Shard>().map_err(|reason| reason.to_string())
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    if args.merge.is_empty() { play(args, globals) } else { merge(args, globals) }
}

fn play(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    // Loading and compiling free much memory, and battles need none. So it goes back to the system at once.
    #[cfg(feature = "mimalloc")]
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    let pack = globals.load(&args.pack)?;
    let mut request = SimRequest::default();
    request.lineup = args.lineup.request()?;
    request.battles = args.battles;
    request.policy = args.policy;
    request.seed = args.machine.seed;
    request.threads = args.machine.threads.map(usize::from);
    request.shard = args.shard;
    let report = query::sim(&pack, &request, &context_with_bar(globals))?;
    let outcome = print(&report, globals)?;
    Ok(if pack.has_errors() { Outcome::Failed } else { outcome })
}

fn merge(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let mut request = SimMergeRequest::default();
    request.allow_edits = args.allow_edits;
    for path in &args.merge {
        request.shards.push(ShardFile::new(path.display().to_string(), read_text(path)?));
    }
    print(&query::sim_merge(&request, &globals.context())?, globals)
}

fn print(report: &SimReport, globals: &Globals) -> anyhow::Result<Outcome> {
    globals.print(report, render::sim)?;
    Ok(show_problems(render::sim_problems(report), globals))
}
