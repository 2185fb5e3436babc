//! `rulepack check`: reports every mistake in a pack.

mod print;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

pub use print::write_text;
use rulepack::Pack;
use rulepack::check::{Baseline, Options, Report, Stamp, check, repairs};
use rulepack::pbs::{Severity, text};
use rulepack::rules::breeding;

use super::common::{self, Failure, Globals, Outcome, Output};
use super::output::{Inputs, finish_writing_on_interrupt, prepare_to_write};
use super::render::safe;

/// How often `--watch` looks for changes.
const POLL: Duration = Duration::from_millis(400);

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
        return watch(args, globals);
    }
    let (mut pack, mut report) = inspect(args, globals)?;
    let lang = globals.lang();
    if let Some(path) = &args.write_baseline {
        let baseline = Baseline::of(&report, &pack);
        prepare_to_write(path, &Inputs::of([&pack]).with_files(&args.config))?;
        baseline.write(path)?;
        let (count, path) = (baseline.len(), path.display());
        let done = text!("findings saved in `{path}`: {count}", "hallazgos guardados en `{path}`: {count}");
        common::message(&safe(done.get(lang)));
        return Ok(Outcome::Done);
    }
    if args.fix || args.diff {
        let repairs = repairs(&report, &pack);
        print::skipped(&repairs, lang);
        if args.diff {
            print::diff(&repairs, lang)?;
            return Ok(outcome(&report, args));
        }
        finish_writing_on_interrupt();
        for change in &repairs.changes {
            change.write()?;
            let (count, path) = (change.edits, change.path.display());
            common::message(&safe(
                text!("{path}: fixes made: {count}", "{path}: correcciones: {count}").get(lang),
            ));
        }
        (pack, report) = inspect(args, globals)?;
    }
    print::report(&report, &pack, globals)?;
    // The process is about to end, and freeing a large pack piece by piece takes a tenth of the run.
    std::mem::forget(pack);
    Ok(outcome(&report, args))
}

fn inspect(args: &Args, globals: &Globals) -> anyhow::Result<(Pack, Report)> {
    let mut options = Options::default();
    options.baseline = args.baseline.as_deref().map(Baseline::read).transpose()?;
    options.built_in = args.all;
    let pack =
        args.config.iter().fold(globals.loader(), |loader, path| loader.config(path)).load(&args.pack)?;
    if let Some(rules) = pack.rules.as_ref().filter(|_| args.breeding) {
        options.extra.extend(breeding::check(rules).map_err(Failure::from)?);
    }
    let report = check(&pack, &options);
    Ok((pack, report))
}

fn outcome(report: &Report, args: &Args) -> Outcome {
    let denied = if args.deny.is_some() { report.count(Severity::Warning) } else { 0 };
    Outcome::failed_if(report.count(Severity::Error) + denied > 0)
}

/// Once it has started, a pack that cannot be loaded is reported and waited on, as the next save may mend it.
fn watch(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let given = || std::iter::once(&args.pack).chain(&args.baseline).chain(&args.config).cloned();
    let paths_of = |pack: &Pack| -> Vec<PathBuf> {
        given().chain(pack.stack.layers.iter().filter_map(|layer| layer.folder.clone())).collect()
    };
    let mut paths = paths_of(&inspect(args, globals)?.0);
    loop {
        let stamp = Stamp::take(&paths);
        if globals.output == Output::Text && common::use_colour(&io::stdout()) && io::stderr().is_terminal() {
            write!(io::stderr(), "\x1b[2J\x1b[H")?;
        }
        match inspect(args, globals) {
            Ok((pack, report)) => {
                print::report(&report, &pack, globals)?;
                paths = paths_of(&pack);
            }
            Err(error) => common::report_failure(&error, globals.lang()),
        }
        let waiting = text!("waiting for changes; Ctrl+C stops", "esperando cambios; Ctrl+C para salir");
        common::message(waiting.get(globals.lang()));
        while Stamp::take(&paths) == stamp {
            std::thread::sleep(POLL);
        }
    }
}
