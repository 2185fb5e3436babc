//! Who a species can breed with, found by pairing it with every form in every gender.

use rulepack_lang::Cell;
use serde::Serialize;

use super::creature::Gender;
use super::error::Result;
use super::lookup::find_record;
use super::pedigree::{Kin, Pedigree};

/// All that a species can breed with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Partners {
    /// The species, or `SPECIES_n` for a form.
    pub species: String,
    /// Its egg groups.
    pub egg_groups: Vec<String>,
    /// One for each pairing of genders.
    pub partners: Vec<Partner>,
}

/// A creature that another can breed with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Partner {
    /// The gender of the one asked about.
    pub own_gender: Gender,
    /// The partner's species, or `SPECIES_n` for a form.
    pub species: String,
    /// The partner's gender.
    pub gender: Gender,
}

impl Pedigree {
    /// Who a species or `SPECIES_n` can breed with. A form is listed only where it differs from its species.
    pub fn partners(&mut self, species: &str) -> Result<Partners> {
        let rules = self.host.rules.clone();
        let (data, id, mut partners) = (rules.data(), find_record(&rules, species)?, Vec::new());
        for own in self.records[id.index()].kins.clone() {
            let mut listed = vec![false; self.kins.len()];
            for other in 0..self.kins.len() {
                listed[other] = self.court([own, other], [0; 2])?.is_some();
                let Kin { record, gender, .. } = self.kins[other];
                let base = self.kin(data.species[record].base, gender as Cell);
                if listed[other] && base.is_none_or(|base| base == other || !listed[base]) {
                    partners.push(Partner {
                        own_gender: self.kins[own].gender,
                        species: self.key(other),
                        gender,
                    });
                }
            }
        }
        let egg_groups =
            data.species[id].egg_groups.iter().map(|&group| data.egg_groups.key(group).to_owned());
        Ok(Partners { species: data.species.key(id).to_owned(), egg_groups: egg_groups.collect(), partners })
    }
}
