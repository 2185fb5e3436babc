//! `rulepack explain`: says what a check finds.

use rulepack::query::{self, ExplainRequest};
use rulepack::render;

use super::common::{Globals, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// A check's name, as `check` shows it in brackets [default: list them all]
    name: Option<String>,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let report = query::explain(&ExplainRequest::new(args.name.clone()), &globals.context())?;
    globals.print(&report, render::explain)?;
    Ok(Outcome::Done)
}
