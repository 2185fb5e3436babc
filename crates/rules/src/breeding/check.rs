//! Notes egg moves that no chain delivers, and species that the data gives no way to get.
//!
//! - Both are only notes, since a game's scripts can give anything.

use std::collections::BTreeSet;
use std::sync::Arc;

use rulepack_pbs::{Check, Diagnostic, Id, Span, Species, text};

use super::chain::Unreachable;
use super::creature::Player;
use super::error::Result;
use super::pedigree::Pedigree;
use crate::Rules;

const UNOBTAINABLE: &str = "unobtainable-species";
const UNREACHABLE: &str = "unreachable-egg-move";

/// The checks that [`check`] can report.
pub const CHECKS: &[Check] = &[
    Check::new(
        UNOBTAINABLE,
        "No encounter table or event gives a species, and it neither evolves nor hatches from one that can be had. Needs `--breeding`.",
        "Ninguna tabla de encuentros ni ningún evento da una especie, que tampoco evoluciona ni nace de otra que se pueda conseguir. Requiere `--breeding`.",
    ),
    Check::new(
        UNREACHABLE,
        "No chain of parents that a player can get brings one of a species' egg moves to it. Needs `--breeding`.",
        "Ninguna cadena de progenitores que se puedan conseguir hace llegar a una especie uno de sus movimientos huevo. Requiere `--breeding`.",
    ),
];

/// The check that [`check_constants`] can report. Unlike the others it is quick, and always runs.
pub const CONSTANT_CHECK: Check = Check::new(
    "breeding-rules",
    "A constant of the breeding rules has a value that cannot work, such as `EggCheckSteps = 0`.",
    "Una constante de las reglas de crianza tiene un valor que no puede funcionar, como `EggCheckSteps = 0`.",
);

/// A warning for each constant of the breeding rules that is out of its range.
pub fn check_constants(rules: &Rules) -> Vec<Diagnostic> {
    let bad_constants = rules.bad_constants(rules.breeding.ranges);
    bad_constants.into_iter().map(|constant| constant.warning(CONSTANT_CHECK)).collect()
}

/// The notes about a pack's breeding, for a player who has only what its encounter tables lead to.
pub fn check(rules: &Arc<Rules>) -> Result<Vec<Diagnostic>> {
    let data = rules.data();
    let slots = data.encounters.values().flat_map(|table| &table.blocks).flat_map(|block| &block.slots);
    let met: BTreeSet<_> = slots.map(|slot| data.species[slot.species].base).collect();
    let mut pedigree = Pedigree::new(rules, &Player::default())?;
    // Scripts choose the form of what is met, so any form of it may be had.
    let is_met = |id: Id<Species>| met.contains(&data.species[id].base);
    let had = BTreeSet::from_iter(pedigree.family_tree()?.descendants(is_met, |_, _| true, |_| true));
    // A pack with no encounters at all gives its creatures in some other way.
    check_among(&mut pedigree, |id| met.is_empty() || is_met(id) || had.contains(&id))
}

/// The notes about a pack's breeding, for a player who can get what passes `is_had`, sorted by file and position.
pub fn check_among(pedigree: &mut Pedigree, is_had: impl Fn(Id<Species>) -> bool) -> Result<Vec<Diagnostic>> {
    let rules = pedigree.host.rules.clone();
    let mut notes = unreachable_moves(&rules, pedigree)?;
    notes.extend(unobtainable_species(&rules, is_had));
    notes.sort_by_key(|note| note.span);
    Ok(notes)
}

/// The part of a list that is `name`, or else all of it.
fn narrowed(rules: &Rules, list: Span, name: &str) -> Span {
    let mut start = list.start;
    for entry in rules.sources().slice(list).split(',') {
        if entry.trim() == name {
            let start = start + (entry.len() - entry.trim_start().len()) as u32;
            return Span { start, end: start + name.len() as u32, ..list };
        }
        start += entry.len() as u32 + 1;
    }
    list
}

fn unreachable_moves(rules: &Rules, pedigree: &mut Pedigree) -> Result<Vec<Diagnostic>> {
    let species = &rules.data().species;
    let mut notes = Vec::new();
    for Unreachable { species: name, r#move, needs } in pedigree.all_chains()?.unreachable {
        // A form that only copies its species' list has no line to change.
        let Some(id) = species.find(&name).filter(|&id| pedigree.lists_own_egg_moves(id)) else { continue };
        let list = species[id].span_of("EggMoves");
        let message = if needs.is_empty() {
            text!(
                "no chain of parents can bring `{move}` to `{name}`",
                "ninguna cadena de crianza puede hacer llegar `{move}` a `{name}`"
            )
        } else {
            let needs = needs.join(", ");
            text!(
                "to bring `{move}` to `{name}` takes a parent that a player cannot get, such as {needs}",
                "para hacer llegar `{move}` a `{name}` hace falta un progenitor que no se puede conseguir, como {needs}"
            )
        };
        let help = if pedigree.records[id.index()].clutches.is_empty() {
            text!(
                "no egg hatches as `{name}`; list the move for the stage that does",
                "de ningún huevo nace `{name}`; pon el movimiento en la fase que sí nace"
            )
        } else {
            text!(
                "let a possible father learn it, or remove it from this list",
                "haz que lo aprenda algún posible padre, o quítalo de esta lista"
            )
        };
        notes.push(Diagnostic::note(UNREACHABLE, narrowed(rules, list, &r#move), message).help(help));
    }
    Ok(notes)
}

fn unobtainable_species(rules: &Rules, is_had: impl Fn(Id<Species>) -> bool) -> Vec<Diagnostic> {
    let species = &rules.data().species;
    let mut has_a_form = vec![false; species.len()];
    for id in species.ids().filter(|&id| is_had(id)) {
        has_a_form[species[id].base.index()] = true;
    }
    let mut notes = Vec::new();
    for (id, record) in species.iter() {
        let is_form = record.base != id;
        if is_form || has_a_form[id.index()] {
            continue;
        }
        let Some(header) = record.origin.header else { continue };
        let name = species.key(id);
        let message = text!(
            "`{name}` cannot be met, evolved or bred",
            "`{name}` no se puede encontrar, ni conseguir por evolución o crianza"
        );
        let help = text!(
            "add it or an earlier stage to encounters.txt or to an event; `rulepack unobtainable` lists all such species",
            "añádelo, o añade una fase anterior, a encounters.txt o a un evento; `rulepack unobtainable` enumera todas las especies así"
        );
        notes.push(Diagnostic::note(UNOBTAINABLE, header, message).help(help));
    }
    notes
}
