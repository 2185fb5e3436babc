//! The shortest chains of parents that bring a move to a species, read back from where the move can spread.

use std::ops::ControlFlow;

use indexmap::{IndexMap, IndexSet};
use rulepack_lang::Cell;
use rulepack_pbs::{Id, Species, Text};
use schemars::JsonSchema;
use serde::Serialize;

use super::creature::CreatureGender;
use super::error::Result;
use super::host::NONE;
use super::lookup::{find, find_record};
use super::pedigree::{KinId, Pedigree};
use super::spread::{Came, Holders, Link, Spread};
use super::stock::Parents;

/// The answers for some moves of some species.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Chains {
    /// The shortest chain for each that has one.
    pub chains: Vec<Chain>,
    /// Those that have none.
    pub unreachable: Vec<Unreachable>,
}

/// A move that no chain brings to a species.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Unreachable {
    /// The species, or `SPECIES_n` for a form.
    pub species: String,
    /// The move.
    pub r#move: String,
    /// If there is a chain with species that a player cannot get, those that the shortest one needs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
}

/// How a species can come to know a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChainStart {
    /// Its species, or `SPECIES_n`.
    pub species: String,
    /// Its gender.
    pub gender: CreatureGender,
    /// The rules' message for how it learns the move: `CouldLearn`, `CouldBeTaught`, `CouldHatchWith` or `CouldCopy`.
    pub way: String,
    /// That, in words.
    #[serde(skip)]
    pub text: Text,
    /// What it must then evolve into, in order.
    pub evolves_into: Vec<String>,
}

/// One egg of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Breeder {
    /// Its species, or `SPECIES_n`.
    pub species: String,
    /// Its gender.
    pub gender: CreatureGender,
    /// What it must hold.
    pub item: Option<String>,
}

impl Pedigree {
    /// The shortest chain that brings a move to a species or `SPECIES_n`.
    ///
    /// Without a move, it answers for each egg move of the species and of the stages that evolve into it.
    pub fn chains_to(&mut self, species: &str, r#move: Option<&str>) -> Result<Chains> {
        let rules = self.host.rules.clone();
        let target = find_record(&rules, species)?;
        let mut found = Chains::default();
        let ids = match r#move {
            Some(name) => IndexSet::from([find(&rules, rules.breeding.who.moves.ty, name)?]),
            None => self.egg_moves(target)?,
        };
        for id in ids {
            let holders = self.holders(Some(id)).swap_remove(&id).unwrap_or_default();
            self.answer(id, &holders, &[target], &mut found)?;
        }
        Ok(found)
    }

    /// The shortest chain for each egg move of each species, and of each form that hatches or has a list of its own.
    ///
    /// After [`use_only`](Self::use_only), the species that cannot be had are left out.
    pub fn all_chains(&mut self) -> Result<Chains> {
        let found = self.all_chains_watched(|_| ControlFlow::Continue(()))?;
        Ok(found.unwrap_or_default())
    }

    /// As [`all_chains`](Self::all_chains), but it calls `watch` after each move, with the number of moves in all.
    ///
    /// There is no answer if `watch` stops it.
    pub fn all_chains_watched(
        &mut self,
        mut watch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Option<Chains>> {
        self.survey()?;
        let mut egg_moves = self.holders(None);
        egg_moves.retain(|_, holders| !holders.heirs.is_empty());
        let mut found = Chains::default();
        for (&id, holders) in &egg_moves {
            let mut targets = Vec::new();
            for &index in &holders.heirs {
                let heir = Id::from_index(index as u16);
                let hatches = !self.records[index].clutches.is_empty();
                if (hatches || self.lists_own_egg_moves(heir)) && !self.is_out_of_reach(heir) {
                    targets.push(heir);
                }
            }
            self.answer(id, holders, &targets, &mut found)?;
            if watch(egg_moves.len()).is_break() {
                return Ok(None);
            }
        }
        let place = |name: &str| self.host.rules.data().species.find(name).map(Id::index);
        found.chains.sort_by_cached_key(|chain| place(&chain.species));
        found.unreachable.sort_by_cached_key(|missing| place(&missing.species));
        Ok(Some(found))
    }

    /// False for a form that only copies its species' list.
    pub(super) fn lists_own_egg_moves(&self, id: Id<Species>) -> bool {
        let species = &self.host.rules.data().species;
        let base = species[id].base;
        base == id || species[id].span_of("EggMoves") != species[base].span_of("EggMoves")
    }

    /// The egg moves of a record, and of each stage that evolves into it.
    fn egg_moves(&mut self, target: Id<Species>) -> Result<IndexSet<Cell>> {
        self.survey()?;
        let mut moves = IndexSet::new();
        for (id, kin) in self.kins.iter().enumerate() {
            if self.stages(id, target).is_none() {
                continue;
            }
            for said in &self.records[kin.record.index()].moves {
                if said.message == self.host.rules.breeding.could_inherit {
                    moves.insert(said.values[0]);
                }
            }
        }
        Ok(moves)
    }

    /// Adds to `found` how one move gets to each of the targets.
    fn answer(
        &mut self,
        id: Cell,
        holders: &Holders,
        targets: &[Id<Species>],
        found: &mut Chains,
    ) -> Result<()> {
        let spread = self.spread(id, holders, Parents::Had)?;
        let mut wider_spread = None;
        for &target in targets {
            let chain = self.trace(&spread, target, id);
            let Some(is_certain) =
                self.stock.as_ref().map(|stock| stock.is_certain).filter(|_| chain.is_none())
            else {
                self.add_answer(chain, target, id, Vec::new(), found);
                continue;
            };
            if wider_spread.is_none() {
                wider_spread = Some(self.spread(id, holders, Parents::Any)?);
            }
            match wider_spread.as_ref().and_then(|wider| self.trace(wider, target, id)) {
                Some(chain) if is_certain => self.add_answer(None, target, id, self.lacking(&chain), found),
                chain => self.add_answer(chain, target, id, Vec::new(), found),
            }
        }
        Ok(())
    }

    fn add_answer(
        &self,
        chain: Option<Chain>,
        target: Id<Species>,
        id: Cell,
        needs: Vec<String>,
        found: &mut Chains,
    ) {
        let rules = &self.host.rules;
        match chain {
            Some(chain) => found.chains.push(chain),
            None => found.unreachable.push(Unreachable {
                species: rules.data().species.key(target).to_owned(),
                r#move: self.host.show(rules.breeding.who.moves.ty, id, None),
                needs,
            }),
        }
    }

    /// The species of a chain that a player cannot get.
    fn lacking(&self, chain: &Chain) -> Vec<String> {
        let mut used = IndexSet::from([&chain.start.species]);
        for step in &chain.steps {
            used.extend([&step.carrier.species, &step.partner.species]);
        }
        let species = &self.host.rules.data().species;
        used.retain(|name| species.find(name).is_some_and(|id| self.is_out_of_reach(id)));
        used.into_iter().cloned().collect()
    }

    /// The stages after `from` on the way to a kin of the record `target`.
    fn stages(&self, from: KinId, target: Id<Species>) -> Option<Vec<String>> {
        let mut line = vec![from];
        let mut earlier_stage = IndexMap::new();
        self.evolve(&mut line, 0, |stage, into| {
            // Evolutions may go round in a circle.
            let is_new = into != from && !earlier_stage.contains_key(&into);
            if is_new {
                earlier_stage.insert(into, stage);
            }
            is_new
        });
        let mut kin = line.into_iter().find(|&kin| self.kins[kin].record == target)?;
        let mut stages = Vec::new();
        while kin != from {
            stages.insert(0, self.key(kin));
            kin = earlier_stage[&kin];
        }
        Some(stages)
    }

    /// The nearest egg that can grow into the target. Without one, the target itself if it can learn the move.
    fn last_link(&self, spread: &Spread, target: Id<Species>) -> Option<LastLink> {
        for &(egg, link) in &spread.eggs {
            if let Some(evolves_into) = self.stages(egg, target) {
                return Some(LastLink { kin: egg, came: Came::Hatched(link), evolves_into });
            }
        }
        for &kin in &self.records[target.index()].kins {
            if let Some(came) = spread.came[kin] {
                return Some(LastLink { kin, came, evolves_into: Vec::new() });
            }
        }
        None
    }

    /// Follows a move backwards, from the target to the creature that learns it.
    fn trace(&self, spread: &Spread, target: Id<Species>, id: Cell) -> Option<Chain> {
        let rules = &self.host.rules;
        let LastLink { mut kin, mut came, mut evolves_into } = self.last_link(spread, target)?;
        let mut steps = Vec::new();
        let way = loop {
            match came {
                Came::Learnt(way) => break way,
                Came::Evolved(from) => {
                    evolves_into.insert(0, self.key(kin));
                    kin = from;
                }
                Came::Hatched(Link { pair, items }) => {
                    let step = ChainStep {
                        carrier: self.breeder(pair[0], items[0]),
                        partner: self.breeder(pair[1], items[1]),
                        egg: self.breeder(kin, NONE),
                        evolves_into: std::mem::take(&mut evolves_into),
                    };
                    steps.insert(0, step);
                    kin = pair[0];
                }
            }
            came = spread.came[kin]?;
        };

        let said = &self.records[self.kins[kin].record.index()].moves[way];
        let start = ChainStart {
            species: self.key(kin),
            gender: self.kins[kin].gender,
            way: rules.program().message(said.message).name().to_owned(),
            text: self.host.word(said),
            evolves_into,
        };
        Some(Chain {
            species: rules.data().species.key(target).to_owned(),
            r#move: self.host.id_name(rules.breeding.who.moves.ty, id)?,
            start,
            steps,
        })
    }

    fn breeder(&self, kin: KinId, item: Cell) -> Breeder {
        Breeder {
            species: self.key(kin),
            gender: self.kins[kin].gender,
            item: self.host.id_name(self.host.rules.breeding.who.item.ty, item),
        }
    }
}

/// The end of a chain: who gets the move, how, and what it must then evolve into.
struct LastLink {
    kin: KinId,
    came: Came,
    evolves_into: Vec<String>,
}
