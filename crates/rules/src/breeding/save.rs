//! Saves a day care by name, dice included, and carries on from a save.
//!
//! - A save that does not fit is an error, never a wrong day care.
//! - Tables that breeding has not touched are left out, so other hosts' rules may change freely.

use std::sync::Arc;

use rulepack_lang::{Cell, Prng, Snapshot};
use rulepack_pbs::{Text, text};
use serde::{Deserialize, Serialize};

use super::creature::{BreedingCreature, Player};
use super::day_care::DayCare;
use super::error::{BreedingError, Result};
use super::host::Host;
use crate::Rules;
use crate::saves::{self, Uses};

/// The version of [`DayCareSave`] that this release writes.
const SAVE_FORMAT: u32 = 1;

/// A day care written out by name, for any serde format that names its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DayCareSave {
    format: u32,
    // The rest may be missing, so that a later format is refused for its number.
    #[serde(default)]
    pack: String,
    steps: Option<u64>,
    dice: Option<Prng>,
    tables: Option<Snapshot>,
    /// The first release did not write this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    uses: Option<Uses>,
    /// Nor this: the parts of each creature that no rule sees, with the number of its row.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    carried: Vec<(usize, BreedingCreature)>,
}

impl DayCareSave {
    /// Words [`BreedingError::OtherPack`] for this save: what has changed in the pack, and what to do next.
    /// There is nothing to say if nothing that it uses has changed.
    pub fn refusal(&self, rules: &Rules) -> Option<Text> {
        let (state, _) = rules.program().restore_what_fits(self.tables.as_ref()?).ok()?;
        saves::refusal(&saves::changes(rules, &self.pack, self.uses.as_ref(), &state))
    }
}

fn damaged() -> BreedingError {
    BreedingError::Save(text!(
        "this saved day care is damaged; use an earlier copy, or start a new one",
        "esta guardería guardada está dañada; usa una copia anterior o empieza otra"
    ))
}

impl DayCare {
    /// All that [`load`](Self::load) needs to carry on.
    pub fn save(&self) -> DayCareSave {
        let program = self.host.rules.program();
        let creatures = program.table_name(self.host.rules.breeding.who.table);
        DayCareSave {
            format: SAVE_FORMAT,
            pack: self.host.rules.fingerprint(),
            steps: Some(self.steps),
            dice: Some(self.host.world.dice.clone()),
            tables: Some(program.snapshot(&self.host.state).without_blank_tables(creatures)),
            uses: Some(Uses::of(&self.host.rules, &self.host.state)),
            carried: self.carried.clone().into_iter().collect(),
        }
    }

    /// Carries on from a save. Changes to built-in packs, to text and to records that it does not use make no
    /// difference. After any other change it is refused until it is [migrated](Self::migrate).
    pub fn load(rules: &Arc<Rules>, save: &DayCareSave) -> Result<Self> {
        if save.format == SAVE_FORMAT && save.pack.is_empty() {
            return Err(damaged());
        }
        if save.format == SAVE_FORMAT && save.refusal(rules).is_some() {
            return Err(BreedingError::OtherPack);
        }
        Self::restore(rules, save)
    }

    /// Carries on from a save under a pack that may have changed, as long as it has every name in the save.
    ///
    /// If it has changed, the egg-check interval and the two switches become the new pack's. The slots stay.
    /// Each creature's experience is [refitted](crate::creatures::Action::Refit) to its level.
    pub fn migrate(rules: &Arc<Rules>, save: &DayCareSave) -> Result<Self> {
        let mut loaded = Self::restore(rules, save)?;
        let care = &rules.breeding.care;
        if save.pack != rules.fingerprint() {
            let fresh = Host::open(rules, 2, &Player::default(), 0)?;
            for field in [care.interval, care.gains_exp, care.shares_moves] {
                field.set(&mut loaded.host.state, loaded.host.care, fresh.get(field));
            }
            loaded.refit_exp()?;
        }
        Ok(loaded)
    }

    fn refit_exp(&mut self) -> Result<()> {
        let rules = self.host.rules.clone();
        let who = &rules.breeding.who;
        for row in [self.party_rows(), self.boarder_rows()].concat() {
            let [species, level, exp] =
                [who.species, who.level, who.exp].map(|field| field.get(&self.host.state, row));
            let fitting =
                rules.fitting_exp(species, level, exp).map_err(|error| BreedingError::Rule(error.text()))?;
            who.exp.set(&mut self.host.state, row, fitting);
        }
        Ok(())
    }

    fn restore(rules: &Arc<Rules>, save: &DayCareSave) -> Result<Self> {
        if save.format != SAVE_FORMAT {
            let format = save.format;
            return Err(BreedingError::Save(text!(
                "this save has format {format}, and this version reads {SAVE_FORMAT}; update rulepack",
                "esta partida tiene el formato {format} y esta versión lee el {SAVE_FORMAT}; actualiza rulepack"
            )));
        }
        let (Some(steps), Some(dice), Some(tables)) = (save.steps, &save.dice, &save.tables) else {
            return Err(damaged());
        };
        let program = rules.program();
        let layout = &rules.breeding;
        let state = saves::restore(rules, tables).map_err(|error| BreedingError::Save(error.text()))?;
        let mut host = Host::blank(rules, program.rows(&state, layout.who.table).len(), dice.clone());
        if host.state.len() != state.len() || program.rows(&state, layout.care.table).len() != 1 {
            return Err(damaged());
        }
        host.state = state;
        let restored = Self { host, steps, carried: save.carried.iter().cloned().collect() };
        if restored.is_sound() { Ok(restored) } else { Err(damaged()) }
    }

    /// Whether it is something that the counter could have made.
    fn is_sound(&self) -> bool {
        let host = &self.host;
        let layout = &host.rules.breeding;
        let mut used = [self.party_rows(), self.boarder_rows()].concat();
        used.sort_unstable();
        let is_creature = |&row: &Cell| row != 0 && layout.who.species.get(&host.state, row) != 0;
        let is_in_use = |&index: &usize| used.iter().any(|&row| host.creatures.index_of(row) == Some(index));
        used.windows(2).all(|pair| pair[0] != pair[1])
            && used.iter().all(is_creature)
            && self.carried.keys().all(is_in_use)
            && !saves::is_stuck(&host.world.dice)
            && host.creatures.len() >= 2
            && host.get(layout.care.slots) > 0
    }
}
