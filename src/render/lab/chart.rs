//! The parts of a chart in SVG, where y grows downwards.

use crate::render::html::Html;

pub(super) const WIDTH: f64 = 1000.0;
/// An axis has about this many steps at most.
const MOST_STEPS: f64 = 10.0;
/// How far the title of an axis is from the edge.
const TITLE_INSET: f64 = 12.0;

/// A whole chart, with the titles of its axes.
pub(super) fn frame(mut drawing: Html, height: f64, x_title: &str, y_title: &str) -> Html {
    drawing.push(words("text", [WIDTH / 2.0 + 2.0 * TITLE_INSET, height - TITLE_INSET], x_title));
    drawing.push(words("text transform=\"rotate(-90)\"", [TITLE_INSET - height / 2.0, TITLE_INSET], y_title));
    let view = format!("0 0 {WIDTH} {height}");
    let description = format!("{y_title} / {x_title}");
    Html::with(
        "svg class=\"chart\" role=\"img\"",
        &[("viewBox", &view), ("aria-label", &description)],
        drawing,
    )
}

/// Round numbers that enclose some values, laid between two edges.
pub(super) struct Axis {
    lowest: f64,
    step: f64,
    step_count: f64,
    start: f64,
    end: f64,
}

impl Axis {
    pub fn new(values: impl Iterator<Item = f64> + Clone, start: f64, end: f64) -> Self {
        let least = values.clone().reduce(f64::min).unwrap_or_default();
        let most = values.reduce(f64::max).unwrap_or_default();
        let step = round_step(most - least);
        let lowest = (least / step).floor() * step;
        let step_count = ((most - lowest) / step).floor() + 1.0;
        Self { lowest, step, step_count, start, end }
    }

    /// From 0, in so many steps of this size.
    pub fn exact(step: f64, step_count: f64, start: f64, end: f64) -> Self {
        Self { lowest: 0.0, step, step_count, start, end }
    }

    pub fn place(&self, value: f64) -> f64 {
        let share = (value - self.lowest) / (self.step * self.step_count);
        self.start + (self.end - self.start) * share
    }

    pub fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.step_count as u32).map(|tick| self.lowest + f64::from(tick) * self.step)
    }
}

/// The smallest of 1, 2, 5, 10, 20, 50 and so on that covers a range in few enough steps.
pub(super) fn round_step(range: f64) -> f64 {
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

pub(super) fn path(tag: &'static str, through: &[[f64; 2]]) -> Html {
    let points: Vec<_> = through.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
    Html::with(tag, &[("d", &format!("M{}", points.join("L")))], "")
}

pub(super) fn words(tag: &'static str, [x, y]: [f64; 2], content: &str) -> Html {
    Html::with(tag, &[("x", &format!("{x:.1}")), ("y", &format!("{y:.1}"))], content)
}

/// A dot, with what pointing at it shows.
pub(super) fn circle(centre: [f64; 2], radius: &str, class: &str, hint: &str) -> Html {
    let [x, y] = centre.map(|at| format!("{at:.1}"));
    let attributes = [("cx", x.as_str()), ("cy", &y), ("r", radius), ("class", class)];
    Html::with("circle", &attributes, Html::element("title", hint))
}
