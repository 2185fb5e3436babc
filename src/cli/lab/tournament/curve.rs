//! The difficulty curve: each team's rating against its level, and the trend through them.

use rulepack::pbs::text;

use super::results::{Results, Table};
use crate::cli::lab::headings;
use rulepack::render::html::Html;

const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 460.0;
/// The plot's left and right edges, then its bottom and top.
const ACROSS: [f64; 2] = [70.0, WIDTH - 20.0];
const UP: [f64; 2] = [HEIGHT - 50.0, 14.0];
/// The trend at a level is fitted to about this share of the teams, and to no fewer than the second.
const NEIGHBOURS: (f64, usize) = (0.4, 6);
/// How many teams are named on each side of the trend.
const NAMED: usize = 4;

struct Point {
    team: usize,
    level: f64,
    rating: f64,
    /// The rating of the trend at this level.
    usual: f64,
}

pub struct Curve<'a> {
    results: &'a Results<'a>,
    /// By level.
    points: Vec<Point>,
}

impl<'a> Curve<'a> {
    pub fn new(results: &'a Results) -> Self {
        let all: Vec<_> = (results.now.teams.iter().zip(&results.played.standings))
            .map(|(team, standing)| [team.level, standing.rating.points.into()])
            .collect();
        let point = |(team, &[level, rating]): (usize, &[f64; 2])| Point {
            team,
            level,
            rating,
            usual: trend(&all, level),
        };
        let mut points: Vec<_> = all.iter().enumerate().map(point).collect();
        points.sort_by(|a, b| a.level.total_cmp(&b.level));
        Self { results, points }
    }

    /// The teams furthest above the trend and furthest below it, by more than their margins.
    fn outliers(&self) -> Vec<&Point> {
        let margin = |point: &Point| f64::from(self.results.played.standings[point.team].rating.margin);
        let mut all: Vec<_> =
            self.points.iter().filter(|it| (it.rating - it.usual).abs() > margin(it)).collect();
        all.sort_by(|a, b| (b.rating - b.usual).total_cmp(&(a.rating - a.usual)));
        let (above, below) = all.split_at(all.partition_point(|it| it.rating > it.usual));
        [&above[..NAMED.min(above.len())], &below[below.len().saturating_sub(NAMED)..]].concat()
    }

    /// The numbered teams of the chart.
    pub fn key(&self) -> Table {
        let head =
            text!("Mark|Level|Rating|From the trend|Team", "Marca|Nivel|Elo|Sobre la tendencia|Equipo");
        let rows =
            (1..).zip(self.outliers()).map(|(mark, Point { team, level, rating, usual }): (u32, _)| {
                let gap = format!("{:+.0}", rating - usual);
                vec![
                    mark.to_string(),
                    format!("{level:.1}"),
                    rating.to_string(),
                    gap,
                    self.results.label(*team),
                ]
            });
        [headings(&head, self.results.lang)].into_iter().chain(rows).collect()
    }

    pub fn chart(&self) -> Html {
        let (results, outliers) = (self.results, self.outliers());
        let x = Axis::new(self.points.iter().map(|it| it.level), ACROSS);
        let y = Axis::new(self.points.iter().flat_map(|it| [it.rating, it.usual]), UP);
        let mut chart = Html::default();
        for (value, at) in x.ticks() {
            chart.push(path("path class=\"grid\"", &[[at, UP[0]], [at, UP[1]]]));
            chart.push(words("text", [at, UP[0] + 14.0], &value));
        }
        for (value, at) in y.ticks() {
            chart.push(path("path class=\"grid\"", &[[ACROSS[0], at], [ACROSS[1], at]]));
            chart.push(words("text class=\"end\"", [ACROSS[0] - 8.0, at], &value));
        }
        let level = results.say(&text!("Mean level in the game", "Nivel medio en el juego"));
        chart.push(words("text", [(ACROSS[0] + ACROSS[1]) / 2.0, HEIGHT - 12.0], &level));
        let rating = results.say(&text!("Rating", "Elo"));
        chart.push(words("text transform=\"rotate(-90)\"", [-(UP[0] + UP[1]) / 2.0, 12.0], &rating));
        let line: Vec<_> = self.points.iter().map(|it| [x.place(it.level), y.place(it.usual)]).collect();
        chart.push(path("path class=\"trend\"", &line));
        let dot = |point: &Point, radius: &str, look: &str| {
            let hint = format!("{}: {:.1}, {}", results.label(point.team), point.level, point.rating);
            let [cx, cy] = [x.place(point.level), y.place(point.rating)].map(|at| format!("{at:.1}"));
            let attributes = [("cx", cx.as_str()), ("cy", &cy), ("r", radius), ("class", look)];
            Html::with("circle", &attributes, Html::element("title", hint))
        };
        for point in &self.points {
            chart.push(dot(point, "4.5", if results.is_exact(&[point.team]) { "exact" } else { "inexact" }));
        }
        for (mark, point) in (1..=outliers.len()).zip(outliers) {
            chart.push(dot(point, "9", "marked"));
            let at = [x.place(point.level), y.place(point.rating)];
            chart.push(words("text class=\"mark\"", at, &mark.to_string()));
        }
        let (frame, label) = (format!("0 0 {WIDTH} {HEIGHT}"), format!("{rating} / {level}"));
        Html::with("svg class=\"chart\" role=\"img\"", &[("viewBox", &frame), ("aria-label", &label)], chart)
    }
}

/// The rating to expect at a level, from a line through the teams near it, the nearest counting most.
fn trend(all: &[[f64; 2]], level: f64) -> f64 {
    let mut distances: Vec<_> = all.iter().map(|it| (it[0] - level).abs()).collect();
    distances.sort_by(f64::total_cmp);
    let near = ((all.len() as f64 * NEIGHBOURS.0) as usize).max(NEIGHBOURS.1).min(all.len());
    let reach = 1.25 * distances[near - 1] + 1.0;
    let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
        let weight = |x: f64| (1.0 - (x / reach) * (x / reach)).max(0.0);
        all.iter().map(|it| weight(it[0] - level) * term(it[0] - level, it[1])).sum()
    };
    let total = sum(&|_, _| 1.0);
    let (mean_x, mean_y) = (sum(&|x, _| x) / total, sum(&|_, y| y) / total);
    let spread = sum(&|x, _| (x - mean_x) * (x - mean_x));
    let slope = if spread < 1e-6 { 0.0 } else { sum(&|x, y| (x - mean_x) * (y - mean_y)) / spread };
    mean_y - slope * mean_x
}

/// Round numbers that enclose some values, laid between two edges.
struct Axis {
    low: f64,
    step: f64,
    steps: f64,
    edges: [f64; 2],
}

impl Axis {
    fn new(values: impl Iterator<Item = f64>, edges: [f64; 2]) -> Self {
        let (least, most) = values.fold((f64::MAX, f64::MIN), |(a, b), value| (a.min(value), b.max(value)));
        let mut round = (0..12).flat_map(|power| [1, 2, 5].map(|digit| (digit * 10_u64.pow(power)) as f64));
        let step = round.find(|step| most - least <= 10.0 * step).unwrap_or(most - least);
        let low = (least / step).floor() * step;
        Self { low, step, steps: ((most - low) / step).floor() + 1.0, edges }
    }

    fn place(&self, value: f64) -> f64 {
        self.edges[0] + (self.edges[1] - self.edges[0]) * (value - self.low) / (self.step * self.steps)
    }

    fn ticks(&self) -> impl Iterator<Item = (String, f64)> {
        let values = (0..=self.steps as u32).map(|tick| self.low + f64::from(tick) * self.step);
        values.map(|value| (value.to_string(), self.place(value)))
    }
}

fn path(tag: &'static str, through: &[[f64; 2]]) -> Html {
    let points: Vec<_> = through.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
    Html::with(tag, &[("d", &format!("M{}", points.join("L")))], "")
}

fn words(tag: &'static str, [x, y]: [f64; 2], content: &str) -> Html {
    Html::with(tag, &[("x", &format!("{x:.1}")), ("y", &format!("{y:.1}"))], content)
}
