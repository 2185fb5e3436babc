//! The kinds that describe the game's world: maps, their connections, dungeons and phone calls.
//!
//! - Map numbers and file names are not checked, since only the PBS folder is read.

use serde::{Deserialize, Serialize};

use super::item::Item;
use super::trainer::TrainerType;
use super::vocabulary::{Environment, MapWeather};
use crate::{Id, Origin};

/// A point on a region's map: x, y, name, description, then the map, x and y of its healing spot, and a switch.
pub type MapPoint = (u32, u32, String, Option<String>, Option<u32>, Option<u32>, Option<u32>, Option<u32>);

/// The map of a region.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TownMap {
    /// The `Name` key.
    pub name: String,
    /// The `Filename` key.
    pub filename: String,
    /// The `Point` key.
    pub points: Vec<MapPoint>,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A seam between two maps. In its file it is one line: these keys' values.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MapConnection {
    /// The `From` key. A map, one of its edges or an x, and an offset.
    pub from: (u32, String, i32),
    /// The `To` key. The same for the other map.
    pub to: (u32, String, i32),
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// Section 0 holds the game's settings. Each later one describes a player character.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metadata {
    /// The `Home` key. Map, x, y and direction.
    pub home: Option<(u32, u32, u32, u32)>,
    /// The `StartMoney` key.
    pub start_money: Option<u32>,
    /// The `StartItemStorage` key.
    pub start_item_storage: Vec<Id<Item>>,
    /// The `StorageCreator` key.
    pub storage_creator: Option<String>,
    /// The `WildBattleBGM` key.
    pub wild_battle_bgm: Option<String>,
    /// The `TrainerBattleBGM` key.
    pub trainer_battle_bgm: Option<String>,
    /// The `WildVictoryBGM` key.
    pub wild_victory_bgm: Option<String>,
    /// The `TrainerVictoryBGM` key.
    pub trainer_victory_bgm: Option<String>,
    /// The `WildCaptureME` key.
    pub wild_capture_me: Option<String>,
    /// The `SurfBGM` key.
    pub water_bgm: Option<String>,
    /// The `BicycleBGM` key.
    pub bicycle_bgm: Option<String>,
    /// The `TrainerType` key.
    pub trainer_type: Option<Id<TrainerType>>,
    /// The `WalkCharset` key.
    pub walk_charset: Option<String>,
    /// The `RunCharset` key.
    pub run_charset: Option<String>,
    /// The `CycleCharset` key.
    pub cycle_charset: Option<String>,
    /// The `SurfCharset` key.
    pub water_charset: Option<String>,
    /// The `DiveCharset` key.
    pub underwater_charset: Option<String>,
    /// The `FishCharset` key.
    pub fish_charset: Option<String>,
    /// The `SurfFishCharset` key.
    pub water_fish_charset: Option<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// The settings of one map.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MapMetadata {
    /// The `Name` key.
    pub name: Option<String>,
    /// The `Outdoor` key.
    pub outdoor: Option<bool>,
    /// The `ShowArea` key.
    pub show_area: Option<bool>,
    /// The `Bicycle` key.
    pub bicycle: Option<bool>,
    /// The `BicycleAlways` key.
    pub bicycle_always: Option<bool>,
    /// The `HealingSpot` key. Map, x and y.
    pub healing_spot: Option<(u32, u32, u32)>,
    /// The `Weather` key. The weather and its chance.
    pub weather: Option<(Id<MapWeather>, u32)>,
    /// The `MapPosition` key. Region, x and y.
    pub map_position: Option<(u32, u32, u32)>,
    /// The `DiveMap` key.
    pub underwater_map: Option<u32>,
    /// The `DarkMap` key.
    pub dark_map: Option<bool>,
    /// The `SafariMap` key.
    pub safari_map: Option<bool>,
    /// The `SnapEdges` key.
    pub snap_edges: Option<bool>,
    /// The `StillReflections` key.
    pub still_reflections: Option<bool>,
    /// The `Dungeon` key.
    pub dungeon: Option<bool>,
    /// The `BattleBack` key.
    pub battle_back: Option<String>,
    /// The `WildBattleBGM` key.
    pub wild_battle_bgm: Option<String>,
    /// The `TrainerBattleBGM` key.
    pub trainer_battle_bgm: Option<String>,
    /// The `WildVictoryBGM` key.
    pub wild_victory_bgm: Option<String>,
    /// The `TrainerVictoryBGM` key.
    pub trainer_victory_bgm: Option<String>,
    /// The `WildCaptureME` key.
    pub wild_capture_me: Option<String>,
    /// The `MapSize` key. The width, and which squares the map fills.
    pub map_size: Option<(u32, String)>,
    /// The `Environment` key.
    pub environment: Option<Id<Environment>>,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// What a phone contact says, under the key `Default` or a trainer's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PhoneMessages {
    /// The `Intro` key.
    pub intro: Vec<String>,
    /// The `IntroMorning` key.
    pub intro_morning: Vec<String>,
    /// The `IntroAfternoon` key.
    pub intro_afternoon: Vec<String>,
    /// The `IntroEvening` key.
    pub intro_evening: Vec<String>,
    /// The `Body` key.
    pub body: Vec<String>,
    /// The `Body1` key.
    pub body1: Vec<String>,
    /// The `Body2` key.
    pub body2: Vec<String>,
    /// The `BattleRequest` key.
    pub battle_request: Vec<String>,
    /// The `BattleRemind` key.
    pub battle_remind: Vec<String>,
    /// The `End` key.
    pub end: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// The tiles that a random dungeon is drawn with.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DungeonTileset {
    /// The `Autotile` key.
    pub autotiles: Vec<(u32, String)>,
    /// The `Tile` key.
    pub tiles: Vec<(u32, String)>,
    /// The `SnapToLargeGrid` key.
    pub snap_to_large_grid: bool,
    /// The `LargeVoidTiles` key.
    pub large_void_tiles: bool,
    /// The `LargeWallTiles` key.
    pub large_wall_tiles: bool,
    /// The `LargeFloorTiles` key.
    pub large_floor_tiles: bool,
    /// The `DoubleWalls` key.
    pub double_walls: bool,
    /// The `FloorPatchUnderWalls` key.
    pub floor_patch_under_walls: bool,
    /// The `ThinNorthWallOffset` key.
    pub thin_north_wall_offset: i32,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// How a random dungeon is laid out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dungeon {
    /// The `DungeonSize` key.
    pub dungeon_size: (u32, u32),
    /// The `CellSize` key.
    pub cell_size: (u32, u32),
    /// The `MinRoomSize` key.
    pub min_room_size: (u32, u32),
    /// The `MaxRoomSize` key. One less than the cell size, unless given.
    pub max_room_size: (u32, u32),
    /// The `CorridorWidth` key.
    pub corridor_width: u32,
    /// The `ShiftCorridors` key.
    pub shift_corridors: bool,
    /// The `NodeLayout` key.
    pub node_layout: String,
    /// The `RoomLayout` key.
    pub room_layout: String,
    /// The `RoomChance` key.
    pub room_chance: u32,
    /// The `ExtraConnections` key.
    pub extra_connections: u32,
    /// The `FloorPatches` key.
    pub floor_patches: (u32, u32, u32),
    /// The `FloorDecorations` key.
    pub floor_decorations: (u32, u32),
    /// The `VoidDecorations` key.
    pub void_decorations: (u32, u32),
    /// The `RNGSeed` key.
    pub rng_seed: Option<u32>,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}
