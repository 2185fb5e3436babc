//! Creatures and the player as callers describe them, by name.

use indexmap::IndexMap;
use rulepack_lang::Cell;
use rulepack_pbs::{Text, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A creature's gender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum CreatureGender {
    /// Male.
    Male = 1,
    /// Female.
    Female = 2,
    /// Neither.
    Genderless = 3,
}

impl CreatureGender {
    const ALL: [Self; 3] = [Self::Male, Self::Female, Self::Genderless];

    /// The gender with this English or Spanish name or initial.
    pub fn parse(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "m" | "male" | "macho" | "♂" => Some(Self::Male),
            "f" | "female" | "h" | "hembra" | "♀" => Some(Self::Female),
            "n" | "genderless" | "ninguno" => Some(Self::Genderless),
            _ => None,
        }
    }

    /// Its name. The English one is also its name in JSON.
    pub fn text(self) -> Text {
        match self {
            Self::Male => text!("male", "macho"),
            Self::Female => text!("female", "hembra"),
            Self::Genderless => text!("genderless", "sin sexo"),
        }
    }

    pub(super) fn of(cell: Cell) -> Option<Self> {
        Self::ALL.into_iter().find(|&gender| gender as Cell == cell)
    }
}

/// A parent, an egg or a party member. Names are PBS IDs, in any case. The rules fill in what is left out.
///
/// It turns into a [`Creature`](crate::creatures::Creature) and back with `into`, and nothing is lost.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
// Formats that write the name of a type keep the one that it was released with.
#[serde(rename = "Creature", default, deny_unknown_fields)]
#[schemars(rename = "BreedingCreature")]
#[non_exhaustive]
pub struct BreedingCreature {
    /// Its species, or `SPECIES_n` for a form.
    pub species: String,
    /// The number of its form.
    pub form: Option<u32>,
    /// Its level. If `exp` is given too, the two must agree.
    pub level: Option<u32>,
    /// Its experience.
    pub exp: Option<u32>,
    /// Its gender. A parent needs one, unless its species has only one.
    pub gender: Option<CreatureGender>,
    /// Its nature, if known.
    pub nature: Option<String>,
    /// Its ability.
    pub ability: Option<String>,
    /// Its ability's slot: the ordinary ones from 0, then the hidden ones.
    pub ability_index: Option<u32>,
    /// What it holds.
    pub item: Option<String>,
    /// Its moves, in slot order.
    pub moves: Option<Vec<String>>,
    /// The IVs that are known, by stat.
    pub ivs: IndexMap<String, u32>,
    /// Its original trainer's ID.
    pub ot: Option<u32>,
    /// Its original trainer's language. Only equality matters.
    pub language: Option<u32>,
    /// The ball that it is kept in.
    pub ball: Option<String>,
    /// Its happiness.
    pub happiness: Option<u32>,
    /// The steps left until it hatches, or 0 if it is not an egg.
    pub hatch_steps: u32,
    /// Whether it is shiny.
    pub shiny: bool,
    /// Whether it carries the virus.
    pub pokerus: bool,
    /// Whether it is a Shadow creature.
    pub shadow: bool,
    /// Whether it has fainted.
    pub fainted: bool,
    /// Whether another trainer raised it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub traded: bool,
    // No rule of the day care sees the fields below. It carries them, and only heals HP, PP and status.
    /// Its nickname.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The nature that its stats follow in place of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minted_nature: Option<String>,
    /// Its EVs, by stat.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub evs: IndexMap<String, u32>,
    /// The PP left of each move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pp: Vec<u32>,
    /// The full PP of each move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub max_pp: Vec<u32>,
    /// Its HP, if not full. 0 is the same as `fainted`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<u32>,
    /// Its status.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<String>,
    /// The turns that its status has left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status_turns: Option<u32>,
    /// Numbers by `MemberFact` ID.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub facts: IndexMap<String, u32>,
    /// Values for the pack's inputs of a member.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub inputs: IndexMap<String, serde_json::Value>,
    /// The game's own fields. No rule reads them, and every host gives them back as they came.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub custom: IndexMap<String, serde_json::Value>,
}

impl BreedingCreature {
    /// A creature of which only the species is known.
    pub fn new(species: impl Into<String>) -> Self {
        Self { species: species.into(), ..Self::default() }
    }

    /// Its species, with `_n` after it unless the form is 0.
    pub fn key(&self) -> String {
        form_key(&self.species, self.form.unwrap_or(0).into())
    }
}

pub(super) fn form_key(species: &str, form: Cell) -> String {
    if form == 0 { species.to_owned() } else { format!("{species}_{form}") }
}

/// The player and the surroundings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Player {
    /// The items in the bag that matter to breeding.
    pub items: Vec<String>,
    /// The trainer ID.
    pub id: u32,
    /// The secret ID.
    pub secret_id: u32,
    /// The language, which a creature without one shares.
    pub language: u32,
    /// The number of the region.
    pub region: u32,
    /// What is underfoot.
    pub environment: Option<String>,
}
