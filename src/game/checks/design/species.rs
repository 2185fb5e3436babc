//! Slips in species and their families.

use std::collections::BTreeSet;

use rulepack_base::{Diagnostic, text};
use rulepack_pbs::{Data, Evolution, Id, Parameter, ParameterKind, Species};

use crate::Pack;
use crate::game::checks::catalogue::{EVOLUTION_ORDER, GIVEN_TWICE, LOST_FORM};

/// Each species, and each form that has a line of its own for `key`.
fn with_own<'d>(data: &'d Data, key: &'d str) -> impl Iterator<Item = (Id<Species>, &'d Species)> {
    let has_own = move |species: &Species| {
        species.form == 0 || species.span_of(key) != data.species[species.base].span_of(key)
    };
    data.species.iter().filter(move |(_, species)| has_own(species))
}

fn level_of(data: &Data, link: &Evolution) -> Option<u32> {
    match link.parameter {
        Parameter::Number(level) if data.evolution_methods[link.method].parameter == ParameterKind::Level => {
            Some(level)
        }
        _ => None,
    }
}

pub(super) fn evolution_order(data: &Data) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    for (id, species) in with_own(data, "Evolutions") {
        let Some(earlier) = species.evolves_from.as_ref().and_then(|link| level_of(data, link)) else {
            continue;
        };
        for link in &species.evolutions {
            // At level 1, the rest of the method is the real condition.
            let Some(level) = level_of(data, link).filter(|&level| 1 < level && level < earlier) else {
                continue;
            };
            let name = data.species.key(id);
            let message = text!(
                "`{name}` evolves at level {level}, but its earlier stage only becomes it at level {earlier}",
                "`{name}` evoluciona al nivel {level}, pero su fase anterior no llega a serlo hasta el nivel {earlier}"
            );
            let help =
                text!("swap the two levels, or raise this one", "intercambia los dos niveles o sube este");
            slips.push(Diagnostic::warning(EVOLUTION_ORDER, link.span, message).help(help));
        }
    }
    slips
}

pub(super) fn lost_forms(data: &Data) -> Vec<Diagnostic> {
    let is_real = |link: &&Evolution| !data.evolution_methods[link.method].placeholder;
    let mut slips = Vec::new();
    for (id, form) in data.species.iter() {
        let base = &data.species[form.base];
        let is_mega = form.mega_stone.is_some() || form.mega_move.is_some();
        if form.types == base.types || is_mega {
            continue;
        }
        for link in form.evolutions.iter().filter(is_real) {
            let later = &data.species[link.species];
            // A later stage that only this form reaches is its own already.
            let is_shared = base.evolutions.iter().filter(is_real).any(|other| other.species == link.species);
            let chooses_form = later.flag_argument(&data.limits.default_form_flag).is_some();
            if !is_shared
                || chooses_form
                || later.types == form.types
                || data.form(link.species, form.form).is_some()
            {
                continue;
            }
            let name = data.species.key(id);
            let later_name = data.species.key(link.species);
            let number = form.form;
            let message = text!(
                "`{name}` evolves into `{later_name}`, which has no form {number}",
                "`{name}` evoluciona a `{later_name}`, que no tiene forma {number}"
            );
            let help = text!(
                "add `[{later_name},{number}]` to the forms, or give this form its own `Evolutions`",
                "añade `[{later_name},{number}]` a las formas, o da a esta forma sus propias `Evolutions`"
            );
            slips.push(
                Diagnostic::warning(LOST_FORM, form.origin.header.unwrap_or(link.span), message).help(help),
            );
        }
    }
    slips
}

/// Reading drops the second of two equal types, so the text is looked at.
pub(super) fn types_twice(pack: &Pack) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    for (id, species) in with_own(&pack.data, "Types") {
        let span = species.span_of("Types");
        let written = pack.sources().slice(span);
        if let Some((first, second)) = written.split_once(',')
            && first.trim() == second.trim()
        {
            let name = pack.data.species.key(id);
            let twice = first.trim();
            let message =
                text!("`{name}` has the type `{twice}` twice", "`{name}` tiene dos veces el tipo `{twice}`");
            let help = text!("remove one, or correct it", "quita uno o corrígelo");
            slips.push(Diagnostic::note(GIVEN_TWICE, span, message).help(help));
        }
    }
    slips
}

pub(super) fn moves_twice(data: &Data) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    for (id, species) in with_own(data, "Moves") {
        // Nearly every list is free of repeats, and sorting shows that soonest.
        let mut sorted = species.moves.clone();
        sorted.sort_unstable();
        if sorted.array_windows().all(|[first, second]| first != second) {
            continue;
        }
        let mut seen = BTreeSet::new();
        let Some(&(level, twice)) = species.moves.iter().find(|&&learned| !seen.insert(learned)) else {
            continue;
        };
        let name = data.species.key(id);
        let twice = data.moves.key(twice);
        let message = text!(
            "`{name}` learns `{twice}` twice at level {level}",
            "`{name}` aprende `{twice}` dos veces en el nivel {level}"
        );
        let help = text!("remove one, or correct it", "quita uno o corrígelo");
        slips.push(Diagnostic::note(GIVEN_TWICE, species.span_of("Moves"), message).help(help));
    }
    slips
}
