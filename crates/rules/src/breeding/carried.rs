//! Keeps the parts of a creature that the day care's rules never see, and puts them back as it is read.
//!
//! - PP goes with its move and not with its place, since the day care can change both.

use rulepack_lang::Cell;

use super::creature::BreedingCreature;
use super::day_care::DayCare;

impl BreedingCreature {
    /// `other`, with those parts of this one that have no field in the rules.
    fn carried_onto(&self, other: Self) -> Self {
        Self {
            name: self.name.clone(),
            minted_nature: self.minted_nature.clone(),
            evs: self.evs.clone(),
            pp: self.pp.clone(),
            max_pp: self.max_pp.clone(),
            hp: self.hp,
            status: self.status.clone(),
            status_turns: self.status_turns,
            facts: self.facts.clone(),
            inputs: self.inputs.clone(),
            custom: self.custom.clone(),
            ..other
        }
    }

    /// The number in `numbers` that goes with one of its moves.
    fn number_for(&self, numbers: &[u32], id: &str) -> Option<u32> {
        let place = self.moves.as_ref()?.iter().position(|known| known == id)?;
        numbers.get(place).copied()
    }
}

impl DayCare {
    /// Keeps what the row could not take of the creature that has just been written to it.
    pub(super) fn carry(&mut self, row: Cell, given: &BreedingCreature) {
        let mut carried = given.carried_onto(BreedingCreature::default());
        if carried != BreedingCreature::default() {
            // These are the moves that its PP belongs to, as the pack spells them.
            carried.moves = self.host.read(row).moves;
            self.carried.insert(self.index_of(row), carried);
        }
    }

    /// Forgets what was kept for a row.
    pub(super) fn drop_carried(&mut self, row: Cell) {
        self.carried.remove(&self.index_of(row));
    }

    fn index_of(&self, row: Cell) -> usize {
        self.host.creatures.index_of(row).unwrap_or_default()
    }

    /// The whole creature in a row.
    pub(super) fn creature(&self, row: Cell) -> BreedingCreature {
        let in_row = self.host.read(row);
        let Some(carried) = self.carried.get(&self.index_of(row)) else { return in_row };
        let mut creature = carried.carried_onto(in_row);
        let is_healed = self.host.rules.breeding.who.fully_healed.get(&self.host.state, row) != 0;

        let all_moves = &self.host.rules.data().moves;
        let moves = creature.moves.clone().unwrap_or_default();
        let full_pp = |id: &String| {
            let own = all_moves.get(id).map_or(0, |record| record.total_pp);
            carried.number_for(&carried.max_pp, id).unwrap_or(own)
        };
        let pp_left = |id: &String| match carried.number_for(&carried.pp, id) {
            Some(left) if !is_healed => left,
            _ => full_pp(id),
        };
        if !carried.max_pp.is_empty() {
            creature.max_pp = moves.iter().map(full_pp).collect();
        }
        if !carried.pp.is_empty() {
            creature.pp = moves.iter().map(pp_left).collect();
        }

        let is_revived = carried.hp == Some(0) && !creature.fainted;
        if is_healed || is_revived {
            creature.hp = None;
            creature.status = None;
            creature.status_turns = None;
        }
        creature
    }
}
