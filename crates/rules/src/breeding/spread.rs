//! Follows one move from all that learn it to all that can inherit it.
//!
//! - The search is breadth first in eggs. Evolving is free.
//! - No link is assumed: each is one that the rules for laying an egg were seen, or proved, to make.

use indexmap::IndexMap;
use rulepack_lang::{Cell, MessageId};

use super::error::Result;
use super::odds::{chance_of, holds};
use super::pedigree::{Clutch, FIRST_LEADS, KinId, Pedigree, SECOND_LEADS};
use super::stock::Parents;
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
    /// By the way at this place in its record's `moves`.
    Learnt(usize),
    Evolved(KinId),
    Hatched(Link),
}

/// Where one move can get to.
pub(super) struct Spread {
    /// For each kin, how it gets the move, if it can.
    pub came: Vec<Option<Came>>,
    /// Every egg that can have it, the nearest first, even one that could learn it too.
    pub eggs: Vec<(KinId, Link)>,
}

impl Spread {
    /// Notes how a kin gets the move, unless it has it already. Tells whether it is new.
    fn arrive(&mut self, kin: KinId, how: Came) -> bool {
        if self.came[kin].is_some() {
            return false;
        }
        self.came[kin] = Some(how);
        true
    }
}

/// A record that learns a move without breeding.
#[derive(Clone, Copy)]
struct Learner {
    record: usize,
    /// The place in the record's `moves` that says how.
    way: usize,
}

/// For one move, the records that learn it and those that could inherit it.
#[derive(Clone, Default)]
pub(super) struct Holders {
    learners: Vec<Learner>,
    pub heirs: Vec<usize>,
}

impl Pedigree {
    /// The holders of one move, or of all. The easiest ways to learn come first.
    pub(super) fn holders(&self, only: Option<Cell>) -> IndexMap<Cell, Holders> {
        let layout = &self.host.rules.breeding;
        let mut by_move = IndexMap::new();
        for id in self.host.rules.data().moves.ids().map(catalog::cell) {
            if only.is_none_or(|only| only == id) {
                by_move.insert(id, Holders::default());
            }
        }
        for message in [layout.could_learn, layout.could_be_taught, layout.could_hatch_with] {
            for (learner, id) in self.ways(message) {
                if let Some(holders) = by_move.get_mut(&id) {
                    holders.learners.push(learner);
                }
            }
        }
        // A creature that copies moves can learn every one.
        for (learner, _) in self.ways(layout.could_copy) {
            for holders in by_move.values_mut() {
                holders.learners.push(learner);
            }
        }
        for (heir, id) in self.ways(layout.could_inherit) {
            if let Some(holders) = by_move.get_mut(&id)
                && holders.heirs.last() != Some(&heir.record)
            {
                holders.heirs.push(heir.record);
            }
        }
        by_move
    }

    /// Each time that the rules said this message of a record that can exist, with the move that they named.
    fn ways(&self, message: MessageId) -> Vec<(Learner, Cell)> {
        let mut ways = Vec::new();
        for (index, record) in self.records.iter().enumerate() {
            if record.kins.is_empty() {
                continue;
            }
            for (way, said) in record.moves.iter().enumerate() {
                if said.message == message {
                    ways.push((Learner { record: index, way }, said.values[0]));
                }
            }
        }
        ways
    }

    pub(super) fn spread(&mut self, id: Cell, holders: &Holders, parents: Parents) -> Result<Spread> {
        self.survey()?;
        let mut spread = Spread { came: vec![None; self.kins.len()], eggs: Vec::new() };
        let mut arrivals = Vec::new();
        for learner in &holders.learners {
            for &kin in &self.records[learner.record].kins {
                arrivals.push((kin, Came::Learnt(learner.way)));
            }
        }

        // Each pass is one more egg. Only those that have just got the move can reach a new heir.
        let mut waiting = holders.heirs.clone();
        while !arrivals.is_empty() {
            let mut carriers = Vec::new();
            for (kin, how) in arrivals.drain(..) {
                if self.may_use(kin, parents) && spread.arrive(kin, how) {
                    carriers.push(kin);
                }
            }
            self.evolve(&mut carriers, 0, |from, into| {
                self.may_use(into, parents) && spread.arrive(into, Came::Evolved(from))
            });
            for heir in std::mem::take(&mut waiting) {
                let Some((link, eggs)) = self.link(heir, id, &carriers, parents)? else {
                    waiting.push(heir);
                    continue;
                };
                for egg in eggs {
                    spread.eggs.push((egg, link));
                    arrivals.push((egg, Came::Hatched(link)));
                }
            }
        }
        Ok(spread)
    }

    /// A pairing of one of `carriers` whose egg can be of the record `heir` and know the move.
    fn link(
        &mut self,
        heir: usize,
        id: Cell,
        carriers: &[KinId],
        parents: Parents,
    ) -> Result<Option<(Link, Vec<KinId>)>> {
        for Clutch { lead, items, eggs } in self.records[heir].clutches.clone() {
            if !self.may_use(lead, parents) {
                continue;
            }
            let [lead_item, partner_item] = items;
            // The move may come from the partner of the parent that decides the egg's line.
            for &carrier in carriers {
                let link = Link { pair: [carrier, lead], items: [partner_item, lead_item] };
                if self.court(link.pair, link.items)? == SECOND_LEADS && self.passes(heir, id)? {
                    return Ok(Some((link, eggs)));
                }
            }
            // Or it may come from that parent itself.
            if !carriers.contains(&lead) {
                continue;
            }
            for mate in self.mates_of(lead, parents) {
                let link = Link { pair: [lead, mate], items };
                if self.court(link.pair, link.items)? == FIRST_LEADS && self.passes(heir, id)? {
                    return Ok(Some((link, eggs)));
                }
            }
        }
        Ok(None)
    }

    /// Whether the pair last courted can have an egg of the record `heir` with the move, if the first knows it.
    fn passes(&mut self, heir: usize, id: Cell) -> Result<bool> {
        let rules = self.host.rules.clone();
        let who = &rules.breeding.who;
        let egg = self.egg;
        self.host.set_list(who.moves, self.parents[0], &[id]);
        // Rolling an egg is much quicker than the exact odds, and one good egg is proof enough.
        for _ in 0..TRIES {
            self.host.lay(egg)?;
            let cells = &self.host.state;
            let knows_move = who.moves.list(cells, egg).contains(&id);
            if knows_move && self.is_record(heir, who.species.get(cells, egg), who.form.get(cells, egg)) {
                return Ok(true);
            }
        }
        let mut outcomes = self.host.outcomes(rules.breeding.lay, egg)?;
        let species = outcomes.cell(who.species.address(egg));
        let form = outcomes.cell(who.form.address(egg));
        let is_heir =
            outcomes.combine(species, form, |species, form| self.is_record(heir, species, form).into())?;
        let knows_move = holds(&mut outcomes, who.moves, egg, id)?;
        let both = outcomes.combine(is_heir, knows_move, |a, b| a & b)?;
        Ok(chance_of(&outcomes, both) > 0.0)
    }

    fn is_record(&self, record: usize, species: Cell, form: Cell) -> bool {
        self.host.record_of(species, form).is_some_and(|found| found.index() == record)
    }
}
