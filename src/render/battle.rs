//! The reports of the `battle` commands, as text.

use rulepack_base::{Lang, text};

use super::opponent::{odds_lines, policy_notes};
use super::{Table, narrate, safe};
use crate::query::{BattleRunReport, BattleTrainersReport, BattleWatchReport, Entrant};

/// How many rounds [`battle_watch_briefly`] tells at each end of a battle.
const ROUNDS_AT_EACH_END: usize = 2;

/// A round's lines under its heading.
fn round(number: u32, told: &[String], lang: Lang) -> Vec<String> {
    let mut lines = vec![narrate::heading(number).say(lang)];
    lines.extend(told.iter().map(|line| format!("  {line}")));
    lines
}

/// Each trainer on a line, with its team.
pub fn battle_trainers(report: &BattleTrainersReport, _: Lang) -> String {
    let row = |trainer: &Entrant| {
        let party = &trainer.team.party;
        let members: Vec<_> =
            party.iter().map(|member| format!("{} {}", member.species, member.level)).collect();
        [trainer.id.clone(), members.join(", ")]
    };
    Table::new(report.trainers.iter().map(row)).to_string()
}

/// A watched battle, round by round, as far as it went.
pub fn battle_watch(report: &BattleWatchReport, lang: Lang) -> String {
    let [first, second] =
        report.sides.each_ref().map(|side| format!("{} [{}]", safe(&side.name), safe(&side.id)));
    let seed = report.seed;
    let title = text!("{first} against {second}, seed {seed}", "{first} contra {second}, semilla {seed}");
    let mut lines = vec![title.say(lang)];
    if report.is_smaller {
        let size = report.size;
        let note = text!(
            "A team is too small for that size, so they battle {size} a side.",
            "Un equipo es demasiado pequeño para ese tamaño, así que combaten {size} contra {size}."
        );
        lines.push(note.say(lang));
    }
    for played in &report.log {
        lines.push(String::new());
        lines.extend(odds_lines(&played.odds, lang));
        lines.extend(round(played.round, &played.told, lang));
    }
    if let Some(verdict) = verdict(report, lang) {
        lines.push(String::new());
        lines.push(verdict);
        let notes = policy_notes(report.sides.each_ref().map(|side| side.policy), report.unused_bags);
        lines.extend(notes.iter().map(|note| note.say(lang)));
        lines.extend(narrate::inexact(&report.gaps).map(|warning| warning.say(lang)));
    }
    lines.join("\n") + "\n"
}

/// The first and the last rounds of a watched battle.
pub fn battle_watch_briefly(report: &BattleWatchReport, lang: Lang) -> String {
    let mut rounds: Vec<_> =
        report.log.iter().map(|played| round(played.round, &played.told, lang)).collect();
    if rounds.len() > 2 * ROUNDS_AT_EACH_END + 1 {
        let middle = ROUNDS_AT_EACH_END..rounds.len() - ROUNDS_AT_EACH_END;
        rounds.splice(middle, [vec!["...".to_owned()]]);
    }
    let [first, second] = report.sides.each_ref().map(|side| safe(&side.name));
    let mut lines = vec![text!("{first} against {second}", "{first} contra {second}").say(lang)];
    lines.extend(rounds.concat());
    lines.extend(verdict(report, lang));
    lines.join("\n") + "\n"
}

fn verdict(report: &BattleWatchReport, lang: Lang) -> Option<String> {
    let names = report.sides.each_ref().map(|side| side.name.as_str());
    Some(narrate::verdict(report.outcome?, names, report.rounds).say(lang))
}

/// A scripted battle, round by round. It shows the report's log if it has one, and otherwise its story.
pub fn battle_run(report: &BattleRunReport, lang: Lang) -> String {
    let id = report.id.as_str().map_or_else(|| report.id.to_string(), String::from);
    let mut lines = vec![format!("== {}", safe(&id))];
    let rounds = if report.log.is_empty() { &report.story } else { &report.log };
    for (number, told) in (0..).zip(rounds) {
        lines.extend(round(number, told, lang));
        // The odds that follow a round are those of the next.
        if let Some(odds) = report.odds.as_ref().and_then(|all| all.get(number as usize)) {
            lines.extend(odds_lines(odds, lang));
        }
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
