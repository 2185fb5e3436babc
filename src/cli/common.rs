//! What all commands share: the global options, loading, output and failure.
//!
//! - Nothing here panics when a pipe closes. Commands write to [`stdout`], never with `println!`.
//! - To stop with a message for the user, return `Err(Failure(text!(..)).into())`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueEnum;
use rulepack::pbs::{Known, Lang, LoadError, Text, text};
use rulepack::query::{Context, QueryError};
use rulepack::{Loader, Pack};

use rulepack::render;

/// How many of a pack's errors a command other than `check` shows.
const ERRORS_SHOWN: usize = 5;

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Globals {
    /// Use this rule set, built in or a folder, in place of the pack's own; repeat it to stack them
    #[arg(long, global = true, value_name = "NAME|DIR")]
    pub rules: Vec<String>,
    /// How to print results
    #[arg(long = "format", global = true, value_name = "FORMAT", value_enum, default_value_t)]
    pub output: Output,
    /// The same, for the commands that print only text or JSON.
    #[arg(skip)]
    pub format: Format,
    /// The language of messages [default: from the locale]
    #[arg(long, global = true, value_enum)]
    lang: Option<Language>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Output {
    /// For people
    #[default]
    Text,
    /// For programs
    Json,
    /// Annotations for GitHub Actions (check only)
    Github,
    /// SARIF 2.1.0, for code scanning (check only)
    Sarif,
    /// For a pull request (diff only)
    Markdown,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    En,
    Es,
}

impl Globals {
    pub fn lang(&self) -> Lang {
        match self.lang {
            Some(Language::En) => Lang::En,
            Some(Language::Es) => Lang::Es,
            None => system_lang(),
        }
    }

    /// The context for a query that needs no progress bar.
    pub fn context(&self) -> Context {
        Context::new(self.lang())
    }

    /// Prints a report: as JSON under `--format json`, and otherwise as `as_text` writes it.
    pub fn print<R: serde::Serialize>(
        &self,
        report: &R,
        as_text: impl FnOnce(&R, Lang) -> String,
    ) -> anyhow::Result<()> {
        if self.format == Format::Json {
            return print_json(report);
        }
        Ok(print_text(&as_text(report, self.lang()))?)
    }

    /// Runs a query on a pack, with a progress bar if it reports progress, and prints its report.
    pub fn answer<Request, Report: serde::Serialize>(
        &self,
        pack: &Pack,
        request: &Request,
        query: fn(&Pack, &Request, &Context) -> Result<Report, QueryError>,
        as_text: impl FnOnce(&Report, Lang) -> String,
    ) -> anyhow::Result<Outcome> {
        let report = query(pack, request, &super::progress::with_percent_bar(self.context()))?;
        self.print(&report, as_text)?;
        Ok(Outcome::failed_if(pack.has_errors()))
    }

    /// Loads the pack at a path, and then does as [`answer`](Self::answer).
    pub fn ask<Request, Report: serde::Serialize>(
        &self,
        (path, request): (&Path, Request),
        query: fn(&Pack, &Request, &Context) -> Result<Report, QueryError>,
        as_text: impl FnOnce(&Report, Lang) -> String,
    ) -> anyhow::Result<Outcome> {
        self.answer(&self.load(path)?, &request, query, as_text)
    }

    /// A loader with the rule sets of `--rules`.
    pub fn loader(&self) -> Loader {
        Loader::new().rules(&self.rules)
    }

    /// Loads a pack for a command that uses it, and shows its first errors and any encoding warnings.
    ///
    /// The pack may have errors: finish with [`Outcome::failed_if`]`(pack.has_errors())`.
    pub fn load(&self, path: &Path) -> anyhow::Result<Pack> {
        let mut known = Known::default();
        known.tolerate_encodings = true;
        let pack = self.loader().known(known).load(path)?;
        let shown: Vec<_> =
            pack.diagnostics.iter().filter(|report| report.is_error() || report.code == "encoding").collect();
        for report in shown.iter().take(ERRORS_SHOWN) {
            message(&render::diagnostic(report, pack.sources(), self.lang(), use_colour(&io::stderr())));
        }
        if let more @ 1.. = shown.len().saturating_sub(ERRORS_SHOWN) {
            let note = text!(
                "and {more} more; `rulepack check` shows them all",
                "y {more} más; `rulepack check` los muestra todos"
            );
            message(note.get(self.lang()));
        }
        Ok(pack)
    }
}

/// The language of the user's system, if we have it.
pub fn system_lang() -> Lang {
    let locale = sys_locale::get_locale().unwrap_or_default();
    locale.split('-').next().and_then(Lang::from_code).unwrap_or_default()
}

/// How a command that could run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Done,
    /// The data or a scenario has errors.
    Failed,
}

impl Outcome {
    pub fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Done }
    }
}

/// Why a command could not run, in the user's words.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Failure(pub Text);

pub fn report_failure(error: &anyhow::Error, lang: Lang) {
    let text = (error.downcast_ref::<Failure>().map(|failure| failure.0.clone()))
        .or_else(|| error.downcast_ref::<rulepack::check::CheckError>().map(|error| error.0.clone()))
        .or_else(|| error.downcast_ref::<QueryError>().map(QueryError::text))
        .or_else(|| error.downcast_ref::<LoadError>().map(LoadError::text))
        .unwrap_or_else(|| text!("{error:#}", "{error:#}"));
    let lines: Vec<_> = text.get(lang).lines().map(render::safe).collect();
    message(&format!("error: {}", lines.join("\n")));
}

/// Writes a line to standard error.
pub fn message(line: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{line}");
}

/// Whether to colour what is written to `stream`.
pub fn use_colour(stream: &impl IsTerminal) -> bool {
    let is_wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    is_wanted
        && stream.is_terminal()
        && anstyle_query::windows::enable_ansi_colors().unwrap_or_else(anstyle_query::term_supports_color)
}

/// Buffered standard output. Once the reader has gone it drops what it is given, so the exit status stands.
pub fn stdout() -> impl Write {
    BufWriter::new(Pipe(io::stdout()))
}

/// Whether the reader of standard output has gone. A command that streams stops then, with the status so far.
pub fn stdout_is_closed() -> bool {
    STDOUT_IS_CLOSED.load(Ordering::Relaxed)
}

static STDOUT_IS_CLOSED: AtomicBool = AtomicBool::new(false);

struct Pipe(io::Stdout);

fn unless_closed<T>(result: io::Result<T>, dropped: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            STDOUT_IS_CLOSED.store(true, Ordering::Relaxed);
            Ok(dropped)
        }
        other => other,
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

/// Prints text as it is.
pub fn print_text(text: &str) -> io::Result<()> {
    let mut out = stdout();
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// Prints one JSON value on a line of its own.
pub fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    let mut out = stdout();
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)?;
    Ok(out.flush()?)
}
