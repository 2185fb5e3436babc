//! `rulepack team`: trainers as Showdown's text, and back.

use std::path::PathBuf;

use rulepack::query::{self, TeamExportRequest, TeamImportRequest};

use super::changes::{self, Preview};
use super::common::{Globals, Outcome};
use super::input::{PackArg, read_text};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write trainers' teams as Showdown's text
    Export(ExportArgs),
    /// Add Showdown teams to trainers.txt
    Import(ImportArgs),
}

#[derive(clap::Args)]
struct ExportArgs {
    #[command(flatten)]
    pack: PackArg,
    /// Only this trainer; repeat it for more
    #[arg(long, value_name = "TRAINER")]
    trainer: Vec<String>,
    /// A new file to write, in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(clap::Args)]
struct ImportArgs {
    /// A file with one team or more
    file: PathBuf,
    #[command(flatten)]
    pack: PackArg,
    /// Whose team it is, as TYPE,Name or TYPE,Name,version
    #[arg(long, value_name = "TRAINER")]
    trainer: Option<String>,
    /// Replace the team of a trainer that exists
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    preview: Preview,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    match &args.command {
        Command::Export(args) => export(args, globals),
        Command::Import(args) => import(args, globals),
    }
}

fn export(args: &ExportArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let mut request = TeamExportRequest::default();
    request.trainers.clone_from(&args.trainer);
    let pack = globals.load(&args.pack.pack)?;
    changes::deliver(
        &query::team_export(&pack, &request, &globals.context())?,
        args.out.as_deref(),
        globals,
    )?;
    Ok(Outcome::failed_if(pack.has_errors()))
}

fn import(args: &ImportArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let mut request = TeamImportRequest::default();
    request.text = read_text(&args.file)?;
    request.trainer.clone_from(&args.trainer);
    request.replace = args.replace;
    request.with = args.preview.detail();
    let project = changes::open(globals, &args.pack.pack, args.preview)?;
    changes::conclude(&query::team_import(&project, &request, &globals.context())?, args.preview, globals)
}
