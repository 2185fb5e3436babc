//! The text of `sim`.

use rulepack_base::{Lang, Text, text};

use super::{Rows, headings, numbers_then_name, policy_name, stopped_battles};
use crate::query::SimReport;
use crate::render::narrate;
use crate::render::opponent::policy_notes;

/// The win rates as a table, and how to watch one of the battles.
pub fn sim(report: &SimReport, lang: Lang) -> String {
    let advice = text!(
        "To see an example, give `rulepack battle watch` the same teams, policy and seed, and `--battle NUMBER`.",
        "Para ver un ejemplo, pasa a `rulepack battle watch` los mismos equipos, política y semilla, y \
         `--battle NÚMERO`."
    );
    let table = numbers_then_name(&rows(report, lang));
    let mut lines = vec![title(report, lang), String::new(), table.to_string(), advice.say(lang)];
    lines.extend(policy_notes(report.plan.policies, report.unused_bags).iter().map(|note| note.say(lang)));
    if let Some(warning) = narrate::inexact(&Vec::from_iter(report.gaps.iter().cloned())) {
        lines.push(warning.say(lang));
    }
    lines.join("\n") + "\n"
}

/// The errors that a run went on from: teams that were left out, and battles that a faulty rule stopped.
pub fn sim_problems(report: &SimReport) -> Vec<Text> {
    let mut problems: Vec<Text> = report.errors.iter().map(|line| Text::same(&line.error)).collect();
    if let Some(stopped) = &report.run.stopped {
        problems.push(stopped_battles(stopped));
    }
    problems
}

fn title(report: &SimReport, lang: Lang) -> String {
    let tally = report.run.tally;
    let battles = tally.battles;
    let length = lang.decimal(tally.mean_rounds(), 1);
    let seed = report.plan.seed;
    let title = text!(
        "{battles} battles, {length} rounds on average, seed {seed}",
        "{battles} combates, {length} turnos de media, semilla {seed}"
    );
    match report.shard {
        Some(shard) => format!("{} ({})", title.get(lang), String::from(shard)),
        None => title.say(lang),
    }
}

fn rows(report: &SimReport, lang: Lang) -> Rows {
    let tally = report.run.tally;
    let examples = report.run.examples.map(|number| number.map(|it| it.to_string()).unwrap_or_default());
    let head = text!("Wins|Rate|95% interval|Example|", "Victorias|Tasa|Intervalo del 95%|Ejemplo|");
    let mut rows = vec![headings(&head, lang)];
    for side in [0, 1] {
        rows.push(vec![
            tally.wins[side].to_string(),
            lang.percent(report.win_rates[side], 1),
            report.intervals[side].map(|end| lang.percent(end, 1)).join(" - "),
            examples[side].clone(),
            side_name(report, side).say(lang),
        ]);
    }
    if tally.draws > 0 {
        rows.push(vec![
            tally.draws.to_string(),
            lang.percent(tally.draw_rate(), 1),
            String::new(),
            examples[2].clone(),
            text!("draws", "empates").say(lang),
        ]);
    }
    rows
}

fn side_name(report: &SimReport, side: usize) -> Text {
    let policy = policy_name(report.plan.policies[side]);
    // In a mirrored run each policy plays both teams, so the wins belong to the policy.
    if report.plan.mirror {
        return Text::same(policy);
    }
    match &report.teams {
        Some(ids) => Text::same(format!("{} ({policy})", ids[side])),
        None if side == 0 => text!("first side ({policy})", "primer bando ({policy})"),
        None => text!("second side ({policy})", "segundo bando ({policy})"),
    }
}
