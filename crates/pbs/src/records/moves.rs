//! Types, abilities and moves, with the targets and categories that moves name.

use serde::{Deserialize, Serialize};

use crate::{Id, Origin};

/// An elemental type. Its three lists name attacking types.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Type {
    /// The `Name` key.
    pub name: String,
    /// The `IconPosition` key.
    pub icon_position: u32,
    /// The `IsSpecialType` key.
    pub is_special_type: bool,
    /// The `IsPseudoType` key.
    pub is_pseudo_type: bool,
    /// The `Weaknesses` key.
    pub weaknesses: Vec<Id<Type>>,
    /// The `Resistances` key.
    pub resistances: Vec<Id<Type>>,
    /// The `Immunities` key.
    pub immunities: Vec<Id<Type>>,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// Which of a defending type's lists an attacking type is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Matchup {
    /// None of them.
    Neutral,
    /// Its weaknesses.
    Weak,
    /// Its resistances.
    Resistant,
    /// Its immunities.
    Immune,
}

impl Type {
    /// How this type takes an attack. If several lists name the attacker, the first counts.
    pub fn matchup(&self, attacker: Id<Type>) -> Matchup {
        if self.weaknesses.contains(&attacker) {
            Matchup::Weak
        } else if self.resistances.contains(&attacker) {
            Matchup::Resistant
        } else if self.immunities.contains(&attacker) {
            Matchup::Immune
        } else {
            Matchup::Neutral
        }
    }
}

/// An ability. What it does belongs to the rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ability {
    /// The `Name` key.
    pub name: String,
    /// The `Description` key.
    pub description: String,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// Whom a move can be aimed at.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Target {
    /// The `NumTargets` key. 0, 1, or 2 for any number above one.
    pub num_targets: u32,
    /// The `TargetsFoe` key. Whether it can be aimed at a foe.
    pub targets_foe: bool,
    /// The `TargetsAll` key. Whether it counts as aimed at everyone.
    pub targets_all: bool,
    /// The `AffectsFoeSide` key. Whether it acts on the foe's side of the field.
    pub affects_foe_side: bool,
    /// The `LongRange` key. Whether it reaches battlers that are not adjacent.
    pub long_range: bool,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A category of move.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Category {
    /// The `Damaging` key. Whether its moves have power. A move without power takes the first category that does not.
    pub damaging: bool,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A move. What its function code does belongs to the rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move {
    /// The `Name` key.
    pub name: String,
    /// The `Type` key.
    pub r#type: Option<Id<Type>>,
    /// The `Category` key.
    pub category: Option<Id<Category>>,
    /// The `Power` key.
    pub power: u32,
    /// The `Accuracy` key. In percent. A move with 0 cannot miss.
    pub accuracy: u32,
    /// The `TotalPP` key.
    pub total_pp: u32,
    /// The `Target` key.
    pub target: Option<Id<Target>>,
    /// The `Priority` key.
    pub priority: i32,
    /// The `FunctionCode` key. Today's name for it, if the file has an old one.
    pub function_code: String,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// The `EffectChance` key.
    pub effect_chance: u32,
    /// The `Description` key.
    pub description: String,
    /// The `Hidden` key. A rule set's own move: not exported, and never to be picked at random.
    pub hidden: bool,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}
