//! A battle's events as lines for people.

use rulepack_base::{Lang, Text, text};
use rulepack_rules::battle::{Battle, Event, EventKind, Gap, MemberRef, Outcome, Value, View};

use super::safe;

/// What a spectator reads: each message, and each change of HP.
pub fn story(battle: &Battle, events: &[Event], lang: Lang) -> Vec<String> {
    let view = battle.view();
    let line = |event: &Event| hp_change(battle, &view, event, lang).or_else(|| battle.word(event, lang));
    events.iter().filter_map(line).map(|line| safe(&line).into_owned()).collect()
}

fn hp_change(battle: &Battle, view: &View, event: &Event, lang: Lang) -> Option<String> {
    let EventKind::Changed { subject: Value::Member(member), field, old, new, .. } = &event.kind else {
        return None;
    };
    let ("hp", Value::Int(old), Value::Int(new)) = (field.as_str(), old, new) else { return None };
    let side = &view.sides[member.side];
    // A disguised member goes by the name of its model.
    let on_field = side.active.iter().flatten().find(|active| active.party == member.index);
    let index = on_field.and_then(|active| active.disguise).unwrap_or(member.index);
    let name = battle.name_of(&Value::Member(MemberRef { index, ..*member }), lang);
    let change = new.saturating_sub(*old);
    let full = side.party[member.index].max_hp;
    Some(text!("  {name}: {change:+} HP ({new}/{full})", "  {name}: {change:+} PS ({new}/{full})").say(lang))
}

/// What a rule's author reads: every event, with the effect that caused it.
pub fn log(battle: &Battle, events: &[Event], lang: Lang) -> Vec<String> {
    let show = |value: &Value| match value {
        Value::Id(effect) => effect.id.clone(),
        Value::Field => "field".into(),
        other => battle.name_of(other, lang),
    };
    let line = |event: &Event| {
        let mut line = match &event.kind {
            EventKind::Changed { subject, field, key, old, new } => {
                let key = key.as_ref().map(|key| format!("[{key}]")).unwrap_or_default();
                format!("  {}: {field}{key} {} -> {}", show(subject), show(old), show(new))
            }
            EventKind::ConditionAdded { subject, id } => format!("  {}: +{id}", show(subject)),
            EventKind::ConditionRemoved { subject, id } => format!("  {}: -{id}", show(subject)),
            EventKind::Message { id, .. } => format!("{} <{id}>", battle.word(event, lang)?),
            _ => battle.word(event, lang)?,
        };
        if let Some(cause) = &event.cause {
            line += &format!("  [{},{}]", cause.kind, cause.id);
        }
        Some(safe(&line).into_owned())
    };
    events.iter().filter_map(line).collect()
}

/// What the first side calls whoever is at a position. A disguised foe goes by the name of its model.
pub fn name_at(battle: &Battle, position: usize, lang: Lang) -> String {
    let side = position % 2;
    let view = battle.view();
    let Some(Some(active)) = view.sides[side].active.get(position / 2) else {
        return text!("an empty place", "un puesto vacío").say(lang);
    };
    if side == 0 {
        return battle.member_name(MemberRef { side, index: active.party }, lang);
    }
    let name = battle.member_name(MemberRef { side, index: active.disguise.unwrap_or(active.party) }, lang);
    text!("{name} (foe)", "{name} (rival)").say(lang)
}

/// The title of a round. Round 0 is the opening.
pub fn heading(round: u32) -> Text {
    if round == 0 { text!("Opening", "Comienzo") } else { text!("Round {round}", "Turno {round}") }
}

/// How a battle ended, without names.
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

/// The warning for a result that rests on effects which the rules lack, or on settings which they do not follow.
pub fn inexact(gaps: &[Gap]) -> Option<Text> {
    let mut reasons = Vec::new();
    let effects = gaps.iter().filter(|gap| gap.is_effect());
    let ids = effects.map(|gap| safe(gap.id())).collect::<Vec<_>>().join(", ");
    if !ids.is_empty() {
        reasons.push(text!("the rule set has no effect for {ids}", "las reglas no tienen efecto para {ids}"));
    }
    reasons.extend(gaps.iter().filter_map(setting_reason));
    if reasons.is_empty() {
        return None;
    }
    let all = Text::each(|lang| reasons.iter().map(|reason| reason.get(lang)).collect::<Vec<_>>().join("; "));
    Some(text!("Not exact: {all}.", "No es exacto: {all}."; all))
}

/// Why a setting keeps battles from being exact. There is none for an effect.
fn setting_reason(gap: &Gap) -> Option<Text> {
    let name = safe(gap.id());
    match gap {
        Gap::UnreadSetting(_) => Some(text!(
            "the game's setting {name} cannot be read",
            "no se puede leer el ajuste {name} del juego"
        )),
        Gap::UnmodelledSetting(_) => Some(text!(
            "the rule set does not model the game's value of {name}",
            "las reglas no modelan el valor que el juego da a {name}"
        )),
        Gap::UnreadScripts(_) => Some(text!(
            "{name} is damaged, so its settings are not known",
            "{name} está dañado, así que no se conocen sus ajustes"
        )),
        _ => None,
    }
}
