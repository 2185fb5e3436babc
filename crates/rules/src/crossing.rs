//! Takes a creature between the record that a game keeps and the day care's, and loses nothing either way.
//!
//! - `pick_form`, `from_trainer` and `trainer_keys` do not cross. They only say how to fill in a new creature.

use serde_json::Value;

use crate::{battle, breeding};

impl From<breeding::BreedingCreature> for battle::Creature {
    fn from(creature: breeding::BreedingCreature) -> Self {
        Self {
            species: creature.species,
            form: creature.form.unwrap_or(0),
            pick_form: false,
            level: creature.level.unwrap_or(1),
            exp: creature.exp,
            name: creature.name,
            gender: creature.gender.map(|gender| gender.text().to_string()),
            nature: creature.nature,
            minted_nature: creature.minted_nature,
            ability: creature.ability.map(Some),
            ability_index: creature.ability_index,
            item: creature.item,
            moves: creature.moves.unwrap_or_default(),
            pp: creature.pp,
            max_pp: creature.max_pp,
            happiness: creature.happiness,
            ivs: creature.ivs,
            evs: creature.evs,
            hp: if creature.fainted { Some(0) } else { creature.hp },
            status: creature.status,
            status_turns: creature.status_turns,
            facts: creature.facts,
            traded: creature.traded,
            ot: creature.ot,
            language: creature.language,
            ball: creature.ball,
            shiny: creature.shiny,
            pokerus: creature.pokerus,
            shadow: creature.shadow,
            hatch_steps: creature.hatch_steps,
            custom: creature.custom,
            from_trainer: false,
            trainer_keys: Default::default(),
            inputs: creature.inputs,
        }
    }
}

impl From<battle::Creature> for breeding::BreedingCreature {
    fn from(creature: battle::Creature) -> Self {
        let creature = creature.without_day_care_keys();
        Self {
            species: creature.species,
            form: Some(creature.form).filter(|&form| form > 0),
            level: Some(creature.level),
            exp: creature.exp,
            gender: creature.gender.as_deref().and_then(breeding::CreatureGender::parse),
            nature: creature.nature,
            ability: creature.ability.flatten(),
            ability_index: creature.ability_index,
            item: creature.item,
            moves: Some(creature.moves).filter(|moves| !moves.is_empty()),
            ivs: creature.ivs,
            ot: creature.ot,
            language: creature.language,
            ball: creature.ball,
            happiness: creature.happiness,
            hatch_steps: creature.hatch_steps,
            shiny: creature.shiny,
            pokerus: creature.pokerus,
            shadow: creature.shadow,
            fainted: creature.hp == Some(0),
            traded: creature.traded,
            name: creature.name,
            minted_nature: creature.minted_nature,
            evs: creature.evs,
            pp: creature.pp,
            max_pp: creature.max_pp,
            hp: creature.hp,
            status: creature.status,
            status_turns: creature.status_turns,
            facts: creature.facts,
            inputs: creature.inputs,
            custom: creature.custom,
        }
    }
}

impl battle::Creature {
    /// The same creature, if it was read from the JSON of a day care. The keys that only that has are among its inputs.
    pub(crate) fn without_day_care_keys(&self) -> Self {
        let mut creature = self.clone();
        creature.inputs.shift_remove("fee");
        if creature.inputs.shift_remove("fainted") == Some(Value::Bool(true)) {
            creature.hp = Some(0);
        }
        if let Some(Value::Object(inputs)) = creature.inputs.shift_remove("inputs") {
            creature.inputs.extend(inputs);
        }
        creature
    }
}
