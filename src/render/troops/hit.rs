//! One hit as text.

use rulepack_base::{Lang, Text, text};
use rulepack_rules::troops::HitFigures;

use super::words::{self, amount, columns, figure, line, name_of, seconds};
use crate::query::{ConditionSpan, HitExplanation, TroopsHitReport};

/// Enough to show what rounding took away, and too few to show the error of a float.
const UNROUNDED_DECIMALS: usize = 9;

/// The hit, its opening if it has one, and its explanation if that was asked for.
pub fn troops_hit(report: &TroopsHitReport, lang: Lang) -> String {
    let mut out = line(summary(report, lang));
    if let Some(opening) = opening(report, lang) {
        out += &line(opening);
    }
    if let (Some(figures), Some(explanation)) = (&report.hit.figures, &report.explanation) {
        out += &explain(report, figures, explanation, lang);
    }
    out
}

/// The warning that goes with a hit for which the table has no cell.
pub fn troops_hit_warning(report: &TroopsHitReport, lang: Lang) -> Option<String> {
    let figures = report.hit.figures.as_ref().filter(|_| report.lacks_cell)?;
    let attack = name_of(report.attack.as_ref());
    let armor = name_of(report.armor.as_ref());
    let percent = figure(figures.percent, lang);
    let warning = text!(
        "warning: the table has no cell for {attack} against {armor}, so the rules use {percent}%",
        "aviso: la tabla no tiene casilla para {attack} contra {armor}, así que las reglas usan {percent}%"
    );
    Some(crate::render::safe(warning.get(lang)).into_owned())
}

/// The hit in one line.
pub(super) fn summary(report: &TroopsHitReport, lang: Lang) -> String {
    let [from, on] = match &report.troops {
        Some(troops) => troops.each_ref().map(|troop| troop.name.as_str()),
        None => [name_of(report.attack.as_ref()), name_of(report.armor.as_ref())],
    };
    let dealt = dealt(report.hit.damage, lang);
    let with = report.weapon.as_ref().map(|weapon| format!(" ({})", weapon.name)).unwrap_or_default();
    let mut head =
        text!("{from}{with} on {on}: {dealt}", "{from}{with} contra {on}: {dealt}"; dealt).say(lang);
    if let Some(range) = report.hit.figures.as_ref().and_then(|figures| figures.damage_range) {
        let [least, most] = range.map(|damage| amount(damage, lang));
        head += text!(", from {least} to {most}", ", de {least} a {most}").get(lang);
    }
    let Some(kill) = report.hit.figures.as_ref().and_then(|figures| figures.kill) else { return head };
    let time = seconds(kill.seconds, lang);
    let whole = match kill.hits {
        1 => text!("{head}; 1 hit to kill ({time})", "{head}; mata de 1 golpe ({time})"),
        hits => text!("{head}; {hits} hits to kill ({time})", "{head}; mata en {hits} golpes ({time})"),
    };
    whole.say(lang)
}

fn dealt(damage: Option<f64>, lang: Lang) -> Text {
    let Some(damage) = damage else { return words::unreachable() };
    let shown = amount(damage, lang);
    text!("{shown} damage", "{shown} de daño")
}

/// The timed conditions that the summary leaves out, and the hit while they hold.
pub(super) fn opening(report: &TroopsHitReport, lang: Lang) -> Option<String> {
    let opening = report.opening.as_ref()?;
    let held = |span: &ConditionSpan| {
        let condition = &span.id.name;
        let troop = &span.on.name;
        let when = words::duration(span, lang);
        text!("{condition} on {troop} {when}", "{condition} en {troop} {when}").say(lang)
    };
    let conditions = words::list(opening.conditions.iter().map(held));
    let dealt = dealt(opening.damage, lang);
    let sentence = text!(
        "That leaves out {conditions}. At the start of a fight: {dealt}",
        "No se cuenta {conditions}. Al empezar un combate: {dealt}";
        dealt
    );
    Some(sentence.say(lang))
}

fn explain(
    report: &TroopsHitReport,
    figures: &HitFigures,
    explanation: &HitExplanation,
    lang: Lang,
) -> String {
    let attack = name_of(report.attack.as_ref());
    let armor = name_of(report.armor.as_ref());
    let mut rows = vec![
        vec![text!("Damage", "Daño").say(lang), figure(figures.base, lang)],
        vec![
            text!("Cell: {attack} against {armor}", "Casilla: {attack} contra {armor}").say(lang),
            format!("{}%", figure(figures.percent, lang)),
            explanation.cell.clone().unwrap_or_default(),
        ],
        vec![text!("Armour points", "Puntos de armadura").say(lang), figure(figures.points.0, lang)],
        vec![text!("Armour factor", "Factor de armadura").say(lang), figure(figures.factor, lang)],
    ];
    if let Some(bonus) = figures.bonus {
        rows.insert(1, vec![text!("Class bonus", "Bonificación de clase").say(lang), figure(bonus, lang)]);
    }
    if let Some(product) = explanation.product {
        let label = text!("Damage × cell × factor", "Daño × casilla × factor");
        rows.push(vec![label.say(lang), lang.rounded(product, UNROUNDED_DECIMALS)]);
    }
    let unrounded = lang.rounded(explanation.unrounded, UNROUNDED_DECIMALS);
    rows.push(vec![text!("Before rounding", "Antes de redondear").say(lang), unrounded]);
    let inputs = columns(rows);
    let steps = columns(explanation.workings.iter().map(|working| {
        let setting = format!("{} = {}", working.name, figure(working.value, lang));
        vec![working.rule.clone(), setting, working.place.clone()]
    }));
    let title = text!("The rules set:", "Las reglas fijan:").say(lang);
    format!("\n{inputs}\n{title}\n{steps}")
}
