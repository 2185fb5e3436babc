//! Slips in trainers' teams.

use rulepack_base::{Diagnostic, text};
use rulepack_pbs::{Data, Gender, Species, TeamMember};

use crate::game::checks::catalogue::IMPOSSIBLE_MEMBER;

/// The first ability index that means a hidden ability.
const FIRST_HIDDEN: usize = 2;

/// Each member of each team, with the ID and the record of its form.
fn members(data: &Data) -> impl Iterator<Item = (&TeamMember, &str, &Species)> {
    data.trainers.values().flat_map(|trainer| &trainer.team).map(|member| {
        let id = member.form.and_then(|form| data.form(member.species, form)).unwrap_or(member.species);
        (member, data.species.key(id), &data.species[id])
    })
}

pub(super) fn genders(data: &Data) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    for (member, name, species) in members(data) {
        let Some(always) = species.gender_ratio.and_then(|ratio| data.gender_ratios[ratio].always) else {
            continue;
        };
        if member.gender.is_none_or(|given| given == always || given == Gender::Unknown) {
            continue;
        }
        let fact = match always {
            Gender::Male => text!("is always male", "siempre es macho"),
            Gender::Female => text!("is always female", "siempre es hembra"),
            Gender::Unknown => text!("has no gender", "no tiene sexo"),
        };
        let message =
            text!("`{name}` {fact}, so this is ignored", "`{name}` {fact}, así que esto se ignora"; fact);
        let help = text!("remove it", "quítalo");
        slips.push(Diagnostic::note(IMPOSSIBLE_MEMBER, member.span_of("Gender"), message).help(help));
    }
    slips
}

pub(super) fn ability_indexes(data: &Data) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    for (member, name, species) in members(data) {
        let Some(index) = member.ability_index.filter(|_| member.ability.is_none()) else { continue };
        let ability = match (index as usize).checked_sub(FIRST_HIDDEN) {
            Some(hidden) => species.hidden_abilities.get(hidden),
            None => species.abilities.get(index as usize),
        };
        if ability.is_none() && !species.abilities.is_empty() {
            let message = text!(
                "`{name}` has no ability at index {index}, so it gets another",
                "`{name}` no tiene habilidad en el índice {index}, así que recibe otra"
            );
            let help = text!(
                "0 and 1 are its `Abilities`, and its `HiddenAbilities` start at 2",
                "0 y 1 son sus `Abilities`, y sus `HiddenAbilities` empiezan en 2"
            );
            slips.push(
                Diagnostic::note(IMPOSSIBLE_MEMBER, member.span_of("AbilityIndex"), message).help(help),
            );
        }
    }
    slips
}
