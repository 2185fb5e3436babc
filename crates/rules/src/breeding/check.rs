//! Notes egg moves that no chain delivers, and species that the data gives no way to get.
//!
//! - Both are only notes, since a game's events can give anything.

use std::sync::Arc;

use rulepack_pbs::{Check, Diagnostic, Span, text};

use super::chain::Unreachable;
use super::creature::Player;
use super::error::Result;
use super::pedigree::{Clutch, FIRST_LEADS, KinId, Pedigree};
use crate::Rules;

const UNOBTAINABLE: &str = "unobtainable-species";
const UNREACHABLE: &str = "unreachable-egg-move";

/// The checks that [`check`] can report.
pub const CHECKS: &[Check] = &[
    Check::new(
        UNOBTAINABLE,
        "A species is in no encounter table, and neither evolves nor hatches from one that can be had. Only an event can give it. Needs `--breeding`.",
        "Una especie no está en ninguna tabla de encuentros, ni evoluciona o nace de otra que se pueda conseguir. Solo un evento puede darla. Requiere `--breeding`.",
    ),
    Check::new(
        UNREACHABLE,
        "No chain of parents can bring one of a species' egg moves to it. Needs `--breeding`.",
        "Ninguna cadena de crianza puede hacer llegar a una especie uno de sus movimientos huevo. Requiere `--breeding`.",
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

/// The notes about a pack's breeding, sorted by file and position.
pub fn check(rules: &Arc<Rules>) -> Result<Vec<Diagnostic>> {
    let mut pedigree = Pedigree::new(rules, &Player::default())?;
    let mut notes = unreachable_moves(rules, &mut pedigree)?;
    notes.extend(unobtainable_species(rules, &mut pedigree)?);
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
    for Unreachable { species: name, r#move } in pedigree.all_chains()?.unreachable {
        // A form that only copies its species' list has no line to change.
        let Some(id) = species.find(&name).filter(|&id| pedigree.lists_own_egg_moves(id)) else { continue };
        let list = species[id].span_of("EggMoves");
        let message = text!(
            "no chain of parents can bring `{move}` to `{name}`",
            "ninguna cadena de crianza puede hacer llegar `{move}` a `{name}`"
        );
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

fn unobtainable_species(rules: &Rules, pedigree: &mut Pedigree) -> Result<Vec<Diagnostic>> {
    pedigree.survey()?;
    let species = &rules.data().species;
    let mut is_met = vec![false; species.len()];
    for table in rules.data().encounters.values() {
        for slot in table.blocks.iter().flat_map(|block| &block.slots) {
            is_met[species[slot.species].base.index()] = true;
        }
    }
    // A pack with no encounters at all gives its creatures in some other way.
    if !is_met.contains(&true) {
        return Ok(Vec::new());
    }
    // Scripts choose the form of what is met, so any form of it may be had.
    let met_kins = pedigree.kins.iter().map(|kin| is_met[species[kin.record].base.index()]).collect();
    let mut is_obtainable = is_met;
    for kin in obtainable_kins(pedigree, met_kins)? {
        is_obtainable[species[pedigree.kins[kin].record].base.index()] = true;
    }

    let mut notes = Vec::new();
    for (id, record) in species.iter() {
        let is_form = record.base != id;
        if is_form || is_obtainable[id.index()] {
            continue;
        }
        let Some(header) = record.origin.header else { continue };
        let name = species.key(id);
        let message = text!(
            "`{name}` cannot be met, evolved or bred",
            "`{name}` no se puede encontrar, ni conseguir por evolución o crianza"
        );
        let help = text!(
            "add it or an earlier stage to encounters.txt, unless an event gives it",
            "añádelo, o añade una fase anterior, a encounters.txt, salvo que lo dé un evento"
        );
        notes.push(Diagnostic::note(UNOBTAINABLE, header, message).help(help));
    }
    Ok(notes)
}

/// The kins that are had at the start, and all that evolving and breeding add to them.
fn obtainable_kins(pedigree: &mut Pedigree, mut is_had: Vec<bool>) -> Result<Vec<KinId>> {
    let clutches = Vec::from_iter(pedigree.records.iter().flat_map(|record| record.clutches.clone()));
    let mut owned = Vec::from_iter((0..is_had.len()).filter(|&kin| is_had[kin]));
    let mut followed = 0;
    // Each pass may hatch something new, which may then evolve or be a parent.
    while followed < owned.len() {
        pedigree.evolve(&mut owned, followed, |_, into| obtain(&mut is_had, into));
        followed = owned.len();
        for clutch in &clutches {
            let gives_more = is_had[clutch.lead] && clutch.eggs.iter().any(|&egg| !is_had[egg]);
            if !gives_more || !has_partner(pedigree, clutch, &owned[..followed])? {
                continue;
            }
            for &egg in &clutch.eggs {
                if obtain(&mut is_had, egg) {
                    owned.push(egg);
                }
            }
        }
    }
    Ok(owned)
}

/// Marks a kin as had, and tells whether that is new.
fn obtain(is_had: &mut [bool], kin: KinId) -> bool {
    let is_new = !is_had[kin];
    is_had[kin] = true;
    is_new
}

fn has_partner(pedigree: &mut Pedigree, clutch: &Clutch, candidates: &[KinId]) -> Result<bool> {
    for &partner in candidates {
        if pedigree.court([clutch.lead, partner], clutch.items)? == FIRST_LEADS {
            return Ok(true);
        }
    }
    Ok(false)
}
