//! A battle's events as lines for the terminal.

use rulepack::pbs::{Lang, Text, text};
pub use rulepack::protocol::battle_events as events_json;
use rulepack::rules::battle::{Battle, BattleError, Event, EventKind, Gap, MemberRef, Outcome, Value};

use crate::cli::common::{self, Failure};
use crate::cli::render::safe;

/// What a spectator reads: each message, and each change of HP.
pub fn story(battle: &Battle, events: &[Event], lang: Lang) -> Vec<String> {
    let view = battle.view();
    let line = |event: &Event| match &event.kind {
        EventKind::Changed {
            subject: Value::Member(member),
            field,
            old: Value::Int(old),
            new: Value::Int(new),
            ..
        } if field == "hp" => {
            let side = &view.sides[member.side];
            let disguise =
                side.active.iter().flatten().find(|it| it.party == member.index).and_then(|it| it.disguise);
            let seems = MemberRef { index: disguise.unwrap_or(member.index), ..*member };
            let (name, change) = (battle.name_of(&Value::Member(seems), lang), new.saturating_sub(*old));
            let most = side.party[member.index].max_hp;
            Some(
                text!("  {name}: {change:+} HP ({new}/{most})", "  {name}: {change:+} PS ({new}/{most})")
                    .get(lang)
                    .to_owned(),
            )
        }
        _ => battle.word(event, lang),
    };
    events.iter().filter_map(line).map(|line| safe(&line).into_owned()).collect()
}

/// What a rule's author reads: every event, with the effect that caused it.
pub fn log(battle: &Battle, events: &[Event], lang: Lang) -> Vec<String> {
    let show = |value: &Value| match value {
        Value::Id(effect) => effect.id.clone(),
        Value::Field => "field".into(),
        other => battle.name_of(other, lang),
    };
    let line = |event: &Event| {
        let what = match &event.kind {
            EventKind::Changed { subject, field, key, old, new } => {
                let key = key.as_ref().map(|key| format!("[{key}]")).unwrap_or_default();
                format!("  {}: {field}{key} {} -> {}", show(subject), show(old), show(new))
            }
            EventKind::ConditionAdded { subject, id } => format!("  {}: +{id}", show(subject)),
            EventKind::ConditionRemoved { subject, id } => format!("  {}: -{id}", show(subject)),
            EventKind::Message { id, .. } => format!("{} <{id}>", battle.word(event, lang)?),
            _ => battle.word(event, lang)?,
        };
        let cause =
            event.cause.as_ref().map(|cause| format!("  [{},{}]", cause.kind, cause.id)).unwrap_or_default();
        Some(safe(&(what + &cause)).into_owned())
    };
    events.iter().filter_map(line).collect()
}

pub fn heading(round: u32) -> Text {
    if round == 0 { text!("Opening", "Comienzo") } else { text!("Round {round}", "Turno {round}") }
}

pub fn ending(outcome: Outcome) -> Text {
    match outcome {
        Outcome::Win => text!("The first side wins.", "Gana el primer bando."),
        Outcome::Loss => text!("The second side wins.", "Gana el segundo bando."),
        Outcome::Caught => text!("It ends in a capture.", "Acaba en captura."),
        Outcome::Fled => text!("It ends in an escape.", "Acaba en huida."),
        _ => text!("It is a draw.", "Es un empate."),
    }
}

/// How a battle between two named sides ended.
pub fn verdict(outcome: Outcome, names: [&str; 2], round: u32) -> Text {
    let winner = match outcome {
        Outcome::Win | Outcome::Loss if names[0] == names[1] => return ending(outcome),
        Outcome::Win => safe(names[0]),
        Outcome::Loss => safe(names[1]),
        _ => return ending(outcome),
    };
    text!("{winner} wins in round {round}.", "{winner} gana en el turno {round}.")
}

/// Words a [`BattleError`] that stopped a command. A rule that faults is an error in the data.
pub fn conclude(result: anyhow::Result<common::Outcome>, lang: Lang) -> anyhow::Result<common::Outcome> {
    result.or_else(|error| match error.downcast::<BattleError>()? {
        fault @ BattleError::Fault { .. } => {
            common::report_failure(&Failure(fault.text()).into(), lang);
            Ok(common::Outcome::Failed)
        }
        other => Err(Failure(other.text()).into()),
    })
}

/// The warning for a result that rests on effects which the rules lack.
pub fn inexact(gaps: &[Gap]) -> Option<Text> {
    let ids = gaps.iter().map(|gap| safe(gap.id())).collect::<Vec<_>>().join(", ");
    (!gaps.is_empty()).then(|| {
        text!(
            "Not exact: the rule set has no effect for {ids}.",
            "No es exacto: las reglas no tienen efecto para {ids}."
        )
    })
}
