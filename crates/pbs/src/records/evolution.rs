//! The ways of evolving.

use serde::{Deserialize, Serialize};

use crate::Origin;

/// What an evolution method takes as its parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ParameterKind {
    /// Not known: anything or nothing is accepted.
    #[default]
    Any,
    /// Nothing. A parameter that is given is dropped.
    None,
    /// A whole number.
    Number,
    /// A whole number that is a level.
    Level,
    /// Any text.
    Text,
    /// The ID of a move.
    Move,
    /// The ID of a type.
    Type,
    /// The ID of an item.
    Item,
    /// The ID of a species.
    Species,
    /// The ID of an ability.
    Ability,
}

/// A way of evolving.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EvolutionMethod {
    /// The `Parameter` key.
    pub parameter: ParameterKind,
    /// The `Placeholder` key. Whether it only ties a family together, and never makes anything evolve.
    pub placeholder: bool,
    /// The `FromPlugin` key. Whether a plugin defines it, so that a game whose scripts lack it does not have it.
    pub from_plugin: bool,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}
