//! `rulepack export`: prints a pack's resolved records.

use std::path::PathBuf;

use rulepack::query::{self, ExportPbsRequest, ExportRequest};
use rulepack::render;

use super::changes::{self, Preview};
use super::common::{Globals, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder, or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// Print only this kind of record, such as moves; repeat it for more
    #[arg(long, value_name = "KIND")]
    only: Vec<String>,
    /// Write real PBS files of version 21.1, in a new or an empty folder
    #[arg(long, value_name = "DIR")]
    pbs: Option<PathBuf>,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let mut request = ExportRequest::new();
    request.only.clone_from(&args.only);
    let pack = globals.load(&args.pack)?;
    if let Some(folder) = &args.pbs {
        let mut request = ExportPbsRequest::default();
        request.only.clone_from(&args.only);
        let report = query::export_pbs(&pack, &request, &globals.context())?;
        changes::conclude_in(folder, report, Preview::default(), globals)?;
    } else {
        globals.print(&query::export(&pack, &request, &globals.context())?, render::export)?;
    }
    Ok(Outcome::failed_if(pack.has_errors()))
}
