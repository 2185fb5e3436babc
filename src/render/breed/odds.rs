//! A pair's odds as tables with bars.

use indexmap::IndexMap;
use rulepack_base::{Lang, Text, text};
use rulepack_rules::breeding::{EggOdds, WantOdds};

use super::line;
use crate::query::BreedOddsReport;
use crate::query::creature_words::label_of;
use crate::render::{Align, Table};

/// The length of the bar for a certainty.
const BAR_WIDTH: f64 = 24.0;
/// The least widths of a name and of a percentage, so that the tables line up with each other.
const NAME_WIDTH: usize = 18;
const PERCENT_WIDTH: usize = "100.00%".len();
/// More equally likely values than this share one row.
const LONGEST_EVEN_TABLE: usize = 8;
/// Chances that differ by less than this are shown as equal.
const ROUNDING: f64 = 1e-12;
/// A chance below this gets more decimals.
const SMALL_CHANCE: f64 = 0.001;

/// A value and its chance.
type Row = (String, f64);

/// The pair, how it gets on, and a table for each trait of its eggs.
pub fn breed_odds(report: &BreedOddsReport, lang: Lang) -> String {
    let [one, other] = report.parents.each_ref().map(|parent| label_of(parent, lang));
    let mut parts = vec![line(format!("{one} + {other}")) + &line(&report.courtship)];
    if let Some(odds) = &report.odds {
        parts.extend(trait_tables(odds, lang));
        parts.push(ivs(odds, lang));
        parts.extend(iv_matches(odds, lang));
        parts.push(line(shiny(odds).get(lang)));
    }
    if let Some(wanted) = report.want {
        parts.push(line(want(wanted, lang).get(lang)));
    }
    parts.join("\n")
}

fn percent(chance: f64, lang: Lang) -> String {
    let is_small = chance > 0.0 && chance < SMALL_CHANCE;
    lang.percent(chance, if is_small { 4 } else { 2 })
}

fn table(title: Text, rows: Vec<Row>, lang: Lang) -> String {
    let cells = rows.iter().map(|(name, chance)| [name.clone(), percent(*chance, lang)]);
    let table = Table::new(cells).align(&[Align::Left, Align::Right]);
    let lines = table.least_widths(&[NAME_WIDTH, PERCENT_WIDTH]).indent(2).lines();

    let mut out = line(title.get(lang));
    for (figures, (_, chance)) in lines.iter().zip(&rows) {
        let bar = "█".repeat((chance * BAR_WIDTH).round() as usize);
        out += &line(format!("{figures} {bar}").trim_end());
    }
    out
}

/// The likeliest first, or one row if there are many and all are as likely.
fn ranked(chances: &IndexMap<String, f64>, lang: Lang) -> Vec<Row> {
    let mut rows = Vec::from_iter(chances.clone());
    rows.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let count = rows.len();
    if let [(_, most), .., (_, least)] = rows[..]
        && count > LONGEST_EVEN_TABLE
        && most - least < ROUNDING
    {
        return vec![(text!("each of {count}", "cada opción de {count}").say(lang), most)];
    }
    rows
}

fn trait_tables(odds: &EggOdds, lang: Lang) -> Vec<String> {
    let genders = odds.gender.iter().map(|(gender, &chance)| (gender.text().say(lang), chance));
    let moves =
        odds.move_origins.iter().map(|way| (format!("{}: {}", way.r#move, way.text.get(lang)), way.chance));
    vec![
        table(text!("Species", "Especie"), ranked(&odds.species, lang), lang),
        table(text!("Gender", "Sexo"), genders.collect(), lang),
        table(text!("Ability", "Habilidad"), ranked(&odds.ability, lang), lang),
        table(text!("Nature", "Naturaleza"), ranked(&odds.nature, lang), lang),
        table(text!("Ball", "Ball"), ranked(&odds.ball, lang), lang),
        table(text!("Steps to hatch", "Pasos para eclosionar"), ranked(&odds.hatch_steps, lang), lang),
        table(text!("Moves", "Movimientos"), moves.collect(), lang),
    ]
}

fn ivs(odds: &EggOdds, lang: Lang) -> String {
    let rows = odds.ivs.iter().map(|(stat, chances)| [stat.clone(), iv_row(chances, lang)]);
    // One less, so that these start where the widest percentage of the other tables would.
    let table = Table::new(rows).least_widths(&[NAME_WIDTH - 1]).indent(2);
    format!("{}\n{table}", text!("IVs", "IV").get(lang))
}

/// The IVs that are likelier than the rest, and then the rest.
fn iv_row(chances: &[f64], lang: Lang) -> String {
    let least = chances.iter().copied().fold(1.0, f64::min);
    let mut parts = Vec::new();
    for (iv, &chance) in chances.iter().enumerate() {
        if chance > least + ROUNDING {
            parts.push(format!("{iv}: {}", percent(chance, lang)));
        }
    }
    if least > 0.0 {
        let each = percent(least, lang);
        let top = chances.len().saturating_sub(1);
        let rest = if parts.is_empty() {
            text!("0 to {top}: {each} each", "de 0 a {top}: {each} cada uno")
        } else {
            text!("others: {each} each", "los demás: {each} cada uno")
        };
        parts.push(rest.say(lang));
    }
    parts.join(", ")
}

/// How many IVs equal a parent's. With no parent's IV known, there is nothing to show.
fn iv_matches(odds: &EggOdds, lang: Lang) -> Option<String> {
    if !odds.iv_match_count.iter().skip(1).any(|&chance| chance > 0.0) {
        return None;
    }
    let possible = odds.iv_match_count.iter().enumerate().filter(|(_, chance)| **chance > 0.0);
    let rows = possible.map(|(count, &chance)| (count.to_string(), chance));
    Some(table(text!("IVs equal to a parent's", "IV iguales a los de un progenitor"), rows.collect(), lang))
}

fn shiny(odds: &EggOdds) -> Text {
    if odds.shiny <= 0.0 {
        return text!("Shiny: never", "Variocolor: nunca");
    }
    let one_in = odds.shiny.recip();
    let rolls = odds.shiny_rolls;
    text!("Shiny: 1 in {one_in:.0} (rolls: {rolls})", "Variocolor: 1 de cada {one_in:.0} (tiradas: {rolls})")
}

fn want(wanted: WantOdds, lang: Lang) -> Text {
    let Some(expected_eggs) = wanted.expected_eggs else {
        return text!(
            "The egg you want: these parents never lay it.",
            "El huevo que buscas: esta pareja nunca lo pone."
        );
    };
    let chance = percent(wanted.chance, lang);
    let eggs = lang.decimal(expected_eggs, 1);
    let steps = wanted.expected_steps.map_or("∞".to_owned(), |steps| lang.decimal(steps, 0));
    text!(
        "The egg you want: {chance}. On average it takes {eggs} eggs and {steps} steps, not counting hatching.",
        "El huevo que buscas: {chance}. De media hacen falta {eggs} huevos y {steps} pasos, sin contar la eclosión."
    )
}
