//! `rulepack battle trainers`: lists the trainers that the other battle commands can name.

use std::path::PathBuf;

use rulepack::query::{self, BattleTrainersRequest};
use rulepack::render;

use crate::cli::common::{Globals, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    let report = query::battle_trainers(&pack, &BattleTrainersRequest::default(), &globals.context())?;
    globals.print(&report, render::battle_trainers)?;
    Ok(Outcome::failed_if(pack.has_errors()))
}
