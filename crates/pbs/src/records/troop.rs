//! The kinds for troop battles: attack and armour types, weapons, troops, buildings and factions.
//!
//! - An attack type has one key for each armour type, so that a later layer can change one cell.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use crate::{Id, Origin, Span};

/// A column of the attack table, or a class that bonus damage is aimed at.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ArmorType {
    /// The `Name` key.
    pub name: String,
    /// The `Description` key.
    pub description: String,
    /// The `Default` key. The percent of attack types that have neither a cell for it nor a default.
    pub default: Option<f64>,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A row of the attack table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AttackType {
    /// The `Name` key.
    pub name: String,
    /// The `Description` key.
    pub description: String,
    /// The `Default` key. The percent against armour types that have no cell.
    pub default: Option<f64>,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// The percent against each armour type that has a cell, and where it is written.
    pub cells: IndexMap<Id<ArmorType>, (f64, Span)>,
    /// The default of each armour type that has one, and where it is written.
    #[serde(default)]
    pub armor_defaults: IndexMap<Id<ArmorType>, (f64, Span)>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

impl AttackType {
    /// The percent against an armour type: its cell, or else its own default, or else that of the armour type.
    pub fn percent(&self, armor: Id<ArmorType>) -> Option<f64> {
        let percent_in = |cells: &IndexMap<_, (f64, Span)>| cells.get(&armor).map(|&(percent, _)| percent);
        percent_in(&self.cells).or(self.default).or_else(|| percent_in(&self.armor_defaults))
    }
}

/// An attack that a troop or a building has beside the one in its own section.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TroopWeapon {
    /// The `Name` key.
    pub name: String,
    /// The `Description` key.
    pub description: String,
    /// The `Damage` key.
    pub damage: f64,
    /// The `MaxDamage` key. With it, the damage is rolled from `damage` up to this.
    pub max_damage: Option<f64>,
    /// The `BonusDamage` key. More damage to each of these armour classes.
    pub bonus_damage: Vec<(Id<ArmorType>, f64)>,
    /// The `AttackRate` key. Attacks in a second.
    pub attack_rate: f64,
    /// The `Range` key.
    pub range: f64,
    /// The `AttackType` key.
    pub attack_type: Option<Id<AttackType>>,
    /// The `Reach` key. What it can hit, in the rules' words.
    pub reach: Vec<String>,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// Declares a record with the fields that troops and buildings share, and then its own.
macro_rules! combatant {
    ($(#[$doc:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct $name {
            /// The `Name` key.
            pub name: String,
            /// The `Description` key.
            pub description: String,
            /// The `HitPoints` key.
            pub hit_points: f64,
            /// The `Damage` key.
            pub damage: f64,
            /// The `AttackRate` key. Attacks in a second.
            pub attack_rate: f64,
            /// The `Range` key.
            pub range: f64,
            /// The `Cost` key.
            pub cost: u32,
            /// The `AttackType` key.
            pub attack_type: Option<Id<AttackType>>,
            /// The `ArmorType` key.
            pub armor_type: Option<Id<ArmorType>>,
            /// The `ArmorPoints` key, less any fraction.
            pub armor_points: i32,
            /// The `ArmorPoints` key.
            #[serde(default)]
            pub exact_armor_points: f64,
            /// The `MagicResistance` key. In percent.
            pub magic_resistance: f64,
            /// The `Reach` key. What its attack can hit, in the rules' words.
            pub reach: Vec<String>,
            /// The `Abilities` key. Its effects, which the rules define.
            pub abilities: Vec<String>,
            /// The `Flags` key.
            pub flags: Vec<String>,
            /// The `MaxDamage` key. With it, the damage is rolled from `damage` up to this.
            pub max_damage: Option<f64>,
            /// The `BonusDamage` key. More damage to each of these armour classes.
            #[serde(default)]
            pub bonus_damage: Vec<(Id<ArmorType>, f64)>,
            /// The `Weapons` key. Its other attacks.
            #[serde(default)]
            pub weapons: Vec<Id<TroopWeapon>>,
            /// The `ArmorClasses` key. What bonus damage takes it for, beside its armour type.
            #[serde(default)]
            pub armor_classes: Vec<Id<ArmorType>>,
            /// The `ClassArmor` key. What it takes off the bonus damage against each of these classes.
            #[serde(default)]
            pub class_armor: Vec<(Id<ArmorType>, f64)>,
            /// The `ArmorAgainst` key. More armour points against each of these attack types.
            #[serde(default)]
            pub armor_against: Vec<(Id<AttackType>, f64)>,
            $($own)*
            /// Where the record and its values were written, and its unknown keys.
            pub origin: Origin,
        }
    };
}

combatant! {
    /// A kind of troop.
    Troop {
        /// The `MoveSpeed` key.
        pub move_speed: f64,
        /// The `Flies` key.
        pub flies: bool,
        /// The `Building` key. The building that makes it.
        pub building: Option<Id<Building>>,
    }
}

combatant! {
    /// A kind of building. One with an attack is a tower.
    Building {}
}

impl Troop {
    /// Every armour class that it has: its armour type, its `ArmorClasses`, and those of its `ClassArmor`.
    pub fn worn_classes(&self) -> Vec<Id<ArmorType>> {
        let mut classes = IndexSet::<_>::from_iter(self.armor_type);
        classes.extend(self.armor_classes.iter().copied());
        classes.extend(self.class_armor.iter().map(|&(class, _)| class));
        classes.into_iter().collect()
    }
}

impl From<&Building> for Troop {
    /// The building as a fight sees it: a troop that stands still on the ground.
    fn from(building: &Building) -> Self {
        Self {
            name: building.name.clone(),
            description: building.description.clone(),
            hit_points: building.hit_points,
            damage: building.damage,
            attack_rate: building.attack_rate,
            range: building.range,
            cost: building.cost,
            attack_type: building.attack_type,
            armor_type: building.armor_type,
            armor_points: building.armor_points,
            exact_armor_points: building.exact_armor_points,
            max_damage: building.max_damage,
            bonus_damage: building.bonus_damage.clone(),
            weapons: building.weapons.clone(),
            armor_classes: building.armor_classes.clone(),
            class_armor: building.class_armor.clone(),
            armor_against: building.armor_against.clone(),
            magic_resistance: building.magic_resistance,
            reach: building.reach.clone(),
            abilities: building.abilities.clone(),
            flags: building.flags.clone(),
            origin: building.origin.clone(),
            ..Self::default()
        }
    }
}

/// A side that a player can take.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Faction {
    /// The `Name` key.
    pub name: String,
    /// The `Description` key.
    pub description: String,
    /// The `Buildings` key.
    pub buildings: Vec<Id<Building>>,
    /// The `Troops` key.
    pub troops: Vec<Id<Troop>>,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}
