//! The smaller kinds that add to species and items: metrics, shadow data, dexes, berry plants and ribbons.

use serde::{Deserialize, Serialize};

use super::moves::Move;
use super::species::Species;
use crate::{Id, Origin};

/// How a berry grows. Its key should be an item's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BerryPlant {
    /// The `HoursPerStage` key.
    pub hours_per_stage: u32,
    /// The `DryingPerHour` key.
    pub drying_per_hour: u32,
    /// The `Yield` key. The fewest and the most berries.
    pub r#yield: (u32, u32),
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A ribbon.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ribbon {
    /// The `Name` key.
    pub name: String,
    /// The `IconPosition` key.
    pub icon_position: u32,
    /// The `Description` key.
    pub description: String,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// Where a species' sprites are drawn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metrics {
    /// The `BackSprite` key. x, y and perhaps a scale.
    pub back_sprite: (i32, i32, Option<f64>),
    /// The `FrontSprite` key. x, y and perhaps a scale.
    pub front_sprite: (i32, i32, Option<f64>),
    /// The `FrontSpriteAltitude` key.
    pub front_sprite_altitude: i32,
    /// The `ShadowX` key.
    pub shadow_x: i32,
    /// The `ShadowSize` key.
    pub shadow_size: i32,
    /// The species.
    pub species: Option<Id<Species>>,
    /// The form, which need not be defined.
    pub form: u32,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// What a species is like as a shadow creature.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShadowSpecies {
    /// The `GaugeSize` key.
    pub gauge_size: u32,
    /// The `Moves` key.
    pub moves: Vec<Id<Move>>,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// The species.
    pub species: Option<Id<Species>>,
    /// The form.
    pub form: u32,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A region's list of species.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RegionalDex {
    /// The species, in order.
    pub species: Vec<Id<Species>>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}
