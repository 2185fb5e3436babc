//! Who can be what, evolve into what and lay what, as the pack's rules tell it.
//!
//! - A kin is one form in one gender. Everything here is found by firing hooks on stand-ins for kins.
//! - Kins are in the order of the registry, so species come before forms and results never vary.

use std::sync::Arc;

use indexmap::IndexMap;
use rulepack_lang::{Cell, Outcomes};
use rulepack_pbs::{Id, Species};

use super::creature::{BreedingCreature, CreatureGender, Player};
use super::error::Result;
use super::host::{Host, NO_ITEMS, NONE, Said};
use super::stock::Stock;
use crate::Rules;
use crate::catalog::{self, cell};

/// An index into [`Pedigree::kins`].
pub(super) type KinId = usize;

/// Which of two parents decides the egg's line, as [`Pedigree::court`] gives it.
pub(super) const FIRST_LEADS: Option<usize> = Some(0);
pub(super) const SECOND_LEADS: Option<usize> = Some(1);

/// One form in one gender.
#[derive(Clone, Debug)]
pub(super) struct Kin {
    pub record: Id<Species>,
    pub gender: CreatureGender,
    pub evolves_into: Vec<KinId>,
    /// A partner of each gender with which this one decides the egg's line.
    pub mates: Vec<KinId>,
}

/// A way to get eggs of one form.
#[derive(Clone, Debug)]
pub(super) struct Clutch {
    /// The parent that decides the egg's line.
    pub lead: KinId,
    /// What the lead and its partner hold.
    pub items: [Cell; 2],
    pub eggs: Vec<KinId>,
}

/// What the rules said about one species or form.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub kins: Vec<KinId>,
    /// What the rules said that it can learn or inherit.
    pub moves: Vec<Said>,
    /// The items that may change its eggs, such as an incense.
    helpful_items: Vec<Cell>,
    /// The ways to hatch it. Those that need the fewest items come first.
    pub clutches: Vec<Clutch>,
}

/// All that a survey finds, which the rules keep for [`Pedigree::for_default_player`].
pub(crate) struct Survey {
    kins: Vec<Kin>,
    records: Vec<Record>,
}

/// A pack's species as breeders see them. Making one fires the rules for every form, so keep it for many questions.
#[derive(Debug)]
pub struct Pedigree {
    pub(super) host: Host,
    pub(super) kins: Vec<Kin>,
    pub(super) records: Vec<Record>,
    pub(super) parents: [Cell; 2],
    pub(super) egg: Cell,
    /// Without one, any kin may be a parent.
    pub(super) stock: Option<Stock>,
    surveyed: bool,
}

impl Pedigree {
    /// Asks the rules about every species and form, for this player.
    pub fn new(rules: &Arc<Rules>, player: &Player) -> Result<Self> {
        let layout = &rules.breeding;
        let mut pedigree = Self::empty(rules, player)?;
        let Self { host, kins, records, .. } = &mut pedigree;
        for id in rules.data().species.ids() {
            let mut record = Record::default();
            for said in host.listen(layout.prospects, &[cell(id)])? {
                if said.message == layout.could_be {
                    let Some(gender) = CreatureGender::of(said.values[0]) else { continue };
                    record.kins.push(kins.len());
                    kins.push(Kin { record: id, gender, evolves_into: Vec::new(), mates: Vec::new() });
                } else if said.message == layout.could_hold {
                    record.helpful_items.push(said.values[0]);
                } else {
                    record.moves.push(said);
                }
            }
            records.push(record);
        }
        Ok(pedigree)
    }

    /// Like [`new`](Self::new) for [`Player::default`]. The rules keep its evolutions and eggs, so only the first call is slow.
    pub fn for_default_player(rules: &Arc<Rules>) -> Result<Self> {
        let player = Player::default();
        let survey = match rules.default_survey.get() {
            Some(survey) => survey,
            None => {
                let mut first = Self::new(rules, &player)?;
                first.survey()?;
                rules.default_survey.get_or_init(|| Survey { kins: first.kins, records: first.records })
            }
        };
        let kins = survey.kins.clone();
        let records = survey.records.clone();
        Ok(Self { kins, records, surveyed: true, ..Self::empty(rules, &player)? })
    }

    /// One that knows no species yet.
    fn empty(rules: &Arc<Rules>, player: &Player) -> Result<Self> {
        let mut host = Host::open(rules, 3, player, 0)?;
        let [one, other, egg] = [0, 1, 2].map(|index| host.creatures.get(index));
        // The stand-ins get their usual values once. Each question then changes only a few fields.
        if let Some(any) = rules.data().species.keys().next() {
            host.write(one, &BreedingCreature::new(any))?;
            host.write(other, &BreedingCreature::new(any))?;
        }
        let parents = [one, other];
        Ok(Self { host, kins: Vec::new(), records: Vec::new(), parents, egg, stock: None, surveyed: false })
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
        for ((row, kin_id), item) in self.parents.into_iter().zip(pair).zip(items) {
            let who = &layout.who;
            let kin = &self.kins[kin_id];
            let record = &host.rules.data().species[kin.record];
            for (field, value) in [
                (who.species, cell(record.base)),
                (who.form, record.form.into()),
                (who.gender, kin.gender as Cell),
                (who.ability, catalog::optional(record.abilities.first().copied())),
                (who.item, item),
                // The first cell of a list is its length.
                (who.moves, 0),
            ] {
                field.set(&mut host.state, row, value);
            }
        }
        let lead = layout.care.lead;
        if !host.court(self.parents)? {
            return Ok(None);
        }
        Ok(if host.get(lead) == self.parents[1] { SECOND_LEADS } else { FIRST_LEADS })
    }

    /// The kins that the egg of these outcomes can be.
    fn hatchlings(&self, mut outcomes: Outcomes) -> Result<Vec<KinId>> {
        let who = &self.host.rules.breeding.who;
        let cells = [who.species, who.form, who.gender].map(|field| outcomes.cell(field.address(self.egg)));
        let mut hatchlings = Vec::new();
        for egg in outcomes.joint(&cells)?.into_keys() {
            if let Some(record) = self.host.record_of(egg[0], egg[1]) {
                hatchlings.extend(self.kin(record, egg[2]));
            }
        }
        Ok(hatchlings)
    }

    /// Fills in evolutions, mates and clutches, once.
    pub(super) fn survey(&mut self) -> Result<()> {
        if self.surveyed {
            return Ok(());
        }
        // A survey that failed halfway may have left some.
        for record in &mut self.records {
            record.clutches.clear();
        }
        let typical_kins = self.typical_kins(|_| true);
        for kin in 0..self.kins.len() {
            self.kins[kin].evolves_into = self.find_evolutions(kin)?;
            self.kins[kin].mates = self.find_mates(kin, &typical_kins)?;
            if let Some(&mate) = self.kins[kin].mates.first() {
                self.find_clutches(kin, mate)?;
            }
        }
        for record in &mut self.records {
            record.clutches.sort_by_key(|clutch| clutch.items.iter().filter(|&&item| item != NONE).count());
        }
        self.surveyed = true;
        Ok(())
    }

    /// The first kin of each set of egg groups and gender. Trying only these keeps the search for mates short.
    pub(super) fn typical_kins(&self, is_wanted: impl Fn(KinId) -> bool) -> Vec<KinId> {
        let species = &self.host.rules.data().species;
        let mut first_of_each = IndexMap::new();
        for (id, kin) in self.kins.iter().enumerate().filter(|&(id, _)| is_wanted(id)) {
            first_of_each.entry((&species[kin.record].egg_groups, kin.gender)).or_insert(id);
        }
        first_of_each.into_values().collect()
    }

    fn find_evolutions(&mut self, kin: KinId) -> Result<Vec<KinId>> {
        let rules = self.host.rules.clone();
        let Kin { record, gender, .. } = self.kins[kin];
        let mut evolutions = Vec::new();
        for said in self.host.listen(rules.breeding.evolutions, &[cell(record), gender as Cell])? {
            if said.message == rules.breeding.could_become
                && let Some(into) = catalog::id(&rules.data().species, said.values[0])
            {
                evolutions.extend(self.kin(into, said.values[1]));
            }
        }
        Ok(evolutions)
    }

    /// One mate of each gender. They are sought in the kin's own form first.
    pub(super) fn find_mates(&mut self, kin: KinId, typical_kins: &[KinId]) -> Result<Vec<KinId>> {
        let own_form = self.records[self.kins[kin].record.index()].kins.clone();
        let mut mates: Vec<KinId> = Vec::new();
        for &other in own_form.iter().chain(typical_kins) {
            let is_new_gender = mates.iter().all(|&mate| self.kins[mate].gender != self.kins[other].gender);
            if is_new_gender && self.court([kin, other], NO_ITEMS)? == FIRST_LEADS {
                mates.push(other);
            }
        }
        Ok(mates)
    }

    /// What a pair may hold: nothing, then each helpful item alone, then each two of them.
    fn items_to_try(&self, lead: KinId) -> Vec<[Cell; 2]> {
        let helpful = &self.records[self.kins[lead].record.index()].helpful_items;
        let mut tries = vec![NO_ITEMS];
        for &item in helpful {
            tries.push([item, NONE]);
        }
        for (at, &first) in helpful.iter().enumerate() {
            for &second in &helpful[at + 1..] {
                tries.push([first, second]);
            }
        }
        tries
    }

    /// Notes each form that a pair can hatch, with the first items that give it.
    fn find_clutches(&mut self, lead: KinId, mate: KinId) -> Result<()> {
        for items in self.items_to_try(lead) {
            if self.court([lead, mate], items)?.is_none() {
                continue;
            }
            let outcomes = self.host.outcomes(self.host.rules.breeding.conceive, self.egg)?;
            for egg in self.hatchlings(outcomes)? {
                let clutches = &mut self.records[self.kins[egg].record.index()].clutches;
                match clutches.last_mut().filter(|clutch| clutch.lead == lead) {
                    Some(clutch) if clutch.items == items => clutch.eggs.push(egg),
                    // An earlier try already gives this form.
                    Some(_) => {}
                    None => clutches.push(Clutch { lead, items, eggs: vec![egg] }),
                }
            }
        }
        Ok(())
    }

    /// Adds all that the kins in `found`, from `start` on, can evolve into.
    ///
    /// `arrive(from, into)` notes an evolution, and tells whether `into` is new.
    pub(super) fn evolve(
        &self,
        found: &mut Vec<KinId>,
        start: usize,
        mut arrive: impl FnMut(KinId, KinId) -> bool,
    ) {
        // The list grows as it is read, so later stages are followed too.
        let mut next = start;
        while let Some(&kin) = found.get(next) {
            for &into in &self.kins[kin].evolves_into {
                if arrive(kin, into) {
                    found.push(into);
                }
            }
            next += 1;
        }
    }
}
