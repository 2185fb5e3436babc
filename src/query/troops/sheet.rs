//! The sheet of a troop or a building, by name.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rulepack_rules::troops::{Matchups, Points, Sheet, TroopId, WeaponFigures};
use schemars::JsonSchema;
use serde::Serialize;

use super::hit::ConditionSpan;
use super::long;
use super::named::{NamedId, Reporter};
use crate::query::{QueryError, Task};

/// A troop or a building, alone and unhurt, once its timed conditions have ended.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopSheet {
    /// Its ID.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// Its description.
    pub description: String,
    /// Whether it is a building.
    pub is_building: bool,
    /// Its hit points.
    pub hp: f64,
    /// Its price.
    pub cost: u32,
    /// Its damage, with its own lasting bonuses. For a range of damage, it is the middle.
    pub damage: f64,
    /// Its attack type, if it has an attack.
    pub attack: Option<NamedId>,
    /// Its attacks in a second.
    pub attack_rate: f64,
    /// How far it strikes.
    pub range: f64,
    /// The altitudes that its attack reaches.
    pub reach: Vec<NamedId>,
    /// Whether its attack reaches flyers.
    pub hits_flyers: bool,
    /// Its armour type.
    pub armor: Option<NamedId>,
    /// Its armour points, with its own lasting bonuses.
    pub points: Points,
    /// Its resistance to magic, in percent.
    pub resistance: f64,
    /// How far it moves in a second.
    pub speed: f64,
    /// Whether it flies.
    pub flies: bool,
    /// Its abilities.
    pub abilities: Vec<TroopAbility>,
    /// The conditions that it starts a fight with.
    pub effects: Vec<NamedId>,
    /// What its attack is strong against.
    pub strong: MatchupNames,
    /// What its attack is weak against.
    pub weak: MatchupNames,
    /// The troops whose attack is strong against it.
    pub threats: Vec<NamedId>,
    /// The building that makes it.
    pub building: Option<NamedId>,
    /// For a building, the troops that it makes.
    pub makes: Vec<MadeTroop>,
    /// Its figures at the start of a fight, if it then has a condition that runs out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<OpeningFigures>,
    /// The lowest roll of its damage and the highest, if it is rolled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage_range: Option<[f64; 2]>,
    /// What its attack adds against each armour class.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub bonuses: IndexMap<NamedId, f64>,
    /// Its other attacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<WeaponLine>,
    /// Its armour classes beside its armour type, each with what it takes off a bonus against that class.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub classes: IndexMap<NamedId, f64>,
    /// The armour points that it adds against each attack type.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub armor_against: IndexMap<NamedId, f64>,
}

/// One of a troop's `Weapons`, with the troop's own lasting bonuses.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WeaponLine {
    /// The weapon.
    pub id: NamedId,
    /// Its damage. For a range of damage, it is the middle.
    pub damage: f64,
    /// The lowest roll and the highest, if the damage is rolled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage_range: Option<[f64; 2]>,
    /// Its attack type.
    pub attack: Option<NamedId>,
    /// Its attacks in a second.
    pub attack_rate: f64,
    /// How far it strikes.
    pub range: f64,
    /// The altitudes that it reaches.
    pub reach: Vec<NamedId>,
    /// What it adds against each armour class.
    pub bonuses: IndexMap<NamedId, f64>,
}

/// An ability of a troop. JSON has only its ID.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(transparent)]
#[non_exhaustive]
pub struct TroopAbility {
    /// The ability.
    pub ability: NamedId,
    /// What it does, if the rules have a message that says so.
    #[serde(skip)]
    pub about: Option<String>,
}

/// Armour types, and the troops and buildings within reach that wear them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchupNames {
    /// The armour types.
    pub armor: Vec<NamedId>,
    /// The troops and buildings.
    pub troops: Vec<NamedId>,
}

/// A troop that a building makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MadeTroop {
    /// The troop.
    pub id: NamedId,
    /// What its attack is strong against.
    pub strong: MatchupNames,
    /// What its attack is weak against.
    pub weak: MatchupNames,
}

/// A troop's figures while its timed conditions still hold.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OpeningFigures {
    /// Its damage at the very start of a fight.
    pub damage: f64,
    /// Its armour points then.
    pub points: Points,
    /// The conditions, in the order in which they end.
    pub conditions: Vec<ConditionSpan>,
}

impl Reporter<'_> {
    /// The sheet of each member. Each advances `task` by one.
    pub(super) fn sheets(&self, members: &[TroopId], task: &Task) -> Result<Vec<TroopSheet>, QueryError> {
        // A sheet tries a hit on every troop, so none is worked out a second time for the building that makes it.
        let worked_out = long::for_each(members, |&id| {
            task.advance(1)?;
            Ok((id, self.troops.sheet(id)?))
        })?;
        let known = BTreeMap::from_iter(worked_out);

        let mut reports = Vec::new();
        for id in members {
            let mut makes = Vec::new();
            for &made in &known[id].makes {
                makes.push(match known.get(&made) {
                    Some(sheet) => self.made(made, sheet),
                    None => self.made(made, &self.troops.sheet(made)?),
                });
            }
            reports.push(self.sheet(*id, &known[id], makes));
        }
        Ok(reports)
    }

    fn sheet(&self, id: TroopId, sheet: &Sheet, makes: Vec<MadeTroop>) -> TroopSheet {
        let record = self.troops.record(id);
        let named = self.troop(id);
        let opening = sheet.opening.as_ref().map(|opening| OpeningFigures {
            damage: opening.damage,
            points: Points(opening.exact_armor_points),
            conditions: self.spans(&opening.conditions, &[id]),
        });
        let own_attack = sheet.weapons.iter().find(|figures| figures.weapon.is_none());
        let mut classes =
            IndexMap::from_iter(record.armor_classes.iter().map(|&class| (self.armor(class), 0.0)));
        for &(class, points) in &record.class_armor {
            *classes.entry(self.armor(class)).or_default() += points;
        }
        let mut armor_against = IndexMap::new();
        for &(attack, points) in &record.armor_against {
            *armor_against.entry(self.attack(attack)).or_default() += points;
        }
        TroopSheet {
            id: named.id,
            name: named.name,
            description: record.description.clone(),
            is_building: self.troops.is_building(id),
            hp: record.hit_points,
            cost: record.cost,
            damage: sheet.damage,
            attack: record.attack_type.map(|attack| self.attack(attack)),
            attack_rate: record.attack_rate,
            range: record.range,
            reach: record.reach.iter().map(|word| self.of_kind("Altitude", word)).collect(),
            hits_flyers: sheet.hits_flyers,
            armor: record.armor_type.map(|armor| self.armor(armor)),
            points: Points(sheet.exact_armor_points),
            resistance: record.magic_resistance,
            speed: record.move_speed,
            flies: record.flies,
            abilities: record.abilities.iter().map(|ability| self.ability(ability)).collect(),
            effects: sheet.effects.iter().map(|effect| self.of_kind("Condition", effect)).collect(),
            strong: self.matchups(&sheet.strong),
            weak: self.matchups(&sheet.weak),
            threats: self.each_troop(&sheet.threats),
            building: record.building.map(|building| self.troop(self.troops.building(building))),
            makes,
            opening,
            damage_range: own_attack.and_then(|figures| figures.range),
            bonuses: own_attack.map(|figures| self.bonuses(figures)).unwrap_or_default(),
            weapons: sheet.weapons.iter().filter_map(|figures| self.weapon_line(figures)).collect(),
            classes,
            armor_against,
        }
    }

    fn bonuses(&self, figures: &WeaponFigures) -> IndexMap<NamedId, f64> {
        figures.bonuses.iter().map(|&(class, bonus)| (self.armor(class), bonus)).collect()
    }

    fn weapon_line(&self, figures: &WeaponFigures) -> Option<WeaponLine> {
        let id = figures.weapon?;
        let record = &self.troops.rules().data().troop_weapons[id];
        Some(WeaponLine {
            id: self.weapon(id),
            damage: figures.damage,
            damage_range: figures.range,
            attack: record.attack_type.map(|attack| self.attack(attack)),
            attack_rate: record.attack_rate,
            range: record.range,
            reach: record.reach.iter().map(|word| self.of_kind("Altitude", word)).collect(),
            bonuses: self.bonuses(figures),
        })
    }

    fn made(&self, id: TroopId, sheet: &Sheet) -> MadeTroop {
        MadeTroop {
            id: self.troop(id),
            strong: self.matchups(&sheet.strong),
            weak: self.matchups(&sheet.weak),
        }
    }

    fn matchups(&self, matchups: &Matchups) -> MatchupNames {
        MatchupNames {
            armor: matchups.armor_types.iter().map(|&armor| self.armor(armor)).collect(),
            troops: self.each_troop(&matchups.troops),
        }
    }

    pub(super) fn ability(&self, id: &str) -> TroopAbility {
        // Without a message `TroopAbility_ID_About`, the name is the ID that was asked for.
        let about = self.of_kind("TroopAbility", &format!("{id}_About"));
        let has_message = about.name != about.id;
        TroopAbility { ability: self.of_kind("TroopAbility", id), about: has_message.then_some(about.name) }
    }
}
