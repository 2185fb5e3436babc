//! `rulepack rank`: what each species, move and ability adds to a team's win rate.

use std::path::PathBuf;

use rulepack::query::{self, RankRequest};
use rulepack::render;

use super::{Machine, context_with_bar, game_name, show, show_problems};
use crate::cli::common::{Globals, Outcome};
use crate::cli::output::{Inputs, Reports};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// Rank only species, moves or abilities; repeat it for more
    #[arg(long, value_name = "KIND")]
    only: Vec<String>,
    /// How many battles to play for each ranking
    #[arg(long, value_name = "N", default_value_t = RankRequest::default().battles)]
    battles: u32,
    /// The level of every member [default: the player's at the last fight]
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// How many members a team has
    #[arg(long, value_name = "N", default_value_t = RankRequest::default().members)]
    members: u32,
    /// Take in the species and machines that a player cannot get
    #[arg(long)]
    everything: bool,
    #[command(flatten)]
    machine: Machine,
    /// Write a report for a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let lang = globals.lang();
    let pack = globals.load(&args.pack)?;
    // A file that cannot be written is refused now, before the long work.
    let mut files = Reports::plan(&args.html, &Inputs::of([&pack]), lang)?;

    let report = query::rank(&pack, &request(args), &context_with_bar(globals))?;
    if let Some(path) = &args.html {
        files.write(path, &render::rank_page(&report, &game_name(&args.pack), lang));
    }
    show(&report, render::rank, &files, globals)?;
    let outcome = show_problems(render::rank_problems(&report), globals);
    files.finish()?;
    Ok(if pack.has_errors() { Outcome::Failed } else { outcome })
}

fn request(args: &Args) -> RankRequest {
    let mut request = RankRequest::default();
    request.only.clone_from(&args.only);
    request.battles = args.battles;
    request.level = args.level;
    request.members = args.members;
    request.everything = args.everything;
    request.seed = args.machine.seed;
    request.threads = args.machine.threads.map(usize::from);
    request
}
