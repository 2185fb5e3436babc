//! What a player would want to know of a troop or a building.

use rulepack_lang::{JustDice, Prng};
use rulepack_pbs::{ArmorType, Id};

use super::lane::Lane;
use super::{Blow, Edge, TroopError, TroopId, Troops};

/// What the rules make of a troop's record, when it is alone and unhurt.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// Its damage, with its own bonuses.
    pub damage: f64,
    /// Its armour points, with its own bonuses.
    pub armor_points: i64,
    /// The conditions that it starts a fight with.
    pub effects: Vec<String>,
    /// Whether its attack reaches flyers.
    pub hits_flyers: bool,
    /// What its attack is strong against.
    pub strong: Matchups,
    /// What its attack is weak against.
    pub weak: Matchups,
    /// The troops whose attack is strong against it.
    pub threats: Vec<TroopId>,
    /// For a building, the troops that it makes.
    pub makes: Vec<TroopId>,
}

/// Armour types, and the troops and buildings within reach that wear them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matchups {
    /// The armour types.
    pub armor_types: Vec<Id<ArmorType>>,
    /// The troops and buildings.
    pub troops: Vec<TroopId>,
}

impl Sheet {
    fn list(&mut self, edge: Option<Edge>) -> Option<&mut Matchups> {
        match edge? {
            Edge::Strong => Some(&mut self.strong),
            Edge::Weak => Some(&mut self.weak),
            Edge::Even => None,
        }
    }
}

impl Troops<'_> {
    /// The sheet of a troop or a building.
    pub fn sheet(&self, troop: TroopId) -> Result<Sheet, TroopError> {
        let (at, data) = (&self.rules.troops, self.rules.data());
        let mut lane = Lane::open(self.rules, [&[(troop, 1)], &[]], 0, JustDice(Prng::new(0)))?;
        lane.ready()?;
        let unit = lane.first_row(at.unit.table);
        let is_made_here =
            |&made: &TroopId| self.record(made).building.map(|id| self.building(id)) == Some(troop);
        let hits_flyers = lane.fire(at.hits_flyers, troop.0 as i64 + 1)? != 0;
        let mut sheet = Sheet {
            damage: lane.number(at.unit.damage, unit),
            armor_points: lane.get(at.unit.armor_points, unit),
            effects: lane.effects(unit).map(String::from).collect(),
            hits_flyers,
            strong: Matchups::default(),
            weak: Matchups::default(),
            threats: Vec::new(),
            makes: self.ids().filter(is_made_here).collect(),
        };
        if let Some(attack) = self.record(troop).attack_type {
            for armor in data.armor_types.ids() {
                if let Some(list) = sheet.list(self.cell(attack, armor)?.map(|hit| hit.edge)) {
                    list.armor_types.push(armor);
                }
            }
        }
        let edge = |attacker, defender| Ok(self.hit(Blow::Troops(attacker, defender))?.map(|hit| hit.edge));
        for other in self.ids() {
            if let Some(list) = sheet.list(edge(troop, other)?) {
                list.troops.push(other);
            }
            if edge(other, troop)? == Some(Edge::Strong) {
                sheet.threats.push(other);
            }
        }
        Ok(sheet)
    }
}
