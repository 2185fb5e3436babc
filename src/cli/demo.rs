//! `rulepack demo`: a tour of the built-in demo pack.

use rulepack::pbs::Severity;
use rulepack::query::{self, DemoRequest};
use rulepack::render;

use super::common::{Globals, Outcome, use_colour};

#[derive(clap::Args)]
pub struct Args {
    /// Decides who battles, and every roll
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let mut request = DemoRequest::default();
    request.seed = args.seed;
    request.rules = globals.rules.clone();
    let report = query::demo(&request, &globals.context())?;
    globals.print(&report, |report, lang| render::demo(report, lang, use_colour(&std::io::stdout())))?;
    let has_errors = report.check.diagnostics.count(Severity::Error) > 0;
    Ok(Outcome::failed_if(has_errors || report.played.is_none()))
}
