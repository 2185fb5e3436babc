//! The text of `tournament`.

use rulepack_base::{Lang, Text, text};

use super::{numbers_then_name, standings, stopped_battles};
use crate::query::TournamentReport;
use crate::render::opponent::policy_notes;
use crate::render::safe;

/// The ratings, the missing effects, and what differs from the old pack.
pub fn tournament(report: &TournamentReport, lang: Lang) -> String {
    let mut lines = vec![standings::terms(report).say(lang), String::new()];
    lines.extend(numbers_then_name(&standings::ratings(report, lang)).lines());
    lines.push(String::new());
    lines.extend(standings::unused(report).map(|note| safe(note.get(lang)).into_owned()));
    lines.extend(policy_notes([report.policy; 2], report.unused_bags).iter().map(|note| note.say(lang)));
    lines.push(standings::exactness(report).say(lang));
    for [header, teams] in standings::missing_effects(report) {
        lines.push(format!("  {} {}", safe(&header), safe(&teams)));
    }
    for section in standings::changes(report, lang) {
        lines.push(String::new());
        lines.push(safe(&section.title).into_owned());
        lines.extend(numbers_then_name(&section.rows).lines());
    }
    lines.join("\n") + "\n"
}

/// The errors that a tournament went on from: teams that were left out, and battles that a faulty rule stopped.
pub fn tournament_problems(report: &TournamentReport) -> Vec<Text> {
    let mut problems: Vec<Text> = report.left_out.iter().map(Text::same).collect();
    problems.extend(stopped_matches(report));
    problems
}

/// Counts the matches that had stopped battles, and describes the first.
fn stopped_matches(report: &TournamentReport) -> Option<Text> {
    let stopped: Vec<_> = report.matches.iter().filter(|one| one.run.stopped.is_some()).collect();
    let count = stopped.len();
    let example = stopped.first()?;
    let [first, second] = &example.teams;
    let seed = example.seed;
    let details = stopped_battles(example.run.stopped.as_ref()?);
    Some(text!(
        "matches with stopped battles: {count}. In {first} against {second}, with seed {seed}, {details}",
        "enfrentamientos con combates detenidos: {count}. En {first} contra {second}, con la semilla {seed}, {details}";
        details
    ))
}
