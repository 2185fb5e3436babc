//! `rulepack upgrade`: writes an older game's PBS files in today's layout.

use std::path::PathBuf;

use rulepack::query::{self, UpgradeRequest};

use super::changes::{self, Preview};
use super::common::{Globals, Outcome};
use super::input::PackArg;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pack: PackArg,
    /// A new or an empty folder, in which the PBS folder is made
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    preview: Preview,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let mut request = UpgradeRequest::default();
    request.with = args.preview.detail();
    let report = query::upgrade(&globals.load(&args.pack.pack)?, &request, &globals.context())?;
    changes::conclude_in(&args.out, report, args.preview, globals)
}
