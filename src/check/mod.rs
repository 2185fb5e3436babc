//! Decides which of a pack's diagnostics to report, and repairs the ones that can be repaired.
//!
//! - Comments come first, then the [`Config`], then the [`Baseline`].
//! - A finding that lists several places is hidden place by place, so a new place is always reported.
//! - Only [`Change::write`] and [`Baseline::write`] change anything on disk.

mod baseline;
mod catalogue;
mod comments;
mod config;
mod fix;
pub mod formats;
mod places;
mod watch;

use rulepack_pbs::{Diagnostic, Severity, Sources, Span, Text, text};

pub use self::baseline::{BASELINE_FORMAT, Baseline};
pub(crate) use self::catalogue::DAMAGED_SCRIPTS;
pub use self::catalogue::{checks, explain};
pub use self::config::{CONFIG_FILE, CONFIG_FORMAT, Config};
pub use self::fix::{Change, Repairs, repairs};
use self::places::{Places, without};
pub use self::watch::Stamp;
use crate::{Pack, scenario};

/// Why a baseline or a repair could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CheckError(pub Text);

/// The choices that checking can be given.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Findings to leave out.
    pub baseline: Option<Baseline>,
    /// Also report the warnings and notes about built-in rule sets, which a pack's author cannot act on.
    pub built_in: bool,
    /// More findings to treat like the pack's own, such as those of [`breeding::check`](crate::rules::breeding::check).
    pub extra: Vec<Diagnostic>,
}

/// What checking found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The findings to show, sorted by file and position.
    pub findings: Vec<Diagnostic>,
    /// How many places a comment or the configuration hid.
    pub ignored: usize,
    /// How many places the baseline hid.
    pub in_baseline: usize,
    /// How many of the baseline's places are no longer found.
    pub gone_from_baseline: usize,
    /// How many warnings and notes about built-in rule sets were left out.
    pub built_in: usize,
}

impl Report {
    /// How many findings have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    fn hide(&mut self, sources: &Sources, mut hides: impl FnMut(&'static str, Span) -> bool) -> usize {
        let mut hidden = 0;
        let mut counted = |code, span| {
            let is_hidden = hides(code, span);
            hidden += usize::from(is_hidden);
            is_hidden
        };
        let findings = std::mem::take(&mut self.findings).into_iter();
        self.findings = findings.filter_map(|finding| without(finding, sources, &mut counted)).collect();
        hidden
    }
}

/// Checks a loaded pack and the syntax of its scenarios.
pub fn check(pack: &Pack, options: &Options) -> Report {
    let (places, config) = (Places::new(&pack.stack), &pack.config);
    let mut report =
        Report { findings: [&pack.diagnostics[..], &options.extra].concat(), ..Report::default() };
    report.findings.extend(pack.rules.iter().flat_map(|rules| rulepack_rules::troops::check(rules)));
    for &file in pack.stack.layers.last().into_iter().flat_map(|own| &own.test_files) {
        report.findings.extend(scenario::read(pack.sources(), file, &pack.data).1);
    }

    let mut comments = comments::Comments::read(&pack.stack);
    report.ignored = report.hide(pack.sources(), |code, span| comments.hide(code, span));
    let mut idle: Vec<_> =
        config.ignores.iter().map(|ignore| !ignore.check.is_some_and(catalogue::is_optional)).collect();
    let mut in_config = |code: &'static str, span: Span| {
        let mut is_hidden = false;
        for (ignore, idle) in config.ignores.iter().zip(&mut idle) {
            if ignore.covers(code, places.path(span.file)) {
                (*idle, is_hidden) = (false, true);
            }
        }
        is_hidden || config.severities.get(code) == Some(&None)
    };
    report.findings.extend(comments.idle());
    report.ignored += report.hide(pack.sources(), &mut in_config);
    if config.severities.get(catalogue::UNUSED_IGNORE) != Some(&None) {
        let idle = config.ignores.iter().zip(idle).filter(|(_, idle)| *idle);
        report.findings.extend(idle.map(|(ignore, _)| hides_nothing(ignore.span)));
    }

    for finding in &mut report.findings {
        finding.severity = config.severities.get(finding.code).copied().flatten().unwrap_or(finding.severity);
    }
    if !options.built_in {
        let is_checked_itself = pack.stack.layers.last().is_some_and(|own| own.built_in);
        let least = if is_checked_itself { Severity::Warning } else { Severity::Error };
        let before = report.findings.len();
        report.findings.retain(|finding| finding.severity <= least || !places.is_built_in(finding.span));
        report.built_in = before - report.findings.len();
    }
    if let Some(mut baseline) = options.baseline.clone() {
        report.in_baseline = report.hide(pack.sources(), |code, span| baseline.take(places.mark(code, span)));
        report.gone_from_baseline = baseline.len();
    }
    report.findings.sort_by_key(|finding| finding.span);
    report
}

fn hides_nothing(span: Span) -> Diagnostic {
    Diagnostic::warning(catalogue::UNUSED_IGNORE, span, text!("this ignores nothing", "esto no ignora nada"))
        .help(text!("remove it", "quítalo"))
}

fn write_whole(path: &std::path::Path, bytes: &[u8]) -> Result<(), CheckError> {
    crate::atomic::Draft::new(path).and_then(|draft| draft.finish(bytes)).map_err(|error| {
        let path = path.display();
        let Text { en, es } = crate::atomic::explain(&error);
        CheckError(text!("cannot write `{path}`: {en}", "no se puede escribir `{path}`: {es}"))
    })
}
