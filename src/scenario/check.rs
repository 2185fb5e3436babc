//! Reads and judges one check of an `Expect` line.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use rulepack_lang::Ty;
use rulepack_pbs::{Diagnostic, closest, text};
use rulepack_rules::battle::{Event, EventKind};

use super::failure::Failure;
use super::path::{CONDITION_HOLDERS, Scene, is_path};
use super::words::{SLOTS, Words, is_space};
use super::{Parsed, mentions, unreadable};

/// Each operator, longer ones first, with the orderings that satisfy it.
pub(super) const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

#[derive(Clone, Debug)]
pub(super) struct Check {
    negated: bool,
    test: Test,
}

#[derive(Clone, Debug)]
enum Test {
    Compare { path: String, orderings: &'static [Ordering], value: String },
    Has { path: String, condition: String },
    Lacks { path: String, condition: String },
    Said(String),
    Order(Vec<usize>),
}

impl Check {
    pub fn read(mut whole: Words<'_>) -> Parsed<Self> {
        let negated = whole.text.strip_prefix("not").is_some_and(|rest| rest.starts_with(is_space));
        if negated {
            whole.next();
        }
        Ok(Self { negated, test: Test::read(whole)? })
    }

    /// `events` are those of the last round.
    pub fn judge(&self, scene: Scene<'_>, events: &[Event]) -> Result<(), Failure> {
        let Observed { holds, found } = match &self.test {
            Test::Compare { path, orderings, value } => compare(scene, path, orderings, value)?,
            Test::Has { path, condition } => has(scene, path, condition)?,
            Test::Lacks { path, condition } => {
                let held = has(scene, path, condition)?;
                Observed { holds: !held.holds, ..held }
            }
            Test::Said(message) => said(scene, events, message)?,
            Test::Order(positions) => order(events, positions),
        };
        if holds == self.negated { Err(Failure::DoesNotHold { found }) } else { Ok(()) }
    }
}

impl Test {
    fn read(whole: Words<'_>) -> Parsed<Self> {
        let mut rest = whole;
        let first = rest.word()?;
        if first.text == "said" {
            return Ok(Self::Said(rest.only()?.naming("message")));
        }
        if first.text == "order" {
            let mut positions = Vec::new();
            while let Some(slot) = rest.next() {
                positions.push(slot.position()?);
            }
            return Ok(Self::Order(positions));
        }
        for (operator, orderings) in OPERATORS {
            let Some((path, value)) = whole.split_once(operator) else { continue };
            if !is_path(path.text) {
                return Err(not_a_check(whole));
            }
            mentions::comparison(path, value);
            return Ok(Self::Compare { path: path.only()?.text.into(), orderings, value: value.text.into() });
        }
        let verb = rest.next().map(|word| word.text);
        if !is_path(first.text) || !matches!(verb, Some("has" | "lacks")) {
            return Err(not_a_check(whole));
        }
        mentions::path(first);
        let path = first.text.to_owned();
        let condition = rest.only()?.naming("Condition");
        Ok(if verb == Some("has") { Self::Has { path, condition } } else { Self::Lacks { path, condition } })
    }
}

fn not_a_check(whole: Words<'_>) -> Box<Diagnostic> {
    let message = text!("this is not a check", "esto no es una comprobación");
    let help = text!(
        "write `foe.hp == 10`, `ally has Name`, `said Message` or `order ally foe`",
        "escribe `foe.hp == 10`, `ally has Nombre`, `said Mensaje` u `order ally foe`"
    );
    Box::new(unreadable(whole.span, message).help(help))
}

/// What a test saw.
struct Observed {
    holds: bool,
    /// What is there, as a scenario would write it.
    found: String,
}

fn listed(names: &[&str]) -> String {
    format!("[{}]", names.join(" "))
}

fn compare(scene: Scene<'_>, path: &str, orderings: &[Ordering], value: &str) -> Result<Observed, Failure> {
    let found = scene.follow(path)?;
    let wanted = scene.value(value, &found)?;
    // `==` and `!=` treat less and greater alike.
    let needs_order = orderings.contains(&Less) != orderings.contains(&Greater);
    if needs_order && (found.is_list || !matches!(found.ty, Ty::Int | Ty::Num)) {
        return Err(Failure::NotOrdered);
    }
    let ordering = match (found.ty, &found.cells[..], &wanted.cells[..]) {
        // A cell holds a decimal number as its bits.
        (Ty::Num, [a], [b]) => f64::from_bits(*a as u64).total_cmp(&f64::from_bits(*b as u64)),
        _ => found.cells.cmp(&wanted.cells),
    };
    Ok(Observed { holds: orderings.contains(&ordering), found: scene.show(&found) })
}

fn has(scene: Scene<'_>, path: &str, condition: &str) -> Result<Observed, Failure> {
    let program = scene.rules.program();
    let found = scene.follow(path)?;
    let kind = program.kind("Condition").ok_or(Failure::NotARow)?;
    let table = match found.ty {
        Ty::Row(table) if !found.is_list => table,
        _ => return Err(Failure::NotARow),
    };
    let name = program.id_name(kind, scene.id(Ty::Id(kind), condition)?).unwrap_or_default();
    let mut held = Vec::new();
    for (table, row) in scene.with_links(table, found.cells[0], &CONDITION_HOLDERS) {
        held.extend(program.conditions(scene.now, table, row));
    }
    Ok(Observed { holds: held.contains(&name), found: listed(&held) })
}

fn said(scene: Scene<'_>, events: &[Event], name: &str) -> Result<Observed, Failure> {
    let program = scene.rules.program();
    if program.message_named(name).is_none() {
        let near = closest(name, program.messages().map(|message| message.name()));
        return Err(Failure::NoMessage { name: name.into(), near: near.map(String::from) });
    }
    let mut messages = Vec::new();
    for event in events {
        match &event.kind {
            EventKind::Message { id, .. } => messages.push(id.as_str()),
            // The rules say this message too, and it reaches callers as an event of its own.
            EventKind::MoveUsed { .. } => messages.push("Used"),
            _ => {}
        }
    }
    Ok(Observed { holds: messages.contains(&name), found: listed(&messages) })
}

fn order(events: &[Event], wanted: &[usize]) -> Observed {
    let mut movers = Vec::new();
    for event in events {
        if let EventKind::MoveUsed { position, .. } = event.kind {
            movers.push(position);
        }
    }
    let slots: Vec<_> = movers.iter().filter_map(|&position| SLOTS.get(position).copied()).collect();
    Observed { holds: movers == wanted, found: listed(&slots) }
}
