//! The report of `test`, as text.

use rulepack_base::{Lang, text};

use super::{diagnostic, narrate, safe};
use crate::query::{Findings, TestReport};

/// Each scenario that failed or has a log, and the counts. `colour` adds the colours of a terminal.
pub fn test(report: &TestReport, lang: Lang, colour: bool) -> String {
    let mut lines = findings(&report.diagnostics, lang, colour);
    for scenario in report.scenarios.iter().filter(|scenario| !scenario.passed || scenario.log.is_some()) {
        lines.push(format!("== {}", safe(&scenario.title)));
        for (round, events) in (0..).zip(scenario.log.iter().flatten()) {
            lines.push(narrate::heading(round).say(lang));
            lines.extend(events.iter().map(|event| format!("  {event}")));
        }
        lines.extend(findings(&scenario.diagnostics, lang, colour));
    }
    let TestReport { passed, failed, .. } = report;
    let counts = text!(
        "scenarios: {passed} passed, {failed} failed",
        "escenarios: {passed} superados, {failed} fallidos"
    );
    lines.push(counts.say(lang));
    lines.join("\n") + "\n"
}

fn findings(found: &Findings, lang: Lang, colour: bool) -> Vec<String> {
    found
        .diagnostics()
        .iter()
        .map(|finding| diagnostic(finding, found.sources(), lang, colour) + "\n")
        .collect()
}
