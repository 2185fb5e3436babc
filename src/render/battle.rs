//! The reports of the `battle` commands, as text.

use rulepack_base::Lang;

use super::{narrate, safe};
use crate::query::BattleRunReport;

/// A round's lines under its heading.
fn round(number: u32, told: &[String], lang: Lang) -> Vec<String> {
    let mut lines = vec![narrate::heading(number).say(lang)];
    lines.extend(told.iter().map(|line| format!("  {line}")));
    lines
}

/// A scripted battle, round by round. It shows the report's log if it has one, and otherwise its story.
pub fn battle_run(report: &BattleRunReport, lang: Lang) -> String {
    let id = report.id.as_str().map_or_else(|| report.id.to_string(), String::from);
    let mut lines = vec![format!("== {}", safe(&id))];
    let rounds = if report.log.is_empty() { &report.story } else { &report.log };
    for (number, told) in (0..).zip(rounds) {
        lines.extend(round(number, told, lang));
    }
    if let Some(outcome) = report.states.last().and_then(|state| state.view.outcome) {
        lines.push(narrate::ending(outcome).say(lang));
    }
    if let Some(warning) = narrate::inexact(&report.gaps) {
        lines.push(warning.say(lang));
    }
    if let Some(error) = &report.error {
        lines.extend(format!("error: {error}").lines().map(|line| safe(line).into_owned()));
    }
    lines.join("\n") + "\n\n"
}
