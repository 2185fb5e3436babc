//! The report of `rank`, as text and as a page.

use rulepack_base::{Lang, Text, text};

use super::standings::INEXACT;
use super::writer::Page;
use super::{Rows, headings, numbers_then_name, stopped_battles};
use crate::query::{RankReport, RankedRecord, Ranking};
use crate::render::html::{self, Html};
use crate::render::{narrate, safe};

/// The text shows this many records from each end of a ranking.
const SHOWN: usize = 10;
/// On the page, a gain of this size has the deepest colour.
const DEEPEST_GAIN: f64 = 0.25;

/// The best and the worst of each ranking.
pub fn rank(report: &RankReport, lang: Lang) -> String {
    let mut lines = vec![terms(report).say(lang)];
    for ranking in &report.rankings {
        let [title, meaning] = subject(ranking);
        lines.push(format!("\n{}. {}", title.get(lang), meaning.get(lang)));
        let mut rows = rows(ranking, lang);
        if ranking.records.len() > 2 * SHOWN {
            rows.splice(1 + SHOWN..rows.len() - SHOWN, [vec!["...".to_owned()]]);
        }
        lines.extend(numbers_then_name(&rows).lines());
    }
    lines.push(String::new());
    lines.push(key().say(lang));
    if report.rankings.iter().any(|ranking| ranking.records.len() > 2 * SHOWN) {
        let advice = text!(
            "`--html FILE` and `--format json` give every row.",
            "`--html ARCHIVO` y `--format json` dan todas las filas."
        );
        lines.push(advice.say(lang));
    }
    lines.extend(exactness(report).map(|warning| safe(warning.get(lang)).into_owned()));
    lines.join("\n") + "\n"
}

/// Every row of each ranking. `game` goes in the title.
pub fn rank_page(report: &RankReport, game: &str, lang: Lang) -> String {
    let mut page = Page::new(report, lang);
    page.paragraph(terms(report));
    page.paragraph(key());
    for note in exactness(report).into_iter().chain(rank_problems(report)) {
        page.paragraph(note);
    }
    for ranking in &report.rankings {
        let [title, meaning] = subject(ranking);
        page.heading(title);
        page.paragraph(meaning);
        let rows = rows(ranking, lang);
        let cells = |(row, record): (&Vec<String>, &RankedRecord)| {
            let mut cells: Vec<_> = row.iter().map(|cell| Html::element("td", cell)).collect();
            // What may be luck stays white.
            let shade = if record.beyond_noise { record.gain / DEEPEST_GAIN } else { 0.0 };
            cells[1] = html::shaded_cell(&row[1], shade);
            cells
        };
        let table = html::table_of_cells(&rows[0], rows[1..].iter().zip(&ranking.records).map(cells));
        page.body.push(Html::element("div class=\"figures\"", table));
    }
    page.finish(&text!("Rankings: {game}", "Clasificaciones: {game}"))
}

/// The errors that the rankings went on from: battles that a faulty rule stopped.
pub fn rank_problems(report: &RankReport) -> Vec<Text> {
    report.rankings.iter().filter_map(|ranking| ranking.stopped.as_ref()).map(stopped_battles).collect()
}

fn terms(report: &RankReport) -> Text {
    let RankReport { battles, members, level, species_count, seed, .. } = report;
    text!(
        "Each ranking is from {battles} battles between random teams of {members} at level {level}, out of \
         {species_count} species, with seed {seed}.",
        "Cada clasificación sale de {battles} combates entre equipos al azar de {members} al nivel {level}, entre \
         {species_count} especies, con la semilla {seed}."
    )
}

fn key() -> Text {
    text!(
        "A gain of +10 means that a team with it wins 60% of battles that would be even. In each ranking, the chance \
         that luck alone puts any row beyond noise is at most 5%.",
        "Una ganancia de +10 significa que un equipo que lo lleva gana el 60% de unos combates que estarían igualados. \
         En cada clasificación, la probabilidad de que el azar dé algún «sí» es como mucho del 5%."
    )
}

fn exactness(report: &RankReport) -> Option<Text> {
    let warning = narrate::inexact(&Vec::from_iter(report.gaps.iter().cloned()))?;
    if report.rankings.iter().flat_map(|ranking| &ranking.records).all(|record| record.exact) {
        return Some(warning);
    }
    Some(text!(
        "{warning} A row marked {INEXACT} was played without its effect.",
        "{warning} Las filas marcadas con {INEXACT} se jugaron sin su efecto.";
        warning
    ))
}

/// A ranking's title, and what its gains are measured against.
fn subject(ranking: &Ranking) -> [Text; 2] {
    match ranking.table {
        "moves" => [
            text!("Moves", "Movimientos"),
            text!(
                "Each is compared with the other moves that its users could know.",
                "Cada uno se compara con los otros movimientos que podrían saber sus usuarios."
            ),
        ],
        "abilities" => [
            text!("Abilities", "Habilidades"),
            text!("Each is compared with having no ability.", "Cada una se compara con no tener habilidad."),
        ],
        _ => [
            text!("Species", "Especies"),
            text!("Each is compared with an average species.", "Cada una se compara con una especie media."),
        ],
    }
}

fn rows(ranking: &Ranking, lang: Lang) -> Rows {
    let head = text!(
        "#|Gain|95% interval|Battles|Beyond noise|Name",
        "#|Ganancia|Intervalo del 95%|Combates|Más allá del azar|Nombre"
    );
    let points =
        |gain: f64| format!("{}{}", if gain > 0.0 { "+" } else { "" }, lang.decimal(100.0 * gain, 1));
    let mut rows = vec![headings(&head, lang)];
    for (place, record) in (1..).zip(&ranking.records) {
        let [low, high] = record.interval.map(points);
        let verdict = if record.beyond_noise { text!("yes", "sí") } else { text!("no", "no") };
        rows.push(vec![
            format!("{place}"),
            points(record.gain),
            text!("{low} to {high}", "{low} a {high}").say(lang),
            record.battles.to_string(),
            verdict.say(lang),
            format!("{}{}", record.name, if record.exact { "" } else { INEXACT }),
        ]);
    }
    rows
}
