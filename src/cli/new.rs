//! `rulepack new`: writes a small pack to start from, or adds CI to a game.

use std::path::PathBuf;

use rulepack::query::{self, NewPackRequest};
use rulepack::render;

use super::common::{Globals, Outcome};
use super::unpack::unpack;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make the pack in
    dir: PathBuf,
    /// Add only the CI workflow and the settings, as it does by itself in an Essentials game
    #[arg(long)]
    ci: bool,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let mut request = NewPackRequest::default();
    request.contents = true;
    let source = globals.loader().locate(&args.dir);
    let is_game = source.has_file("PBS/pokemon.txt") && !source.has_file("pack.txt");
    request.for_game = args.ci || is_game;
    let mut report = query::new_pack(&request, &globals.context())?;
    let folder = args.dir.to_string_lossy();
    if !request.for_game {
        // The text goes to the files, and only their names are printed.
        unpack(&args.dir, report.contents.drain(..))?;
        globals.print(&report, |_, lang| render::new_pack(&folder, lang))?;
        return Ok(Outcome::Done);
    }

    let is_there = |name: &String| args.dir.join(name).symlink_metadata().is_ok();
    let kept: Vec<_> = report.files.extract_if(.., |name| is_there(name)).collect();
    let missing: Vec<_> = report.contents.drain(..).filter(|(name, _)| !kept.contains(name)).collect();
    if !missing.is_empty() {
        unpack(&args.dir, missing.into_iter())?;
    }
    globals.print(&report, |report, lang| render::new_for_game(report, &kept, lang))?;
    Ok(Outcome::Done)
}
