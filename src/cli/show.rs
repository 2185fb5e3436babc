//! `rulepack show`: prints one resolved record, with where each value comes from.

use std::path::{Path, PathBuf};

use rulepack::inspect::find_table;
use rulepack::query::{self, ShowRequest};
use rulepack::render;

use super::common::{Failure, Globals, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// A kind of record: species, move, item, ability, type, trainer, troop and so on
    kind: String,
    /// Its ID or name. A form is ID,1 or ID_1, and a trainer is TYPE,name
    id: String,
    /// A pack's folder, a game's folder, or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    match find_table(&args.kind) {
        Ok(_) => show(&args.pack, &ShowRequest::new(&args.kind, &args.id), globals),
        // Other commands take the pack first, so that order works too.
        Err(_) if find_table(&args.id).is_ok() || is_a_pack(&args.kind) => {
            show(Path::new(&args.kind), &ShowRequest::new(&args.id, args.pack.to_string_lossy()), globals)
        }
        Err(error) => Err(Failure(error.text()).into()),
    }
}

pub fn is_a_pack(word: &str) -> bool {
    Path::new(word).exists() || rulepack::built_in().contains_key(word)
}

fn show(path: &Path, request: &ShowRequest, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(path)?;
    let report = query::show(&pack, request, &globals.context())?;
    globals.print(&report, render::show)?;
    Ok(Outcome::failed_if(pack.has_errors()))
}
