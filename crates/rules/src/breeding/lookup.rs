//! Finds the names that callers give, in any case, and says what is wrong with one that the pack lacks.

use rulepack_lang::{Cell, Ty};
use rulepack_pbs::{Id, Species, text};

use super::error::{BreedingError, Result};
use crate::Rules;
use crate::catalog::cell;

/// The record of a species or of `SPECIES_n`, by its ID or its name.
pub(super) fn find_record(rules: &Rules, name: &str) -> Result<Id<Species>> {
    let species = &rules.data().species;
    let plain = name.strip_suffix("_0").unwrap_or(name);
    if let Some(id) = species.find(name).or_else(|| species.find_ignoring_case(plain)) {
        return Ok(id);
    }
    if let Some(id) = rules.data().find_by_name("species", name).and_then(|key| species.find(key)) {
        return Ok(id);
    }
    // The rules' own search fails too, and its message suggests a near name.
    let refusal = rules.lookup(rules.breeding.who.species.ty, name).err().map(|error| error.text());
    Err(BreedingError::Input(refusal.unwrap_or_default()))
}

/// The species and, if it is stated, the form. A form need not have a record.
pub(super) fn find_form(rules: &Rules, name: &str) -> Result<(Id<Species>, Option<u32>)> {
    let species = &rules.data().species;
    let found = find_record(rules, name).map(|id| &species[id]);
    if let Ok(record) = &found {
        if record.form > 0 {
            return Ok((record.base, Some(record.form)));
        }
        // `SPECIES_0` states form 0, while `SPECIES` leaves the form to the rules.
        if !name.ends_with("_0") {
            return Ok((record.base, None));
        }
    }
    if let Some((base_name, number)) = name.rsplit_once('_')
        && let Ok(form) = number.parse()
    {
        let base = find_record(rules, base_name)?;
        return Ok((species[base].base, Some(form)));
    }
    Ok((found?.base, None))
}

pub(super) fn find(rules: &Rules, ty: Ty, name: &str) -> Result<Cell> {
    rules.lookup(ty, name).map_err(|error| BreedingError::Input(error.text()))
}

/// The stats that have an IV.
pub(super) fn iv_stats(rules: &Rules) -> impl Iterator<Item = (Cell, &str)> {
    let stats = &rules.data().stats;
    stats.iter().filter(|(_, stat)| stat.main).map(|(id, _)| (cell(id), stats.key(id)))
}

/// A stat that has an IV, by its ID or its short name.
pub(super) fn find_stat(rules: &Rules, name: &str) -> Result<Cell> {
    let stats = &rules.data().stats;
    let by_short_name = || stats.ids().find(|&id| stats[id].short_name.eq_ignore_ascii_case(name));
    if let Some(id) = stats.find_ignoring_case(name).or_else(by_short_name)
        && stats[id].main
    {
        return Ok(cell(id));
    }
    let shown = name.escape_debug();
    let known = Vec::from_iter(iv_stats(rules).map(|(_, key)| key)).join(", ");
    Err(BreedingError::Input(text!(
        "`{shown}` is not a stat with an IV; use one of {known}",
        "`{shown}` no es una estadística con IV; usa una de estas: {known}"
    )))
}

pub(super) fn in_range(what: &str, value: usize, low: usize, high: usize) -> Result<()> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    Err(BreedingError::Input(text!(
        "`{what}`: {value} is out of range; use from {low} to {high}",
        "`{what}`: {value} está fuera de rango; usa de {low} a {high}"
    )))
}
