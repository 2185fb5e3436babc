//! Finds the record that a name in a team stands for.

use rulepack_pbs::{Ability, Data, Id, Item, Move, Nature, Registry, Species, Stat, Type, closest, text};

use super::{Mistake, facts};
use crate::trainers::plain;

/// A name's letters and digits. The format spells the signs of gender as letters.
pub(super) fn bare(name: &str) -> String {
    let spelt_out = name.replace('♀', "f").replace('♂', "m");
    plain(&spelt_out).chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// The records of one kind, and how they are named.
pub(super) struct Names<'a, T> {
    pub all: &'a Registry<T>,
    pub name: fn(&T) -> &str,
    /// The file that defines them.
    file: &'static str,
    /// The section of the facts that has Showdown's own names for them.
    pub section: &'static str,
}

pub(super) fn species(data: &Data) -> Names<'_, Species> {
    Names { all: &data.species, name: |record| &record.name, file: "pokemon.txt", section: "Species" }
}

pub(super) fn abilities(data: &Data) -> Names<'_, Ability> {
    Names { all: &data.abilities, name: |record| &record.name, file: "abilities.txt", section: "Abilities" }
}

pub(super) fn moves(data: &Data) -> Names<'_, Move> {
    Names { all: &data.moves, name: |record| &record.name, file: "moves.txt", section: "Moves" }
}

pub(super) fn items(data: &Data) -> Names<'_, Item> {
    Names { all: &data.items, name: |record| &record.name, file: "items.txt", section: "Items" }
}

pub(super) fn natures(data: &Data) -> Names<'_, Nature> {
    Names { all: &data.natures, name: |record| &record.name, file: "natures.txt", section: "Natures" }
}

pub(super) fn types(data: &Data) -> Names<'_, Type> {
    Names { all: &data.types, name: |record| &record.name, file: "types.txt", section: "Types" }
}

impl<T> Names<'_, T> {
    /// The record with this ID, or else with this name, or else the one that Showdown calls so.
    pub fn find(&self, written: &str) -> Option<Id<T>> {
        let wanted = bare(written);
        if wanted.is_empty() {
            return None;
        }
        let all = self.all;
        let by_id = || all.ids().find(|&id| bare(all.key(id)) == wanted);
        let by_name = || all.ids().find(|&id| bare((self.name)(&all[id])) == wanted);
        let by_fact = || facts::values(self.section, written).into_iter().find_map(|id| all.find(id));
        all.find_ignoring_case(&wanted).or_else(by_id).or_else(by_name).or_else(by_fact)
    }

    pub fn require(&self, written: &str) -> Result<Id<T>, Mistake> {
        self.find(written).ok_or_else(|| self.unknown(written))
    }

    pub fn unknown(&self, written: &str) -> Mistake {
        let file = self.file;
        let known = self.all.values().map(self.name).chain(self.all.keys());
        Mistake(match closest(written, known) {
            Some(near) => text!(
                "{file} has no `{written}`; did you mean `{near}`?",
                "{file} no tiene `{written}`; ¿querías `{near}`?"
            ),
            None => text!(
                "{file} has no `{written}`; use a name or an ID from that file",
                "{file} no tiene `{written}`; usa un nombre o un ID de ese archivo"
            ),
        })
    }
}

/// The stats that the format has, in its order.
pub(super) fn stats(data: &Data) -> impl Iterator<Item = (Id<Stat>, &Stat)> {
    data.stats.iter().filter(|(_, stat)| !stat.showdown_name.is_empty())
}

/// The stat that a label in an `EVs:` or `IVs:` line stands for.
pub(super) fn stat(label: &str, data: &Data) -> Option<Id<Stat>> {
    // These come first, because one of them differs only by case from the label of another stat.
    if let Some(fact) = facts::section("Stats").find(|fact| fact.name == label) {
        return fact.values.iter().find_map(|id| data.stats.find(id));
    }
    let wanted = bare(label);
    let is_meant = |stat: &Stat| bare(&stat.showdown_name) == wanted || bare(&stat.name) == wanted;
    stats(data).find(|(_, stat)| is_meant(stat)).map(|(id, _)| id)
}
