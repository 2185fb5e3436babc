//! IDs together with what players call them.

use rulepack_base::Lang;
use rulepack_pbs::{ArmorType, AttackType, Id, TroopWeapon};
use rulepack_rules::troops::{Army, TroopId, Troops};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Pack;
use crate::query::{Context, QueryError};

/// A troop, a type or another thing of a pack. JSON has only its ID.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(transparent)]
#[non_exhaustive]
pub struct NamedId {
    /// Its ID.
    pub id: String,
    /// What players call it, in the language of the query.
    #[serde(skip)]
    pub name: String,
}

/// An army as it was sent to a fight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SentArmy {
    /// Each troop with its number.
    pub squads: Vec<(NamedId, u32)>,
    /// What it all costs.
    pub cost: u64,
}

/// Makes reports about a pack's troops, with their names in one language.
pub(super) struct Reporter<'p> {
    pub troops: Troops<'p>,
    pub lang: Lang,
}

impl<'p> Reporter<'p> {
    pub fn of(pack: &'p Pack, context: &Context) -> Result<Self, QueryError> {
        Ok(Self { troops: Troops::new(pack.playable_rules()?)?, lang: context.lang() })
    }

    pub fn troop(&self, id: TroopId) -> NamedId {
        NamedId { id: self.troops.key(id).to_owned(), name: self.troops.name(id, self.lang) }
    }

    pub fn each_troop(&self, ids: &[TroopId]) -> Vec<NamedId> {
        ids.iter().map(|&id| self.troop(id)).collect()
    }

    pub fn attack(&self, id: Id<AttackType>) -> NamedId {
        let key = self.troops.rules().data().attack_types.key(id);
        NamedId { id: key.to_owned(), name: self.troops.attack_name(id, self.lang) }
    }

    pub fn armor(&self, id: Id<ArmorType>) -> NamedId {
        let key = self.troops.rules().data().armor_types.key(id);
        NamedId { id: key.to_owned(), name: self.troops.armor_name(id, self.lang) }
    }

    pub fn weapon(&self, id: Id<TroopWeapon>) -> NamedId {
        let key = self.troops.rules().data().troop_weapons.key(id);
        NamedId { id: key.to_owned(), name: self.troops.weapon_name(id, self.lang) }
    }

    /// An ID of one of the rules' kinds, such as `Condition`.
    pub fn of_kind(&self, kind: &str, id: &str) -> NamedId {
        NamedId { id: id.to_owned(), name: self.troops.rules().display_name(kind, id, self.lang) }
    }

    pub fn sent_army(&self, army: &Army) -> SentArmy {
        let squads = army.squads().iter().map(|&(troop, count)| (self.troop(troop), count));
        SentArmy { squads: squads.collect(), cost: self.troops.cost(army) }
    }

    /// Whether it can be sent to a fight.
    pub fn can_fight(&self, id: TroopId) -> bool {
        !self.troops.is_building(id) && self.troops.record(id).hit_points > 0.0
    }
}
