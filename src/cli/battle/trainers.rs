//! `rulepack battle trainers`: lists the trainers that the other battle commands can name.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use crate::cli::common::{Format, Globals, Outcome, print_json, stdout};
use crate::cli::render::safe;
use crate::cli::teams::{self, Entrant};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    pack: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    let all = teams::trainers(&pack.data);
    if globals.format == Format::Text {
        let (mut out, width) = (stdout(), all.iter().map(|it| it.id.chars().count()).max().unwrap_or(0));
        for Entrant { id, team, .. } in &all {
            let party: Vec<_> = team.party.iter().map(|it| format!("{} {}", it.species, it.level)).collect();
            writeln!(out, "{}", safe(&format!("{id:width$}  {}", party.join(", "))))?;
        }
        out.flush()?;
    } else {
        let one = |it: &Entrant| json!({"id": it.id, "name": it.name, "items": it.items, "team": it.team});
        print_json(&json!({"trainers": Vec::from_iter(all.iter().map(one))}))?;
    }
    Ok(Outcome::failed_if(pack.has_errors()))
}
