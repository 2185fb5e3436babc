//! What a player would want to know of a troop or a building.

use rulepack_pbs::{ArmorType, Id};

use super::lane::{InterpretedLane, OPEN_GROUND, fixed_dice};
use super::{Edge, HitSetup, TimedCondition, TroopError, TroopId, Troops};

/// What the rules make of a troop's record, when it is alone and unhurt and its timed conditions have ended.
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
    /// Its figures at the start of a fight, if it then has a condition that runs out.
    pub opening: Option<OpeningStats>,
}

/// A troop's figures while the timed conditions that it starts with still hold.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpeningStats {
    /// The conditions, in the order in which they end.
    pub conditions: Vec<TimedCondition>,
    /// Its damage at the very start.
    pub damage: f64,
    /// Its armour points at the very start.
    pub armor_points: i64,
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
    /// The list that a match-up with this edge belongs in.
    fn list_for(&mut self, edge: Option<Edge>) -> Option<&mut Matchups> {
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
        let mut sheet = self.own_figures(troop)?;
        if let Some(attack) = self.record(troop).attack_type {
            for armor in self.rules.data().armor_types.ids() {
                let edge = self.cell(attack, armor)?.map(|hit| hit.edge);
                if let Some(list) = sheet.list_for(edge) {
                    list.armor_types.push(armor);
                }
            }
        }
        for other in self.ids() {
            if let Some(list) = sheet.list_for(self.edge(troop, other)?) {
                list.troops.push(other);
            }
            if self.edge(other, troop)? == Some(Edge::Strong) {
                sheet.threats.push(other);
            }
            if self.record(other).building.is_some_and(|id| self.building(id) == troop) {
                sheet.makes.push(other);
            }
        }
        Ok(sheet)
    }

    /// The part of a sheet that owes nothing to any other troop.
    fn own_figures(&self, troop: TroopId) -> Result<Sheet, TroopError> {
        let layout = &self.rules.troops;
        let mut lane = InterpretedLane::open(self.rules, [&[(troop, 1)], &[]], OPEN_GROUND, fixed_dice())?;
        lane.ready()?;
        let unit = lane.rows(layout.unit.table).get(0);
        let effects = lane.conditions(unit).map(String::from).collect();

        let opening = OpeningStats {
            damage: lane.number(layout.unit.damage, unit),
            armor_points: lane.get(layout.unit.armor_points, unit),
            conditions: lane.outlast_timed_conditions()?,
        };
        Ok(Sheet {
            damage: lane.number(layout.unit.damage, unit),
            armor_points: lane.get(layout.unit.armor_points, unit),
            effects,
            hits_flyers: lane.fire(layout.hits_flyers, troop.cell())? != 0,
            strong: Matchups::default(),
            weak: Matchups::default(),
            threats: Vec::new(),
            makes: Vec::new(),
            opening: (!opening.conditions.is_empty()).then_some(opening),
        })
    }

    fn edge(&self, attacker: TroopId, defender: TroopId) -> Result<Option<Edge>, TroopError> {
        Ok(self.hit(HitSetup::Troops(attacker, defender))?.map(|hit| hit.edge))
    }
}
