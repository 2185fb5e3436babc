//! A tournament's report as one page that needs no other file.

use std::collections::HashMap;

use rulepack_base::{Lang, text};

use super::standings::{self, INEXACT, label};
use super::writer::Page;
use super::{curve, headings, tournament_problems};
use crate::query::{RatedTeam, TournamentReport};
use crate::render::html::{self, Heat, Html};
use crate::render::opponent::policy_notes;

/// With more teams than this, the matrix has colours and no figures.
const MOST_LABELLED: usize = 24;
/// With more teams than this, the matrix shows a sample of them.
const MOST_MAPPED: usize = 200;

/// The difficulty curve, the matrix of wins, the ratings and the missing effects. `game` goes in the title.
pub fn tournament_page(report: &TournamentReport, game: &str, lang: Lang) -> String {
    let mut page = Page::new(report, lang);
    page.paragraph(standings::terms(report));
    page.paragraph(standings::exactness(report));
    for note in policy_notes([report.policy; 2], report.unused_bags) {
        page.paragraph(note);
    }
    for problem in standings::unused(report).into_iter().chain(tournament_problems(report)) {
        page.paragraph(problem);
    }
    if report.has_old_pack() {
        page.changes();
    }
    page.curve();
    page.matrix();
    page.ratings();
    page.missing_effects();
    page.finish(&text!("Tournament: {game}", "Torneo: {game}"))
}

impl Page<'_, TournamentReport> {
    fn changes(&mut self) {
        self.heading(text!("What changed", "Qué ha cambiado"));
        self.paragraph(text!(
            "Both packs played the same battles with the same dice. A score is the share of battles won, a draw being \
             half. In each table, the chance that luck alone puts any row beyond noise is at most 5%.",
            "Los dos paquetes jugaron los mismos combates con los mismos dados. Los puntos son la parte de combates \
             ganados; un empate vale medio. En cada tabla, la probabilidad de que el azar dé algún «sí» es como mucho \
             del 5%."
        ));
        for section in standings::changes(self.report, self.lang) {
            self.body.push(Html::element("h3", section.title));
            self.figures(section.rows);
        }
    }

    fn curve(&mut self) {
        self.heading(text!("Difficulty curve", "Curva de dificultad"));
        self.paragraph(text!(
            "Each dot is a team; a hollow one is not exact. The line is the usual rating at each level. The numbered \
             teams are furthest from it: those above are spikes, and those below are easy for their level.",
            "Cada punto es un equipo; los huecos no son exactos. La línea es el Elo habitual en cada nivel. Los equipos \
             numerados son los que más se alejan: los de arriba son picos y los de abajo son fáciles para su nivel."
        ));
        self.body.push(curve::chart(self.report, self.lang));
        self.figures(curve::key(self.report, self.lang));
    }

    fn matrix(&mut self) {
        self.heading(text!("Who beats whom", "Quién gana a quién"));
        self.paragraph(text!(
            "Each cell is the row's score against the column, the strongest first. Blue wins, orange loses, and white \
             is even, so blue below the diagonal is an upset. Point at a cell for its wins, losses and draws.",
            "Cada casilla son los puntos de la fila contra la columna, de más fuerte a más débil. El azul gana, el \
             naranja pierde y el blanco iguala: un azul bajo la diagonal es una sorpresa. Señala una casilla para ver \
             victorias, derrotas y empates."
        ));
        let stride = self.report.teams.len().div_ceil(MOST_MAPPED).max(1);
        if stride > 1 {
            self.paragraph(text!(
                "It shows one team in {stride}. `--matches-csv` writes every match.",
                "Muestra un equipo de cada {stride}. `--matches-csv` escribe todos los enfrentamientos."
            ));
        }
        let shown: Vec<&RatedTeam> = self.report.teams.iter().step_by(stride).collect();
        self.body.push(heat_map(self.report, &shown));
    }

    fn ratings(&mut self) {
        self.heading(text!("Ratings", "Clasificación"));
        self.paragraph(text!(
            "A team rated 400 above another wins ten battles for each that it loses.",
            "Un equipo con 400 de Elo más que otro gana diez combates por cada uno que pierde."
        ));
        self.figures(standings::ratings(self.report, self.lang));
    }

    fn missing_effects(&mut self) {
        let missing = standings::missing_effects(self.report);
        if missing.is_empty() {
            return;
        }
        self.heading(text!("Missing effects", "Efectos que faltan"));
        let head = headings(&text!("Section to write|Teams", "Sección que falta|Equipos"), self.lang);
        self.body.push(html::table(&head, missing.into_iter().map(Vec::from)));
    }
}

fn heat_map(report: &TournamentReport, teams: &[&RatedTeam]) -> Html {
    let mut tallies = HashMap::new();
    for one in &report.matches {
        let [first, second] = &one.teams;
        if one.run.tally.battles > 0 {
            tallies.insert([first, second], one.run.tally);
            tallies.insert([second, first], one.run.tally.reversed());
        }
    }
    let names: Vec<String> = teams.iter().map(|team| label(team)).collect();
    let is_dense = teams.len() > MOST_LABELLED;
    let map = html::heat_map("", &names, &names, |row, column| {
        let Some(tally) = tallies.get(&[&teams[row].id, &teams[column].id]) else { return Heat::default() };
        let mark = if teams[row].exact && teams[column].exact { "" } else { INEXACT };
        let [wins, losses] = tally.wins;
        Heat {
            label: if is_dense { String::new() } else { format!("{:.0}{mark}", 100.0 * tally.score()) },
            hint: format!("{} / {}: {wins}-{losses}-{}", names[row], names[column], tally.draws),
            level: Some(2.0 * tally.score() - 1.0),
        }
    });
    Html::element(if is_dense { "div class=\"dense\"" } else { "div" }, map)
}
