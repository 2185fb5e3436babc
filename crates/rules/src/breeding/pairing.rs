//! Two parents: how they get on, and their eggs.

use std::sync::Arc;

use rulepack_lang::{Cell, Outcomes, Prng};
use rulepack_pbs::{Text, text};

use super::creature::{BreedingCreature, Player};
use super::error::{BreedingError, Result};
use super::host::Host;
use crate::Rules;

/// Two parents under one pack's rules.
#[derive(Clone, Debug)]
pub struct BreedingPair {
    pub(super) host: Host,
    pub(super) parents: [Cell; 2],
    pub(super) egg: Cell,
    reason: Option<Text>,
}

impl BreedingPair {
    /// Puts two parents together. That they cannot breed is not an error: see [`reason`](Self::reason).
    pub fn new(rules: &Arc<Rules>, given: [&BreedingCreature; 2], player: &Player) -> Result<Self> {
        // The last row takes the eggs.
        let mut host = Host::open(rules, given.len() + 1, player, 0)?;
        let [one, other, egg] = [0, 1, 2].map(|index| host.creatures.get(index));
        for (row, parent) in [one, other].into_iter().zip(given) {
            host.write(row, parent)?;
            host.require_gender(row)?;
            host.require_ability(row, parent)?;
        }
        Self::of(host, [one, other], egg)
    }

    pub(super) fn of(mut host: Host, [one, other]: [Cell; 2], egg: Cell) -> Result<Self> {
        let mut reason = None;
        if !host.court([one, other])? {
            // Words cost time, so the rules are asked for them only after they have refused.
            let said = host.listen(host.rules.breeding.courtship, &[host.care, one, other])?;
            reason = Some(match said.first() {
                Some(first) => host.word(first),
                None => text!("The rules forbid it.", "Las reglas lo impiden."),
            });
        }
        Ok(Self { host, parents: [one, other], egg, reason })
    }

    /// The parents, with all that the rules filled in.
    pub fn parents(&self) -> [BreedingCreature; 2] {
        self.parents.map(|row| self.host.read(row))
    }

    /// How well they get on. It is 0 if they cannot breed.
    pub fn compatibility(&self) -> i64 {
        self.host.get(self.host.rules.breeding.care.compatibility)
    }

    /// Why they cannot breed, if they cannot.
    pub fn reason(&self) -> Option<&Text> {
        self.reason.as_ref()
    }

    /// The chance of an egg at each check, in percent.
    pub fn egg_chance(&self) -> i64 {
        self.host.get(self.host.rules.breeding.care.egg_chance)
    }

    /// The steps between checks.
    pub fn check_steps(&self) -> i64 {
        self.host.get(self.host.rules.breeding.care.interval)
    }

    /// The mean steps for each egg, if each is collected at once. There is none if no egg ever comes.
    pub fn steps_per_egg(&self) -> Option<f64> {
        const ALWAYS: i64 = 100;
        let chance = self.egg_chance().min(ALWAYS);
        (chance > 0).then(|| self.check_steps() as f64 * ALWAYS as f64 / chance as f64)
    }

    fn require_compatible(&self) -> Result<()> {
        match &self.reason {
            Some(reason) => Err(BreedingError::Incompatible(reason.clone())),
            None => Ok(()),
        }
    }

    pub(super) fn outcomes(&mut self) -> Result<Outcomes> {
        self.require_compatible()?;
        self.host.outcomes(self.host.rules.breeding.lay, self.egg)
    }

    /// Rolls an egg. Eggs don't affect each other.
    pub fn lay(&mut self, dice: &mut Prng) -> Result<BreedingCreature> {
        self.require_compatible()?;
        let before = self.host.state.clone();
        // The host borrows the caller's dice, and gives them back even if a rule fails.
        std::mem::swap(dice, &mut self.host.world.dice);
        let egg = self.host.lay(self.egg).map(|()| self.host.read(self.egg));
        std::mem::swap(dice, &mut self.host.world.dice);
        self.host.state = before;
        egg
    }
}
