//! Species and their forms, which share one registry.
//!
//! - Species come first, in file order, then forms, each under the key `SPECIES_n`.

use serde::{Deserialize, Serialize};

use super::evolution::EvolutionMethod;
use super::item::Item;
use super::moves::{Ability, Move, Type};
use super::stat::StatValues;
use super::vocabulary::{Color, EggGroup, GenderRatio, GrowthRate, Habitat, Shape};
use crate::{Id, Origin, Span};

/// A species, or one of its forms.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Species {
    /// The `Name` key.
    pub name: String,
    /// The `FormName` key.
    pub form_name: Option<String>,
    /// The `Types` key.
    pub types: Vec<Id<Type>>,
    /// The `BaseStats` key.
    pub base_stats: StatValues,
    /// The `GenderRatio` key.
    pub gender_ratio: Option<Id<GenderRatio>>,
    /// The `GrowthRate` key.
    pub growth_rate: Option<Id<GrowthRate>>,
    /// The `BaseExp` key.
    pub base_exp: u32,
    /// The `EVs` key. What defeating it gives.
    pub evs: StatValues,
    /// The `CatchRate` key.
    pub catch_rate: u32,
    /// The `Happiness` key.
    pub happiness: u32,
    /// The `Abilities` key.
    pub abilities: Vec<Id<Ability>>,
    /// The `HiddenAbilities` key.
    pub hidden_abilities: Vec<Id<Ability>>,
    /// The `Moves` key. Levels and moves, in file order. Level 0 is on evolving, and a negative one is never by level.
    pub moves: Vec<(i32, Id<Move>)>,
    /// The `TutorMoves` key.
    pub tutor_moves: Vec<Id<Move>>,
    /// The `EggMoves` key.
    pub egg_moves: Vec<Id<Move>>,
    /// The `EggGroups` key.
    pub egg_groups: Vec<Id<EggGroup>>,
    /// The `HatchSteps` key.
    pub hatch_steps: u32,
    /// The `Incense` key.
    pub incense: Option<Id<Item>>,
    /// The `Offspring` key.
    pub offspring: Vec<Id<Species>>,
    /// The `Height` key. In tenths of a metre.
    pub height: u32,
    /// The `Weight` key. In tenths of a kilogram.
    pub weight: u32,
    /// The `Color` key.
    pub color: Option<Id<Color>>,
    /// The `Shape` key.
    pub shape: Option<Id<Shape>>,
    /// The `Habitat` key.
    pub habitat: Option<Id<Habitat>>,
    /// The `Category` key.
    pub category: String,
    /// The `Pokedex` key.
    pub pokedex: String,
    /// The `Generation` key.
    pub generation: i32,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// The `WildItemCommon` key.
    pub wild_item_common: Vec<Id<Item>>,
    /// The `WildItemUncommon` key.
    pub wild_item_uncommon: Vec<Id<Item>>,
    /// The `WildItemRare` key.
    pub wild_item_rare: Vec<Id<Item>>,
    /// The `Evolutions` key.
    /// Also what `Evolution` lines give, and the placeholders for what only its forms evolve into.
    pub evolutions: Vec<Evolution>,
    /// The `PokedexForm` key.
    pub pokedex_form: u32,
    /// The `MegaStone` key.
    pub mega_stone: Option<Id<Item>>,
    /// The `MegaMove` key.
    pub mega_move: Option<Id<Move>>,
    /// The `UnmegaForm` key.
    pub unmega_form: i32,
    /// The `MegaMessage` key.
    pub mega_message: u32,
    /// The species that this is a form of, or itself.
    pub base: Id<Species>,
    /// The form's number, which is 0 for a species.
    pub form: u32,
    /// The earlier stage, which is never a form, and how it evolves into this one.
    pub evolves_from: Option<Evolution>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// The parameter of one evolution.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Parameter {
    /// There is none.
    #[default]
    None,
    /// A level or another number.
    Number(u32),
    /// Text.
    Text(String),
    /// A move.
    Move(Id<Move>),
    /// A type.
    Type(Id<Type>),
    /// An item.
    Item(Id<Item>),
    /// A species.
    Species(Id<Species>),
    /// An ability.
    Ability(Id<Ability>),
}

/// A link between two stages of a family.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evolution {
    /// The species at the other end.
    pub species: Id<Species>,
    /// How the earlier stage evolves.
    pub method: Id<EvolutionMethod>,
    /// The method's parameter.
    pub parameter: Parameter,
    /// Where the later stage is named.
    pub span: Span,
}
