//! `rulepack coverage`: the effects that a game uses and its rule set lacks.

use std::path::PathBuf;

use rulepack::query::{self, CoverageRequest};
use rulepack::render;

use super::common::{Globals, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// List every gap and all who use it, not just the first few
    #[arg(long)]
    all: bool,
    /// Exit with status 1 if there is any gap
    #[arg(long)]
    strict: bool,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    let report = query::coverage(&pack, &CoverageRequest::default(), &globals.context())?;
    globals.print(&report, if args.all { render::coverage_in_full } else { render::coverage })?;
    let has_gaps = !report.gaps.is_empty();
    Ok(Outcome::failed_if(pack.has_errors() || (args.strict && has_gaps)))
}
