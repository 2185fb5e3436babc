//! `rulepack rules`: the rule sets that are built in.

use std::io::Write;
use std::path::{Path, PathBuf};

use rulepack::built_in;
use rulepack::pbs::text;
use serde_json::json;

use super::common::{Failure, Format, Globals, Outcome, print_json, stdout};
use super::render::safe;
use super::unpack::unpack;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write out a built-in rule set, to read and copy from
    Eject {
        /// essentials, standard, fixes, troops, frozen-throne, or the demo pack
        name: String,
        /// Where to write it [default: NAME-rules]
        dir: Option<PathBuf>,
    },
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let Command::Eject { name, dir } = &args.command;
    eject(name, dir.as_deref(), globals)
}

fn eject(name: &str, dir: Option<&Path>, globals: &Globals) -> anyhow::Result<Outcome> {
    let packs = built_in();
    let Some(pack) = packs.get(name) else {
        let known = Vec::from_iter(packs.keys().map(String::as_str)).join(", ");
        return Err(Failure(text!(
            "there is no built-in rule set named `{name}`; choose one of: {known}",
            "no hay ningún conjunto de reglas incluido que se llame `{name}`; elige uno de estos: {known}"
        ))
        .into());
    };
    // A folder with the bare name would be hidden by the built-in set in `--rules` and `Extends`.
    let dir = dir.map_or_else(|| PathBuf::from(format!("{name}-rules")), Path::to_owned);
    let files = pack.files()?;
    unpack(&dir, &files)?;
    if globals.format == Format::Json {
        print_json(&json!({"files": Vec::from_iter(files.iter().map(|(name, _)| name))}))?;
    } else {
        let (count, dir) = (files.len(), dir.to_string_lossy());
        let done = text!("Wrote {count} files to {dir}.", "Se han escrito {count} archivos en {dir}.");
        let mut out = stdout();
        writeln!(out, "{}", safe(done.get(globals.lang())))?;
        out.flush()?;
    }
    Ok(Outcome::Done)
}
