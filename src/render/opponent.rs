//! What results say about the policies: the odds of a trainer's choices, and the limits of a result.

use rulepack_base::{Lang, Text, text};
use rulepack_rules::battle::{Choice, Policy};

use super::safe;
use crate::query::{OddsByPosition, WordedOdds};

/// A line for each battler that chooses, and below it one for each of its choices.
pub(super) fn odds_lines(odds: &OddsByPosition, lang: Lang) -> Vec<String> {
    let mut lines = Vec::new();
    for choices in odds.values() {
        let Some(WordedOdds { who, .. }) = choices.first() else { continue };
        lines.push(text!("The choices of {who}:", "Las opciones de {who}:").say(lang));
        for odds in choices {
            let chance = lang.percent(odds.chance, 0);
            let score = odds.score.map(|score| format!(" ({score})")).unwrap_or_default();
            let line =
                format!("{chance:>6} {}{score}. {}", choice_name(odds).get(lang), odds.reasons.join(" "));
            lines.push(line.trim_end().to_owned());
        }
    }
    lines.iter().map(|line| safe(line).into_owned()).collect()
}

fn choice_name(odds: &WordedOdds) -> Text {
    let what = &odds.what;
    match (&odds.choice, &odds.whom) {
        (Choice::Switch(_), _) => text!("Switch to {what}", "Cambiar a {what}"),
        (Choice::Item { .. }, _) => text!("Use {what}", "Usar {what}"),
        (Choice::Auto, _) => text!("No move to pick", "Ningún movimiento que elegir"),
        (_, Some(whom)) => text!("{what} at {whom}", "{what} contra {whom}"),
        (_, None) => Text::same(what),
    }
}

/// What a reader must know before trusting a result of these policies.
pub(super) fn policy_notes(policies: [Policy; 2], has_unused_bags: bool) -> Vec<Text> {
    let mut notes = Vec::new();
    if policies.contains(&Policy::Random) {
        notes.push(text!(
            "`random` picks any legal move or switch, however bad. Add `--policy trainer` to play as the game's \
             trainers do.",
            "`random` elige cualquier movimiento o cambio válido, por malo que sea. Añade `--policy trainer` para \
             jugar como los entrenadores del juego."
        ));
    }
    if has_unused_bags {
        notes.push(text!(
            "Items in a trainer's bag were left unused. Only `--policy trainer` without `--no-bag` uses them.",
            "Han quedado sin usar objetos de la bolsa de un entrenador. Solo los usa `--policy trainer` sin `--no-bag`."
        ));
    }
    notes
}
