//! The notes on egg moves that never arrive and species that cannot be had.

use std::sync::Arc;

use rulepack::pbs::Severity;
use rulepack::rules::Rules;
use rulepack::rules::breeding::{CHECKS, check};

use crate::breeding::support::*;

/// The message of each note with this code, and the text that it points at.
fn notes(rules: &Arc<Rules>, code: &str) -> Vec<String> {
    assert!(CHECKS.iter().any(|check| check.name == code));
    let notes = check(rules).unwrap().into_iter().filter(|note| note.code == code);
    let told = notes.inspect(|note| assert!(note.severity == Severity::Note && note.help.is_some()));
    told.map(|note| format!("{}: {}", rules.sources().slice(note.span), note.message.en)).collect()
}

#[test]
fn an_egg_move_with_no_chain_is_noted_at_its_name() {
    let note = |name, species| format!("{name}: no chain of parents can bring `{name}` to `{species}`");
    let [lost, gear, elf] = [note("LOST", "PUP"), note("EGGA", "GEAR"), note("GRACE", "ELF")];
    assert_eq!(notes(&ESSENTIALS, "unreachable-egg-move"), [&lost[..], &gear, &elf]);
    assert_eq!(notes(&STANDARD, "unreachable-egg-move"), [lost, gear, note("GRACE", "NYMPH"), elf]);
}

#[test]
fn a_species_that_cannot_be_met_evolved_or_bred_is_noted() {
    let note = |species| format!("{species}: `{species}` cannot be met, evolved or bred");
    assert_eq!(notes(&ESSENTIALS, "unobtainable-species"), [note("LEGEND")]);
    assert_eq!(notes(&STANDARD, "unobtainable-species"), [note("LEGEND"), note("DOE")]);
}

#[test]
fn the_demo_pack_has_nothing_to_note() {
    assert_eq!(check(&DEMO).unwrap(), []);
}
