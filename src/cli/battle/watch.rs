//! `rulepack battle watch`: narrates a seeded battle between two policies.

use std::path::PathBuf;

use rulepack::query::{BattleWatchRequest, WatchedBattle};
use rulepack::render;
use rulepack::rules::battle::Policy;

use crate::cli::common::{Format, Globals, Outcome};
use crate::cli::teams::{self, LineupArgs};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    #[command(flatten)]
    lineup: LineupArgs,
    /// Decides every roll and every choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Replay the battle of this number in a simulation with the same seed
    #[arg(long, value_name = "K", default_value_t = 0)]
    battle: u64,
    /// How the sides choose: random, greedy, search or trainer; or one for each, as `greedy,trainer`
    #[arg(long, value_name = "POLICY[,POLICY]", default_value = "random", value_parser = teams::policies)]
    policy: [Policy; 2],
    /// Show every event with the effect that caused it
    #[arg(long)]
    log: bool,
    /// Before each round, show the choices that the `trainer` policy weighed, and its reasons
    #[arg(long)]
    why: bool,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    let context = globals.context();
    let mut request = BattleWatchRequest::default();
    request.lineup = args.lineup.request()?;
    request.seed = args.seed;
    request.battle = args.battle;
    request.policy = args.policy;
    request.log = args.log;
    request.why = args.why;
    let mut watched = WatchedBattle::start(&pack, &request, &context)?;
    teams::show_skipped(&watched.report().errors);
    let finished = watched.finish(&context);
    // The author of a faulty rule needs to read the rounds that led to it.
    if finished.is_ok() || globals.format == Format::Text {
        globals.print(watched.report(), render::battle_watch)?;
    }
    finished?;
    Ok(Outcome::failed_if(pack.has_errors() || !watched.report().errors.is_empty()))
}
