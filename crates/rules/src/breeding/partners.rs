//! Who a species can breed with, found by pairing it with every form in every gender.

use rulepack_lang::Cell;
use schemars::JsonSchema;
use serde::Serialize;

use super::creature::CreatureGender;
use super::error::Result;
use super::host::NO_ITEMS;
use super::lookup::find_record;
use super::pedigree::{Kin, KinId, Pedigree};

/// All that a species can breed with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Partner {
    /// The gender of the one asked about.
    pub own_gender: CreatureGender,
    /// The partner's species, or `SPECIES_n` for a form.
    pub species: String,
    /// The partner's gender.
    pub gender: CreatureGender,
}

impl Pedigree {
    /// Who a species or `SPECIES_n` can breed with. A form is listed only where it differs from its species.
    pub fn partners(&mut self, species: &str) -> Result<Partners> {
        let rules = self.host.rules.clone();
        let data = rules.data();
        let id = find_record(&rules, species)?;
        let mut partners = Vec::new();
        for own in self.records[id.index()].kins.clone() {
            partners.extend(self.partners_of(own)?);
        }
        let egg_groups =
            data.species[id].egg_groups.iter().map(|&group| data.egg_groups.key(group).to_owned());
        Ok(Partners { species: data.species.key(id).to_owned(), egg_groups: egg_groups.collect(), partners })
    }

    fn partners_of(&mut self, own: KinId) -> Result<Vec<Partner>> {
        let mut can_breed = vec![false; self.kins.len()];
        let mut partners = Vec::new();
        for other in 0..self.kins.len() {
            if self.court([own, other], NO_ITEMS)?.is_none() {
                continue;
            }
            can_breed[other] = true;

            // A species comes before its forms, so its own answer is already known.
            let Kin { record, gender, .. } = self.kins[other];
            let base = self.kin(self.host.rules.data().species[record].base, gender as Cell);
            let repeats_its_species = base.is_some_and(|base| base != other && can_breed[base]);
            if !repeats_its_species {
                partners.push(Partner {
                    own_gender: self.kins[own].gender,
                    species: self.key(other),
                    gender,
                });
            }
        }
        Ok(partners)
    }
}
