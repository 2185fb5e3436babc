//! `rulepack diff`: says what changed in meaning between two packs.

use std::path::PathBuf;

use rulepack::query::{self, DiffRequest};
use rulepack::render;

use super::common::{Globals, Outcome, Output};

#[derive(clap::Args)]
pub struct Args {
    /// The earlier pack or game
    old: PathBuf,
    /// The later one
    #[arg(default_value = ".")]
    new: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let old = globals.load(&args.old)?;
    let new = globals.load(&args.new)?;
    let report = query::diff(&new, Some(&old), &DiffRequest::new(), &globals.context())?;
    let as_text = if globals.output == Output::Markdown { render::diff_markdown } else { render::diff };
    globals.print(&report, as_text)?;
    Ok(Outcome::failed_if(old.has_errors() || new.has_errors()))
}
