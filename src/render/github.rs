//! Findings as annotations for GitHub Actions.
//!
//! - Text from a pack is escaped, so it can never start a workflow command of its own.

use rulepack_base::{Diagnostic, Lang, Severity, Sources, Span};

use super::diagnostic::{message_and_help, more_places};
use crate::check::RepositoryPaths;
use crate::query::CheckReport;

/// How many of a finding's other places an annotation lists.
const PLACES_LISTED: usize = 10;

/// One workflow command for each finding. Errors come first, since GitHub shows only the first few.
pub fn github(report: &CheckReport, paths: &RepositoryPaths, lang: Lang) -> String {
    let sources = report.diagnostics.sources();
    let mut findings: Vec<_> = report.diagnostics.diagnostics().iter().collect();
    findings.sort_by_key(|finding| finding.severity);
    findings.into_iter().map(|finding| annotation(finding, sources, paths, lang)).collect()
}

fn annotation(finding: &Diagnostic, sources: &Sources, paths: &RepositoryPaths, lang: Lang) -> String {
    let level = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let mut properties = format!("title={}", finding.code);
    if let Some(path) = paths.in_repository(sources, finding.span.file) {
        let (line, column) = sources.line_column(finding.span);
        properties += &format!(",file={},line={line},col={column}", escape_property(&path));
    }

    let place = |span: Span| {
        let path =
            paths.in_repository(sources, span.file).unwrap_or_else(|| sources.path(span.file).to_owned());
        format!("{path}:{}", sources.line(span))
    };
    // The log shows the message alone, so it starts with the place.
    let mut lines = vec![format!("{}: {}", place(finding.span), message_and_help(finding, lang))];
    for related in finding.related.iter().take(PLACES_LISTED) {
        lines.push(format!("{}: {}", place(related.span), related.message.get(lang)));
    }
    lines.extend(more_places(finding, PLACES_LISTED).map(|more| more.say(lang)));
    format!("::{level} {properties}::{}\n", escape(&lines.join("\n")))
}

fn escape(text: &str) -> String {
    let one_line = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    one_line.replace(char::is_control, "\u{FFFD}")
}

fn escape_property(text: &str) -> String {
    escape(text).replace(':', "%3A").replace(',', "%2C")
}
