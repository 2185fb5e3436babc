//! Takes a creature between a battle and the day care. Each keeps only what its own rules read.

use crate::{battle, breeding};

/// An egg cannot battle, so test `hatch_steps` first. It has no EVs or nickname, which a game may then set.
impl From<breeding::BreedingCreature> for battle::Creature {
    fn from(creature: breeding::BreedingCreature) -> Self {
        Self {
            form: creature.form.unwrap_or(0),
            exp: creature.exp,
            gender: creature.gender.map(|gender| gender.text().to_string()),
            nature: creature.nature,
            ability: creature.ability.map(Some),
            ability_index: creature.ability_index,
            item: creature.item,
            moves: creature.moves.unwrap_or_default(),
            happiness: creature.happiness,
            ivs: creature.ivs,
            hp: creature.fainted.then_some(0),
            ..Self::new(creature.species, creature.level.unwrap_or(1))
        }
    }
}

/// It has no trainer's ID, language or ball, which a game may then set.
impl From<battle::Creature> for breeding::BreedingCreature {
    fn from(creature: battle::Creature) -> Self {
        Self {
            form: Some(creature.form).filter(|&form| form > 0),
            level: Some(creature.level),
            exp: creature.exp,
            gender: creature.gender.as_deref().and_then(breeding::CreatureGender::parse),
            nature: creature.nature,
            ability: creature.ability.flatten(),
            ability_index: creature.ability_index,
            item: creature.item,
            moves: Some(creature.moves).filter(|moves| !moves.is_empty()),
            happiness: creature.happiness,
            ivs: creature.ivs,
            fainted: creature.hp == Some(0),
            ..Self::new(creature.species)
        }
    }
}
