//! A tournament's results as sentences and tables, which the text and the page share.

use std::collections::{BTreeMap, HashMap};

use rulepack_base::{Lang, Text, text};
use rulepack_rules::battle::Gap;

use super::{Rows, headings, policy_name};
use crate::query::{RatedTeam, ScoreChange, TournamentReport};

/// Follows the name of a team whose results are not exact.
pub(super) const INEXACT: &str = "*";
/// The most rows in a table of changes.
const CHANGES_SHOWN: usize = 40;

/// A sentence, and the table that follows it. The table may be empty.
pub(super) struct Section {
    pub title: String,
    pub rows: Rows,
}

/// A team's ID, marked if its results are not exact.
pub(super) fn label(team: &RatedTeam) -> String {
    if team.exact { team.id.clone() } else { format!("{}{INEXACT}", team.id) }
}

/// What was played.
pub(super) fn terms(report: &TournamentReport) -> Text {
    let TournamentReport { battles, seed, size, .. } = report;
    let count = report.teams.len();
    let policy = policy_name(report.policy);
    let levels = match report.level {
        Some(level) => text!("all at level {level}", "todos al nivel {level}"),
        None => text!("at their own levels", "con sus propios niveles"),
    };
    text!(
        "{count} teams {levels}, {size} a side. Each two played {battles} battles, with the {policy} policy and seed \
         {seed}.",
        "{count} equipos {levels}, {size} contra {size}. Cada pareja jugó {battles} combates, con la política {policy} \
         y la semilla {seed}.";
        levels
    )
}

/// The trainers that were left out as leftovers, if there are any.
pub(super) fn unused(report: &TournamentReport) -> Option<Text> {
    let ids = report.unused.join("; ");
    (!ids.is_empty()).then(|| {
        text!(
            "Left out, since no event that a player can get to uses them: {ids}. `--keep-unused` keeps them.",
            "Quedan fuera, porque no los usa ningún evento al que llegue el jugador: {ids}. `--keep-unused` los incluye."
        )
    })
}

pub(super) fn ratings(report: &TournamentReport, lang: Lang) -> Rows {
    let head = text!("#|Rating|95%|Score|Level|Team", "#|Elo|95%|Puntos|Nivel|Equipo");
    let mut rows = vec![headings(&head, lang)];
    for (index, team) in report.teams.iter().enumerate() {
        rows.push(vec![
            (index + 1).to_string(),
            team.rating.points.to_string(),
            format!("±{}", team.rating.margin),
            lang.percent(team.tally.score(), 1),
            lang.decimal(team.level, 1),
            label(team),
        ]);
    }
    rows
}

/// For each missing effect, the header of the section to write and the teams that use it.
pub(super) fn missing_effects(report: &TournamentReport) -> Vec<[String; 2]> {
    let mut users = BTreeMap::<&Gap, Vec<&str>>::new();
    for team in &report.teams {
        for gap in team.gaps.iter().filter(|gap| gap.is_effect()) {
            users.entry(gap).or_default().push(&team.id);
        }
    }
    users.iter().map(|(gap, ids)| [format!("[{},{}]", gap.section(), gap.id()), ids.join("; ")]).collect()
}

/// How many of the results depend on missing effects.
pub(super) fn exactness(report: &TournamentReport) -> Text {
    // A gap in the settings is the same for every team.
    let first_gaps = report.teams.iter().take(1).flat_map(|team| &team.gaps);
    let of_settings: Vec<_> = first_gaps.filter(|gap| !gap.is_effect()).cloned().collect();
    if let Some(warning) = crate::render::narrate::inexact(&of_settings) {
        return warning;
    }
    let all = report.matches.len();
    let inexact = report.matches.iter().filter(|one| !one.exact).count();
    if inexact == 0 {
        return text!(
            "The rule set has every effect that these teams bring.",
            "Las reglas tienen todos los efectos que traen estos equipos."
        );
    }
    text!(
        "Not exact: {inexact} of the {all} matches have a team marked {INEXACT}, which uses an effect that the rule \
         set lacks. Every rating draws on those matches.",
        "No es exacto: {inexact} de los {all} enfrentamientos tienen un equipo marcado con {INEXACT}, que usa un \
         efecto que falta en las reglas. Todos los Elo dependen de ellos."
    )
}

/// What differs from the old pack, if there is one.
pub(super) fn changes(report: &TournamentReport, lang: Lang) -> Vec<Section> {
    if !report.has_old_pack() {
        return Vec::new();
    }
    let mut sections = vec![
        change_table(&text!("Teams", "Equipos"), &report.team_changes(), report, lang),
        change_table(&text!("Matches", "Enfrentamientos"), &report.match_changes(), report, lang),
    ];
    let in_one_pack = [
        (text!("Only in the new pack", "Solo en el paquete nuevo"), &report.added),
        (text!("Only in the old pack", "Solo en el paquete anterior"), &report.removed),
    ];
    for (title, ids) in in_one_pack {
        if let Some(ids) = ids
            && !ids.is_empty()
        {
            let title = format!("{}: {}.", title.get(lang), ids.join("; "));
            sections.push(Section { title, rows: Rows::new() });
        }
    }
    sections
}

fn change_table(subject: &Text, changes: &[ScoreChange], report: &TournamentReport, lang: Lang) -> Section {
    let count = changes.len();
    let real = changes.iter().filter(|change| change.beyond_noise).count();
    let mut title = text!(
        "{subject} whose results changed: {count}. Beyond noise: {real}.",
        "{subject} cuyos resultados cambiaron: {count}. Más allá del azar: {real}.";
        subject
    );
    if count > CHANGES_SHOWN {
        title = text!(
            "{title} Here are the first {CHANGES_SHOWN}; the CSV and the JSON have them all.",
            "{title} Aquí van los {CHANGES_SHOWN} primeros; el CSV y el JSON los tienen todos.";
            title
        );
    }

    let mut rows = Rows::new();
    if count > 0 {
        let head =
            text!("Before|After|Change|Beyond noise|Who", "Antes|Después|Cambio|Más allá del azar|Quién");
        rows.push(headings(&head, lang));
    }
    let labels: HashMap<&String, String> = report.teams.iter().map(|team| (&team.id, label(team))).collect();
    for change in changes.iter().take(CHANGES_SHOWN) {
        let team = &labels[&change.team];
        let who = match &change.foe {
            Some(foe) => text!("{team} against {}", "{team} contra {}", labels[foe]).say(lang),
            None => team.clone(),
        };
        let verdict = if change.beyond_noise { text!("yes", "sí") } else { text!("no", "no") };
        let sign = if change.gain < 0.0 { "" } else { "+" };
        rows.push(vec![
            lang.percent(change.before, 1),
            lang.percent(change.after, 1),
            format!("{sign}{}", lang.decimal(100.0 * change.gain, 1)),
            verdict.say(lang),
            who,
        ]);
    }
    Section { title: title.say(lang), rows }
}
