//! Who can be what, evolve into what and lay what, as the pack's rules tell it.
//!
//! - A kin is one form in one gender. Everything here is found by firing hooks on stand-ins for kins.
//! - Kins are in the order of the registry, so species come before forms and results never vary.

use std::sync::Arc;

use indexmap::IndexMap;
use rulepack_lang::{Cell, Outcomes};
use rulepack_pbs::{Id, Species};

use super::creature::{Creature, Gender, Player};
use super::error::Result;
use super::host::{Host, Said};
use crate::Rules;
use crate::catalog::{self, cell};

/// An index into [`Pedigree::kins`].
pub(super) type KinId = usize;

#[derive(Debug)]
pub(super) struct Kin {
    pub record: Id<Species>,
    pub gender: Gender,
    pub evolves_into: Vec<KinId>,
    /// A partner of each gender with which this one decides the egg's line.
    pub mates: Vec<KinId>,
}

/// A way to get eggs of one form.
#[derive(Clone, Debug)]
pub(super) struct Clutch {
    pub lead: KinId,
    /// What the lead and its partner hold.
    pub items: [Cell; 2],
    pub eggs: Vec<KinId>,
}

#[derive(Debug, Default)]
pub(super) struct Record {
    pub kins: Vec<KinId>,
    /// What the rules said that it can learn or inherit.
    pub moves: Vec<Said>,
    aids: Vec<Cell>,
    /// The plainest come first.
    pub clutches: Vec<Clutch>,
}

/// A pack's species as breeders see them. Making one fires the rules for every form, so keep it for many questions.
#[derive(Debug)]
pub struct Pedigree {
    pub(super) host: Host,
    pub(super) kins: Vec<Kin>,
    pub(super) records: Vec<Record>,
    pub(super) parents: [Cell; 2],
    pub(super) egg: Cell,
    surveyed: bool,
}

impl Pedigree {
    /// Asks the rules about every species and form, for this player.
    pub fn new(rules: &Arc<Rules>, player: &Player) -> Result<Self> {
        let (layout, species) = (&rules.breeding, &rules.data().species);
        let mut host = Host::open(rules, 3, player, 0)?;
        let [one, other, egg] = [0, 1, 2].map(|index| host.creatures.get(index));
        if let Some(any) = species.keys().next() {
            host.write(one, &Creature::new(any))?;
            host.write(other, &Creature::new(any))?;
        }
        let (mut kins, mut records) = (Vec::new(), Vec::new());
        for id in species.ids() {
            let mut record = Record::default();
            for said in host.listen(layout.prospects, &[cell(id)])? {
                if said.0 == layout.could_be {
                    let Some(gender) = Gender::of(said.1[0]) else { continue };
                    record.kins.push(kins.len());
                    kins.push(Kin { record: id, gender, evolves_into: Vec::new(), mates: Vec::new() });
                } else if said.0 == layout.could_hold {
                    record.aids.push(said.1[0]);
                } else {
                    record.moves.push(said);
                }
            }
            records.push(record);
        }
        Ok(Self { host, kins, records, parents: [one, other], egg, surveyed: false })
    }

    pub(super) fn key(&self, kin: KinId) -> String {
        self.host.rules.data().species.key(self.kins[kin].record).to_owned()
    }

    pub(super) fn kin(&self, record: Id<Species>, gender: Cell) -> Option<KinId> {
        self.records[record.index()].kins.iter().copied().find(|&kin| self.kins[kin].gender as Cell == gender)
    }

    /// Pairs two kins that know no move. If they can breed, gives which of them, 0 or 1, decides the egg's line.
    pub(super) fn court(&mut self, pair: [KinId; 2], items: [Cell; 2]) -> Result<Option<usize>> {
        let host = &mut self.host;
        let layout = &host.rules.breeding;
        for ((row, kin), item) in self.parents.into_iter().zip(pair).zip(items) {
            let (kin, who) = (&self.kins[kin], &layout.who);
            let record = &host.rules.data().species[kin.record];
            for (field, value) in [
                (who.species, cell(record.base)),
                (who.form, record.form.into()),
                (who.gender, kin.gender as Cell),
                (who.ability, catalog::optional(record.abilities.first().copied())),
                (who.item, item),
                (who.moves, 0),
            ] {
                field.set(&mut host.state, row, value);
            }
        }
        let lead = layout.care.lead;
        Ok(host.court(self.parents)?.then(|| usize::from(host.get(lead) == self.parents[1])))
    }

    /// The kins that the egg of these outcomes can be.
    fn hatchlings(&self, mut outcomes: Outcomes) -> Result<Vec<KinId>> {
        let who = &self.host.rules.breeding.who;
        let cells = [who.species, who.form, who.gender].map(|field| outcomes.cell(field.address(self.egg)));
        let eggs = outcomes.joint(&cells)?.into_keys();
        Ok(eggs.filter_map(|egg| self.kin(self.host.record_of(egg[0], egg[1])?, egg[2])).collect())
    }

    /// Fills in evolutions, mates and clutches, once.
    pub(super) fn survey(&mut self) -> Result<()> {
        if self.surveyed {
            return Ok(());
        }
        let rules = self.host.rules.clone();
        let species = &rules.data().species;
        // Mates are sought in a kin's own form, then among one kin of each set of egg groups and gender.
        let mut classes = IndexMap::new();
        for (id, kin) in self.kins.iter().enumerate() {
            classes.entry((&species[kin.record].egg_groups, kin.gender)).or_insert(id);
        }
        self.records.iter_mut().for_each(|record| record.clutches.clear());
        for kin in 0..self.kins.len() {
            let Kin { record, gender, .. } = self.kins[kin];
            let said = self.host.listen(rules.breeding.evolutions, &[cell(record), gender as Cell])?;
            let ways = said.iter().filter(|said| said.0 == rules.breeding.could_become);
            self.kins[kin].evolves_into =
                ways.filter_map(|(_, into)| self.kin(catalog::id(species, into[0])?, into[1])).collect();
            let mut mates: Vec<KinId> = Vec::new();
            for other in
                self.records[record.index()].kins.clone().into_iter().chain(classes.values().copied())
            {
                let is_new = mates.iter().all(|&mate| self.kins[mate].gender != self.kins[other].gender);
                if is_new && self.court([kin, other], [0; 2])? == Some(0) {
                    mates.push(other);
                }
            }
            if let Some(&mate) = mates.first() {
                self.find_clutches(kin, mate)?;
            }
            self.kins[kin].mates = mates;
        }
        for record in &mut self.records {
            record.clutches.sort_by_key(|clutch| clutch.items.iter().filter(|&&item| item != 0).count());
        }
        self.surveyed = true;
        Ok(())
    }

    /// Tries a pair with no item, then with each that might help, and notes each form the first time it comes.
    fn find_clutches(&mut self, lead: KinId, mate: KinId) -> Result<()> {
        let aids = &self.records[self.kins[lead].record.index()].aids;
        let mut tries = vec![[0; 2]];
        tries.extend(aids.iter().map(|&aid| [aid, 0]));
        tries.extend(
            aids.iter()
                .enumerate()
                .flat_map(|(at, &aid)| aids[at + 1..].iter().map(move |&more| [aid, more])),
        );
        for items in tries {
            if self.court([lead, mate], items)?.is_none() {
                continue;
            }
            let outcomes = self.host.outcomes(self.host.rules.breeding.conceive, self.egg)?;
            for egg in self.hatchlings(outcomes)? {
                let clutches = &mut self.records[self.kins[egg].record.index()].clutches;
                match clutches.last_mut().filter(|clutch| clutch.lead == lead) {
                    Some(clutch) if clutch.items == items => clutch.eggs.push(egg),
                    Some(_) => {}
                    None => clutches.push(Clutch { lead, items, eggs: vec![egg] }),
                }
            }
        }
        Ok(())
    }

    /// Adds all that the kins in `found`, from `start` on, can evolve into, if `is_new(from, into)` agrees.
    pub(super) fn evolve(
        &self,
        found: &mut Vec<KinId>,
        mut start: usize,
        mut is_new: impl FnMut(KinId, KinId) -> bool,
    ) {
        while let Some(&kin) = found.get(start) {
            found.extend(self.kins[kin].evolves_into.iter().filter(|&&into| is_new(kin, into)));
            start += 1;
        }
    }
}
