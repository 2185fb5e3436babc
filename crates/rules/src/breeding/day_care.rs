//! The day care as a game uses it, with the party that walks past it.
//!
//! - A request that fails changes nothing, the dice included.
//! - A walk gives the same result however it is cut up, and so does one that is saved and loaded on the way.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field, Ty};
use rulepack_pbs::{Text, text};
use schemars::JsonSchema;
use serde::Serialize;

use super::creature::{BreedingCreature, Player};
use super::error::{BreedingError, Result};
use super::host::{Host, NONE, Said};
use super::pairing::BreedingPair;
use super::possible::require_known_slot;
use crate::Rules;

/// A day care, and the player's party.
#[derive(Clone, Debug)]
pub struct DayCare {
    pub(super) host: Host,
    pub(super) steps: u64,
    /// The parts of each creature that no rule sees, by the number of its row.
    pub(super) carried: BTreeMap<usize, BreedingCreature>,
}

/// A creature in a slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Boarder {
    /// The creature as it is now.
    #[serde(flatten)]
    pub creature: BreedingCreature,
    /// What it costs to take it back.
    pub fee: i64,
}

/// Something that happened on a walk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DayCareEvent {
    /// The steps walked since the day care was made.
    pub step: u64,
    /// The name of the rules' message.
    pub event: String,
    /// The message's values, by parameter. A creature is given by its species.
    pub values: IndexMap<String, String>,
    /// The slot of the creature that it is about, from 0, if that one is deposited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<usize>,
    /// Its place in the party, from 0, if it is there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<usize>,
    /// The message in words.
    #[serde(skip)]
    pub text: Text,
}

impl DayCare {
    /// The most steps that one call may walk.
    pub const LONGEST_WALK: u64 = 100_000_000;

    /// An empty day care and an empty party.
    pub fn new(rules: &Arc<Rules>, player: &Player, seed: u64) -> Result<Self> {
        let care = &rules.breeding.care;
        // The rules decide how many rows are needed, so they first run on a day care of the least size.
        let sizing = Host::open(rules, 2, player, seed)?;
        let size = |size: Field, list: Field| sizing.get(size).clamp(1, list.bound() as Cell) as usize;
        let slots = size(care.capacity, care.slots);
        let party_size = size(care.party_size, care.party);
        let mut host = Host::open(rules, slots + party_size, player, seed)?;
        host.set_list(care.slots, host.care, &vec![NONE; slots]);
        Ok(Self { host, steps: 0, carried: BTreeMap::new() })
    }

    fn slot_rows(&self) -> Vec<Cell> {
        self.host.rules.breeding.care.slots.list(&self.host.state, self.host.care).to_vec()
    }

    pub(super) fn boarder_rows(&self) -> Vec<Cell> {
        self.slot_rows().into_iter().filter(|&row| row != NONE).collect()
    }

    pub(super) fn party_rows(&self) -> Vec<Cell> {
        self.host.rules.breeding.care.party.list(&self.host.state, self.host.care).to_vec()
    }

    /// The rules that it follows.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.host.rules
    }

    /// The steps walked since it was made.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How many creatures are deposited.
    pub fn count(&self) -> usize {
        self.boarder_rows().len()
    }

    /// Who is in each slot.
    pub fn slots(&self) -> Vec<Option<Boarder>> {
        let occupant = |row| (row != NONE).then(|| self.boarder(row));
        self.slot_rows().into_iter().map(occupant).collect()
    }

    fn boarder(&self, row: Cell) -> Boarder {
        let fee = self.host.rules.breeding.who.fee.get(&self.host.state, row);
        Boarder { creature: self.creature(row), fee }
    }

    /// The party, eggs included.
    pub fn party(&self) -> Vec<BreedingCreature> {
        self.party_rows().into_iter().map(|row| self.creature(row)).collect()
    }

    /// Whether there is an egg to collect.
    pub fn egg_waiting(&self) -> bool {
        self.host.get(self.host.rules.breeding.care.egg_waiting) != 0
    }

    /// How well the deposited pair gets on. It is 0 if they cannot breed, or there is no pair.
    pub fn compatibility(&self) -> Result<i64> {
        let [one, other] = self.boarder_rows()[..] else { return Ok(0) };
        let mut host = self.host.clone();
        host.court([one, other])?;
        Ok(host.get(host.rules.breeding.care.compatibility))
    }

    /// The deposited pair as it stands, for its odds or for why it cannot breed. There is none without a pair.
    pub fn pairing(&self) -> Result<Option<BreedingPair>> {
        let [one, other] = self.boarder_rows()[..] else { return Ok(None) };
        // On a copy, any other row can take the eggs.
        let egg = self.host.creatures.iter().find(|&row| row != one && row != other);
        egg.map(|egg| BreedingPair::of(self.host.clone(), [one, other], egg)).transpose()
    }

    /// Whether the deposited gain experience, in place of what the rules say.
    pub fn set_gains_exp(&mut self, on: bool) {
        self.host.rules.breeding.care.gains_exp.set(&mut self.host.state, self.host.care, on.into());
    }

    /// Whether the deposited share egg moves, in place of what the rules say.
    pub fn set_shares_moves(&mut self, on: bool) {
        self.host.rules.breeding.care.shares_moves.set(&mut self.host.state, self.host.care, on.into());
    }

    /// Changes the player's bag or whereabouts.
    pub fn set_player(&mut self, player: &Player) -> Result<()> {
        self.host.write_player(player)
    }

    /// Makes a change, whole or not at all.
    fn change<T>(&mut self, change: impl FnOnce(&mut Self, &super::Layout) -> Result<T>) -> Result<T> {
        let rules = self.host.rules.clone();
        let state_before = self.host.state.clone();
        let dice_before = self.host.world.dice.clone();
        let steps_before = self.steps;
        let result = change(self, &rules.breeding);
        if result.is_err() {
            self.host.state = state_before;
            self.host.world.dice = dice_before;
            self.steps = steps_before;
        }
        result
    }

    /// Puts a row that nobody uses at the end of the party.
    fn add_free_row_to_party(&mut self) -> Result<Cell> {
        let used = [self.party_rows(), self.slot_rows()].concat();
        let free = self.host.creatures.iter().find(|row| !used.contains(row));
        let row = free.ok_or(BreedingError::PartyFull)?;
        self.add_to_party(row)?;
        Ok(row)
    }

    fn add_to_party(&mut self, row: Cell) -> Result<()> {
        let care = &self.host.rules.breeding.care;
        // A list reads as its length.
        if self.host.get(care.party) >= self.host.get(care.party_size) {
            return Err(BreedingError::PartyFull);
        }
        let fitted = care.party.push(&mut self.host.state, self.host.care, row);
        if fitted { Ok(()) } else { Err(BreedingError::PartyFull) }
    }

    fn take_from_party(&mut self, member: usize) -> Result<Cell> {
        let mut party = self.party_rows();
        if member >= party.len() {
            return Err(BreedingError::NoSuchMember(member));
        }
        let row = party.remove(member);
        self.host.set_list(self.host.rules.breeding.care.party, self.host.care, &party);
        Ok(row)
    }

    /// Adds a creature or an egg to the party, and gives its place, from 0.
    pub fn join(&mut self, creature: &BreedingCreature) -> Result<usize> {
        require_known_slot(&self.host.rules, creature)?;
        self.change(|this, _| {
            let row = this.add_free_row_to_party()?;
            this.host.write(row, creature)?;
            this.carry(row, creature);
            Ok(this.party_rows().len() - 1)
        })
    }

    /// Takes a member out of the party.
    pub fn release(&mut self, member: usize) -> Result<BreedingCreature> {
        let row = self.take_from_party(member)?;
        let creature = self.creature(row);
        self.drop_carried(row);
        self.host.clear(row);
        Ok(creature)
    }

    /// Moves a party member to the first empty slot, and gives that slot, from 0.
    pub fn deposit(&mut self, member: usize) -> Result<usize> {
        self.change(|this, layout| {
            let row = this.take_from_party(member)?;
            let mut slots = this.slot_rows();
            if layout.who.hatch_steps.get(&this.host.state, row) > 0 {
                return Err(BreedingError::IsEgg);
            }
            let slot = slots.iter().position(|&taken| taken == NONE).ok_or(BreedingError::Full)?;
            this.host.require_gender(row)?;
            slots[slot] = row;
            this.host.set_list(layout.care.slots, this.host.care, &slots);
            this.host.fire(layout.deposited, &[this.host.care, row])?;
            Ok(slot)
        })
    }

    /// Moves a creature from its slot to the party, and gives it with the fee to charge.
    pub fn withdraw(&mut self, slot: usize) -> Result<Boarder> {
        self.change(|this, layout| {
            let mut slots = this.slot_rows();
            let row = slots.get(slot).copied().unwrap_or(NONE);
            if row == NONE {
                return Err(BreedingError::EmptySlot(slot));
            }
            this.add_to_party(row)?;
            slots[slot] = NONE;
            this.host.set_list(layout.care.slots, this.host.care, &slots);
            this.host.fire(layout.withdrawn, &[this.host.care, row])?;
            Ok(this.boarder(row))
        })
    }

    /// Rolls the waiting egg, and puts it in the party.
    pub fn collect(&mut self) -> Result<BreedingCreature> {
        self.change(|this, layout| {
            let [one, other] = this.boarder_rows()[..] else { return Err(BreedingError::NoEgg) };
            if !this.egg_waiting() || !this.host.court([one, other])? {
                return Err(BreedingError::NoEgg);
            }
            let egg = this.add_free_row_to_party()?;
            this.host.lay(egg)?;
            this.host.draw_spare_luck();
            this.host.fire(layout.collected, &[this.host.care, egg])?;
            Ok(this.host.read(egg))
        })
    }

    /// Walks, and gives what happened on the way.
    pub fn walk(&mut self, steps: u64) -> Result<Vec<DayCareEvent>> {
        self.walk_until(steps, |_| false)
    }

    /// Walks at most that far, and stops early once `arrived` holds after something has happened.
    pub fn walk_until(
        &mut self,
        steps: u64,
        mut arrived: impl FnMut(&Self) -> bool,
    ) -> Result<Vec<DayCareEvent>> {
        if steps > Self::LONGEST_WALK {
            let most = Self::LONGEST_WALK;
            return Err(BreedingError::Input(text!(
                "walk at most {most} steps at once",
                "camina como mucho {most} pasos de una vez"
            )));
        }
        self.change(|this, layout| {
            let mut left = steps;
            let mut events = Vec::new();
            while left > 0 {
                // The rules are offered all the steps that are left. They shorten the stride to end at the next event.
                let offered = left as Cell;
                layout.care.stride.set(&mut this.host.state, this.host.care, offered);
                let said = this.host.listen(layout.walk, &[this.host.care])?;
                let taken = this.host.get(layout.care.stride).clamp(1, offered) as u64;
                // A save must not show how the walk was cut up.
                layout.care.stride.set(&mut this.host.state, this.host.care, 0);
                left -= taken;
                this.steps = this.steps.saturating_add(taken);

                events.extend(said.iter().map(|said| this.event(said)));
                if !said.is_empty() && arrived(this) {
                    break;
                }
            }
            Ok(events)
        })
    }

    fn event(&self, said: &Said) -> DayCareEvent {
        let message = self.host.rules.program().message(said.message);
        let mut values = IndexMap::new();
        for ((name, ty), &value) in message.params().iter().zip(&said.values) {
            values.insert(name.clone(), self.host.show(*ty, value, None));
        }
        // An event is about the first creature that it names.
        let creature_type = Ty::Row(self.host.rules.breeding.who.table);
        let place = message.params().iter().position(|(_, ty)| *ty == creature_type);
        let about = place.map(|place| said.values[place]).filter(|&row| row != NONE);
        DayCareEvent {
            slot: self.slot_rows().into_iter().position(|row| Some(row) == about),
            member: self.party_rows().into_iter().position(|row| Some(row) == about),
            step: self.steps,
            event: message.name().to_owned(),
            values,
            text: self.host.word(said),
        }
    }
}
