//! The kinds that describe the game's world: maps, their connections, dungeons and phone calls.
//!
//! - Map numbers and file names are not checked, since only the PBS folder is read.

use super::{Environment, Item, MapWeather, TrainerType, trainer};
use crate::schema::prelude::*;

/// A point on a region's map: x, y, name, description, then the map, x and y of its healing spot, and a switch.
pub type MapPoint = (u32, u32, String, Option<String>, Option<u32>, Option<u32>, Option<u32>, Option<u32>);

type Point = (Uint, Uint, Str, Maybe<Str>, Maybe<Uint>, Maybe<Uint>, Maybe<Uint>, Maybe<Uint>);

record! {
    /// The map of a region.
    TownMap {
        name: String = "Name" as Str,
        filename: String = "Filename" as Str,
        points: Vec<MapPoint> = "Point" as Repeat<Point>,
        flags: Vec<String> = "Flags" as Flags,
    }
}

impl Behaviour for TownMap {}

record! {
    /// A seam between two maps. In its file it is one line: these keys' values.
    MapConnection {
        /// A map, one of its edges or an x, and an offset.
        from: (u32, String, i32) = "From" as (Uint, Edge, Int),
        /// The same for the other map.
        to: (u32, String, i32) = "To" as (Uint, Edge, Int),
    }
}

/// In an order that puts opposites two apart.
const EDGES: [&str; 4] = ["North", "East", "South", "West"];

fn edge(text: &str) -> Option<usize> {
    EDGES.iter().position(|name| text == *name || text == &name[..1])
}

struct Edge;

impl Codec for Edge {
    type Out = String;

    fn grammar() -> String {
        "N/E/S/W/integer".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<String> {
        let cell = crate::schema::scalar::take(cells, cx)?;
        if edge(cell.text).is_some() || cell.text.parse::<i32>().is_ok() {
            return Some(cell.text.to_owned());
        }
        crate::schema::scalar::reject(
            cell,
            &text!("N, E, S, W or a number", "N, E, S, W o un número"),
            None,
            cells,
            cx,
        )
    }

    fn write(edge: &String, data: &Data) -> Value {
        Str::write(edge, data)
    }
}

impl Behaviour for MapConnection {
    fn finish(&mut self, cx: &mut Context) {
        if let (Some(from), Some(to)) = (edge(&self.from.1), edge(&self.to.1))
            && from.abs_diff(to) != 2
        {
            let (from, to, opposite) = (&self.from.1, &self.to.1, EDGES[(from + 2) % 4]);
            let message = text!(
                "edge `{from}` cannot meet edge `{to}`",
                "el borde `{from}` no puede unirse al borde `{to}`"
            );
            let help = text!("the opposite edge is `{opposite}`", "el borde opuesto es `{opposite}`");
            cx.report(Diagnostic::error("invalid-value", self.span_of("To"), message).help(help));
        }
    }
}

record! {
    /// Section 0 holds the game's settings. Each later one describes a player character.
    Metadata {
        /// Map, x, y and direction.
        home: Option<(u32, u32, u32, u32)> = "Home" as Opt<(Pos, Uint, Uint, Uint)>,
        start_money: Option<u32> = "StartMoney" as Opt<Uint>,
        start_item_storage: Vec<Id<Item>> = "StartItemStorage" as List<Ref<Item>>,
        storage_creator: Option<String> = "StorageCreator" as Opt<Str>,
        wild_battle_bgm: Option<String> = "WildBattleBGM" as Opt<Str>,
        trainer_battle_bgm: Option<String> = "TrainerBattleBGM" as Opt<Str>,
        wild_victory_bgm: Option<String> = "WildVictoryBGM" as Opt<Str>,
        trainer_victory_bgm: Option<String> = "TrainerVictoryBGM" as Opt<Str>,
        wild_capture_me: Option<String> = "WildCaptureME" as Opt<Str>,
        water_bgm: Option<String> = "SurfBGM" as Opt<Str>,
        bicycle_bgm: Option<String> = "BicycleBGM" as Opt<Str>,
        trainer_type: Option<Id<TrainerType>> = "TrainerType" as Opt<Ref<TrainerType>>,
        walk_charset: Option<String> = "WalkCharset" as Opt<Str>,
        run_charset: Option<String> = "RunCharset" as Opt<Str>,
        cycle_charset: Option<String> = "CycleCharset" as Opt<Str>,
        water_charset: Option<String> = "SurfCharset" as Opt<Str>,
        underwater_charset: Option<String> = "DiveCharset" as Opt<Str>,
        fish_charset: Option<String> = "FishCharset" as Opt<Str>,
        water_fish_charset: Option<String> = "SurfFishCharset" as Opt<Str>,
    }
}

impl Behaviour for Metadata {
    fn finish(&mut self, cx: &mut Context) {
        let is_global = cx.data.metadata.find("0").is_some_and(|id| id.index() == cx.record);
        if is_global && self.written("Home").is_none() && cx.version >= Version::V20 {
            cx.report_required("Home", self.span_of("Home"));
        }
        if !is_global && self.written("StartMoney").is_none() {
            self.unset("StartMoney");
        }
    }
}

record! {
    /// The settings of one map.
    MapMetadata {
        name: Option<String> = "Name" as Opt<Str>,
        outdoor: Option<bool> = "Outdoor" as Opt<Bool>,
        show_area: Option<bool> = "ShowArea" as Opt<Bool>,
        bicycle: Option<bool> = "Bicycle" as Opt<Bool>,
        bicycle_always: Option<bool> = "BicycleAlways" as Opt<Bool>,
        /// Map, x and y.
        healing_spot: Option<(u32, u32, u32)> = "HealingSpot" as Opt<(Pos, Uint, Uint)>,
        /// The weather and its chance.
        weather: Option<(Id<MapWeather>, u32)> = "Weather" as Opt<(Ref<MapWeather>, Uint)>,
        /// Region, x and y.
        map_position: Option<(u32, u32, u32)> = "MapPosition" as Opt<(Uint, Uint, Uint)>,
        underwater_map: Option<u32> = "DiveMap" as Opt<Pos>,
        dark_map: Option<bool> = "DarkMap" as Opt<Bool>,
        safari_map: Option<bool> = "SafariMap" as Opt<Bool>,
        snap_edges: Option<bool> = "SnapEdges" as Opt<Bool>,
        still_reflections: Option<bool> = "StillReflections" as Opt<Bool>,
        dungeon: Option<bool> = "Dungeon" as Opt<Bool>,
        battle_back: Option<String> = "BattleBack" as Opt<Str>,
        wild_battle_bgm: Option<String> = "WildBattleBGM" as Opt<Str>,
        trainer_battle_bgm: Option<String> = "TrainerBattleBGM" as Opt<Str>,
        wild_victory_bgm: Option<String> = "WildVictoryBGM" as Opt<Str>,
        trainer_victory_bgm: Option<String> = "TrainerVictoryBGM" as Opt<Str>,
        wild_capture_me: Option<String> = "WildCaptureME" as Opt<Str>,
        /// The width, and which squares the map fills.
        map_size: Option<(u32, String)> = "MapSize" as Opt<(Uint, Str)>,
        environment: Option<Id<Environment>> = "Environment" as Opt<Ref<Environment>>,
        flags: Vec<String> = "Flags" as Flags,
    }
}

impl Behaviour for MapMetadata {}

record! {
    /// What a phone contact says, under the key `Default` or a trainer's.
    PhoneMessages {
        intro: Vec<String> = "Intro" as Repeat<Prose>,
        intro_morning: Vec<String> = "IntroMorning" as Repeat<Prose>,
        intro_afternoon: Vec<String> = "IntroAfternoon" as Repeat<Prose>,
        intro_evening: Vec<String> = "IntroEvening" as Repeat<Prose>,
        body: Vec<String> = "Body" as Repeat<Prose>,
        body1: Vec<String> = "Body1" as Repeat<Prose>,
        body2: Vec<String> = "Body2" as Repeat<Prose>,
        battle_request: Vec<String> = "BattleRequest" as Repeat<Prose>,
        battle_remind: Vec<String> = "BattleRemind" as Repeat<Prose>,
        end: Vec<String> = "End" as Repeat<Prose>,
    }
}

impl Behaviour for PhoneMessages {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        if !section.header.text.eq_ignore_ascii_case("default") {
            trainer::read_header(section, cx);
        }
        apply(self, &section.entries, cx);
    }
}

record! {
    /// The tiles that a random dungeon is drawn with.
    DungeonTileset {
        autotiles: Vec<(u32, String)> = "Autotile" as Repeat<(Uint, Word)>,
        tiles: Vec<(u32, String)> = "Tile" as Repeat<(Uint, Word)>,
        snap_to_large_grid: bool = "SnapToLargeGrid" as Bool,
        large_void_tiles: bool = "LargeVoidTiles" as Bool,
        large_wall_tiles: bool = "LargeWallTiles" as Bool,
        large_floor_tiles: bool = "LargeFloorTiles" as Bool,
        double_walls: bool = "DoubleWalls" as Bool,
        floor_patch_under_walls: bool = "FloorPatchUnderWalls" as Bool,
        thin_north_wall_offset: i32 = "ThinNorthWallOffset" as Int,
        flags: Vec<String> = "Flags" as Flags,
    }
}

impl Behaviour for DungeonTileset {}

record! {
    /// How a random dungeon is laid out.
    Dungeon {
        dungeon_size: (u32, u32) = "DungeonSize" as (Pos, Pos),
        cell_size: (u32, u32) = "CellSize" as (Pos, Pos),
        min_room_size: (u32, u32) = "MinRoomSize" as (Pos, Pos),
        /// One less than the cell size, unless given.
        max_room_size: (u32, u32) = "MaxRoomSize" as (Pos, Pos),
        corridor_width: u32 = "CorridorWidth" as Pos,
        shift_corridors: bool = "ShiftCorridors" as Bool,
        node_layout: String = "NodeLayout" as Word,
        room_layout: String = "RoomLayout" as Word,
        room_chance: u32 = "RoomChance" as Pos,
        extra_connections: u32 = "ExtraConnections" as Uint,
        floor_patches: (u32, u32, u32) = "FloorPatches" as (Pos, Pos, Uint),
        floor_decorations: (u32, u32) = "FloorDecorations" as (Uint, Uint),
        void_decorations: (u32, u32) = "VoidDecorations" as (Uint, Uint),
        rng_seed: Option<u32> = "RNGSeed" as Opt<Uint>,
        flags: Vec<String> = "Flags" as Flags,
    }
}

impl Behaviour for Dungeon {
    fn finish(&mut self, _: &mut Context) {
        if self.written("MaxRoomSize").is_none() {
            self.max_room_size = (self.cell_size.0.saturating_sub(1), self.cell_size.1.saturating_sub(1));
        }
    }
}
