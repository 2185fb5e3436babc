//! `rulepack test`: runs a pack's own scenarios.

use std::path::PathBuf;

use rulepack::query::{self, TestRequest};
use rulepack::render;

use super::common::{Globals, Outcome, use_colour};

#[derive(clap::Args)]
pub struct Args {
    /// The pack whose `tests` folder holds the scenarios
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// Run only the scenarios whose file or title contains this, in any case
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Print every event of every scenario that runs
    #[arg(long)]
    log: bool,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    let mut request = TestRequest::default();
    request.only = args.only.clone();
    request.log = args.log;
    let report = query::test(&pack, &request, &globals.context())?;
    globals.print(&report, |report, lang| render::test(report, lang, use_colour(&std::io::stdout())))?;
    Ok(Outcome::failed_if(report.failed > 0 || pack.has_errors()))
}
