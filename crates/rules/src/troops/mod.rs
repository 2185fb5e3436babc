//! Troops: single hits, sheets, skirmishes of two armies, and counters.
//!
//! [`Troops::new`] is the way in. Every formula, threshold and choice of target is in the rules; this module
//! stores the units and runs the loop of ticks.

mod army;
mod check;
mod counters;
mod error;
mod fight;
mod hit;
mod lane;
mod layout;
mod sheet;

pub use army::{Army, MAX_ARMY};
pub use check::{CHECKS, check};
pub use counters::{BreakEven, Counter};
pub use error::TroopError;
pub use fight::{Fight, FightOptions, SquadReport};
pub use hit::{Blow, Edge, Hit, Kill, Working};
use indexmap::IndexMap;
pub(crate) use layout::Layout;
use rulepack_pbs::{ArmorType, AttackType, Building, Faction, Id, Lang, Text, Troop, closest, text};
pub use sheet::{Matchups, Sheet};

use crate::Rules;

/// A troop or a building. They sort in data order, troops first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TroopId(usize);

impl From<Id<Troop>> for TroopId {
    fn from(id: Id<Troop>) -> Self {
        Self(id.index())
    }
}

/// The troops of one pack. IDs from another pack may panic.
#[derive(Debug)]
pub struct Troops<'r> {
    rules: &'r Rules,
    roster: IndexMap<String, Troop>,
}

impl<'r> Troops<'r> {
    /// Fails if the pack has no troop rules.
    pub fn new(rules: &'r Rules) -> Result<Self, TroopError> {
        let troops = Self { rules, roster: crate::catalog::troops::roster(rules.data()) };
        let has_rules = troops.empty_lane()?.tick_seconds() > 0.0;
        if has_rules { Ok(troops) } else { Err(TroopError::NoRules) }
    }

    /// The rules.
    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    /// Every troop, then every building.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = TroopId> + Clone + use<> {
        (0..self.roster.len()).map(TroopId)
    }

    /// A building, as something that can be hit.
    pub fn building(&self, id: Id<Building>) -> TroopId {
        TroopId(self.rules.data().troops.len() + id.index())
    }

    /// A faction's buildings and then its troops: those that it lists, and those that its buildings make.
    pub fn members(&self, faction: Id<Faction>) -> Vec<TroopId> {
        let Faction { buildings, troops, .. } = &self.rules.data().factions[faction];
        let made = self.rules.data().troops.iter().filter(|(id, troop)| {
            !troops.contains(id) && troop.building.is_some_and(|building| buildings.contains(&building))
        });
        let troops = troops.iter().copied().chain(made.map(|(id, _)| id)).map(TroopId::from);
        buildings.iter().map(|&id| self.building(id)).chain(troops).collect()
    }

    /// Whether it is a building.
    pub fn is_building(&self, id: TroopId) -> bool {
        id.0 >= self.rules.data().troops.len()
    }

    /// Its record. A building's is that of a troop that stands still.
    pub fn record(&self, id: TroopId) -> &Troop {
        &self.roster[id.0]
    }

    /// Its ID as the PBS files write it.
    pub fn key(&self, id: TroopId) -> &str {
        self.roster.get_index(id.0).map_or("", |(key, _)| key)
    }

    /// What players call it: the message `Troop_ID`, its `Name`, or else its ID.
    pub fn name(&self, id: TroopId, lang: Lang) -> String {
        let (key, name) = (self.key(id), &self.record(id).name);
        let worded = self.rules.display_name("Troop", key, lang);
        if worded == key && !name.is_empty() { name.clone() } else { worded }
    }

    /// What players call an attack type: its `Name`, the message `AttackType_ID`, or else its ID.
    pub fn attack_name(&self, id: Id<AttackType>, lang: Lang) -> String {
        let all = &self.rules.data().attack_types;
        self.type_name("AttackType", all.key(id), &all[id].name, lang)
    }

    /// What players call an armour type: its `Name`, the message `ArmorType_ID`, or else its ID.
    pub fn armor_name(&self, id: Id<ArmorType>, lang: Lang) -> String {
        let all = &self.rules.data().armor_types;
        self.type_name("ArmorType", all.key(id), &all[id].name, lang)
    }

    fn type_name(&self, kind: &str, key: &str, name: &str, lang: Lang) -> String {
        if name.is_empty() { self.rules.display_name(kind, key, lang) } else { name.to_owned() }
    }

    /// The troop or building with this ID or name, in any case and language.
    pub fn find(&self, name: &str) -> Result<TroopId, TroopError> {
        let (keys, sort) =
            (self.roster.keys().map(String::as_str), text!("troop or building", "ninguna tropa ni edificio"));
        look_up(name, keys, |at, lang| self.name(TroopId(at), lang), sort).map(TroopId)
    }

    /// The attack type with this ID or name, in any case and language.
    pub fn attack_type(&self, name: &str) -> Result<Id<AttackType>, TroopError> {
        let (keys, sort) =
            (self.rules.data().attack_types.keys(), text!("attack type", "ningún tipo de ataque"));
        look_up(name, keys, |at, lang| self.attack_name(record_id(at), lang), sort).map(record_id)
    }

    /// The armour type with this ID or name, in any case and language.
    pub fn armor_type(&self, name: &str) -> Result<Id<ArmorType>, TroopError> {
        let (keys, sort) =
            (self.rules.data().armor_types.keys(), text!("armour type", "ningún tipo de armadura"));
        look_up(name, keys, |at, lang| self.armor_name(record_id(at), lang), sort).map(record_id)
    }

    /// The faction with this ID or name, in any case and language.
    pub fn faction(&self, name: &str) -> Result<Id<Faction>, TroopError> {
        let all = &self.rules.data().factions;
        let named = |at, lang| self.rules.display_name("Faction", all.key(record_id(at)), lang);
        look_up(name, all.keys(), named, text!("faction", "ninguna facción")).map(record_id)
    }
}

/// The ID at a place in a registry, which never outgrows an ID.
fn record_id<T>(at: usize) -> Id<T> {
    Id::from_index(at as u16)
}

/// How many IDs an error lists when none is near.
const LISTED: usize = 12;

/// The place of `wanted` among `keys`, or else among the names that `named` gives for those places.
fn look_up<'a>(
    wanted: &str,
    keys: impl Iterator<Item = &'a str>,
    named: impl Fn(usize, Lang) -> String,
    Text { en, es }: Text,
) -> Result<usize, TroopError> {
    let (keys, lower) = (Vec::from_iter(keys), wanted.to_lowercase());
    let has_name =
        |&at: &usize| [Lang::En, Lang::Es].iter().any(|&lang| named(at, lang).to_lowercase() == lower);
    let found = (keys.iter().position(|key| *key == wanted))
        .or_else(|| keys.iter().position(|key| key.to_lowercase() == lower))
        .or_else(|| (0..keys.len()).find(has_name));
    found.ok_or_else(|| {
        let list = keys[..keys.len().min(LISTED)].join(", ") + if keys.len() > LISTED { ", ..." } else { "" };
        let next = match closest(wanted, keys.iter().copied()) {
            Some(near) => text!("did you mean `{near}`?", "¿querías decir `{near}`?"),
            None if keys.is_empty() => {
                text!(
                    "this pack defines none; the pack `demo` shows how",
                    "este paquete no tiene ninguna definición; el paquete `demo` muestra cómo escribirlas"
                )
            }
            None => text!("choose from {list}", "elige entre {list}"),
        };
        let shown = wanted.escape_debug();
        TroopError::Input(Text::new(
            format!("there is no {en} named `{shown}`; {}", next.en),
            format!("no hay {es} con el nombre `{shown}`; {}", next.es),
        ))
    })
}
