//! `rulepack check`: reports every mistake in a pack.

use std::io::{self, Write};
use std::path::PathBuf;

use rulepack::pbs::{Severity, text};
use serde_json::{Value, json};

use super::common::{self, Format, Globals, Outcome};
use super::render;

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder, or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (pack, lang) = (globals.loader().load(&args.pack)?, globals.lang());
    if globals.format == Format::Json {
        let reports =
            pack.diagnostics.iter().map(|report| render::diagnostic_json(report, pack.sources(), lang));
        common::print_json(&json!({"diagnostics": Value::from_iter(reports)}))?;
    } else {
        let (mut out, colour) = (common::stdout(), common::use_colour(&io::stdout()));
        for report in &pack.diagnostics {
            writeln!(out, "{}", render::diagnostic(report, pack.sources(), lang, colour))?;
        }
        let count = |severity| pack.diagnostics.iter().filter(|report| report.severity == severity).count();
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        let summary =
            text!("errors: {errors}, warnings: {warnings}", "errores: {errors}, avisos: {warnings}");
        writeln!(out, "{}", summary.get(lang))?;
        out.flush()?;
    }
    Ok(Outcome::failed_if(pack.has_errors()))
}
