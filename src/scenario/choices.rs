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
        _ => Choice::fight(first.naming("Move")),
    };
    while let Some(word) = words.next() {
        match (word.text, &mut choice) {
            ("at", Choice::Move { target, .. } | Choice::Item { target, .. }) => {
                *target = Some(words.word()?.position()?)
            }
            ("mega", Choice::Move { mega, .. }) => *mega = true,
            ("on", Choice::Item { on, .. }) => *on = Some(words.word()?.member()?),
            ("for", Choice::Item { on_move, .. }) => *on_move = Some(words.word()?.naming("Move")),
            (_, Choice::Move { .. }) => return Err(word.not_among(&["at", "mega"])),
            (_, Choice::Item { .. }) => return Err(word.not_among(&["on", "for", "at"])),
            _ => word.finished()?,
        }
    }
    Ok(choice)
}
