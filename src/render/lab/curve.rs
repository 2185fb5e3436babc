//! The difficulty curve: each team's rating against its level, and the trend through them.

use rulepack_base::{Lang, text};

use super::standings::label;
use super::{Rows, headings};
use crate::query::RatedTeam;
use crate::render::html::Html;

const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 460.0;
// The edges of the plot. In SVG, y grows downwards.
const LEFT: f64 = 70.0;
const RIGHT: f64 = WIDTH - 20.0;
const BOTTOM: f64 = HEIGHT - 50.0;
const TOP: f64 = 14.0;
/// How many teams are numbered on each side of the trend.
const NUMBERED: usize = 4;
/// An axis has about this many steps at most.
const MOST_STEPS: f64 = 10.0;

/// How far a team's rating is above the trend.
fn lead(team: &RatedTeam) -> f64 {
    f64::from(team.rating.points) - team.usual_rating
}

/// The teams furthest above the trend and furthest below it, by more than their margins.
fn outliers(teams: &[RatedTeam]) -> Vec<&RatedTeam> {
    let mut far: Vec<_> = teams.iter().filter(|team| lead(team).abs() > team.rating.margin.into()).collect();
    far.sort_by(|a, b| lead(b).total_cmp(&lead(a)));
    let (above, below) = far.split_at(far.partition_point(|team| lead(team) > 0.0));
    let highest = &above[..NUMBERED.min(above.len())];
    let lowest = &below[below.len().saturating_sub(NUMBERED)..];
    [highest, lowest].concat()
}

/// The table of the teams that the chart numbers.
pub(super) fn key(teams: &[RatedTeam], lang: Lang) -> Rows {
    let head = text!("Mark|Level|Rating|From the trend|Team", "Marca|Nivel|Elo|Sobre la tendencia|Equipo");
    let mut rows = vec![headings(&head, lang)];
    for (index, team) in outliers(teams).into_iter().enumerate() {
        rows.push(vec![
            (index + 1).to_string(),
            lang.decimal(team.level, 1),
            team.rating.points.to_string(),
            format!("{:+.0}", lead(team)),
            label(team),
        ]);
    }
    rows
}

pub(super) fn chart(teams: &[RatedTeam], lang: Lang) -> Html {
    let levels = teams.iter().map(|team| team.level);
    let ratings = teams.iter().flat_map(|team| [team.rating.points.into(), team.usual_rating]);
    let plot = Plot { x: Axis::new(levels, LEFT, RIGHT), y: Axis::new(ratings, BOTTOM, TOP), lang };
    let mut chart = plot.grid();

    let x_title = text!("Mean level in the game", "Nivel medio en el juego").say(lang);
    let y_title = text!("Rating", "Elo").say(lang);
    chart.push(words("text", [(LEFT + RIGHT) / 2.0, HEIGHT - 12.0], &x_title));
    chart.push(words("text transform=\"rotate(-90)\"", [-(BOTTOM + TOP) / 2.0, 12.0], &y_title));

    let mut by_level: Vec<&RatedTeam> = teams.iter().collect();
    by_level.sort_by(|a, b| a.level.total_cmp(&b.level));
    let trend: Vec<_> = by_level.iter().map(|team| plot.place(team.level, team.usual_rating)).collect();
    chart.push(path("path class=\"trend\"", &trend));
    for team in by_level {
        chart.push(plot.dot(team, "4.5", if team.exact { "exact" } else { "inexact" }));
    }
    for (index, team) in outliers(teams).into_iter().enumerate() {
        chart.push(plot.dot(team, "9", "marked"));
        let centre = plot.place(team.level, team.rating.points.into());
        chart.push(words("text class=\"mark\"", centre, &(index + 1).to_string()));
    }

    let frame = format!("0 0 {WIDTH} {HEIGHT}");
    let description = format!("{y_title} / {x_title}");
    Html::with(
        "svg class=\"chart\" role=\"img\"",
        &[("viewBox", &frame), ("aria-label", &description)],
        chart,
    )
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
        let [x, y] = self.place(team.level, team.rating.points.into()).map(|at| format!("{at:.1}"));
        let attributes = [("cx", x.as_str()), ("cy", &y), ("r", radius), ("class", class)];
        Html::with("circle", &attributes, Html::element("title", hint))
    }
}

/// Round numbers that enclose some values, laid between two edges.
struct Axis {
    lowest: f64,
    step: f64,
    step_count: f64,
    start: f64,
    end: f64,
}

impl Axis {
    fn new(values: impl Iterator<Item = f64> + Clone, start: f64, end: f64) -> Self {
        let least = values.clone().reduce(f64::min).unwrap_or_default();
        let most = values.reduce(f64::max).unwrap_or_default();
        let step = round_step(most - least);
        let lowest = (least / step).floor() * step;
        let step_count = ((most - lowest) / step).floor() + 1.0;
        Self { lowest, step, step_count, start, end }
    }

    fn place(&self, value: f64) -> f64 {
        let share = (value - self.lowest) / (self.step * self.step_count);
        self.start + (self.end - self.start) * share
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.step_count as u32).map(|tick| self.lowest + f64::from(tick) * self.step)
    }
}

/// The smallest of 1, 2, 5, 10, 20, 50 and so on that covers a range in few enough steps.
fn round_step(range: f64) -> f64 {
    for power in 0..12 {
        for digit in [1.0, 2.0, 5.0] {
            let step = digit * 10_f64.powi(power);
            if range <= MOST_STEPS * step {
                return step;
            }
        }
    }
    range
}

fn path(tag: &'static str, through: &[[f64; 2]]) -> Html {
    let points: Vec<_> = through.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
    Html::with(tag, &[("d", &format!("M{}", points.join("L")))], "")
}

fn words(tag: &'static str, [x, y]: [f64; 2], content: &str) -> Html {
    Html::with(tag, &[("x", &format!("{x:.1}")), ("y", &format!("{y:.1}"))], content)
}
