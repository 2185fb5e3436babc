//! `rulepack sheet`: a table of records as CSV, and back.

use std::path::{Path, PathBuf};

use rulepack::inspect::find_table;
use rulepack::pbs::text;
use rulepack::query::{self, SheetExportRequest, SheetImportRequest};
use rulepack::render::csv::Style;

use super::changes::{self, Preview};
use super::common::{Failure, Globals, Outcome};
use super::csv::StyleArgs;
use super::input::{PackArg, read_text};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write a table as CSV, for a spreadsheet
    Export(ExportArgs),
    /// Make the changes that a CSV file has, and add its new rows
    Import(ImportArgs),
}

#[derive(clap::Args)]
struct ExportArgs {
    /// A kind of record, such as moves
    #[arg(value_name = "KIND")]
    table: String,
    #[command(flatten)]
    pack: PackArg,
    /// A new file to write, in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
}

#[derive(clap::Args)]
struct ImportArgs {
    /// The CSV file
    file: PathBuf,
    /// A pack's folder or a game's; a new folder becomes a pack
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// The kind of record in its rows [default: the file's name]
    #[arg(long, value_name = "KIND")]
    kind: Option<String>,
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
    let mut request = SheetExportRequest::default();
    request.table.clone_from(&args.table);
    request.semicolons = args.style.style() == Style::Semicolon;
    let pack = globals.load(&args.pack.pack)?;
    let report = query::sheet_export(&pack, &request, &globals.context())?;
    changes::deliver(&report, args.out.as_deref(), globals)?;
    args.style.offer(globals.lang());
    Ok(Outcome::failed_if(pack.has_errors()))
}

fn import(args: &ImportArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let mut request = SheetImportRequest::default();
    request.text = read_text(&args.file)?;
    request.table = args.kind.clone().map_or_else(|| table_in_name(&args.file), Ok)?;
    request.with = args.preview.detail();
    let project = changes::open(globals, &args.pack, args.preview)?;
    request.new_pack = project.source().path().is_some() && changes::is_new_or_empty(&args.pack);
    changes::conclude(&query::sheet_import(&project, &request, &globals.context())?, args.preview, globals)
}

/// Google Sheets saves `Book - moves.csv`, and a browser adds ` (1)`.
fn table_in_name(file: &Path) -> Result<String, Failure> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.rsplit([' ', '-', '.']);
    let table = std::iter::once(&*stem).chain(words).find_map(|word| find_table(word).ok());
    table.map(str::to_owned).ok_or_else(|| {
        Failure(text!(
            "the file's name does not say which records it has; add `--kind`, as in `--kind moves`",
            "el nombre del archivo no dice qué registros tiene; añade `--kind`, como en `--kind moves`"
        ))
    })
}
