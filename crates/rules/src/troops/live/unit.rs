//! What a game gives to a live hit and gets back, with every name resolved to an ID.

use rulepack_pbs::{AttackType, Id, TroopWeapon};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{UnitCondition, UnitValue, Upgrade};
use crate::troops::TroopId;

/// One unit of a running game. A hit may change its HP, its conditions and its values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LiveUnit {
    /// What it is.
    pub troop: TroopId,
    /// Its HP. At 0 it cannot be hit, but a shot that it fired still lands.
    pub hp: f64,
    /// Its upgrades. One that is listed twice acts twice.
    pub upgrades: Vec<Upgrade>,
    /// The units near it whose auras it may feel. Of each troop on each side, only the nearest counts.
    pub auras: Vec<Aura>,
    /// Its conditions. The game takes away those whose time is up.
    pub conditions: Vec<UnitCondition>,
    /// The variables of its conditions, and any other fields that must last from one hit to the next.
    pub values: Vec<(UnitValue, f64)>,
}

impl LiveUnit {
    /// A unit with nothing but its HP. [`HitResolver::muster`](super::HitResolver::muster) gives one as a fight starts it.
    pub fn new(troop: TroopId, hp: f64) -> Self {
        Self {
            troop,
            hp,
            upgrades: Vec::new(),
            auras: Vec::new(),
            conditions: Vec::new(),
            values: Vec::new(),
        }
    }
}

/// A unit nearby that may have an aura. The rules decide whether it is near enough.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aura {
    /// What that unit is.
    pub troop: TroopId,
    /// How far away it is.
    pub distance: f64,
    /// Whether it is an enemy.
    pub is_enemy: bool,
}

impl Aura {
    /// An ally at this distance.
    pub fn ally(troop: TroopId, distance: f64) -> Self {
        Self { troop, distance, is_enemy: false }
    }

    /// An enemy at this distance.
    pub fn enemy(troop: TroopId, distance: f64) -> Self {
        Self { troop, distance, is_enemy: true }
    }
}

/// One hit that the game has decided on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LiveHit {
    /// The index of the unit that strikes.
    pub attacker: usize,
    /// The index of the unit that is struck.
    pub defender: usize,
    /// What it strikes with.
    pub strike: Strike,
    /// How far apart they are. It matters to the choice of a weapon, and to rules that ask.
    pub distance: f64,
}

impl LiveHit {
    /// An ordinary attack, from no distance.
    pub fn new(attacker: usize, defender: usize) -> Self {
        Self { attacker, defender, strike: Strike::Attack, distance: 0.0 }
    }
}

/// What a unit strikes with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Strike {
    /// The weapon that the rules choose.
    Attack,
    /// One of its `Weapons`.
    Weapon(Id<TroopWeapon>),
    /// So much damage of this type, as from a spell. It reaches any defender.
    Damage(Id<AttackType>, f64),
}

/// What came of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HitResult {
    /// It landed, and the defender lives.
    Landed,
    /// It killed the defender.
    Killed,
    /// The attacker cannot hit that defender.
    Unreachable,
    /// The attacker is held, and cannot attack.
    Held,
    /// The defender had no HP left.
    AlreadyDead,
}

/// What one hit did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitOutcome {
    /// What came of it.
    pub result: HitResult,
    /// The HP that it took from the defender.
    pub damage: f64,
    /// The defender's HP after it.
    pub hp: f64,
    /// The attacker's HP after it.
    pub attacker_hp: f64,
    /// The attacker's weapon, unless it is the attack of its own section.
    pub weapon: Option<Id<TroopWeapon>>,
}
