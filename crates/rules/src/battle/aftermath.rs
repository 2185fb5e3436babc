//! The creatures as they come out of a battle.
//!
//! - The rules wind the battle up on a copy of its state, so asking changes nothing and rolls no dice.

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field, Shape, State};
use schemars::JsonSchema;
use serde::Serialize;

use super::board::Board;
use super::{Battle, BattleError, Creature, opening};

/// What became of one member. Without [`Setup::growth`](super::Setup::growth) it gains nothing.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Aftermath {
    /// The member with nothing left to a default, ready for the next battle. It has not evolved.
    pub creature: Creature,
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
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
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
        // A rule may overfill HP or PP, but the next battle would refuse that.
        let at_most = |field, full, row| self.number(field, row).min(self.number(full, row));
        let status = self.name(member.status, row);
        let status_turns = self.number(member.status_turns, row);
        Creature {
            species: self.name(member.species, row).unwrap_or_default(),
            form: self.number(member.form, row),
            pick_form: false,
            level: self.number(member.level, row),
            exp: if grows { Some(self.number(self.progress.exp, progress)) } else { entered.exp },
            name: entered.name.clone(),
            gender: self.name(member.gender, row).map(|gender| gender.to_lowercase()),
            nature: self.name(member.nature, row),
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
            from_trainer: false,
            trainer_keys: IndexMap::new(),
            inputs: self.inputs_of(row),
        }
    }
}

/// A foe's members as the rules build them before a battle, with nothing left to a default.
pub fn as_built(rules: &crate::Rules, team: &super::Team) -> Result<Vec<Creature>, BattleError> {
    let state = opening::prepare(rules, &super::Setup::new(team.clone(), team.clone()))?;
    let board = Board { rules, cells: &state };
    Ok(board.party(1).iter().zip(&team.party).map(|(&row, entered)| board.creature(row, entered)).collect())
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
            for (&row, entered) in board.party(side).iter().zip(&self.setup.sides[side].party) {
                members.push(self.aftermath_of(&state, row, entered)?);
            }
        }
        Ok(sides)
    }

    fn aftermath_of(&self, state: &State, row: Cell, entered: &Creature) -> Result<Aftermath, BattleError> {
        let board = Board { rules: &self.rules, cells: state };
        let fields = &self.rules.battle.progress;
        let progress = board.get(board.member.progress, row);
        let creature = board.creature(row, entered);
        let evolves = board.is(fields.evolves_into, progress);
        Ok(Aftermath {
            caught: board.is(board.member.caught, row),
            exp_gained: board.number(fields.exp_gained, progress),
            levels_gained: creature.level.saturating_sub(entered.level),
            moves_learnt: board.names(fields.moves_learnt, progress),
            moves_due: board.names(fields.moves_due, progress),
            evolution: if evolves { Some(self.evolution(state.clone(), row, entered)?) } else { None },
            creature,
        })
    }

    fn evolution(&self, mut state: State, row: Cell, entered: &Creature) -> Result<Evolution, BattleError> {
        opening::fire(&self.rules, self.rules.battle.hooks.evolve, &[row], &mut state)?;
        let board = Board { rules: &self.rules, cells: &state };
        let fields = &self.rules.battle.progress;
        let progress = board.get(board.member.progress, row);
        Ok(Evolution {
            creature: board.creature(row, entered),
            moves_learnt: board.names(fields.moves_learnt, progress),
            moves_due: board.names(fields.moves_due, progress),
            byproduct: board.name(fields.byproduct, progress),
        })
    }
}
