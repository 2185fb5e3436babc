//! `rulepack rules`: the rule sets that are built in, and those that apply to a game.

use std::path::{Path, PathBuf};

use rulepack::query::{self, RulesEjectRequest, RulesListRequest, RulesShowRequest};
use rulepack::render;

use super::common::{Globals, Outcome};
use super::unpack::unpack;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the built-in rule sets
    List,
    /// Show the rule sets and settings that apply to a game, with the file and line of each
    Show {
        /// A pack's folder, a game's folder or its PBS folder
        #[arg(default_value = ".")]
        pack: PathBuf,
    },
    /// Write out a built-in rule set, to read and copy from
    Eject {
        /// A name that `rules list` shows, or demo
        name: String,
        /// Where to write it [default: NAME-rules]
        dir: Option<PathBuf>,
    },
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    match &args.command {
        Command::List => {
            let report = query::rules_list(&RulesListRequest::default(), &globals.context())?;
            globals.print(&report, render::rules_list)?;
        }
        Command::Show { pack } => {
            let pack = globals.load(pack)?;
            let report = query::rules_show(&pack, &RulesShowRequest::default(), &globals.context())?;
            globals.print(&report, render::rules_show)?;
        }
        Command::Eject { name, dir } => {
            // A folder with the bare name would be hidden by the built-in set in `--rules` and `Extends`.
            let folder = dir.clone().unwrap_or_else(|| format!("{name}-rules").into());
            eject(name, &folder, globals)?;
        }
    }
    Ok(Outcome::Done)
}

fn eject(name: &str, folder: &Path, globals: &Globals) -> anyhow::Result<()> {
    let mut request = RulesEjectRequest::default();
    request.name = name.to_owned();
    request.contents = true;
    let mut report = query::rules_eject(&request, &globals.context())?;
    // The text goes to the files, and only their names are printed.
    unpack(folder, report.contents.drain(..))?;
    globals.print(&report, |report, lang| render::rules_eject(report, &folder.to_string_lossy(), lang))
}
