//! The shortest chains of parents that bring a move to a species, read back from where the move can spread.

use indexmap::{IndexMap, IndexSet};
use rulepack_lang::Cell;
use rulepack_pbs::{Id, Species, Text};
use serde::Serialize;

use super::creature::Gender;
use super::error::Result;
use super::host::Said;
use super::lookup::{find, find_record};
use super::pedigree::{KinId, Pedigree};
use super::spread::{Came, Link, Spread};

/// The answers for some moves of some species.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Chains {
    /// The shortest chain for each that has one.
    pub chains: Vec<Chain>,
    /// Those that have none.
    pub unreachable: Vec<Unreachable>,
}

/// A move that no chain brings to a species.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unreachable {
    /// The species, or `SPECIES_n` for a form.
    pub species: String,
    /// The move.
    pub r#move: String,
}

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
    /// The rules' message for how it learns the move: `CouldLearn`, `CouldBeTaught`, `CouldHatchWith` or `CouldCopy`.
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

impl Pedigree {
    /// The shortest chain that brings a move to a species or `SPECIES_n`.
    ///
    /// Without a move, it answers for each egg move of the species and of the stages that evolve into it.
    pub fn chains_to(&mut self, species: &str, r#move: Option<&str>) -> Result<Chains> {
        let rules = self.host.rules.clone();
        let (target, mut found) = (find_record(&rules, species)?, Chains::default());
        let ids = match r#move {
            Some(name) => IndexSet::from([find(&rules, rules.breeding.who.moves.ty, name)?]),
            None => self.egg_moves(target)?,
        };
        for id in ids {
            let holders = self.holders(Some(id)).swap_remove(&id).unwrap_or_default();
            let spread = self.spread(id, &holders)?;
            self.answer(&spread, target, id, &mut found);
        }
        Ok(found)
    }

    /// The shortest chain for each egg move of each species, and of each form that hatches or has a list of its own.
    pub fn all_chains(&mut self) -> Result<Chains> {
        let (rules, mut found) = (self.host.rules.clone(), Chains::default());
        let species = &rules.data().species;
        for (id, holders) in self.holders(None).into_iter().filter(|(_, holders)| !holders.heirs.is_empty()) {
            let spread = self.spread(id, &holders)?;
            for heir in holders.heirs.iter().map(|&heir| Id::from_index(heir as u16)) {
                if !self.records[heir.index()].clutches.is_empty() || self.lists_own_egg_moves(heir) {
                    self.answer(&spread, heir, id, &mut found);
                }
            }
        }
        let place = |name: &str| species.find(name).map(Id::index);
        found.chains.sort_by_cached_key(|chain| place(&chain.species));
        found.unreachable.sort_by_cached_key(|missing| place(&missing.species));
        Ok(found)
    }

    /// False for a form that only copies its species' list.
    pub(super) fn lists_own_egg_moves(&self, id: Id<Species>) -> bool {
        let species = &self.host.rules.data().species;
        let base = species[id].base;
        base == id || species[id].span_of("EggMoves") != species[base].span_of("EggMoves")
    }

    fn egg_moves(&mut self, target: Id<Species>) -> Result<IndexSet<Cell>> {
        self.survey()?;
        let stages = (0..self.kins.len()).filter(|&kin| self.stages(kin, target).is_some());
        let said = stages.flat_map(|kin| &self.records[self.kins[kin].record.index()].moves);
        Ok(said
            .filter(|said| said.0 == self.host.rules.breeding.could_inherit)
            .map(|said| said.1[0])
            .collect())
    }

    fn answer(&self, spread: &Spread, target: Id<Species>, id: Cell, found: &mut Chains) {
        let rules = &self.host.rules;
        match self.trace(spread, target, id) {
            Some(chain) => found.chains.push(chain),
            None => found.unreachable.push(Unreachable {
                species: rules.data().species.key(target).to_owned(),
                r#move: self.host.show(rules.breeding.who.moves.ty, id, None),
            }),
        }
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
