//! What a player would want to know of a troop or a building.

use rulepack_lang::Cell;
use rulepack_pbs::{ArmorType, Id, TroopWeapon};

use super::lane::{InterpretedLane, OPEN_GROUND, fixed_dice};
use super::{Edge, HitSetup, TimedCondition, TroopError, TroopId, Troops};
use crate::catalog::{cell, optional};

/// What the rules make of a troop's record, when it is alone and unhurt and its timed conditions have ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// Its damage, with its own bonuses. For a range of damage, it is the middle.
    pub damage: f64,
    /// Its whole armour points, with its own bonuses.
    pub armor_points: i64,
    /// The same with any fraction.
    pub exact_armor_points: f64,
    /// The attack of its own section if it has one, and then each of its `Weapons`.
    pub weapons: Vec<WeaponFigures>,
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

/// One attack of a troop, with the troop's own bonuses.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaponFigures {
    /// The weapon, unless it is the attack of the troop's own section.
    pub weapon: Option<Id<TroopWeapon>>,
    /// Its damage. For a range of damage, it is the middle.
    pub damage: f64,
    /// The lowest roll and the highest, if the damage is rolled.
    pub range: Option<[f64; 2]>,
    /// What it adds against each armour class.
    pub bonuses: Vec<(Id<ArmorType>, f64)>,
    /// Its edge against each armour type, in data order.
    edges: Vec<Option<Edge>>,
}

/// A troop's figures while the timed conditions that it starts with still hold.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpeningStats {
    /// The conditions, in the order in which they end.
    pub conditions: Vec<TimedCondition>,
    /// Its damage at the very start.
    pub damage: f64,
    /// Its whole armour points at the very start.
    pub armor_points: i64,
    /// The same with any fraction.
    pub exact_armor_points: f64,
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
        for armor in self.rules.data().armor_types.ids() {
            let edge = best(sheet.weapons.iter().map(|weapon| weapon.edges[armor.index()]));
            if let Some(list) = sheet.list_for(edge) {
                list.armor_types.push(armor);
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
            exact_armor_points: exact_armor_points(&mut lane, unit)?,
            conditions: lane.outlast_timed_conditions()?,
        };
        Ok(Sheet {
            damage: lane.number(layout.unit.damage, unit),
            armor_points: lane.get(layout.unit.armor_points, unit),
            exact_armor_points: exact_armor_points(&mut lane, unit)?,
            weapons: self.weapon_figures(troop, &mut lane, unit)?,
            effects,
            hits_flyers: lane.fire(layout.hits_flyers, troop.cell())? != 0,
            strong: Matchups::default(),
            weak: Matchups::default(),
            threats: Vec::new(),
            makes: Vec::new(),
            opening: (!opening.conditions.is_empty()).then_some(opening),
        })
    }

    fn weapon_figures(
        &self,
        troop: TroopId,
        lane: &mut InterpretedLane,
        unit: Cell,
    ) -> Result<Vec<WeaponFigures>, TroopError> {
        let quote = &self.rules.troops.quote;
        let data = self.rules.data();
        let record = self.record(troop);
        let others = record.weapons.iter().map(|&id| (Some(id), data.troop_weapons[id].attack_type));
        let mut all = Vec::new();
        for (weapon, attack) in [(None, record.attack_type)].into_iter().chain(others) {
            let Some(attack) = attack else { continue };
            let row = describe(lane, unit, weapon, 0)?;
            let damage = lane.number(self.rules.troops.unit.damage, unit);
            let spread = lane.number(quote.spread, row);
            let range = (spread > 0.0).then_some([(damage - spread).max(0.0), damage + spread]);
            let mut figures = WeaponFigures { weapon, damage, range, bonuses: Vec::new(), edges: Vec::new() };
            for armor in data.armor_types.ids() {
                describe(lane, unit, weapon, cell(armor))?;
                let bonus = lane.number(quote.bonus, row);
                if bonus > 0.0 {
                    figures.bonuses.push((armor, bonus));
                    figures.edges.push(Some(Edge::of_cell(lane.get(quote.edge, row))));
                } else {
                    figures.edges.push(self.cell(attack, armor)?.map(|hit| hit.edge));
                }
            }
            all.push(figures);
        }
        Ok(all)
    }

    /// The best edge that any weapon of the attacker has against the defender.
    fn edge(&self, attacker: TroopId, defender: TroopId) -> Result<Option<Edge>, TroopError> {
        let weapons = self.record(attacker).weapons.iter();
        let others = weapons.map(|&weapon| HitSetup::Weapon(attacker, defender, weapon));
        let mut edges = Vec::new();
        for setup in [HitSetup::Troops(attacker, defender)].into_iter().chain(others) {
            edges.push(self.hit(setup)?.map(|hit| hit.edge));
        }
        Ok(best(edges.into_iter()))
    }
}

/// The best edge that any weapon has.
fn best(edges: impl Iterator<Item = Option<Edge>> + Clone) -> Option<Edge> {
    [Edge::Strong, Edge::Even, Edge::Weak].into_iter().find(|&edge| edges.clone().any(|it| it == Some(edge)))
}

/// Has the rules describe a unit with this weapon in hand. Gives the row that holds their answer.
fn describe(
    lane: &mut InterpretedLane,
    unit: Cell,
    weapon: Option<Id<TroopWeapon>>,
    armor: Cell,
) -> Result<Cell, TroopError> {
    let layout = &lane.rules.troops;
    let row = lane.quote_row();
    lane.set(layout.quote.attacker, row, unit);
    lane.set(layout.quote.weapon, row, optional(weapon));
    lane.set(layout.quote.armor, row, armor);
    lane.fire(layout.described, row)?;
    Ok(row)
}

fn exact_armor_points(lane: &mut InterpretedLane, unit: Cell) -> Result<f64, TroopError> {
    let layout = &lane.rules.troops;
    let row = describe(lane, unit, None, 0)?;
    Ok(lane.get(layout.unit.armor_points, unit) as f64 + lane.number(layout.quote.added_armor, row))
}
