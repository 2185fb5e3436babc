//! Slips in moves, and in the items that teach them.

use std::collections::BTreeSet;

use rulepack_base::{Diagnostic, text};
use rulepack_pbs::{Data, Move, Target};

use crate::Pack;
use crate::game::checks::catalogue::{NO_CHANCE, NO_PROTECT, UNLEARNED_MACHINE, WRONG_TARGET};
use crate::game::facts::Facts;

/// Each of the game's own moves, with its ID.
fn moves(data: &Data) -> impl Iterator<Item = (&str, &Move)> {
    data.moves.keys().zip(data.moves.values()).filter(|(_, record)| !record.hidden)
}

fn is_attack(data: &Data, record: &Move) -> bool {
    record.category.is_some_and(|category| data.categories[category].damaging)
}

/// Each move that states a target which is not a script's own, with that target's ID and record.
fn aimed_moves(data: &Data) -> impl Iterator<Item = (&str, &Move, &str, &Target)> {
    moves(data).filter_map(|(id, record)| {
        let target = record.target.filter(|&target| data.targets[target].origin.header.is_some())?;
        Some((id, record, data.targets.key(target), &data.targets[target]))
    })
}

pub(super) fn without_chance(data: &Data, facts: &Facts) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    for (id, record) in moves(data) {
        if record.effect_chance == 0
            && is_attack(data, record)
            && facts.lists("NeedsChance", &record.function_code)
        {
            let message = text!(
                "`{id}` has no `EffectChance`, so its added effect never happens",
                "`{id}` no tiene `EffectChance`, así que su efecto secundario nunca ocurre"
            );
            let help = text!(
                "add `EffectChance = 100`, or a lower chance",
                "añade `EffectChance = 100` o una probabilidad menor"
            );
            slips.push(Diagnostic::warning(NO_CHANCE, record.span_of("FunctionCode"), message).help(help));
        }
    }
    slips
}

pub(super) fn unblockable(pack: &Pack, facts: &Facts) -> Vec<Diagnostic> {
    let data = &pack.data;
    let Some(flag) = facts.list("BlockableFlags").next() else { return Vec::new() };
    let is_blockable = |record: &Move| facts.list("BlockableFlags").any(|flag| record.has_flag(flag));
    let layer_name = |record: &Move| pack.stack.layer_of(record.span_of("Flags")).map(|layer| &layer.name);
    // A sketch of a pack leaves the flags out of all its moves. A slip is to leave them out of some.
    let careful_layers: BTreeSet<_> = moves(data)
        .filter(|(_, record)| is_blockable(record))
        .map(|(_, record)| layer_name(record))
        .collect();
    let mut slips = Vec::new();
    for (id, record) in moves(data).filter(|(_, record)| is_attack(data, record) && !is_blockable(record)) {
        let is_meant = facts.list("Unblockable").any(|name| {
            name == id
                || name == record.function_code
                || record.has_flag(name)
                || record.flag_argument(name).is_some()
        });
        if !is_meant && careful_layers.contains(&layer_name(record)) {
            let message = text!(
                "`{id}` lacks the flag `{flag}`, so no protecting move blocks it",
                "`{id}` no tiene la marca `{flag}`, así que ningún movimiento de protección lo bloquea"
            );
            let help =
                text!("unless that is meant, add it to `Flags`", "si no es a propósito, añádela a `Flags`");
            slips.push(Diagnostic::note(NO_PROTECT, record.span_of("Flags"), message).help(help));
        }
    }
    slips
}

fn aim_at_another() -> rulepack_base::Text {
    text!("give it a `Target` that is another Pokémon", "dale un `Target` que sea otro Pokémon")
}

pub(super) fn crashing_targets(data: &Data, facts: &Facts) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    for (id, record, name, target) in aimed_moves(data) {
        if target.num_targets == 0 && facts.lists("CrashesWithoutTarget", &record.function_code) {
            let message = text!(
                "the effect of `{id}` needs a target, and with `{name}` the game crashes",
                "el efecto de `{id}` necesita un objetivo, y con `{name}` el juego se cierra"
            );
            slips.push(
                Diagnostic::warning(WRONG_TARGET, record.span_of("Target"), message).help(aim_at_another()),
            );
        }
    }
    slips
}

pub(super) fn useless_targets(data: &Data, facts: &Facts) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    for (id, record, name, target) in aimed_moves(data) {
        let code = &record.function_code;
        let span = record.span_of("Target");
        // A small pack may leave the key out of all its moves.
        if Some(span) == record.origin.header || span.file != record.span_of("Name").file {
            continue;
        }
        let is_attack = is_attack(data, record);
        let needs_target =
            if is_attack { !facts.lists("FindsOwnTarget", code) } else { facts.lists("NeedsTarget", code) };
        if target.num_targets == 0 && needs_target && !facts.lists("CrashesWithoutTarget", code) {
            let message = text!(
                "`{id}` acts on a target, but `{name}` gives it none",
                "`{id}` actúa sobre un objetivo, pero `{name}` no le da ninguno"
            );
            slips.push(Diagnostic::warning(WRONG_TARGET, span, message).help(aim_at_another()));
        } else if target.targets_foe && !is_attack && facts.lists("NeedsNoTarget", code) {
            let message = text!(
                "the effect of `{id}` takes no target, but `{name}` aims it at a foe",
                "el efecto de `{id}` no lleva objetivo, pero `{name}` lo dirige a un rival"
            );
            let help = text!(
                "use the `Target` of the other moves with this function code",
                "usa el `Target` de los demás movimientos con este código de función"
            );
            slips.push(Diagnostic::warning(WRONG_TARGET, span, message).help(help));
        }
    }
    slips
}

pub(super) fn unlearned_machines(data: &Data) -> Vec<Diagnostic> {
    let mut is_learned = vec![false; data.moves.len()];
    for id in data.species.values().flat_map(|species| &species.tutor_moves) {
        is_learned[id.index()] = true;
    }
    let mut slips = Vec::new();
    for (id, item) in data.items.iter() {
        let teaches = item.field_use.is_some_and(|field_use| data.field_uses[field_use].teaches_move);
        let Some(taught) = item.r#move.filter(|taught| teaches && !is_learned[taught.index()]) else {
            continue;
        };
        let name = data.items.key(id);
        let taught = data.moves.key(taught);
        let message = text!(
            "`{name}` teaches `{taught}`, which is in no species' `TutorMoves`",
            "`{name}` enseña `{taught}`, que no está en los `TutorMoves` de ninguna especie"
        );
        let help = text!(
            "add it to the species that should learn it",
            "añádelo a las especies que deban aprenderlo"
        );
        slips.push(Diagnostic::note(UNLEARNED_MACHINE, item.span_of("Move"), message).help(help));
    }
    slips
}
