//! Finds the names that callers give, in any case, and says what is wrong with one that the pack lacks.

use rulepack_lang::{Cell, Ty};
use rulepack_pbs::{Id, Species, text};

use super::error::{BreedingError, Result};
use crate::Rules;
use crate::catalog::cell;

/// The record of a species or of `SPECIES_n`.
pub(super) fn find_record(rules: &Rules, name: &str) -> Result<Id<Species>> {
    let species = &rules.data().species;
    let plain = name.strip_suffix("_0").unwrap_or(name);
    (species.find(name).or_else(|| species.find_ignoring_case(plain))).ok_or_else(|| {
        BreedingError::Input(rules.find(rules.breeding.who.species.ty, name).err().unwrap_or_default())
    })
}

/// The species and, if it is stated, the form. A form need not have a record.
pub(super) fn find_form(rules: &Rules, name: &str) -> Result<(Id<Species>, Option<u32>)> {
    let numbered = name.rsplit_once('_').and_then(|(base, form)| Some((base, form.parse().ok()?)));
    let record = find_record(rules, name).map(|id| &rules.data().species[id]);
    match (record, numbered) {
        (Ok(record), _) if record.form > 0 => Ok((record.base, Some(record.form))),
        (Ok(record), _) if !name.ends_with("_0") => Ok((record.base, None)),
        (_, Some((base, form))) => Ok((rules.data().species[find_record(rules, base)?].base, Some(form))),
        (record, None) => record.map(|record| (record.base, None)),
    }
}

pub(super) fn find(rules: &Rules, ty: Ty, name: &str) -> Result<Cell> {
    rules.find(ty, name).map_err(BreedingError::Input)
}

/// The stats that have an IV.
pub(super) fn iv_stats(rules: &Rules) -> impl Iterator<Item = (Cell, &str)> {
    let stats = &rules.data().stats;
    stats.iter().filter(|(_, stat)| stat.main).map(|(id, _)| (cell(id), stats.key(id)))
}

/// A stat that has an IV, by its ID or its short name.
pub(super) fn find_stat(rules: &Rules, name: &str) -> Result<Cell> {
    let stats = &rules.data().stats;
    let short = stats.iter().find(|(_, stat)| stat.short_name.eq_ignore_ascii_case(name)).map(|(id, _)| id);
    let found = stats.find_ignoring_case(name).or(short).filter(|&id| stats[id].main);
    found.map(cell).ok_or_else(|| {
        let (name, known) =
            (name.escape_debug(), Vec::from_iter(iv_stats(rules).map(|stat| stat.1)).join(", "));
        BreedingError::Input(text!(
            "`{name}` is not a stat with an IV; use one of {known}",
            "`{name}` no es una estadística con IV; usa una de estas: {known}"
        ))
    })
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
