//! Refuses creatures that could not exist in the pack, with the cause.

use indexmap::IndexSet;
use rulepack_lang::Cell;
use rulepack_pbs::{Data, Id, Species, text};

use super::creature::{BreedingCreature, CreatureGender};
use super::error::{BreedingError, Result};
use super::host::Host;
use super::lookup::in_range;
use crate::Rules;
use crate::battle::Creature;
use crate::catalog::{self, cell};

/// Checks all that needs no rule. `form` is the one that the species' name states, if it does.
pub(super) fn require_possible(
    data: &Data,
    species: Id<Species>,
    form: Option<u32>,
    given: &BreedingCreature,
) -> Result<()> {
    if let Some(gender) = given.gender {
        require_possible_gender(data, species, gender)?;
    }
    if let (Some(named), Some(stated)) = (form, given.form)
        && named != stated
    {
        let name = &given.species;
        return Err(BreedingError::Input(text!(
            "`{name}` is form {named}, but `form` is {stated}; correct one, or leave `form` out",
            "`{name}` es la forma {named}, pero `form` vale {stated}; corrige uno de los dos u omite `form`"
        )));
    }
    let limits = &data.limits;
    if let Some(level) = given.level {
        in_range("level", level as usize, 1, limits.max_level as usize)?;
    }
    if let Some(happiness) = given.happiness {
        in_range("happiness", happiness as usize, 0, limits.max_happiness as usize)?;
    }
    for &iv in given.ivs.values() {
        in_range("ivs", iv as usize, 0, limits.max_iv as usize)?;
    }
    Ok(())
}

fn require_possible_gender(data: &Data, species: Id<Species>, gender: CreatureGender) -> Result<()> {
    let Some(ratio) = data.species[species].gender_ratio else { return Ok(()) };
    let name = data.species.key(species);
    let only_gender =
        data.gender_ratios[ratio].always.and_then(|always| CreatureGender::of(catalog::gender(always)));
    match only_gender {
        Some(only) if only != gender => {
            let always = only.text();
            Err(BreedingError::Input(text!(
                "{name} is always {always}; leave its gender out",
                "{name} siempre es {always}; no indiques su sexo";
                always
            )))
        }
        None if gender == CreatureGender::Genderless => Err(BreedingError::Input(text!(
            "{name} is never genderless; make it male or female",
            "{name} siempre tiene sexo; indica macho o hembra"
        ))),
        _ => Ok(()),
    }
}

/// Refuses an ability slot that no species has. A creature may keep one that only a parent or an earlier stage had.
pub(super) fn require_known_slot(rules: &Rules, given: &BreedingCreature) -> Result<()> {
    let Some(slot) = given.ability_index else { return Ok(()) };
    in_range("slot", slot as usize, 0, rules.last_ability_slot())
}

impl Host {
    /// Refuses experience that belongs to another level than the given one, or that is past the last level.
    pub(super) fn require_fitting_exp(&self, row: Cell, given: &BreedingCreature) -> Result<()> {
        let Some(exp) = given.exp else { return Ok(()) };
        // The rules have worked out the row's level from the experience.
        let reached = self.rules.breeding.who.level.get(&self.state, row);
        if let Some(level) = given.level
            && Cell::from(level) != reached
        {
            let least = self.exp_at_level(row, given, level)?;
            return Err(BreedingError::Input(Creature::exp_misfit(exp, level, least).prefixed("`exp`: ")));
        }
        let last_level = self.rules.data().limits.max_level;
        if reached < Cell::from(last_level) {
            return Ok(());
        }
        let most = self.exp_at_level(row, given, last_level)?;
        in_range("exp", exp as usize, 0, most as usize)
    }

    /// The experience that the rules give such a creature at the start of a level.
    fn exp_at_level(&self, row: Cell, given: &BreedingCreature, level: u32) -> Result<Cell> {
        let mut scratch = self.clone();
        scratch.fill(row, &BreedingCreature { level: Some(level), exp: None, ..given.clone() })?;
        Ok(self.rules.breeding.who.exp.get(&scratch.state, row))
    }

    /// Refuses a parent whose gender is still open.
    pub(super) fn require_gender(&self, row: Cell) -> Result<()> {
        let BreedingCreature { species, gender: None, .. } = self.read(row) else { return Ok(()) };
        Err(BreedingError::Input(text!(
            "{species} can be male or female; say which, as in `{species}:f`",
            "{species} puede ser macho o hembra; indica cuál, como en `{species}:f`"
        )))
    }

    /// Refuses a parent whose ability or slot would pass nothing that the caller could have meant.
    pub(super) fn require_ability(&self, row: Cell, given: &BreedingCreature) -> Result<()> {
        let who = &self.rules.breeding.who;
        let data = self.rules.data();
        let species = who.species.get(&self.state, row);
        let form = who.form.get(&self.state, row);
        let Some(id) = self.record_of(species, form) else { return Ok(()) };
        let record = &data.species[id];
        if let Some(slot) = given.ability_index {
            return in_range("slot", slot as usize, 0, self.rules.last_ability_slot_of(record));
        }

        let own: IndexSet<_> = record.abilities.iter().chain(&record.hidden_abilities).copied().collect();
        let ability = who.ability.get(&self.state, row);
        if given.ability.is_none() || own.iter().any(|&id| cell(id) == ability) {
            return Ok(());
        }
        let name = data.species.key(id);
        let wrong = self.show(who.ability.ty, ability, None);
        let listed = Vec::from_iter(own.iter().map(|&id| data.abilities.key(id))).join(", ");
        Err(BreedingError::Input(text!(
            "{wrong} is not an ability of {name}, which has {listed}; pick one of those, or give its slot too",
            "{wrong} no es una habilidad de {name}, que tiene {listed}; elige una de esas o indica también su `slot`"
        )))
    }
}
