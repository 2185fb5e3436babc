//! Reads a team member: `SPECIES, level 30, moves A B`.

use rulepack_pbs::{Data, Text};
use rulepack_rules::battle::Creature;
use rulepack_rules::notation::{self, NotationErrorKind};

use super::words::Words;
use super::{Parsed, unreadable};

/// Reads a creature as a scenario writes one. Its names are checked when a battle starts.
#[deprecated(note = "use `rules::notation::for_battle`, whose error is a type")]
pub fn read_creature(typed: &str, data: &Data) -> Result<Creature, Text> {
    notation::for_battle(typed, data).map_err(|error| error.text())
}

pub(super) fn read(line: Words<'_>, data: &Data) -> Parsed<Creature> {
    let mut note = |kind: &str, bytes: std::ops::Range<usize>| {
        line.part(bytes.start, bytes.end).naming(kind);
    };
    let rules = line.notes.rules;
    let read = match rules {
        Some(rules) => notation::for_battle_under(line.text, rules, &mut note),
        None => notation::for_battle_noting(line.text, data, &mut note),
    };
    read.map_err(|error| {
        let part = line.part(error.range.start, error.range.end);
        match error.kind {
            NotationErrorKind::UnknownKey => {
                let mut keys = notation::KEYS.to_vec();
                let inputs = rules.iter().flat_map(|rules| rules.member_inputs());
                keys.extend(inputs.map(|input| input.name.as_str()));
                part.not_among(&keys)
            }
            _ => unreadable(part.span, error.reason()),
        }
    })
}
