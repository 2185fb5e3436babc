//! The shortest chains of parents that bring a move to a species.
//!
//! - The search is breadth first in eggs, from all that learn the move without breeding. Evolving is free.
//! - No link is assumed: each is one that the rules for laying an egg were seen, or proved, to make.

use indexmap::{IndexMap, IndexSet};
use rulepack_lang::Cell;
use rulepack_pbs::{Id, Species, Text};
use serde::Serialize;

use super::creature::{Gender, find, find_record};
use super::error::Result;
use super::host::Said;
use super::odds::{chance_of, holds};
use super::pedigree::{Clutch, KinId, Pedigree};
use crate::catalog;

/// How many eggs are rolled in search of one that has the move, before the exact odds settle it.
const TRIES: usize = 6;

/// How a species can come to know a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Chain {
    /// The species, or `SPECIES_n` for a form.
    pub species: String,
    /// The move.
    pub r#move: String,
    /// Who learns it first.
    pub start: ChainStart,
    /// One for each egg, in order. There is none if the species can only learn the move itself.
    pub steps: Vec<ChainStep>,
}

/// The creature that learns a move without breeding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChainStart {
    /// Its species, or `SPECIES_n`.
    pub species: String,
    /// Its gender.
    pub gender: Gender,
    /// The rules' message for how it learns the move: `CouldLearn`, `CouldBeTaught` or `CouldCopy`.
    pub way: String,
    /// That, in words.
    #[serde(skip)]
    pub text: Text,
    /// What it must then evolve into, in order.
    pub evolves_into: Vec<String>,
}

/// One egg of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChainStep {
    /// The parent that knows the move.
    pub carrier: Breeder,
    /// The other parent.
    pub partner: Breeder,
    /// The egg to keep.
    pub egg: Breeder,
    /// What it must then evolve into, in order.
    pub evolves_into: Vec<String>,
}

/// A creature in a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Breeder {
    /// Its species, or `SPECIES_n`.
    pub species: String,
    /// Its gender.
    pub gender: Gender,
    /// What it must hold.
    pub item: Option<String>,
}

/// A carrier and its partner, and what each holds.
#[derive(Clone, Copy)]
struct Link {
    pair: [KinId; 2],
    items: [Cell; 2],
}

/// How a kin first came to know the move.
#[derive(Clone, Copy)]
enum Came {
    /// By this one of its record's sayings.
    Learnt(usize),
    Evolved(KinId),
    Hatched(Link),
}

/// Where one move can get to.
struct Spread {
    came: Vec<Option<Came>>,
    /// Every egg that can have it, the nearest first, even one that could learn it too.
    eggs: Vec<(KinId, Link)>,
}

/// For one move, the records that learn it, each with its saying, and those that could inherit it.
#[derive(Clone, Default)]
struct Holders {
    learners: Vec<(usize, usize)>,
    heirs: Vec<usize>,
}

impl Pedigree {
    /// The shortest chain that brings a move to a species or `SPECIES_n`, if there is one.
    pub fn chain(&mut self, species: &str, r#move: &str) -> Result<Option<Chain>> {
        let rules = self.host.rules.clone();
        let (target, id) =
            (find_record(&rules, species)?, find(&rules, rules.breeding.who.moves.ty, r#move)?);
        let holders = self.holders(Some(id)).swap_remove(&id).unwrap_or_default();
        let spread = self.spread(id, &holders)?;
        Ok(self.trace(&spread, target, id))
    }

    /// The egg moves of a species or `SPECIES_n`, and of the stages that evolve into it.
    pub fn egg_moves(&mut self, species: &str) -> Result<Vec<String>> {
        self.survey()?;
        let (target, layout) = (find_record(&self.host.rules, species)?, &self.host.rules.breeding);
        let stages = (0..self.kins.len()).filter(|&kin| self.stages(kin, target).is_some());
        let said = stages.flat_map(|kin| &self.records[self.kins[kin].record.index()].moves);
        let ids: IndexSet<_> =
            said.filter(|said| said.0 == layout.could_inherit).map(|said| said.1[0]).collect();
        Ok(ids.into_iter().filter_map(|id| self.host.id_name(layout.who.moves.ty, id)).collect())
    }

    /// Every egg move of every species and form, each with its chain if it has one.
    pub(super) fn every_chain(&mut self) -> Result<Vec<(Id<Species>, Cell, Option<Chain>)>> {
        let mut chains = Vec::new();
        for (id, holders) in self.holders(None).into_iter().filter(|(_, holders)| !holders.heirs.is_empty()) {
            let spread = self.spread(id, &holders)?;
            let heirs = holders.heirs.iter().map(|&heir| Id::from_index(heir as u16));
            chains.extend(heirs.map(|heir| (heir, id, self.trace(&spread, heir, id))));
        }
        chains.sort_by_key(|(heir, id, _)| (heir.index(), *id));
        Ok(chains)
    }

    /// The shortest chain for each egg move of each species and form, where there is one.
    pub fn chains(&mut self) -> Result<Vec<Chain>> {
        Ok(self.every_chain()?.into_iter().filter_map(|(.., chain)| chain).collect())
    }

    /// The holders of one move, or of all. Learning by level comes before being taught, and that before copying.
    fn holders(&self, only: Option<Cell>) -> IndexMap<Cell, Holders> {
        let (layout, moves) = (&self.host.rules.breeding, &self.host.rules.data().moves);
        let all = moves.ids().map(catalog::cell).filter(|&id| only.is_none_or(|only| only == id));
        let mut holders: IndexMap<Cell, Holders> = all.map(|id| (id, Holders::default())).collect();
        for way in [layout.could_learn, layout.could_be_taught, layout.could_copy, layout.could_inherit] {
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

    fn spread(&mut self, id: Cell, holders: &Holders) -> Result<Spread> {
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
            this.record_of(species, form).is_some_and(|found| found.index() == heir)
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

    /// The stages after `from` on the way to a kin of the record `target`.
    fn stages(&self, from: KinId, target: Id<Species>) -> Option<Vec<String>> {
        let (mut line, mut earlier) = (vec![from], IndexMap::new());
        self.evolve(&mut line, 0, |stage, into| {
            into != from && !earlier.contains_key(&into) && earlier.insert(into, stage).is_none()
        });
        let last = line.into_iter().find(|&kin| self.kins[kin].record == target)?;
        let back = std::iter::successors(Some(last), |kin| earlier.get(kin).copied());
        let mut stages: Vec<_> = back.take_while(|&kin| kin != from).map(|kin| self.key(kin)).collect();
        stages.reverse();
        Some(stages)
    }

    fn trace(&self, spread: &Spread, target: Id<Species>, id: Cell) -> Option<Chain> {
        let (rules, mut steps) = (&self.host.rules, Vec::new());
        let who = &rules.breeding.who;
        let bred = spread
            .eggs
            .iter()
            .find_map(|&(egg, link)| Some((egg, Came::Hatched(link), self.stages(egg, target)?)));
        let alone = || {
            self.records[target.index()]
                .kins
                .iter()
                .find_map(|&kin| Some((kin, spread.came[kin]?, Vec::new())))
        };
        let (mut kin, mut came, mut evolves_into) = bred.or_else(alone)?;
        let breeder = |kin: KinId, item| Breeder {
            species: self.key(kin),
            gender: self.kins[kin].gender,
            item: self.host.id_name(who.item.ty, item),
        };
        let said: &Said = loop {
            kin = match came {
                Came::Learnt(at) => break &self.records[self.kins[kin].record.index()].moves[at],
                Came::Evolved(from) => {
                    evolves_into.insert(0, self.key(kin));
                    from
                }
                Came::Hatched(Link { pair, items }) => {
                    let [carrier, partner] = [0, 1].map(|at| breeder(pair[at], items[at]));
                    let evolves_into = std::mem::take(&mut evolves_into);
                    steps.insert(0, ChainStep { carrier, partner, egg: breeder(kin, 0), evolves_into });
                    pair[0]
                }
            };
            came = spread.came[kin]?;
        };
        let (way, text) = (rules.program().message(said.0).name().to_owned(), self.host.word(said));
        Some(Chain {
            species: rules.data().species.key(target).to_owned(),
            r#move: self.host.id_name(who.moves.ty, id)?,
            start: ChainStart {
                species: self.key(kin),
                gender: self.kins[kin].gender,
                way,
                text,
                evolves_into,
            },
            steps,
        })
    }
}
