//! What evolves into what and what lays what, as plain data, and all that some species lead to.
//!
//! - The rules are asked once. After that a question fires no hook, so it is quick and threads can share the tree.
//! - Whether two can breed is asked once for each pair of egg groups and gender, and for each kin's own mates.

use indexmap::{IndexMap, IndexSet};
use rulepack_pbs::{Id, Item, Species};

use super::error::Result;
use super::host::NO_ITEMS;
use super::pedigree::{FIRST_LEADS, KinId, Pedigree};
use crate::catalog;

/// One species or form that can come from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Descent {
    /// The earlier stage, or the parent that decides the egg's line.
    pub from: Id<Species>,
    /// The later stage, or what hatches.
    pub into: Id<Species>,
    /// What the parents must hold. An evolution has none here.
    pub items: Vec<Id<Item>>,
}

/// One form in one gender.
#[derive(Clone, Debug)]
struct Member {
    record: Id<Species>,
    /// Members of one class have the same egg groups and gender.
    class: usize,
    evolves_into: Vec<KinId>,
    mates: Vec<KinId>,
}

#[derive(Clone, Debug)]
struct Nest {
    lead: KinId,
    descent: Descent,
    eggs: Vec<KinId>,
}

/// The evolutions and eggs of a pack, as its rules allow them.
#[derive(Clone, Debug)]
pub struct FamilyTree {
    members: Vec<Member>,
    nests: Vec<Nest>,
    /// For each class, the classes with which it decides the egg's line.
    partners: Vec<Vec<usize>>,
}

impl Pedigree {
    /// The pack's evolutions and eggs, for questions that need no more of the rules.
    pub fn family_tree(&mut self) -> Result<FamilyTree> {
        self.survey()?;
        let rules = self.host.rules.clone();
        let data = rules.data();

        let mut first_of_class = IndexMap::new();
        let mut members = Vec::new();
        for (id, kin) in self.kins.iter().enumerate() {
            let class = first_of_class.entry((&data.species[kin.record].egg_groups, kin.gender));
            members.push(Member {
                record: kin.record,
                class: class.index(),
                evolves_into: kin.evolves_into.clone(),
                mates: kin.mates.clone(),
            });
            class.or_insert(id);
        }

        let mut partners = Vec::new();
        for &lead in first_of_class.values() {
            let mut classes = Vec::new();
            for (class, &partner) in first_of_class.values().enumerate() {
                if self.court([lead, partner], NO_ITEMS)? == FIRST_LEADS {
                    classes.push(class);
                }
            }
            partners.push(classes);
        }

        let mut nests = Vec::new();
        for (into, record) in data.species.ids().zip(&self.records) {
            for clutch in &record.clutches {
                let items = clutch.items.iter().filter_map(|&item| catalog::id(&data.items, item)).collect();
                let descent = Descent { from: self.kins[clutch.lead].record, into, items };
                nests.push(Nest { lead: clutch.lead, descent, eggs: clutch.eggs.clone() });
            }
        }
        Ok(FamilyTree { members, nests, partners })
    }
}

impl FamilyTree {
    /// Every evolution, once.
    pub fn evolutions(&self) -> Vec<Descent> {
        let mut found = IndexSet::new();
        for member in &self.members {
            for &next in &member.evolves_into {
                found.insert(Descent {
                    from: member.record,
                    into: self.members[next].record,
                    items: Vec::new(),
                });
            }
        }
        found.into_iter().collect()
    }

    /// Every way to lay an egg, once.
    pub fn eggs(&self) -> Vec<Descent> {
        let found: IndexSet<_> = self.nests.iter().map(|nest| nest.descent.clone()).collect();
        found.into_iter().collect()
    }

    /// The species and forms that evolving and breeding give, from those that pass `is_had`, which are included.
    ///
    /// `may_evolve` is asked about an earlier and a later stage, and `has_item` about what parents must hold.
    pub fn descendants(
        &self,
        is_had: impl Fn(Id<Species>) -> bool,
        may_evolve: impl Fn(Id<Species>, Id<Species>) -> bool,
        has_item: impl Fn(Id<Item>) -> bool,
    ) -> Vec<Id<Species>> {
        let members = &self.members;
        let mut arrivals = Vec::from_iter((0..members.len()).filter(|&kin| is_had(members[kin].record)));
        let mut is_owned = vec![false; members.len()];
        let mut has_class = vec![false; self.partners.len()];
        // Each pass may hatch something new, which may then evolve or be a parent.
        while !arrivals.is_empty() {
            while let Some(kin) = arrivals.pop() {
                if std::mem::replace(&mut is_owned[kin], true) {
                    continue;
                }
                let member = &members[kin];
                has_class[member.class] = true;
                let stages = member.evolves_into.iter();
                arrivals.extend(stages.filter(|&&next| may_evolve(member.record, members[next].record)));
            }
            for nest in self.nests.iter().filter(|nest| is_owned[nest.lead]) {
                let lead = &members[nest.lead];
                let has_partner = lead.mates.iter().any(|&mate| is_owned[mate])
                    || self.partners[lead.class].iter().any(|&class| has_class[class]);
                if has_partner && nest.descent.items.iter().all(|&item| has_item(item)) {
                    arrivals.extend(nest.eggs.iter().filter(|&&egg| !is_owned[egg]));
                }
            }
        }
        let owned = members.iter().zip(is_owned).filter(|(_, is_owned)| *is_owned);
        let mut records = Vec::from_iter(owned.map(|(member, _)| member.record));
        records.dedup();
        records
    }
}
