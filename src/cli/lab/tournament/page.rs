//! A tournament's report: one page that needs no other file.

use std::collections::HashMap;

use rulepack::lab::Match;
use rulepack::pbs::{Text, text};

use super::curve::Curve;
use super::results::{INEXACT, Results, Table};
use crate::cli::lab::headings;
use rulepack::render::html::{self, Heat, Html};

/// With more teams than this, the matrix has colours and no figures.
const LABELLED: usize = 24;
/// With more than this, it shows a sample of them.
const MAPPED: usize = 200;

pub fn page(results: &Results) -> String {
    let heading = |title: Text| Html::element("h2", results.say(&title));
    let note = |words: Text| Html::element("p", results.say(&words));
    let mut body = vec![Html::element("p", results.terms()), Html::element("p", results.exactness())];
    body.extend(results.now.left_out.iter().cloned().chain(results.stoppage()).map(note));
    if results.before.is_some() {
        body.push(heading(text!("What changed", "Qué ha cambiado")));
        body.push(note(text!(
            "Both packs played the same battles with the same dice. A score is the share of battles won, a draw being \
             half. In each table, the chance that luck alone puts any row beyond noise is at most 5%.",
            "Los dos paquetes jugaron los mismos combates con los mismos dados. Los puntos son la parte de combates \
             ganados; un empate vale medio. En cada tabla, la probabilidad de que el azar dé algún «sí» es como mucho \
             del 5%."
        )));
        body.extend(results.changes().into_iter().flat_map(|it| [Html::element("h3", it.0), figures(it.1)]));
    }
    let curve = Curve::new(results);
    body.extend([
        heading(text!("Difficulty curve", "Curva de dificultad")),
        note(text!(
            "Each dot is a team; a hollow one is not exact. The line is the usual rating at each level. The numbered \
             teams are furthest from it: those above are spikes, and those below are easy for their level.",
            "Cada punto es un equipo; los huecos no son exactos. La línea es el Elo habitual en cada nivel. Los equipos \
             numerados son los que más se alejan: los de arriba son picos y los de abajo son fáciles para su nivel."
        )),
        curve.chart(),
        figures(curve.key()),
        heading(text!("Who beats whom", "Quién gana a quién")),
        note(text!(
            "Each cell is the row's score against the column, the strongest first. Blue wins, orange loses, and white \
             is even, so blue below the diagonal is an upset. Point at a cell for its wins, losses and draws.",
            "Cada casilla son los puntos de la fila contra la columna, de más fuerte a más débil. El azul gana, el \
             naranja pierde y el blanco iguala: un azul bajo la diagonal es una sorpresa. Señala una casilla para ver \
             victorias, derrotas y empates."
        )),
        matrix(results),
        heading(text!("Ratings", "Clasificación")),
        note(text!(
            "A team rated 400 above another wins ten battles for each that it loses.",
            "Un equipo con 400 de Elo más que otro gana diez combates por cada uno que pierde."
        )),
        figures(results.standings()),
    ]);
    let missing = results.missing();
    if !missing.is_empty() {
        let head = headings(&text!("Section to write|Teams", "Sección que falta|Equipos"), results.lang);
        let rows = missing
            .iter()
            .map(|(gap, ids)| vec![format!("[{},{}]", gap.section(), gap.id()), ids.join("; ")]);
        body.extend([heading(text!("Missing effects", "Efectos que faltan")), html::table(&head, rows)]);
    }
    let folder = std::path::absolute(&results.args.pack).unwrap_or_default();
    let name = folder.iter().rfind(|part| !part.eq_ignore_ascii_case("PBS")).unwrap_or_default().display();
    let title = results.say(&text!("Tournament: {name}", "Torneo: {name}"));
    html::page(&title, results.lang, &Html::from_iter(body))
}

fn figures(table: Table) -> Html {
    match &table[..] {
        [head, rows @ ..] if !rows.is_empty() => {
            Html::element("div class=\"figures\"", html::table(head, rows.iter().cloned()))
        }
        _ => Html::default(),
    }
}

fn matrix(results: &Results) -> Html {
    let stride = results.ranking.len().div_ceil(MAPPED);
    let teams: Vec<usize> = results.ranking.iter().copied().step_by(stride).collect();
    let names: Vec<_> = teams.iter().map(|&team| results.label(team)).collect();
    let exact: Vec<_> = teams.iter().map(|&team| results.is_exact(&[team])).collect();
    let both_ways =
        |Match { teams: [a, b], run, .. }: &Match| [([*a, *b], run.tally), ([*b, *a], run.tally.reversed())];
    let tallies: HashMap<_, _> = results.played.matches.iter().flat_map(both_ways).collect();
    let is_dense = teams.len() > LABELLED;
    let map = html::heat_map("", &names, &names, |row, column| {
        let Some(tally) = tallies.get(&[teams[row], teams[column]]).filter(|tally| tally.battles > 0) else {
            return Heat::default();
        };
        let mark = if exact[row] && exact[column] { "" } else { INEXACT };
        let ([wins, losses], draws) = (tally.wins, tally.draws);
        Heat {
            label: if is_dense { String::new() } else { format!("{:.0}{mark}", 100.0 * tally.score()) },
            hint: format!("{} / {}: {wins}-{losses}-{draws}", names[row], names[column]),
            level: Some(2.0 * tally.score() - 1.0),
        }
    });
    let sample = text!(
        "It shows one team in {stride}. `--matches-csv` writes every match.",
        "Muestra un equipo de cada {stride}. `--matches-csv` escribe todos los enfrentamientos."
    );
    let sample = (stride > 1).then(|| Html::element("p", results.say(&sample)));
    sample
        .into_iter()
        .chain([Html::element(if is_dense { "div class=\"dense\"" } else { "div" }, map)])
        .collect()
}
