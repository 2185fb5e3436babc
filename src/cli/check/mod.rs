//! `rulepack check`: reports every mistake in a pack.

mod fix;
mod watch;

use std::io;
use std::path::{Path, PathBuf};

use rulepack::check::{Baseline, RepositoryPaths, repository_root};
use rulepack::pbs::{Lang, Severity, text};
use rulepack::query::{self, CheckReport, CheckRequest};
use rulepack::{Pack, render};

use super::common::{self, Globals, Outcome, Output};
use super::output::{Inputs, finish_writing_on_interrupt, prepare_to_write};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder, or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// Fail on warnings as well as on errors
    #[arg(long, value_name = "warnings", value_parser = ["warnings"], hide_possible_values = true)]
    deny: Option<String>,
    /// Report only the findings that this baseline lacks
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Save today's findings as a baseline
    #[arg(long, value_name = "FILE", conflicts_with_all = ["baseline", "watch", "fix", "diff"])]
    write_baseline: Option<PathBuf>,
    /// Read settings from this file [default: rulepack.txt, beside the PBS folder]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Apply the safe fixes to the pack's files, then report what is left
    #[arg(long, conflicts_with = "watch")]
    fix: bool,
    /// Show what --fix would change, and write nothing
    #[arg(long, conflicts_with = "watch")]
    diff: bool,
    /// Check again whenever a file changes, until Ctrl+C
    #[arg(long)]
    watch: bool,
    /// Also show the warnings and notes about built-in rule sets
    #[arg(long)]
    all: bool,
    /// Also note egg moves that no chain delivers, and species that cannot be obtained
    #[arg(long)]
    breeding: bool,
}

impl Args {
    /// Whether the findings can come in this format.
    pub fn prints(&self, output: Output) -> bool {
        output == Output::Text || !self.diff && output != Output::Markdown
    }
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    if args.watch {
        return watch::run(args, globals);
    }
    if args.fix && !args.diff {
        super::changes::undo_earlier(globals, &args.pack)?;
    }
    let (mut pack, mut report) = load_and_check(args, globals)?;
    if let Some(path) = &args.write_baseline
        && let Some(baseline) = &report.baseline
    {
        prepare_to_write(path, &Inputs::of([&pack]).with_files(&args.config))?;
        return save(baseline, path, globals.lang());
    }
    if args.diff {
        fix::print_patch(&report.repairs, globals.lang())?;
        return Ok(outcome(&report, args));
    }
    let mut written = Ok(());
    if args.fix {
        finish_writing_on_interrupt();
        written = fix::write(&report.repairs, globals.lang());
        (pack, report) = load_and_check(args, globals)?;
    }
    print(&report, &pack, globals)?;
    // A file that could not be fixed is told last, where it is seen.
    written?;
    let outcome = outcome(&report, args);
    // The process is about to end, and freeing a large pack piece by piece takes a tenth of the run.
    std::mem::forget(pack);
    Ok(outcome)
}

fn load_and_check(args: &Args, globals: &Globals) -> anyhow::Result<(Pack, CheckReport)> {
    let mut request = CheckRequest::new();
    if let Some(path) = &args.baseline {
        // It is read here first, so that an error names its file.
        request.baseline = Some(Baseline::read(path)?.to_json());
    }
    request.write_baseline = args.write_baseline.is_some();
    request.all = args.all;
    request.breeding = args.breeding;

    let mut loader = globals.loader();
    if let Some(path) = &args.config {
        loader = loader.config(path);
    }
    let pack = loader.load(&args.pack)?;
    let report = query::check(&pack, &request, &globals.context())?;
    Ok((pack, report))
}

fn save(baseline: &Baseline, path: &Path, lang: Lang) -> anyhow::Result<Outcome> {
    baseline.write(path)?;
    let count = baseline.len();
    let name = path.display();
    let done = text!("findings saved in `{name}`: {count}", "hallazgos guardados en `{name}`: {count}");
    common::message(&render::safe(done.get(lang)));
    Ok(Outcome::Done)
}

fn print(report: &CheckReport, pack: &Pack, globals: &Globals) -> anyhow::Result<()> {
    let paths = || RepositoryPaths::new(pack, &repository_root(pack));
    match globals.output {
        Output::Sarif => common::print_json(&render::sarif(report, &paths(), globals.lang())),
        Output::Github => globals.print(report, |report, lang| {
            render::github(report, &paths(), lang) + &render::check_summary(report, lang)
        }),
        _ if common::use_colour(&io::stdout()) => globals.print(report, render::check_in_colour),
        _ => globals.print(report, render::check),
    }
}

fn outcome(report: &CheckReport, args: &Args) -> Outcome {
    let has = |severity| report.diagnostics.count(severity) > 0;
    Outcome::failed_if(has(Severity::Error) || args.deny.is_some() && has(Severity::Warning))
}
