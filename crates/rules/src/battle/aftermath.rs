//! The creatures as they come out of a battle.
//!
//! - The rules wind the battle up on a copy of its state, so asking changes nothing and rolls no dice.

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field, Shape, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::setup::is_default;
use super::{Battle, BattleError, Creature, opening};
use crate::Rules;

/// What became of one member. Without [`Setup::growth`](super::Setup::growth) it gains nothing.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Aftermath {
    /// The member with nothing left to a default, ready for the next battle. It has not evolved.
    pub creature: Creature,
    /// Which of its side's trainers has it. It is left out for the first, and is 1 for the first partner.
    #[serde(skip_serializing_if = "is_default")]
    pub trainer: usize,
    /// Whether the player caught it.
    pub caught: bool,
    /// The experience that it gained.
    pub exp_gained: u32,
    /// The levels that it gained.
    pub levels_gained: u32,
    /// New moves that it had room for, and now knows.
    pub moves_learnt: Vec<String>,
    /// New moves that it had no room for. The player may forget another for each.
    pub moves_due: Vec<String>,
    /// The evolution that is due, which the player may turn down.
    pub evolution: Option<Evolution>,
}

/// What a member becomes if it is let evolve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Evolution {
    /// The evolved creature, to take the place of [`Aftermath::creature`].
    pub creature: Creature,
    /// The moves that it learns by evolving and had room for.
    pub moves_learnt: Vec<String>,
    /// Those that it had no room for.
    pub moves_due: Vec<String>,
    /// A species that also appears, if the game finds room for it.
    pub byproduct: Option<String>,
    /// The creature of that species.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub byproduct_creature: Option<Creature>,
}

impl Board<'_> {
    fn number(self, field: Field, row: Cell) -> u32 {
        u32::try_from(self.get(field, row).max(0)).unwrap_or(u32::MAX)
    }

    fn names(self, field: Field, row: Cell) -> Vec<String> {
        self.list(field, row).iter().filter_map(|&id| self.id_name(field, id)).collect()
    }

    /// The values of a field that has one for each ID, without those that were never given.
    pub(super) fn by_name(self, field: Field, row: Cell) -> IndexMap<String, u32> {
        let Shape::Per(kind) = field.shape else { return IndexMap::new() };
        let value = |id| u32::try_from(field.at(self.cells, row, id)).ok();
        self.rules.program().ids(kind).filter_map(|(id, name)| Some((name.to_owned(), value(id)?))).collect()
    }

    fn creature(self, row: Cell, entered: &Creature) -> Creature {
        let member = &self.rules.battle.member;
        let known = &self.rules.battle.known;
        let moves = self.list(member.moves, row);
        let progress = self.get(member.progress, row);
        let grows = progress != 0;
        let exp = if grows { Some(self.number(self.progress.exp, progress)) } else { entered.exp };
        // An egg's row has neither its HP nor its moves. All that can happen to it is to be fitted to new data.
        if entered.is_egg() {
            let hp = entered.hp.map(|hp| hp.min(self.number(member.max_hp, row)));
            return Creature { exp: entered.exp.and(exp), hp, ..entered.clone() };
        }
        let more = &self.rules.creatures;
        let flag = |field, given| if grows { self.is(field, progress) } else { given };
        // A rule may overfill HP or PP, but the next battle would refuse that.
        let at_most = |field, full, row| self.number(field, row).min(self.number(full, row));
        let status = self.name(member.status, row);
        let status_turns = self.number(member.status_turns, row);
        Creature {
            species: self.name(member.species, row).unwrap_or_default(),
            form: self.number(member.form, row),
            pick_form: false,
            level: self.number(member.level, row),
            exp,
            name: entered.name.clone(),
            gender: self.name(member.gender, row).map(|gender| gender.to_lowercase()),
            nature: self.name(member.nature, row),
            minted_nature: self.name(more.member.minted_nature, row),
            ability: Some(self.name(member.ability, row)),
            ability_index: Some(self.number(member.ability_slot, row)),
            item: self.name(member.item, row),
            moves: moves.iter().filter_map(|&slot| self.name(known.id, slot)).collect(),
            pp: moves.iter().map(|&slot| at_most(known.pp, known.max_pp, slot)).collect(),
            max_pp: moves.iter().map(|&slot| self.number(known.max_pp, slot)).collect(),
            happiness: Some(self.number(member.happiness, row)),
            ivs: self.by_name(member.ivs, row),
            evs: self.by_name(member.evs, row),
            hp: Some(at_most(member.hp, member.max_hp, row)),
            status_turns: (status.is_some() && status_turns > 0).then_some(status_turns),
            status,
            facts: if grows { self.by_name(self.progress.facts, progress) } else { entered.facts.clone() },
            traded: entered.traded,
            ot: entered.ot,
            language: entered.language,
            ball: self.name(more.member.kept_in, row),
            shiny: flag(more.progress.is_shiny, entered.shiny),
            pokerus: flag(more.progress.has_pokerus, entered.pokerus),
            shadow: flag(more.progress.is_shadow, entered.shadow),
            hatch_steps: 0,
            custom: entered.custom.clone(),
            from_trainer: false,
            trainer_keys: IndexMap::new(),
            inputs: self.inputs_of(row),
        }
    }
}

/// A foe's members as the rules build them before a battle, with nothing left to a default.
pub fn as_built(rules: &Rules, team: &super::Team) -> Result<Vec<Creature>, BattleError> {
    let stand_in = super::Team { partners: Vec::new(), ..team.clone() };
    let state = opening::prepare(rules, &super::Setup::new(stand_in, team.clone()))?;
    let board = Board { rules, cells: &state };
    Ok(board
        .party(1)
        .iter()
        .zip(team.members())
        .map(|(&row, entered)| board.creature(row, entered))
        .collect())
}

impl Battle {
    /// Every field of the rules, once they have wound the battle up for [`aftermath`](Self::aftermath).
    pub fn final_state(&self) -> Result<State, BattleError> {
        let mut state = self.state.clone();
        opening::fire(&self.rules, self.rules.battle.hooks.conclude, &[], &mut state)?;
        Ok(state)
    }

    /// Each side's members as they leave, in the order of the setup: items handed back, forms undone, and all
    /// that they gained. Before the battle is over, it tells how they would leave if it were broken off.
    pub fn aftermath(&self) -> Result<[Vec<Aftermath>; 2], BattleError> {
        let state = self.final_state()?;
        let board = Board { rules: &self.rules, cells: &state };
        let mut sides = [Vec::new(), Vec::new()];
        for (side, members) in sides.iter_mut().enumerate() {
            for (&row, entered) in board.party(side).iter().zip(self.setup.sides[side].members()) {
                members.push(self.rules.aftermath_in(&state, row, entered)?);
            }
        }
        Ok(sides)
    }
}

impl Rules {
    /// The creature in a row of `Member`. `entered` has the parts of it that no rule sees.
    pub(crate) fn creature_in(&self, cells: &[Cell], row: Cell, entered: &Creature) -> Creature {
        Board { rules: self, cells }.creature(row, entered)
    }

    /// The same with all that it has gained, but not its evolution.
    pub(crate) fn gains_in(&self, cells: &[Cell], row: Cell, entered: &Creature) -> Aftermath {
        let board = Board { rules: self, cells };
        let fields = &self.battle.progress;
        let progress = board.get(board.member.progress, row);
        let creature = board.creature(row, entered);
        Aftermath {
            trainer: board.trainer_of_member(row),
            caught: board.is(board.member.caught, row),
            exp_gained: board.number(fields.exp_gained, progress),
            levels_gained: creature.level.saturating_sub(entered.level),
            moves_learnt: board.names(fields.moves_learnt, progress),
            moves_due: board.names(fields.moves_due, progress),
            evolution: None,
            creature,
        }
    }

    /// The same with the evolution that is due.
    pub(crate) fn aftermath_in(
        &self,
        state: &State,
        row: Cell,
        entered: &Creature,
    ) -> Result<Aftermath, BattleError> {
        let mut aftermath = self.gains_in(state, row, entered);
        let progress = self.battle.member.progress.get(state, row);
        if self.battle.progress.evolves_into.get(state, progress) != 0 && !entered.is_egg() {
            aftermath.evolution = Some(self.evolution(state, row, entered)?);
        }
        Ok(aftermath)
    }

    fn evolution(&self, before: &State, row: Cell, entered: &Creature) -> Result<Evolution, BattleError> {
        let mut state = before.clone();
        opening::fire(self, self.battle.hooks.evolve, &[row], &mut state)?;
        let board = Board { rules: self, cells: &state };
        let Aftermath { creature, moves_learnt, moves_due, .. } = self.gains_in(&state, row, entered);
        let field = self.battle.progress.byproduct;
        let byproduct = board.get(field, board.get(board.member.progress, row));
        Ok(Evolution {
            creature,
            moves_learnt,
            moves_due,
            byproduct: board.id_name(field, byproduct),
            byproduct_creature: self.byproduct(before, row, entered, byproduct)?,
        })
    }

    /// The creature of this species that appears as a member evolves.
    fn byproduct(
        &self,
        before: &State,
        row: Cell,
        entered: &Creature,
        species: Cell,
    ) -> Result<Option<Creature>, BattleError> {
        if species == 0 {
            return Ok(None);
        }
        let mut state = before.clone();
        opening::fire(self, self.creatures.become_byproduct, &[row, species], &mut state)?;
        // A rule set may have no step in that hook.
        let is_made = self.battle.member.species.get(&state, row) == species;
        Ok(is_made.then(|| Creature { name: None, ..self.creature_in(&state, row, entered) }))
    }
}
