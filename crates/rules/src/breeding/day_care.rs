//! The day care as a game uses it, with the party that walks past it.
//!
//! - A request that fails changes nothing, the dice included.
//! - A walk gives the same result however it is cut up, and so does one that is saved and loaded on the way.

use std::sync::Arc;

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field};
use rulepack_pbs::{Text, text};
use serde::Serialize;

use super::creature::{Creature, Player};
use super::error::{BreedingError, Result};
use super::host::Host;
use super::pairing::Pairing;
use super::possible::require_known_slot;
use crate::Rules;

/// A day care, and the player's party.
#[derive(Clone, Debug)]
pub struct DayCare {
    pub(super) host: Host,
    pub(super) steps: u64,
}

/// A creature in a slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Boarder {
    /// The creature as it is now.
    #[serde(flatten)]
    pub creature: Creature,
    /// What it costs to take it back.
    pub fee: i64,
}

/// Something that happened on a walk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DayCareEvent {
    /// The steps walked since the day care was made.
    pub step: u64,
    /// The name of the rules' message.
    pub event: String,
    /// The message's values, by parameter. A creature is given by its species.
    pub values: IndexMap<String, String>,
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
        let sizing = Host::open(rules, 2, player, seed)?;
        let size = |size: Field, list: Field| sizing.get(size).clamp(1, list.bound() as Cell) as usize;
        let slots = size(care.capacity, care.slots);
        let mut host = Host::open(rules, slots + size(care.party_size, care.party), player, seed)?;
        host.set_list(care.slots, host.care, &vec![0; slots]);
        Ok(Self { host, steps: 0 })
    }

    fn slot_rows(&self) -> Vec<Cell> {
        self.host.rules.breeding.care.slots.list(&self.host.state, self.host.care).to_vec()
    }

    pub(super) fn boarder_rows(&self) -> Vec<Cell> {
        self.slot_rows().into_iter().filter(|&row| row != 0).collect()
    }

    pub(super) fn party_rows(&self) -> Vec<Cell> {
        self.host.rules.breeding.care.party.list(&self.host.state, self.host.care).to_vec()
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
        let fee = |row| self.host.rules.breeding.who.fee.get(&self.host.state, row);
        let boarder = |row| (row != 0).then(|| Boarder { creature: self.host.read(row), fee: fee(row) });
        self.slot_rows().into_iter().map(boarder).collect()
    }

    /// The party, eggs included.
    pub fn party(&self) -> Vec<Creature> {
        self.party_rows().into_iter().map(|row| self.host.read(row)).collect()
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
    pub fn pairing(&self) -> Result<Option<Pairing>> {
        let [one, other] = self.boarder_rows()[..] else { return Ok(None) };
        // On a copy, any other row can take the eggs.
        let egg = self.host.creatures.iter().find(|&row| row != one && row != other);
        egg.map(|egg| Pairing::of(self.host.clone(), [one, other], egg)).transpose()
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
        let (rules, before) =
            (self.host.rules.clone(), (self.host.state.clone(), self.host.world.dice.clone(), self.steps));
        change(self, &rules.breeding)
            .inspect_err(|_| (self.host.state, self.host.world.dice, self.steps) = before)
    }

    /// Puts a row at the end of the party: this one, or a free one.
    fn enlist(&mut self, row: Option<Cell>) -> Result<Cell> {
        let (care, used) = (&self.host.rules.breeding.care, [self.party_rows(), self.slot_rows()].concat());
        let has_room = self.host.get(care.party) < self.host.get(care.party_size);
        let row = row.or_else(|| self.host.creatures.iter().find(|row| !used.contains(row)));
        row.filter(|&row| has_room && care.party.push(&mut self.host.state, self.host.care, row))
            .ok_or(BreedingError::PartyFull)
    }

    fn unlist(&mut self, member: usize) -> Result<Cell> {
        let mut party = self.party_rows();
        let row = (member < party.len())
            .then(|| party.remove(member))
            .ok_or(BreedingError::NoSuchMember(member))?;
        self.host.set_list(self.host.rules.breeding.care.party, self.host.care, &party);
        Ok(row)
    }

    /// Adds a creature or an egg to the party, and gives its place, from 0.
    pub fn join(&mut self, creature: &Creature) -> Result<usize> {
        require_known_slot(&self.host.rules, creature)?;
        self.change(|this, _| {
            let row = this.enlist(None)?;
            this.host.write(row, creature)?;
            Ok(this.party_rows().len() - 1)
        })
    }

    /// Takes a member out of the party.
    pub fn release(&mut self, member: usize) -> Result<Creature> {
        let row = self.unlist(member)?;
        let creature = self.host.read(row);
        self.host.clear(row);
        Ok(creature)
    }

    /// Moves a party member to the first empty slot, and gives that slot, from 0.
    pub fn deposit(&mut self, member: usize) -> Result<usize> {
        self.change(|this, layout| {
            let (row, mut slots) = (this.unlist(member)?, this.slot_rows());
            if layout.who.hatch_steps.get(&this.host.state, row) > 0 {
                return Err(BreedingError::IsEgg);
            }
            let slot = slots.iter().position(|&taken| taken == 0).ok_or(BreedingError::Full)?;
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
            let row = slots.get_mut(slot).map(std::mem::take).filter(|&row| row != 0);
            let row = this.enlist(Some(row.ok_or(BreedingError::EmptySlot(slot))?))?;
            this.host.set_list(layout.care.slots, this.host.care, &slots);
            this.host.fire(layout.withdrawn, &[this.host.care, row])?;
            Ok(Boarder { creature: this.host.read(row), fee: layout.who.fee.get(&this.host.state, row) })
        })
    }

    /// Rolls the waiting egg, and puts it in the party.
    pub fn collect(&mut self) -> Result<Creature> {
        self.change(|this, layout| {
            let (true, &[one, other]) = (this.egg_waiting(), &this.boarder_rows()[..]) else {
                return Err(BreedingError::NoEgg);
            };
            if !this.host.court([one, other])? {
                return Err(BreedingError::NoEgg);
            }
            let egg = this.enlist(None)?;
            this.host.lay(egg)?;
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
            let (mut left, mut events) = (steps, Vec::new());
            while left > 0 {
                let most = left as Cell;
                layout.care.stride.set(&mut this.host.state, this.host.care, most);
                let said = this.host.listen(layout.walk, &[this.host.care])?;
                let taken = this.host.get(layout.care.stride).clamp(1, most) as u64;
                layout.care.stride.set(&mut this.host.state, this.host.care, 0);
                (left, this.steps) = (left - taken, this.steps.saturating_add(taken));
                for said in &said {
                    let message = this.host.rules.program().message(said.0);
                    let values = message.params().iter().zip(&said.1);
                    events.push(DayCareEvent {
                        step: this.steps,
                        event: message.name().to_owned(),
                        values: values
                            .map(|((name, ty), &value)| (name.clone(), this.host.show(*ty, value, None)))
                            .collect(),
                        text: this.host.word(said),
                    });
                }
                if !said.is_empty() && arrived(this) {
                    break;
                }
            }
            Ok(events)
        })
    }
}
