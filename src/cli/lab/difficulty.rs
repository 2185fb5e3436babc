//! `rulepack difficulty`: how hard a game's trainers are for the teams that a player can have.

use std::path::PathBuf;

use rulepack::query::{self, DifficultyRequest};
use rulepack::render;

use super::{CastArgs, Machine, game_name, show, show_problems};
use crate::cli::common::{Globals, Outcome};
use crate::cli::output::{Inputs, Reports};
use crate::cli::progress;

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// The trainers to measure, in whose names `*` stands for anything [default: the whole game]
    #[arg(value_name = "TRAINER")]
    trainers: Vec<String>,
    #[command(flatten)]
    cast: CastArgs,
    /// How many teams meet each trainer [default: from 30 to 400, by the number of fights]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    teams: Option<u32>,
    /// The player's level [default: the one expected at each fight]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    /// How many species to list as answers to a trainer
    #[arg(long, value_name = "N", default_value_t = DifficultyRequest::default().answers)]
    answers: u32,
    /// Play the same battles on an earlier version of the pack, and show what has changed
    #[arg(long, value_name = "OLD_PACK")]
    against: Option<PathBuf>,
    #[command(flatten)]
    machine: Machine,
    /// Write a report for a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let lang = globals.lang();
    let pack = globals.load(&args.pack)?;
    let old_pack = args.against.as_ref().map(|path| globals.load(path)).transpose()?;
    // A file that cannot be written is refused now, before the long work.
    let inputs = Inputs::of(std::iter::once(&pack).chain(&old_pack));
    let mut files = Reports::plan(&args.html, &inputs, lang)?;

    let report = query::difficulty(
        &pack,
        old_pack.as_ref(),
        &request(args),
        &progress::with_percent_bar(globals.context()),
    )?;
    if let Some(path) = &args.html {
        files.write(path, &render::difficulty_page(&report, &game_name(&args.pack), lang));
    }
    show(&report, render::difficulty, &files, globals)?;
    let outcome = show_problems(render::difficulty_problems(&report), globals);
    files.finish()?;
    Ok(if pack.has_errors() { Outcome::Failed } else { outcome })
}

fn request(args: &Args) -> DifficultyRequest {
    let mut request = DifficultyRequest::default();
    request.trainers.clone_from(&args.trainers);
    request.exclude.clone_from(&args.cast.exclude);
    request.keep_unused = args.cast.keep_unused;
    request.teams = args.teams;
    request.level = args.level;
    request.answers = args.answers;
    request.seed = args.machine.seed;
    request.threads = args.machine.threads.map(usize::from);
    request
}
