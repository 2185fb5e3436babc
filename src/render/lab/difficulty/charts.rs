//! Two charts along the order of play: the share of teams that win, and the levels.

use rulepack_base::{Lang, Text, text};

use crate::query::{DifficultyReport, PlayerResult, TrainerDifficulty};
use crate::render::html::Html;
use crate::render::lab::chart::{self, Axis, WIDTH, path, words};

const LEFT: f64 = 70.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 16.0;
/// The room under a plot, for its axis.
const FOOT: f64 = 46.0;
const WINS_HEIGHT: f64 = 380.0;
const LEVELS_HEIGHT: f64 = 240.0;
/// The numbers of the spikes stand this far under their dots.
const MARK_DROP: f64 = 16.0;
const MARK_RADIUS: f64 = 10.0;

/// The fights across, and some value upwards.
struct Plot<'a> {
    fights: &'a [TrainerDifficulty],
    y: Axis,
    height: f64,
    lang: Lang,
    drawing: Html,
}

pub(super) fn wins(report: &DifficultyReport, lang: Lang) -> Html {
    let y = Axis::exact(20.0, 5.0, WINS_HEIGHT - FOOT - MARK_DROP - MARK_RADIUS, TOP);
    let mut plot = Plot::new(report, y, WINS_HEIGHT, "%", lang);
    let mut legend = vec![("casual", text!("Casual", "Casual")), ("careful", text!("Careful", "Cuidadoso"))];
    if report.has_old_pack() {
        let earlier = |result: &PlayerResult| result.change.map(|it| 100.0 * it.counts.before.win_rate(0));
        plot.line("casual before", |fight| earlier(&fight.casual));
        plot.line("careful before", |fight| earlier(&fight.careful));
        legend.push(("before", text!("Before the change", "Antes del cambio")));
    }
    plot.line_with_dots("casual", |fight| 100.0 * fight.casual.win_rate, "%");
    plot.line_with_dots("careful", |fight| 100.0 * fight.careful.win_rate, "%");
    plot.mark_spikes();
    plot.finish(&text!("Teams that win", "Equipos que ganan"), &legend)
}

pub(super) fn levels(report: &DifficultyReport, lang: Lang) -> Html {
    let all = report.fights.iter().flat_map(|fight| [fight.level, fight.player_level]).map(f64::from);
    let mut plot = Plot::new(report, Axis::new(all, LEVELS_HEIGHT - FOOT, TOP), LEVELS_HEIGHT, "", lang);
    plot.line("player", |fight| Some(fight.player_level.into()));
    plot.line_with_dots("foe", |fight| fight.level.into(), "");
    let legend = [
        ("foe", text!("The trainer's strongest member", "El miembro más fuerte del entrenador")),
        ("player", text!("The player", "El jugador")),
    ];
    plot.finish(&text!("Level", "Nivel"), &legend)
}

impl<'a> Plot<'a> {
    fn new(report: &'a DifficultyReport, y: Axis, height: f64, unit: &str, lang: Lang) -> Self {
        let mut plot = Self { fights: &report.fights, y, height, lang, drawing: Html::default() };
        for value in plot.y.ticks() {
            let y = plot.y.place(value);
            plot.drawing.push(path("path class=\"grid\"", &[[LEFT, y], [RIGHT, y]]));
            plot.drawing.push(words("text class=\"end\"", [LEFT - 8.0, y], &format!("{value}{unit}")));
        }
        let step = chart::round_step(plot.fights.len() as f64 / 2.0) as usize;
        for (index, fight) in plot.fights.iter().enumerate().filter(|(index, _)| (index + 1) % step == 0) {
            let place = [plot.x(index), height - FOOT + 12.0];
            plot.drawing.push(words("text", place, &fight.number.to_string()));
        }
        plot
    }

    fn x(&self, index: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * (index as f64 + 0.5) / self.fights.len() as f64
    }

    fn line(&mut self, class: &str, value: impl Fn(&TrainerDifficulty) -> Option<f64>) {
        let place = |(index, fight)| Some([self.x(index), self.y.place(value(fight)?)]);
        let points: Vec<_> = self.fights.iter().enumerate().filter_map(place).collect();
        if !points.is_empty() {
            self.drawing.push(Html::with("g", &[("class", class)], path("path class=\"line\"", &points)));
        }
    }

    fn line_with_dots(&mut self, class: &str, value: impl Fn(&TrainerDifficulty) -> f64, unit: &str) {
        self.line(class, |fight| Some(value(fight)));
        for (index, fight) in self.fights.iter().enumerate() {
            let hint = format!("{}. {}: {:.0}{unit}", fight.number, fight.name, value(fight));
            let dot = chart::circle([self.x(index), self.y.place(value(fight))], "3.5", "dot", &hint);
            self.drawing.push(Html::with("g", &[("class", class)], dot));
        }
    }

    fn mark_spikes(&mut self) {
        let mut taken: Vec<[f64; 2]> = Vec::new();
        for (index, fight) in self.fights.iter().enumerate().filter(|(_, fight)| fight.is_spike) {
            let lowest = 100.0 * fight.casual.win_rate.min(fight.careful.win_rate);
            let mut centre = [self.x(index), self.y.place(lowest) + MARK_DROP];
            // A number that would cover another moves up until it is clear.
            while taken.iter().any(|[x, y]| libm::hypot(x - centre[0], y - centre[1]) < 2.0 * MARK_RADIUS) {
                centre[1] -= MARK_RADIUS / 2.0;
            }
            taken.push(centre);
            let mut mark = chart::circle(centre, &MARK_RADIUS.to_string(), "marked", &fight.name);
            mark.push(words("text class=\"mark\"", centre, &fight.number.to_string()));
            self.drawing.push(Html::with("a", &[("href", &format!("#fight-{}", fight.number))], mark));
        }
    }

    /// The chart under its legend, which has the class and the name of each line.
    fn finish(self, y_title: &Text, legend: &[(&str, Text)]) -> Html {
        let lang = self.lang;
        let x_title = text!("Fights, in the order of play", "Combates, en el orden del juego");
        let entry = |(class, name): &(&str, Text)| Html::with("span", &[("class", class)], name.get(lang));
        let mut html = Html::element("p class=\"legend\"", Html::from_iter(legend.iter().map(entry)));
        html.push(chart::frame(self.drawing, self.height, x_title.get(lang), y_title.get(lang)));
        html
    }
}
