//! The report of `check` as text.

use rulepack_base::{Lang, Severity, text};

use super::diagnostic;
use crate::query::CheckReport;

/// Each finding with its source line, and then the totals.
pub fn check(report: &CheckReport, lang: Lang) -> String {
    findings(report, lang, false) + &check_summary(report, lang)
}

/// Like [`check`], with the colours of a terminal.
pub fn check_in_colour(report: &CheckReport, lang: Lang) -> String {
    findings(report, lang, true) + &check_summary(report, lang)
}

fn findings(report: &CheckReport, lang: Lang, colour: bool) -> String {
    let sources = report.diagnostics.sources();
    let all = report.diagnostics.diagnostics().iter();
    all.map(|finding| diagnostic(finding, sources, lang, colour) + "\n").collect()
}

/// What was left out, what can be done next, and the totals.
pub fn check_summary(report: &CheckReport, lang: Lang) -> String {
    let mut lines = Vec::new();
    let ignored = report.hidden.ignored;
    if ignored > 0 {
        lines.push(text!("ignored: {ignored}", "ignorados: {ignored}"));
    }
    let accepted = report.hidden.baseline;
    if accepted > 0 {
        lines.push(text!("in the baseline: {accepted}", "en la línea base: {accepted}"));
    }
    let gone = report.gone_from_baseline;
    if gone > 0 {
        lines.push(text!(
            "no longer found, which `--write-baseline` drops: {gone}",
            "ya no aparecen, y `--write-baseline` los quita: {gone}"
        ));
    }
    let fixes = report.repairs.edits();
    if fixes > 0 {
        lines.push(text!(
            "safe fixes, which `--fix` makes and `--diff` shows: {fixes}",
            "correcciones seguras, que `--fix` aplica y `--diff` muestra: {fixes}"
        ));
    }
    if let Some(worst) = report.diagnostics.diagnostics().iter().min_by_key(|finding| finding.severity) {
        lines.push(text!(
            "to learn about a check: rulepack explain {}",
            "para saber más de una comprobación: rulepack explain {}",
            worst.code
        ));
    }
    let errors = report.diagnostics.count(Severity::Error);
    let warnings = report.diagnostics.count(Severity::Warning);
    let notes = report.diagnostics.count(Severity::Note);
    lines.push(text!(
        "errors: {errors}, warnings: {warnings}, notes: {notes}",
        "errores: {errors}, avisos: {warnings}, notas: {notes}"
    ));
    lines.iter().map(|line| line.say(lang) + "\n").collect()
}
