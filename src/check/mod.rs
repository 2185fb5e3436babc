//! Decides which of a pack's diagnostics to report, and repairs the ones that can be repaired.
//!
//! - Comments come first, then the [`Config`], then the [`Baseline`].
//! - A finding that lists several places is hidden place by place, so a new place is always reported.
//! - Only [`FileRepair::write`] and [`Baseline::write`] change anything on disk.

mod bad_setting;
mod baseline;
mod catalogue;
mod comments;
mod config;
pub(crate) mod fix;
pub mod formats;
mod places;
mod play_settings;
mod repository;
mod watch;
mod without;
mod words;

use std::collections::HashSet;
use std::path::Path;

use rulepack_pbs::{Diagnostic, FileId, Severity, Sources, Span, Stack, Text, text};

pub use self::baseline::{BASELINE_FORMAT, Baseline};
#[allow(deprecated)]
pub use self::catalogue::explain;
pub(crate) use self::catalogue::{DAMAGED_SCRIPTS, INTERRUPTED_CHANGE};
pub use self::catalogue::{UnknownCheck, checks, find_check};
use self::comments::Comments;
pub(crate) use self::config::matches;
pub use self::config::{CONFIG_FILE, CONFIG_FORMAT, Config};
pub use self::fix::{FileRepair, Repairs, repairs};
use self::places::Places;
pub(crate) use self::play_settings::{Correction, PlaySetting};
pub use self::repository::{RepositoryPaths, repository_root};
pub use self::watch::Stamp;
use self::without::without;
use crate::{Pack, atomic, scenario};

/// The old name of [`FileRepair`].
#[deprecated = "use `FileRepair`"]
pub type Change = FileRepair;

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
    /// Report an encoding that the game cannot read as an error, even if the pack was loaded to tolerate it.
    pub strict_encodings: bool,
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

    /// Takes out the places that `hides` picks, and counts them.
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
    let places = Places::new(&pack.stack);
    let mut report = Report { findings: all_findings(pack, options), ..Report::default() };

    let mut comments = Comments::read(&pack.stack);
    report.ignored = report.hide(pack.sources(), |check, span| comments.hide(check, span));
    report.findings.extend(comments.unused());

    apply_settings(&mut report, pack, &places);
    if !options.built_in {
        leave_out_built_in(&mut report, pack, &places);
    }
    if let Some(mut baseline) = options.baseline.clone() {
        report.in_baseline =
            report.hide(pack.sources(), |check, span| baseline.take(places.mark(check, span)));
        report.gone_from_baseline = baseline.len();
    }
    report.findings.sort_by_key(|finding| finding.span);
    report
}

/// What loading found, and what the checks that only `check` runs find.
fn all_findings(pack: &Pack, options: &Options) -> Vec<Diagnostic> {
    let mut findings = pack.diagnostics.clone();
    if options.strict_encodings {
        let faults = pack.stack.faults_in_files().iter();
        let refused: HashSet<_> =
            faults.filter(|fault| fault.is_error()).map(|fault| (fault.code, fault.span)).collect();
        for finding in &mut findings {
            if refused.contains(&(finding.code, finding.span)) {
                finding.severity = Severity::Error;
            }
        }
    }
    findings.extend_from_slice(&options.extra);
    findings.extend(crate::game::checks::slips(pack));
    if let Some(rules) = &pack.rules {
        findings.extend(rulepack_rules::troops::check(rules));
        findings.extend(rulepack_rules::breeding::check_constants(rules));
    }
    if let Some(own) = pack.stack.layers.last() {
        for &file in &own.test_files {
            let (_, faults) = scenario::read_in(pack, file);
            findings.extend(faults);
        }
    }
    findings
}

/// Applies `[Ignore]` and `[Severity]`, and reports each line of `[Ignore]` that hides nothing.
fn apply_settings(report: &mut Report, pack: &Pack, places: &Places) {
    let config = &pack.config;
    let is_off = |check: &str| config.severities.get(check) == Some(&None);
    // A line for a check that did not run may hide something in another run.
    let mut is_used: Vec<_> = config
        .ignores
        .iter()
        .map(|ignore| ignore.check.is_some_and(catalogue::is_optional) || ignore.is_for_maps())
        .collect();
    report.ignored += report.hide(pack.sources(), |check, span| {
        let mut is_hidden = is_off(check);
        for (ignore, is_used) in config.ignores.iter().zip(&mut is_used) {
            if ignore.covers(check, places.path(span.file)) {
                *is_used = true;
                is_hidden = true;
            }
        }
        is_hidden
    });
    if !is_off(catalogue::UNUSED_IGNORE) {
        let unused = config.ignores.iter().zip(is_used).filter(|(_, is_used)| !is_used);
        report.findings.extend(unused.map(|(ignore, _)| hides_nothing(ignore.span)));
    }
    for finding in &mut report.findings {
        if let Some(&Some(severity)) = config.severities.get(finding.code) {
            finding.severity = severity;
        }
    }
}

/// Leaves out what a pack's author cannot act on. An error in a built-in rule set still stops the game, so it stays.
fn leave_out_built_in(report: &mut Report, pack: &Pack, places: &Places) {
    let is_checked_itself = pack.stack.layers.last().is_some_and(|own| own.built_in);
    let mildest_shown = if is_checked_itself { Severity::Warning } else { Severity::Error };
    let before = report.findings.len();
    // Severities sort with the most serious first.
    report.findings.retain(|finding| finding.severity <= mildest_shown || !places.is_built_in(finding.span));
    report.built_in = before - report.findings.len();
}

/// Whether a file is in the pack that is checked, and not in one of its bases.
pub(crate) fn is_own(stack: &Stack, file: FileId) -> bool {
    stack.sources.layer(file).is_some_and(|layer| layer.index() + 1 == stack.layers.len())
}

fn hides_nothing(span: Span) -> Diagnostic {
    Diagnostic::warning(catalogue::UNUSED_IGNORE, span, text!("this ignores nothing", "esto no ignora nada"))
        .help(text!("remove it", "quítalo"))
}

fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), CheckError> {
    let written = atomic::Draft::new(path).and_then(|draft| draft.finish(bytes));
    written.map_err(|error| {
        let name = path.display();
        let reason = atomic::explain(&error);
        CheckError(
            text!("cannot write `{name}`: {reason}", "no se puede escribir `{name}`: {reason}"; reason),
        )
    })
}
