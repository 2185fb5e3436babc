//! Follows one move from all that learn it to all that can inherit it.
//!
//! - The search is breadth first in eggs. Evolving is free.
//! - No link is assumed: each is one that the rules for laying an egg were seen, or proved, to make.

use indexmap::IndexMap;
use rulepack_lang::Cell;

use super::error::Result;
use super::odds::{chance_of, holds};
use super::pedigree::{Clutch, KinId, Pedigree};
use crate::catalog;

/// How many eggs are rolled in search of one that has the move, before the exact odds settle it.
const TRIES: usize = 6;

/// A carrier and its partner, and what each holds.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub pair: [KinId; 2],
    pub items: [Cell; 2],
}

/// How a kin first came to know the move.
#[derive(Clone, Copy)]
pub(super) enum Came {
    /// By this one of its record's sayings.
    Learnt(usize),
    Evolved(KinId),
    Hatched(Link),
}

/// Where one move can get to.
pub(super) struct Spread {
    pub came: Vec<Option<Came>>,
    /// Every egg that can have it, the nearest first, even one that could learn it too.
    pub eggs: Vec<(KinId, Link)>,
}

/// For one move, the records that learn it, each with its saying, and those that could inherit it.
#[derive(Clone, Default)]
pub(super) struct Holders {
    learners: Vec<(usize, usize)>,
    pub heirs: Vec<usize>,
}

impl Pedigree {
    /// The holders of one move, or of all. The plainest ways to learn come first.
    pub(super) fn holders(&self, only: Option<Cell>) -> IndexMap<Cell, Holders> {
        let (layout, moves) = (&self.host.rules.breeding, &self.host.rules.data().moves);
        let all = moves.ids().map(catalog::cell).filter(|&id| only.is_none_or(|only| only == id));
        let mut holders: IndexMap<Cell, Holders> = all.map(|id| (id, Holders::default())).collect();
        for way in [
            layout.could_learn,
            layout.could_be_taught,
            layout.could_hatch_with,
            layout.could_copy,
            layout.could_inherit,
        ] {
            for (index, record) in
                self.records.iter().enumerate().filter(|(_, record)| !record.kins.is_empty())
            {
                for (at, (_, values)) in record.moves.iter().enumerate().filter(|(_, said)| said.0 == way) {
                    match holders.get_mut(&values[0]) {
                        _ if way == layout.could_copy => {
                            holders.values_mut().for_each(|holders| holders.learners.push((index, at)));
                        }
                        Some(found) if way != layout.could_inherit => found.learners.push((index, at)),
                        Some(found) if found.heirs.last() != Some(&index) => found.heirs.push(index),
                        _ => {}
                    }
                }
            }
        }
        holders
    }

    pub(super) fn spread(&mut self, id: Cell, holders: &Holders) -> Result<Spread> {
        self.survey()?;
        let mut spread = Spread { came: vec![None; self.kins.len()], eggs: Vec::new() };
        let learners = holders.learners.iter();
        let mut arrivals: Vec<_> = learners
            .flat_map(|&(record, at)| {
                self.records[record].kins.iter().map(move |&kin| (kin, Came::Learnt(at)))
            })
            .collect();
        let mut waiting = holders.heirs.clone();
        while !arrivals.is_empty() {
            let mut arrive =
                |kin: KinId, how| spread.came[kin].is_none() && spread.came[kin].replace(how).is_none();
            let mut carriers: Vec<_> =
                arrivals.drain(..).filter(|&(kin, how)| arrive(kin, how)).map(|(kin, _)| kin).collect();
            self.evolve(&mut carriers, 0, |from, into| arrive(into, Came::Evolved(from)));
            for heir in std::mem::take(&mut waiting) {
                match self.link(heir, id, &carriers)? {
                    Some((link, eggs)) => {
                        spread.eggs.extend(eggs.iter().map(|&egg| (egg, link)));
                        arrivals.extend(eggs.iter().map(|&egg| (egg, Came::Hatched(link))));
                    }
                    None => waiting.push(heir),
                }
            }
        }
        Ok(spread)
    }

    /// A pairing of one of `carriers` whose egg can be of the record `heir` and know the move.
    fn link(&mut self, heir: usize, id: Cell, carriers: &[KinId]) -> Result<Option<(Link, Vec<KinId>)>> {
        for Clutch { lead, items: [own, other], eggs } in self.records[heir].clutches.clone() {
            let mates = if carriers.contains(&lead) { self.kins[lead].mates.clone() } else { Vec::new() };
            let visits =
                carriers.iter().map(|&carrier| (1, Link { pair: [carrier, lead], items: [other, own] }));
            let at_home = mates.into_iter().map(|mate| (0, Link { pair: [lead, mate], items: [own, other] }));
            for (leader, link) in visits.chain(at_home) {
                if self.court(link.pair, link.items)? == Some(leader) && self.passes(heir, id)? {
                    return Ok(Some((link, eggs)));
                }
            }
        }
        Ok(None)
    }

    /// Whether the pair last courted can have an egg of the record `heir` with the move, if the first knows it.
    fn passes(&mut self, heir: usize, id: Cell) -> Result<bool> {
        let rules = self.host.rules.clone();
        let (who, egg) = (&rules.breeding.who, self.egg);
        let is_heir = |this: &Self, species, form| {
            this.host.record_of(species, form).is_some_and(|found| found.index() == heir)
        };
        self.host.set_list(who.moves, self.parents[0], &[id]);
        for _ in 0..TRIES {
            self.host.lay(egg)?;
            let cells = &self.host.state;
            if who.moves.list(cells, egg).contains(&id)
                && is_heir(self, who.species.get(cells, egg), who.form.get(cells, egg))
            {
                return Ok(true);
            }
        }
        let mut outcomes = self.host.outcomes(rules.breeding.lay, egg)?;
        let [species, form] = [who.species, who.form].map(|field| outcomes.cell(field.address(egg)));
        let fits = outcomes.combine(species, form, |species, form| is_heir(self, species, form).into())?;
        let knows = holds(&mut outcomes, who.moves, egg, id)?;
        let both = outcomes.combine(fits, knows, |a, b| a & b)?;
        Ok(chance_of(&outcomes, both) > 0.0)
    }
}
