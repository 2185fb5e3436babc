//! The text of `difficulty`.

use rulepack_base::{Lang, Text, text};

use super::{assumptions, words};
use crate::query::{DifficultyReport, TrainerDifficulty};
use crate::render::lab::{Rows, headings, numbers_then_name, stopped_battles};
use crate::render::{Align, Table, safe};

/// How many of a whole game's hardest fights are shown in full.
const SHOWN_IN_FULL: usize = 3;

/// For a whole game, its fights in order and its hardest in full. For named trainers, each one in full.
pub fn difficulty(report: &DifficultyReport, lang: Lang) -> String {
    let line = |words: Text| safe(words.get(lang)).into_owned();
    let mut parts = vec![line(words::terms(report, lang))];
    let mut in_full: Vec<_> = report.fights.iter().collect();
    if report.is_whole_game {
        parts.push(all_fights(report, lang).lines().join("\n"));
        parts.push(line(words::verdict(report)));
        in_full = report.hardest();
        in_full.truncate(SHOWN_IN_FULL);
    }
    for fight in in_full {
        parts.push(format!("{}\n{}", safe(&title(fight, lang)), line(words::player(fight))));
        for rows in [words::results(fight, lang), words::harm(fight, lang), words::answers(fight, lang)] {
            parts.push(numbers_then_name(&rows).indent(2).lines().join("\n"));
        }
    }
    parts.push(line(words::key()));
    if report.has_old_pack() {
        parts.push(line(words::change_summary(report)));
        parts.push(numbers_then_name(&words::changes(report, lang)).lines().join("\n"));
        parts.extend(words::in_one_pack(report).into_iter().map(line));
    }

    let mut notes = Vec::from_iter(
        words::left_out(report)
            .into_iter()
            .map(|reason| text!("Left out. {reason}", "Quedan fuera. {reason}"; reason)),
    );
    notes.extend(words::exactness(report));
    notes.push(assumptions::starters(&report.player));
    notes.push(text!(
        "The order and the player's levels are guesses. `--html FILE` writes a page with every assumption, and how to \
         correct it.",
        "El orden y los niveles del jugador son suposiciones. `--html ARCHIVO` escribe una página con todas ellas y con \
         la forma de corregirlas."
    ));
    parts.push(Vec::from_iter(notes.into_iter().map(line)).join("\n"));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn title(fight: &TrainerDifficulty, lang: Lang) -> String {
    let title = format!("{}. {}", fight.number, words::label(fight));
    if fight.map.is_none() { title } else { format!("{title}: {}", words::place(fight).get(lang)) }
}

fn all_fights(report: &DifficultyReport, lang: Lang) -> Table {
    let head = text!(
        "#|Level|Player|Casual|Careful||Trainer|Map",
        "#|Nivel|Jugador|Casual|Cuidadoso||Entrenador|Mapa"
    );
    let mut rows: Rows = vec![headings(&head, lang)];
    for fight in &report.fights {
        rows.push(vec![
            fight.number.to_string(),
            fight.level.to_string(),
            fight.player_level.to_string(),
            lang.percent(fight.casual.win_rate, 0),
            lang.percent(fight.careful.win_rate, 0),
            if fight.is_spike { text!("spike", "pico").say(lang) } else { String::new() },
            words::label(fight),
            words::place(fight).say(lang),
        ]);
    }
    let mut aligns = vec![Align::Right; 5];
    aligns.push(Align::Left);
    Table::new(rows).align(&aligns)
}

/// The errors that the report went on from: for each trainer, the battles that a faulty rule or team stopped.
pub fn difficulty_problems(report: &DifficultyReport) -> Vec<Text> {
    let problem = |fight: &TrainerDifficulty| {
        let stopped = fight.casual.stopped.as_ref().or(fight.careful.stopped.as_ref())?;
        Some(stopped_battles(stopped).prefixed(format!("{}: ", fight.id)))
    };
    report.fights.iter().filter_map(problem).collect()
}
