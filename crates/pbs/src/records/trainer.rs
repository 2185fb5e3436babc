//! Trainer types, trainers and their teams.
//!
//! - A team member has only what its lines give. The rules fill in the rest when the team is built.

use serde::{Deserialize, Serialize};

use super::item::Item;
use super::moves::{Ability, Move};
use super::species::Species;
use super::stat::{Nature, StatValues};
use super::vocabulary::Gender;
use crate::{Id, Origin};

/// A class of trainer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrainerType {
    /// The `Name` key.
    pub name: String,
    /// The `Gender` key.
    pub gender: Gender,
    /// The `BaseMoney` key.
    pub base_money: u32,
    /// The `SkillLevel` key. The base money, unless given.
    pub skill_level: u32,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// The `IntroBGM` key.
    pub intro_bgm: Option<String>,
    /// The `BattleBGM` key.
    pub battle_bgm: Option<String>,
    /// The `VictoryBGM` key.
    pub victory_bgm: Option<String>,
    /// The `PokeBall` key.
    pub poke_ball: Option<Id<Item>>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// One member of a trainer's team. Its origin's header is its `Pokemon` line.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TeamMember {
    /// The `Form` key.
    pub form: Option<u32>,
    /// The `Name` key. Its nickname.
    pub name: Option<String>,
    /// The `Moves` key.
    pub moves: Option<Vec<Id<Move>>>,
    /// The `Ability` key.
    pub ability: Option<Id<Ability>>,
    /// The `AbilityIndex` key.
    pub ability_index: Option<u32>,
    /// The `Item` key.
    pub item: Option<Id<Item>>,
    /// The `Gender` key.
    pub gender: Option<Gender>,
    /// The `Nature` key.
    pub nature: Option<Id<Nature>>,
    /// The `IV` key.
    pub iv: Option<StatValues>,
    /// The `EV` key.
    pub ev: Option<StatValues>,
    /// The `Happiness` key.
    pub happiness: Option<u32>,
    /// The `Shiny` key.
    pub shiny: Option<bool>,
    /// The `SuperShiny` key.
    pub super_shiny: Option<bool>,
    /// The `Shadow` key.
    pub shadow: Option<bool>,
    /// The `Ball` key.
    pub ball: Option<Id<Item>>,
    /// Its species, which may be a form.
    pub species: Id<Species>,
    /// Its level.
    pub level: u32,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A trainer, under the key `TYPE,name,version`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trainer {
    /// The `Items` key.
    pub items: Vec<Id<Item>>,
    /// The `LoseText` key.
    pub lose_text: String,
    /// The trainer's class.
    pub trainer_type: Option<Id<TrainerType>>,
    /// The trainer's name.
    pub name: String,
    /// Which of the teams of this class and name it is.
    pub version: u32,
    /// The team, in order.
    pub team: Vec<TeamMember>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}
