//! Reads choices: `MOVE at foe2 mega`, `switch 2`, `item X on 1`.

use rulepack_pbs::text;
use rulepack_rules::battle::Choice;

use super::words::Words;
use super::{Parsed, unreadable};

pub(super) fn round(line: Words<'_>) -> Parsed<[Vec<Choice>; 2]> {
    let Some((own, other)) = line.split_once("|") else {
        let message =
            text!("put `|` between the two sides' choices", "pon `|` entre las elecciones de los dos bandos");
        return Err(unreadable(line.span, message));
    };
    let side = |choices: Words<'_>| choices.list().into_iter().map(choice).collect::<Parsed<Vec<_>>>();
    Ok([side(own)?, side(other)?])
}

pub(super) fn choice(mut words: Words<'_>) -> Parsed<Choice> {
    let first = words.word()?;
    let mut choice = match first.text {
        "switch" => Choice::Switch(words.word()?.member()?),
        "item" => Choice::Item { id: words.word()?.naming("Item"), on: None, on_move: None, target: None },
        "run" => Choice::Run,
        "shift" => Choice::Shift,
        "auto" => Choice::Auto,
        _ => return fight(first, words),
    };
    while let Some(word) = words.next() {
        match (word.text, &mut choice) {
            ("at", Choice::Item { target, .. }) => *target = Some(words.word()?.position()?),
            ("on", Choice::Item { on, .. }) => *on = Some(words.word()?.member()?),
            ("for", Choice::Item { on_move, .. }) => *on_move = Some(words.word()?.naming("Move")),
            (_, Choice::Item { .. }) => return Err(word.not_among(&["on", "for", "at"])),
            _ => word.finished()?,
        }
    }
    Ok(choice)
}

/// A move, and after it any target and any option of the pack.
fn fight(name: Words<'_>, mut words: Words<'_>) -> Parsed<Choice> {
    let id = name.naming("Move");
    let mut keys = vec!["at"];
    match words.notes.rules {
        Some(rules) => keys.extend(rules.battle_options()),
        // Without the rules, only the option of the first release is known.
        None => keys.push("mega"),
    }
    let mut target = None;
    let mut option = None;
    while let Some(word) = words.next() {
        if word.text == "at" {
            target = Some(words.word()?.position()?);
        } else if !keys.contains(&word.text) {
            return Err(word.not_among(&keys));
        } else if option.replace(word.text).is_some_and(|earlier| earlier != word.text) {
            let message = text!("a move takes only one option", "un movimiento solo admite una opción");
            return Err(unreadable(word.span, message));
        }
    }
    Ok(Choice::fight_with(id, target, option))
}
