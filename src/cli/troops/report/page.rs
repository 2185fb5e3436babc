//! The report as one HTML page.

use rulepack::pbs::{Text, text};
use rulepack::rules::troops::{Blow, TroopError, TroopId};

use super::Report;
use crate::cli::troops::{Words, fight, hit, sheet, table};
use rulepack::render::html::{self, Heat, Html};

pub fn html(report: &Report, pack_name: &str) -> Result<String, TroopError> {
    let parts = [attack_table(report.words)?, hits(report)?, duels(report)?, bestiary(report)?];
    let title = report.words.say(text!("{pack_name}: troops", "{pack_name}: tropas"));
    Ok(html::page(&title, report.words.lang, &Html::from_iter(parts)))
}

/// A heading, a note on how to read what follows, and that. Nothing at all if `is_empty`.
fn section(words: Words, is_empty: bool, [title, note]: [Text; 2], content: Html) -> Html {
    let parts = [Html::element("h2", words.say(title)), Html::element("p", words.say(note)), content];
    parts.into_iter().filter(|_| !is_empty).collect()
}

/// The heat of a multiplier: full blue at double, and full orange at nothing.
fn level(multiplier: f64) -> Option<f64> {
    Some(multiplier - 1.0)
}

fn corner(words: Words) -> String {
    words.say(text!("attacker ↓  defender →", "atacante ↓  defensor →"))
}

fn attack_table(words: Words) -> Result<Html, TroopError> {
    let table = table::read(words)?;
    let map = table.heat_map(&corner(words), |cell, row, column| {
        let Some(hit) = cell else { return Heat::default() };
        let (attack, armor) = (&table.rows[row], &table.columns[column]);
        let hint = words.say(text!("{attack} on {armor}", "{attack} contra {armor}"));
        Heat { label: format!("{}%", words.number(hit.percent)), hint, level: level(hit.percent / 100.0) }
    });
    let texts = [
        text!("Attack table", "Tabla de ataques"),
        text!(
            "The share of its damage that each attack type does to each armour type. Blue is more and orange is less.",
            "La parte de su daño que cada tipo de ataque hace a cada tipo de armadura. El azul es más y el naranja, menos."
        ),
    ];
    Ok(section(words, table.is_empty(), texts, map))
}

fn hits(report: &Report) -> Result<Html, TroopError> {
    let (words, hits) = (report.words, report.hits()?);
    let map = hits.heat_map(&corner(words), |cell, row, column| {
        let hint =
            hit::summary(words, Blow::Troops(report.attackers[row], report.members[column]), cell.as_ref());
        let Some(hit) = cell else { return Heat { label: "×".into(), hint, level: None } };
        let multiplier = if hit.base > 0.0 { hit.damage / hit.base } else { 0.0 };
        Heat { label: words.amount(hit.damage), hint, level: level(multiplier) }
    });
    let texts = [
        text!("Troop against troop: one hit", "Tropa contra tropa: un golpe"),
        text!(
            "The damage of one hit, after the table and armour points. Blue is more than the attacker's own figure and orange is less; × is unreachable. Point at a cell for the time to kill.",
            "El daño de un golpe, tras la tabla y los puntos de armadura. El azul es más que la cifra del atacante y el naranja, menos; × es fuera de alcance. Señala una casilla para ver cuánto tarda en matar."
        ),
    ];
    Ok(section(words, hits.is_empty(), texts, map))
}

fn duels(report: &Report) -> Result<Html, TroopError> {
    let (words, duels) = (report.words, report.duels()?);
    let map =
        duels.heat_map(&words.say(text!("troop ↓  foe →", "tropa ↓  rival →")), |duel, _, _| {
            let [own, foe] = duel.armies.each_ref().map(|army| words.army(army));
            let outcome = fight::outcome(words, duel.armies.each_ref(), &duel.fight);
            let hint = words.say(text!("{own} against {foe}. {outcome}", "{own} contra {foe}. {outcome}"));
            let label = if duel.fight.winner.is_some() {
                format!("{:+.0}%", duel.margin * 100.0)
            } else {
                "=".into()
            };
            Heat { label, hint, level: Some(duel.margin) }
        });
    let texts = [
        text!("Troop against troop: a fight at equal cost", "Tropa contra tropa: un combate a igual coste"),
        text!(
            "The share of its HP that the winner keeps, on open ground and with abilities. The row wins in blue and loses in orange; = is a draw. A row that is mostly blue is a bargain.",
            "La parte de sus PV que conserva el ganador, en campo abierto y con habilidades. La fila gana en azul y pierde en naranja; = es un empate. Una fila casi toda azul es una ganga."
        ),
    ];
    Ok(section(words, duels.is_empty(), texts, map))
}

/// The cards by faction, and then those of no faction.
fn bestiary(report: &Report) -> Result<Html, TroopError> {
    let (words, factions) = (report.words, &report.words.troops.rules().data().factions);
    let (mut html, mut rest) = (Html::default(), report.members.clone());
    let mut add = |name: &str, about: &str, members: &[TroopId]| {
        let cards = members.iter().map(|&id| card(words, id)).collect::<Result<Html, _>>()?;
        let title = text!("Bestiary{name}", "Bestiario{name}");
        let cards = Html::element("div class=\"cards\"", cards);
        html.push(section(words, members.is_empty(), [title, Text::new(about, about)], cards));
        Ok(())
    };
    for (id, faction) in factions.iter() {
        let mut members = words.troops.members(id);
        members.retain(|member| report.members.contains(member));
        rest.retain(|member| !members.contains(member));
        add(&format!(": {}", words.named("Faction", factions.key(id))), &faction.description, &members)?;
    }
    add("", "", &rest)?;
    Ok(html)
}

fn card(words: Words, id: TroopId) -> Result<Html, TroopError> {
    let facts = sheet::facts(words, id)?.into_iter();
    let facts = facts.flat_map(|(label, value)| [Html::element("dt", label), Html::element("dd", value)]);
    let parts = [
        Html::element("h3", words.troop(id)),
        Html::element("p", &words.troops.record(id).description),
        Html::element("dl", facts.collect::<Html>()),
    ];
    Ok(Html::element("article", Html::from_iter(parts)))
}
