//! Prints a day care and its events as text.

use std::io::{self, Write};

use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::breeding::DayCare;
use serde_json::Value;

use crate::cli::breed::odds::word_courtship;
use crate::cli::breed::parent;
use crate::cli::render::safe;

pub fn write_event(event: &Value, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{:>9}  {}", event["step"].to_string(), safe(event["text"].as_str().unwrap_or_default()))
}

pub fn write_state(care: &DayCare, out: &mut impl Write, lang: Lang) -> io::Result<()> {
    let steps = care.steps();
    let mut lines = vec![text!("Day care, after {steps} steps:", "Guardería, tras {steps} pasos:")];
    for (number, slot) in (1..).zip(care.slots()) {
        lines.push(match slot.map(|slot| (parent::describe(&slot.creature, lang), slot.fee)) {
            Some((who, fee)) => text!("  {number}. {who}; fee {fee}", "  {number}. {who}; tarifa {fee}"),
            None => text!("  {number}. empty", "  {number}. libre"),
        });
    }
    if let Ok(Some(pairing)) = care.pairing() {
        let Text { en, es } = word_courtship(&pairing);
        lines.push(text!("  {en}", "  {es}"));
    }
    lines.extend(care.egg_waiting().then(|| text!("  An egg is waiting.", "  Hay un huevo esperando.")));
    let party = care.party();
    lines.extend((!party.is_empty()).then(|| text!("Party:", "Equipo:")));
    for (number, who) in (1..).zip(party.iter().map(|member| parent::describe(member, lang))) {
        lines.push(text!("  {number}. {who}", "  {number}. {who}"));
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", safe(line.get(lang))))
}
