//! The reports of the `daycare` commands as text.

use rulepack_base::{Lang, text};

use super::terminal::line;
use super::{Align, Table};
use crate::query::creature_words::describe;
use crate::query::{DayCareReply, DayCareState};

/// The width of the longest walk's number.
const STEP_WIDTH: usize = 9;

/// What happened on a walk, and then the day care.
pub fn daycare_walk(state: &DayCareState, lang: Lang) -> String {
    timeline(state) + &day_care(state, lang)
}

/// The counter's answer to one command.
pub fn daycare_reply(reply: &DayCareReply, lang: Lang) -> String {
    if let Some(refusal) = &reply.refusal {
        return String::from_iter(refusal.lines().map(line));
    }
    let mut out = timeline(&reply.state);
    if let Some(fee) = reply.fee {
        out += text!("You pay {fee}.\n", "Pagas {fee}.\n").get(lang);
    }
    out + &day_care(&reply.state, lang)
}

fn timeline(state: &DayCareState) -> String {
    let rows = state.events.iter().map(|event| [event.step.to_string(), event.text.clone()]);
    Table::new(rows).align(&[Align::Right, Align::Left]).least_widths(&[STEP_WIDTH]).to_string()
}

fn day_care(state: &DayCareState, lang: Lang) -> String {
    let steps = state.steps;
    let mut lines = vec![text!("Day care, after {steps} steps:", "Guardería, tras {steps} pasos:").say(lang)];
    for (number, slot) in (1..).zip(&state.slots) {
        let content = match slot {
            Some(boarder) => {
                let who = describe(&boarder.creature, lang);
                text!("{who}; fee {}", "{who}; tarifa {}", boarder.fee)
            }
            None => text!("empty", "libre"),
        };
        lines.push(format!("  {number}. {}", content.get(lang)));
    }
    if let Some(courtship) = &state.courtship {
        lines.push(format!("  {courtship}"));
    }
    if state.egg_waiting {
        lines.push(text!("  An egg is waiting.", "  Hay un huevo esperando.").say(lang));
    }
    if !state.party.is_empty() {
        lines.push(text!("Party:", "Equipo:").say(lang));
    }
    for (number, member) in (1..).zip(&state.party) {
        lines.push(format!("  {number}. {}", describe(member, lang)));
    }
    String::from_iter(lines.iter().map(line))
}
