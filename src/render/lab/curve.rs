//! The difficulty curve: each team's rating against its level, and the trend through them.

use rulepack_base::{Lang, text};

use super::chart::{Axis, WIDTH, circle, frame, path, words};
use super::standings::label;
use super::{Rows, headings};
use crate::query::{RatedTeam, TournamentReport};
use crate::render::html::Html;

const HEIGHT: f64 = 460.0;
// The edges of the plot. In SVG, y grows downwards.
const LEFT: f64 = 70.0;
const RIGHT: f64 = WIDTH - 20.0;
const BOTTOM: f64 = HEIGHT - 50.0;
const TOP: f64 = 14.0;

/// The table of the teams that the chart numbers.
pub(super) fn key(report: &TournamentReport, lang: Lang) -> Rows {
    let head = text!("Mark|Level|Rating|From the trend|Team", "Marca|Nivel|Elo|Sobre la tendencia|Equipo");
    let mut rows = vec![headings(&head, lang)];
    for (index, team) in report.outliers().into_iter().enumerate() {
        rows.push(vec![
            (index + 1).to_string(),
            lang.decimal(team.level, 1),
            team.rating.points.to_string(),
            format!("{:+.0}", team.lead()),
            label(team),
        ]);
    }
    rows
}

pub(super) fn chart(report: &TournamentReport, lang: Lang) -> Html {
    let teams = &report.teams;
    let levels = teams.iter().map(|team| team.level);
    let ratings = teams.iter().flat_map(|team| [team.rating.points.into(), team.usual_rating]);
    let plot = Plot { x: Axis::new(levels, LEFT, RIGHT), y: Axis::new(ratings, BOTTOM, TOP), lang };
    let mut chart = plot.grid();

    let mut by_level: Vec<&RatedTeam> = teams.iter().collect();
    by_level.sort_by(|a, b| a.level.total_cmp(&b.level));
    let trend: Vec<_> = by_level.iter().map(|team| plot.place(team.level, team.usual_rating)).collect();
    chart.push(path("path class=\"trend\"", &trend));
    for team in by_level {
        chart.push(plot.dot(team, "4.5", if team.exact { "exact" } else { "inexact" }));
    }
    for (index, team) in report.outliers().into_iter().enumerate() {
        chart.push(plot.dot(team, "9", "marked"));
        let centre = plot.place(team.level, team.rating.points.into());
        chart.push(words("text class=\"mark\"", centre, &(index + 1).to_string()));
    }

    let x_title = text!("Mean level in the game", "Nivel medio en el juego");
    frame(chart, HEIGHT, x_title.get(lang), text!("Rating", "Elo").get(lang))
}

/// Levels across, and ratings upwards.
struct Plot {
    x: Axis,
    y: Axis,
    lang: Lang,
}

impl Plot {
    fn place(&self, level: f64, rating: f64) -> [f64; 2] {
        [self.x.place(level), self.y.place(rating)]
    }

    fn grid(&self) -> Html {
        let mut grid = Html::default();
        for level in self.x.ticks() {
            let x = self.x.place(level);
            grid.push(path("path class=\"grid\"", &[[x, BOTTOM], [x, TOP]]));
            grid.push(words("text", [x, BOTTOM + 14.0], &level.to_string()));
        }
        for rating in self.y.ticks() {
            let y = self.y.place(rating);
            grid.push(path("path class=\"grid\"", &[[LEFT, y], [RIGHT, y]]));
            grid.push(words("text class=\"end\"", [LEFT - 8.0, y], &rating.to_string()));
        }
        grid
    }

    fn dot(&self, team: &RatedTeam, radius: &str, class: &str) -> Html {
        let level = self.lang.decimal(team.level, 1);
        let hint = format!("{}: {level} / {}", label(team), team.rating.points);
        circle(self.place(team.level, team.rating.points.into()), radius, class, &hint)
    }
}
