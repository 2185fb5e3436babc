//! The report of `difficulty` as one page that needs no other file.

use rulepack_base::{Lang, Text, text};

use super::{assumptions, charts, difficulty_problems, words};
use crate::query::{DifficultyReport, TrainerDifficulty};
use crate::render::html::{self, Html};
use crate::render::lab::writer::{Page, figures};
use crate::render::lab::{Rows, headings};

/// The curve in the order of play, its spikes, what a change did, and the assumptions. `game` goes in the title.
pub fn difficulty_page(report: &DifficultyReport, game: &str, lang: Lang) -> String {
    let mut page = Page::new(report, lang);
    page.paragraph(words::terms(report, lang));
    if report.is_whole_game {
        page.body.push(Html::element("p class=\"verdict\"", words::verdict(report).get(lang)));
    }
    let link = text!("See what these figures assume.", "Mira en qué se basan estas cifras.");
    let link = Html::element("a href=\"#assumptions\"", link.get(lang));
    page.body.push(Html::element("p", link));
    for problem in difficulty_problems(report) {
        page.paragraph(problem);
    }
    if report.has_old_pack() {
        page.changes();
    }
    if report.is_whole_game {
        page.curve();
    }
    page.cards();
    if report.is_whole_game {
        page.all_fights();
    }
    page.assumptions();
    page.route();
    page.finish(&text!("Difficulty: {game}", "Dificultad: {game}"))
}

/// Whether a fight has a card of its own.
fn has_card(report: &DifficultyReport, fight: &TrainerDifficulty) -> bool {
    !report.is_whole_game || fight.is_spike || fight.answers.is_some()
}

impl Page<'_, DifficultyReport> {
    fn changes(&mut self) {
        self.heading(text!("What changed", "Qué ha cambiado"));
        let summary = words::change_summary(self.report);
        self.paragraph(text!(
            "The same players met both packs, with the same dice. {summary}",
            "Los mismos jugadores se enfrentaron a los dos paquetes, con los mismos dados. {summary}";
            summary
        ));
        self.figures(words::changes(self.report, self.lang));
        for line in words::in_one_pack(self.report) {
            self.paragraph(line);
        }
    }

    fn curve(&mut self) {
        self.heading(text!("Difficulty curve", "Curva de dificultad"));
        self.paragraph(text!(
            "Lower is harder. A numbered dip is a spike: at least 30 points below the usual fight near it. Point at a \
             dot for its trainer.",
            "Cuanto más abajo, más difícil. Las caídas numeradas son picos: al menos 30 puntos por debajo de lo habitual \
             a su alrededor. Señala un punto para ver su entrenador."
        ));
        self.body.push(charts::wins(self.report, self.lang));
        self.body.push(charts::levels(self.report, self.lang));
    }

    fn cards(&mut self) {
        let mut fights = self.report.hardest();
        fights.retain(|fight| has_card(self.report, fight));
        if fights.is_empty() {
            return;
        }
        self.heading(text!("The hardest fights", "Los combates más difíciles"));
        self.paragraph(words::key());
        let cards = Html::from_iter(fights.into_iter().map(|fight| card(fight, self.lang)));
        self.body.push(Html::element("div class=\"cards fights\"", cards));
    }

    fn all_fights(&mut self) {
        let lang = self.lang;
        self.heading(text!("Every fight", "Todos los combates"));
        let head = text!(
            "#|Trainer|Map|Its team|Player's team|Casual wins|Careful wins|Members lost|Most harmful",
            "#|Entrenador|Mapa|Su equipo|Equipo del jugador|Gana el casual|Gana el cuidadoso|Bajas|El más dañino"
        );
        self.paragraph(text!(
            "A team is its number of members and its highest level. Members lost are the careful player's, on average.",
            "Cada equipo se indica con su número de miembros y su nivel más alto. Las bajas son las del jugador \
             cuidadoso, de media."
        ));
        let rows = self.report.fights.iter().map(|fight| row(self.report, fight, lang));
        let table = html::table_of_cells(&headings(&head, lang), rows);
        self.body.push(Html::element("div class=\"compact\"", table));
    }

    fn assumptions(&mut self) {
        let lang = self.lang;
        let title = text!("What is assumed", "Qué se supone");
        self.body.push(Html::element("h2 id=\"assumptions\"", title.get(lang)));
        let mut list = Html::default();
        for [subject, words] in assumptions::with_omissions(self.report) {
            list.push(Html::element("dt", subject.get(lang)));
            list.push(Html::element("dd", words.get(lang)));
        }
        self.body.push(Html::element("dl class=\"prose\"", list));
        self.paragraph(assumptions::how_to_correct());
        let lines = assumptions::EXAMPLE.iter().map(|line| Html::element("div", line));
        self.body.push(Html::element("div class=\"code\"", Html::from_iter(lines)));
    }

    fn route(&mut self) {
        let lang = self.lang;
        self.heading(text!("What a player can get, in order", "Qué puede conseguir el jugador, por orden"));
        let head = headings(&text!("Map|New species", "Mapa|Especies nuevas"), lang);
        let stops = self.report.route.iter();
        let rows: Rows =
            stops.map(|it| vec![words::map_name(&it.map).say(lang), words::names(&it.species)]).collect();
        self.body.push(Html::element("div class=\"compact\"", html::table(&head, rows)));
    }
}

fn spike_tag(fight: &TrainerDifficulty, lang: Lang) -> Html {
    if !fight.is_spike {
        return Html::default();
    }
    Html::element("span class=\"tag\"", text!("spike", "pico").get(lang))
}

fn card(fight: &TrainerDifficulty, lang: Lang) -> Html {
    let mut title = Html::text(&format!("{}. {}", fight.number, fight.name));
    title.push(spike_tag(fight, lang));
    let mut card = Html::element("h3", title);
    let mut who = vec![Text::same(words::label(fight))];
    who.extend(fight.map.as_ref().map(|_| words::place(fight)));
    card.push(Html::element("p", Vec::from_iter(who.iter().map(|part| part.get(lang))).join(" · ")));
    card.push(Html::element("p", words::player(fight).get(lang)));
    for rows in [words::results(fight, lang), words::harm(fight, lang), words::answers(fight, lang)] {
        card.push(figures(&rows));
    }
    Html::with("article", &[("id", &format!("fight-{}", fight.number))], card)
}

fn row(report: &DifficultyReport, fight: &TrainerDifficulty, lang: Lang) -> Vec<Html> {
    let cell = |content: &str| Html::element("td", content);
    let figure = |content: &str| Html::element("td class=\"figure\"", content);
    let team = |count: usize, level: u32| text!("{count} at {level}", "{count} de nivel {level}").say(lang);
    // A fight that every team wins is white, so that the hard ones stand out.
    let wins = |rate: f64| html::shaded_cell(&lang.percent(rate, 0), rate - 1.0);

    let mut name = Html::text(&words::label(fight));
    if has_card(report, fight) {
        name = Html::with("a", &[("href", &format!("#fight-{}", fight.number))], name);
    }
    name.push(spike_tag(fight, lang));
    let most_harmful =
        fight.members.iter().filter(|it| it.harm > 0.0).max_by(|a, b| a.harm.total_cmp(&b.harm));
    vec![
        figure(&fight.number.to_string()),
        Html::element("td", name),
        cell(words::place(fight).get(lang)),
        figure(&team(fight.members.len(), fight.level)),
        figure(&team(fight.team_size, fight.player_level)),
        wins(fight.casual.win_rate),
        wins(fight.careful.win_rate),
        figure(&lang.decimal(fight.careful.fainted, 1)),
        cell(most_harmful.map_or("", |member| &member.species.name)),
    ]
}
