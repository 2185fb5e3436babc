//! `troops_overview`: what a tool needs to show a pack's troops. The other reports name things only by their IDs.

use indexmap::IndexMap;
use rulepack_rules::troops::{Edge, TroopId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::named::{NamedId, Reporter};
use super::report::groups;
use crate::Pack;
use crate::query::{Context, QueryError};

/// It needs only the pack.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopsOverviewRequest {}

/// A pack's troops, its attack table and their names. All of it is empty for a game that has no troop rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopsOverview {
    /// Every troop and then every building.
    pub members: Vec<ListedTroop>,
    /// The members by faction, and then those of no faction.
    pub factions: Vec<ListedFaction>,
    /// The rows of the attack table.
    pub table: Vec<AttackRow>,
    /// Its columns.
    pub armor_types: Vec<TroopWord>,
    /// What a fight can have across its lane.
    pub terrains: Vec<TroopWord>,
    /// The ways in which a fight can end.
    pub endings: Vec<TroopWord>,
    /// What an attack can reach.
    pub altitudes: Vec<TroopWord>,
    /// The troops' weapons.
    pub weapons: Vec<TroopWord>,
    /// The troops' abilities.
    pub abilities: Vec<TroopWord>,
    /// The conditions of the rules.
    pub conditions: Vec<TroopWord>,
}

/// An ID, with what players call it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopWord {
    /// The ID.
    pub id: String,
    /// Its name, in the language of the request.
    pub name: String,
    /// What it is or does, if the pack says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
}

/// A troop or a building.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ListedTroop {
    /// Its ID.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// Its price.
    pub cost: u32,
    /// Whether it is a building.
    pub is_building: bool,
}

/// A faction and its members.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ListedFaction {
    /// The faction, unless these have none.
    pub faction: Option<TroopWord>,
    /// The IDs of its buildings and troops.
    pub members: Vec<String>,
}

/// One attack type against every armour type.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AttackRow {
    /// The attack type.
    pub attack: TroopWord,
    /// In the order of `armor_types`.
    pub cells: Vec<JudgedCell>,
}

/// One cell of the attack table. Both fields are null if the rules allow no such hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct JudgedCell {
    /// The percent of its damage that the attack deals.
    pub percent: Option<f64>,
    /// Whether that is strong or weak.
    pub edge: Option<Edge>,
}

impl From<NamedId> for TroopWord {
    fn from(NamedId { id, name }: NamedId) -> Self {
        Self { id, name, about: None }
    }
}

/// Lists a pack's troops, its attack table, and the name of all that the other reports give by ID. It plays no fight.
pub fn troops_overview(
    pack: &Pack,
    _: &TroopsOverviewRequest,
    context: &Context,
) -> Result<TroopsOverview, QueryError> {
    let data = &pack.data;
    let has_troops = !data.troops.is_empty() || !data.buildings.is_empty();
    let reporter = match Reporter::of(pack, context) {
        Err(_) if !has_troops => return Ok(TroopsOverview::default()),
        other => other?,
    };
    let members = Vec::from_iter(reporter.troops.ids());
    Ok(TroopsOverview {
        members: members.iter().map(|&id| listed(&reporter, id)).collect(),
        factions: factions(&reporter, &members),
        table: rows(&reporter)?,
        armor_types: data.armor_types.ids().map(|id| reporter.armor(id).into()).collect(),
        terrains: all_of_kind(&reporter, "Obstacle"),
        endings: all_of_kind(&reporter, "FightEnding"),
        altitudes: all_of_kind(&reporter, "Altitude"),
        weapons: data.troop_weapons.ids().map(|id| reporter.weapon(id).into()).collect(),
        abilities: abilities(&reporter, &members),
        conditions: all_of_kind(&reporter, "Condition"),
    })
}

fn listed(reporter: &Reporter, troop: TroopId) -> ListedTroop {
    let NamedId { id, name } = reporter.troop(troop);
    let cost = reporter.troops.record(troop).cost;
    ListedTroop { id, name, cost, is_building: reporter.troops.is_building(troop) }
}

fn factions(reporter: &Reporter, members: &[TroopId]) -> Vec<ListedFaction> {
    let mut factions = Vec::new();
    for group in groups(reporter, members) {
        let about = Some(group.description).filter(|description| !description.is_empty());
        factions.push(ListedFaction {
            faction: group.faction.map(|named| TroopWord { about, ..named.into() }),
            members: group.members.iter().map(|&at| reporter.troops.key(members[at]).to_owned()).collect(),
        });
    }
    factions
}

fn rows(reporter: &Reporter) -> Result<Vec<AttackRow>, QueryError> {
    let mut rows = Vec::new();
    for (attack, cells) in reporter.table()? {
        let cells = cells.values().map(|cell| JudgedCell { percent: cell.percent, edge: cell.edge });
        rows.push(AttackRow { attack: attack.into(), cells: cells.collect() });
    }
    Ok(rows)
}

fn abilities(reporter: &Reporter, members: &[TroopId]) -> Vec<TroopWord> {
    let mut words = IndexMap::new();
    for id in members.iter().flat_map(|&troop| &reporter.troops.record(troop).abilities) {
        let found = reporter.ability(id);
        words.insert(id, TroopWord { about: found.about, ..found.ability.into() });
    }
    words.into_values().collect()
}

fn all_of_kind(reporter: &Reporter, kind: &str) -> Vec<TroopWord> {
    let program = reporter.troops.rules().program();
    let ids = program.kind(kind).into_iter().flat_map(|known| program.ids(known));
    ids.map(|(_, id)| reporter.of_kind(kind, id).into()).collect()
}
