//! `rulepack new`: writes a small pack to start from.

use std::path::PathBuf;

use rulepack::query::{self, NewPackRequest};
use rulepack::render;

use super::common::{Globals, Outcome};
use super::unpack::unpack;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make the pack in
    dir: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let mut request = NewPackRequest::default();
    request.contents = true;
    let mut report = query::new_pack(&request, &globals.context())?;
    // The text goes to the files, and only their names are printed.
    unpack(&args.dir, report.contents.drain(..))?;
    globals.print(&report, |_, lang| render::new_pack(&args.dir.to_string_lossy(), lang))?;
    Ok(Outcome::Done)
}
