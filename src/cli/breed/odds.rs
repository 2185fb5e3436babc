//! Prints a pair's odds, as tables with bars or as JSON.

use std::io::{self, Write};

use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::breeding::{BreedingError, EggOdds, Pairing, Want, WantOdds};
use serde_json::{Value, json};

use super::parent::label;
use crate::cli::render::safe;

const BAR_WIDTH: f64 = 24.0;
/// More equally likely values than this share one row.
const LONGEST_EVEN_TABLE: usize = 8;
/// Chances that differ by less than this are shown as equal.
const ROUNDING: f64 = 1e-12;

/// All that there is to say about a pair.
pub struct Report {
    pairing: Pairing,
    odds: Option<EggOdds>,
    wanted: Option<WantOdds>,
}

fn percent(chance: f64) -> String {
    format!("{:.*}%", if chance > 0.0 && chance < 0.001 { 4 } else { 2 }, chance * 100.0)
}

fn table(out: &mut impl Write, title: &str, rows: Vec<(String, f64)>) -> io::Result<()> {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).max(18);
    writeln!(out, "\n{title}")?;
    for (name, chance) in rows {
        let bar = "█".repeat((chance * BAR_WIDTH).round() as usize);
        writeln!(out, "{}", format!("  {:width$} {:>8} {bar}", safe(&name), percent(chance)).trim_end())?;
    }
    Ok(())
}

/// The likeliest first, or one row if there are many and all are as likely.
fn ranked<'a>(chances: impl IntoIterator<Item = (&'a String, &'a f64)>, lang: Lang) -> Vec<(String, f64)> {
    let mut rows: Vec<_> = chances.into_iter().map(|(name, chance)| (name.clone(), *chance)).collect();
    rows.sort_by(|a, b| b.1.total_cmp(&a.1));
    let count = rows.len();
    if count > LONGEST_EVEN_TABLE && rows[0].1 - rows[count - 1].1 < ROUNDING {
        return vec![(text!("each of {count}", "cada opción de {count}").get(lang).to_owned(), rows[0].1)];
    }
    rows
}

/// The IVs that are likelier than the rest, and then the rest.
fn iv_row(chances: &[f64], lang: Lang) -> String {
    let least = chances.iter().copied().fold(1.0, f64::min);
    let likelier = chances.iter().enumerate().filter(|(_, chance)| **chance > least + ROUNDING);
    let mut parts: Vec<_> = likelier.map(|(iv, &chance)| format!("{iv}: {}", percent(chance))).collect();
    let (each, top) = (percent(least), chances.len() - 1);
    let rest = match parts.len() {
        0 => text!("0 to {top}: {each} each", "de 0 a {top}: {each} cada uno"),
        _ => text!("others: {each} each", "los demás: {each} cada uno"),
    };
    parts.extend((least > 0.0).then(|| rest.get(lang).to_owned()));
    parts.join(", ")
}

impl Report {
    pub fn new(mut pairing: Pairing, want: Option<&Want>) -> Result<Self, BreedingError> {
        let breeds = pairing.reason().is_none();
        let odds = breeds.then(|| pairing.odds()).transpose()?;
        let wanted = want.filter(|_| breeds).map(|want| pairing.odds_of(want)).transpose()?;
        Ok(Self { pairing, odds, wanted })
    }

    pub fn json(&self, id: Value, lang: Lang) -> Value {
        let pairing = &self.pairing;
        let mut line =
            json!({"id": id, "compatibility": pairing.compatibility(), "egg_chance": pairing.egg_chance()});
        if let Some(reason) = pairing.reason() {
            line["reason"] = reason.get(lang).into();
        }
        if let Value::Object(odds) = json!(self.odds) {
            line["check_steps"] = pairing.check_steps().into();
            odds.into_iter().for_each(|(key, value)| line[key] = value);
        }
        if let Some(wanted) = self.wanted {
            line["want"] = json!(wanted);
        }
        line
    }

    pub fn write(&self, out: &mut impl Write, lang: Lang) -> io::Result<()> {
        let pairing = &self.pairing;
        let [one, other] =
            pairing.parents().map(|who| label(&who.key(), who.gender, who.item.as_deref(), lang));
        writeln!(out, "{}", safe(&format!("{one} + {other}")))?;
        writeln!(out, "{}", safe(word_courtship(pairing).get(lang)))?;
        let Some(odds) = &self.odds else { return Ok(()) };
        write_tables(odds, out, lang)?;
        self.wanted.map_or(Ok(()), |wanted| writeln!(out, "\n{}", word_want(wanted).get(lang)))
    }
}

/// How well a pair gets on, or why it cannot breed.
pub fn word_courtship(pairing: &Pairing) -> Text {
    if let Some(Text { en, es }) = pairing.reason() {
        return text!("They cannot breed. {en}", "No pueden criar. {es}");
    }
    let (level, chance, steps) = (pairing.compatibility(), pairing.egg_chance(), pairing.check_steps());
    text!(
        "Compatibility {level}: a {chance}% chance of an egg every {steps} steps.",
        "Compatibilidad {level}: un {chance}% de probabilidad de huevo cada {steps} pasos."
    )
}

fn write_tables(odds: &EggOdds, out: &mut impl Write, lang: Lang) -> io::Result<()> {
    let genders = odds.gender.iter().map(|(gender, &chance)| (gender.text().get(lang).to_owned(), chance));
    for (title, rows) in [
        (text!("Species", "Especie"), ranked(&odds.species, lang)),
        (text!("Gender", "Sexo"), genders.collect()),
        (text!("Ability", "Habilidad"), ranked(&odds.ability, lang)),
        (text!("Nature", "Naturaleza"), ranked(&odds.nature, lang)),
        (text!("Ball", "Ball"), ranked(&odds.ball, lang)),
        (text!("Steps to hatch", "Pasos para eclosionar"), ranked(&odds.hatch_steps, lang)),
    ] {
        table(out, title.get(lang), rows)?;
    }
    let moves =
        odds.move_origins.iter().map(|way| (format!("{}: {}", way.r#move, way.text.get(lang)), way.chance));
    table(out, text!("Moves", "Movimientos").get(lang), moves.collect())?;
    writeln!(out, "\n{}", text!("IVs", "IV").get(lang))?;
    for (stat, chances) in &odds.ivs {
        writeln!(out, "  {:18} {}", safe(stat), iv_row(chances, lang))?;
    }
    let matches = odds.iv_match_count.iter().enumerate().filter(|(_, chance)| **chance > 0.0);
    if matches.clone().any(|(count, _)| count > 0) {
        let title = text!("IVs equal to a parent's", "IV iguales a los de un progenitor");
        table(out, title.get(lang), matches.map(|(count, &chance)| (count.to_string(), chance)).collect())?;
    }
    let (one_in, rolls) = (odds.shiny.recip(), odds.shiny_rolls);
    let shiny = if odds.shiny > 0.0 {
        text!(
            "Shiny: 1 in {one_in:.0} (rolls: {rolls})",
            "Variocolor: 1 de cada {one_in:.0} (tiradas: {rolls})"
        )
    } else {
        text!("Shiny: never", "Variocolor: nunca")
    };
    writeln!(out, "\n{}", shiny.get(lang))
}

fn word_want(wanted: WantOdds) -> Text {
    let Some(eggs) = wanted.expected_eggs else {
        return text!(
            "The egg you want: these parents never lay it.",
            "El huevo que buscas: esta pareja nunca lo pone."
        );
    };
    let chance = percent(wanted.chance);
    let steps = wanted.expected_steps.map_or_else(|| "∞".to_owned(), |steps| format!("{steps:.0}"));
    text!(
        "The egg you want: {chance}. On average it takes {eggs:.1} eggs and {steps} steps, not counting hatching.",
        "El huevo que buscas: {chance}. De media hacen falta {eggs:.1} huevos y {steps} pasos, sin contar la eclosión."
    )
}
