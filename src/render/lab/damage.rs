//! The text of `damage`.

use rulepack_base::{Lang, Text, text};
use rulepack_rules::battle::Factor;

use super::{Rows, headings};
use crate::query::{CombatantSummary, DamageExplanation, DamageReport, DamageRow, DamageSummary};
use crate::render::{Table, narrate};

/// Who meets whom, the range of each kind of hit, and the explanation if the report has one.
pub fn damage(report: &DamageReport, lang: Lang) -> String {
    let mut lines = scene(&report.summary, lang);
    lines.push(String::new());
    if report.summary.rows.is_empty() {
        lines.push(text!("It lands no damaging hit:", "No da ningún golpe que haga daño:").say(lang));
    } else {
        lines.extend(table(odds(report, lang)));
        lines.push(String::new());
        let knockout = lang.chance(report.knockout);
        lines.push(
            text!("Chance to knock out: {knockout}", "Probabilidad de debilitar: {knockout}").say(lang),
        );
    }
    if let Some(explanation) = &report.explanation {
        lines.extend(working(explanation, lang));
        lines.extend(indented(&explanation.story));
    }
    if let Some(warning) = narrate::inexact(&report.gaps) {
        lines.push(warning.say(lang));
    }
    lines.join("\n") + "\n"
}

fn table(rows: Rows) -> Vec<String> {
    Table::new(rows).indent(2).lines()
}

fn indented(story: &[String]) -> impl Iterator<Item = String> {
    story.iter().map(|line| format!("  {}", line.trim_end()))
}

/// Who meets whom, and what happened first.
fn scene(summary: &DamageSummary, lang: Lang) -> Vec<String> {
    let mut move_and_conditions = vec![summary.move_name.clone()];
    move_and_conditions.extend(summary.conditions.iter().cloned());
    let mut lines = table(vec![
        vec![text!("Attacker", "Atacante").say(lang), combatant(&summary.attacker, lang)],
        vec![text!("Move", "Movimiento").say(lang), move_and_conditions.join(", ")],
        vec![text!("Defender", "Defensor").say(lang), combatant(&summary.defender, lang)],
    ]);
    if let Some(story) = &summary.before {
        lines.push(String::new());
        lines.push(text!("Before it:", "Antes:").say(lang));
        lines.extend(indented(story));
    }
    lines
}

fn combatant(combatant: &CombatantSummary, lang: Lang) -> String {
    let CombatantSummary { name, level, hp, max_hp, effects, stages } = combatant;
    let mut parts =
        vec![text!("level {level}, {hp}/{max_hp} HP", "nivel {level}, {hp}/{max_hp} PS").say(lang)];
    parts.extend(effects.iter().cloned());
    parts.extend(stages.iter().map(|(stat, stage)| format!("{stat} {stage:+}")));
    format!("{name} ({})", parts.join(", "))
}

fn odds(report: &DamageReport, lang: Lang) -> Rows {
    let head = text!("|Chance|Damage|Of full HP|Knocks out", "|Probabilidad|Daño|De sus PS|Debilita");
    let mut rows = vec![headings(&head, lang)];
    let strikes_once = report.summary.rows.iter().all(|row| row.hits == 1);
    let percent_of_hp = |damage: i64| lang.rounded(100.0 * damage as f64 / report.max_hp as f64, 1);
    for row in &report.summary.rows {
        let range = row.range;
        rows.push(vec![
            row_name(row, strikes_once).say(lang),
            lang.chance(range.chance),
            from_to(range.min.to_string(), range.max.to_string()),
            from_to(percent_of_hp(range.min), percent_of_hp(range.max)) + "%",
            lang.chance(range.knockout),
        ]);
    }
    let failures =
        [(text!("Miss", "Fallo"), report.miss), (text!("No damage", "Sin daño"), report.no_damage)];
    for (name, chance) in failures {
        if chance > 0.0 {
            rows.push(vec![name.say(lang), lang.chance(chance)]);
        }
    }
    rows
}

fn from_to(low: String, high: String) -> String {
    if low == high { low } else { format!("{low}-{high}") }
}

fn row_name(row: &DamageRow, strikes_once: bool) -> Text {
    match (row.hits, row.critical) {
        (_, false) if strikes_once => text!("Hit", "Golpe"),
        (_, true) if strikes_once => text!("Critical hit", "Golpe crítico"),
        (1, false) => text!("1 hit", "1 golpe"),
        (1, true) => text!("1 hit, critical", "1 golpe, crítico"),
        (hits, false) => text!("{hits} hits", "{hits} golpes"),
        (hits, true) => text!("{hits} hits, some critical", "{hits} golpes, alguno crítico"),
    }
}

/// The numbers behind each strike. Equal strikes in a row are shown once.
fn working(explanation: &DamageExplanation, lang: Lang) -> Vec<String> {
    let total = explanation.blow.damage;
    let mut lines = Vec::new();
    for equal_strikes in explanation.strikes.chunk_by(|a, b| a == b) {
        let start = if lines.is_empty() {
            text!("How it comes to {total}", "Cómo se llega a {total}")
        } else {
            text!("Then", "Después")
        };
        let title = match equal_strikes.len() {
            1 => text!("{start}:", "{start}:"; start),
            times => text!("{start}, {times} times over:", "{start}, {times} veces:"; start),
        };
        lines.push(String::new());
        lines.push(title.say(lang));
        lines.extend(table(equal_strikes[0].iter().map(|factor| factor_row(factor, lang)).collect()));
    }
    if !lines.is_empty() {
        lines.push(String::new());
    }
    lines
}

fn factor_row(factor: &Factor, lang: Lang) -> Vec<String> {
    let number = |value: f64| lang.rounded(value, 4);
    let name = &factor.name;
    let new = number(factor.new);
    let change = match (factor.times, factor.old) {
        (Some(times), _) => format!("{name} x {}", number(times)),
        (None, Some(old)) => format!("{name} {} -> {new}", number(old)),
        // `give` is the rule language's word for a result.
        (None, None) if name == "give" => format!("= {new}"),
        (None, None) => format!("{name} = {new}"),
    };
    vec![change, factor.source.clone(), format!("{}:{}", factor.file, factor.line)]
}
