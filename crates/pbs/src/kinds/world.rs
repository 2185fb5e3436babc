//! Reads the kinds that describe the game's world: maps, their connections, dungeons and phone calls.

use super::prelude::*;
use super::trainer::read_trainer_header;

/// See [`MapPoint`].
type Point = (Uint, Uint, Str, Maybe<Str>, Maybe<Uint>, Maybe<Uint>, Maybe<Uint>, Maybe<Uint>);

keys!(TownMap {
    "Name" => name: Str,
    "Filename" => filename: Str,
    "Point" => points: Repeat<Point>,
    "Flags" => flags: Flags,
});

impl Behaviour for TownMap {}

keys!(MapConnection {
    "From" => from: (Uint, Edge, Int),
    "To" => to: (Uint, Edge, Int),
});

impl Behaviour for MapConnection {
    fn finish(&mut self, cx: &mut Context) {
        let (_, from, _) = &self.from;
        let (_, to, _) = &self.to;
        // A connection by coordinates has no edges.
        let Some(from_position) = edge(from) else { return };
        let Some(to_position) = edge(to) else { return };
        let opposite = EDGES[(from_position + 2) % EDGES.len()];
        if EDGES[to_position] != opposite {
            let message = text!(
                "edge `{from}` cannot meet edge `{to}`",
                "el borde `{from}` no puede unirse al borde `{to}`"
            );
            let help = text!("the opposite edge is `{opposite}`", "el borde opuesto es `{opposite}`");
            cx.report(Diagnostic::error("invalid-value", self.place_of("To"), message).help(help));
        }
    }
}

/// In an order that puts opposites two apart.
const EDGES: [&str; 4] = ["North", "East", "South", "West"];

/// The position in [`EDGES`] of an edge's name or first letter.
fn edge(text: &str) -> Option<usize> {
    EDGES.iter().position(|name| text == *name || text == &name[..1])
}

/// An edge of a map, or a coordinate.
struct Edge;

impl Codec for Edge {
    type Out = String;

    fn grammar() -> String {
        "N/E/S/W/integer".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<String> {
        let cell = take(cells, cx)?;
        if edge(cell.text).is_some() || cell.text.parse::<i32>().is_ok() {
            return Some(cell.text.to_owned());
        }
        reject(cell, &text!("N, E, S, W or a number", "N, E, S, W o un número"), None, cells, cx);
        None
    }

    fn write(edge: &String, data: &Data) -> Value {
        Str::write(edge, data)
    }
}

keys!(Metadata {
    "Home" => home: Opt<(Pos, Uint, Uint, Uint)>,
    "StartMoney" => start_money: Opt<Uint>,
    "StartItemStorage" => start_item_storage: List<Ref<Item>>,
    "StorageCreator" => storage_creator: Opt<Str>,
    "WildBattleBGM" => wild_battle_bgm: Opt<Str>,
    "TrainerBattleBGM" => trainer_battle_bgm: Opt<Str>,
    "WildVictoryBGM" => wild_victory_bgm: Opt<Str>,
    "TrainerVictoryBGM" => trainer_victory_bgm: Opt<Str>,
    "WildCaptureME" => wild_capture_me: Opt<Str>,
    "SurfBGM" => water_bgm: Opt<Str>,
    "BicycleBGM" => bicycle_bgm: Opt<Str>,
    "TrainerType" => trainer_type: Opt<Ref<TrainerType>>,
    "WalkCharset" => walk_charset: Opt<Str>,
    "RunCharset" => run_charset: Opt<Str>,
    "CycleCharset" => cycle_charset: Opt<Str>,
    "SurfCharset" => water_charset: Opt<Str>,
    "DiveCharset" => underwater_charset: Opt<Str>,
    "FishCharset" => fish_charset: Opt<Str>,
    "SurfFishCharset" => water_fish_charset: Opt<Str>,
});

impl Behaviour for Metadata {
    fn finish(&mut self, cx: &mut Context) {
        let is_global = cx.data.metadata.find("0").is_some_and(|id| id.index() == cx.record);
        if is_global && self.written("Home").is_none() && cx.version >= Version::V20 {
            cx.report_required("Home", self.place_of("Home"));
        }
        // The default money is for the game as a whole, not for each player character.
        if !is_global && self.written("StartMoney").is_none() {
            self.unset("StartMoney");
        }
    }
}

keys!(MapMetadata {
    "Name" => name: Opt<Str>,
    "Outdoor" => outdoor: Opt<Bool>,
    "ShowArea" => show_area: Opt<Bool>,
    "Bicycle" => bicycle: Opt<Bool>,
    "BicycleAlways" => bicycle_always: Opt<Bool>,
    "HealingSpot" => healing_spot: Opt<(Pos, Uint, Uint)>,
    "Weather" => weather: Opt<(Ref<MapWeather>, Uint)>,
    "MapPosition" => map_position: Opt<(Uint, Uint, Uint)>,
    "DiveMap" => underwater_map: Opt<Pos>,
    "DarkMap" => dark_map: Opt<Bool>,
    "SafariMap" => safari_map: Opt<Bool>,
    "SnapEdges" => snap_edges: Opt<Bool>,
    "StillReflections" => still_reflections: Opt<Bool>,
    "Dungeon" => dungeon: Opt<Bool>,
    "BattleBack" => battle_back: Opt<Str>,
    "WildBattleBGM" => wild_battle_bgm: Opt<Str>,
    "TrainerBattleBGM" => trainer_battle_bgm: Opt<Str>,
    "WildVictoryBGM" => wild_victory_bgm: Opt<Str>,
    "TrainerVictoryBGM" => trainer_victory_bgm: Opt<Str>,
    "WildCaptureME" => wild_capture_me: Opt<Str>,
    "MapSize" => map_size: Opt<(Uint, Str)>,
    "Environment" => environment: Opt<Ref<Environment>>,
    "Flags" => flags: Flags,
});

impl Behaviour for MapMetadata {}

keys!(PhoneMessages {
    "Intro" => intro: Repeat<Prose>,
    "IntroMorning" => intro_morning: Repeat<Prose>,
    "IntroAfternoon" => intro_afternoon: Repeat<Prose>,
    "IntroEvening" => intro_evening: Repeat<Prose>,
    "Body" => body: Repeat<Prose>,
    "Body1" => body1: Repeat<Prose>,
    "Body2" => body2: Repeat<Prose>,
    "BattleRequest" => battle_request: Repeat<Prose>,
    "BattleRemind" => battle_remind: Repeat<Prose>,
    "End" => end: Repeat<Prose>,
});

impl Behaviour for PhoneMessages {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        if !section.header.text.eq_ignore_ascii_case("default") {
            read_trainer_header(section, cx);
        }
        apply(self, &section.entries, cx);
    }
}

keys!(DungeonTileset {
    "Autotile" => autotiles: Repeat<(Uint, Word)>,
    "Tile" => tiles: Repeat<(Uint, Word)>,
    "SnapToLargeGrid" => snap_to_large_grid: Bool,
    "LargeVoidTiles" => large_void_tiles: Bool,
    "LargeWallTiles" => large_wall_tiles: Bool,
    "LargeFloorTiles" => large_floor_tiles: Bool,
    "DoubleWalls" => double_walls: Bool,
    "FloorPatchUnderWalls" => floor_patch_under_walls: Bool,
    "ThinNorthWallOffset" => thin_north_wall_offset: Int,
    "Flags" => flags: Flags,
});

impl Behaviour for DungeonTileset {}

keys!(Dungeon {
    "DungeonSize" => dungeon_size: (Pos, Pos),
    "CellSize" => cell_size: (Pos, Pos),
    "MinRoomSize" => min_room_size: (Pos, Pos),
    "MaxRoomSize" => max_room_size: (Pos, Pos),
    "CorridorWidth" => corridor_width: Pos,
    "ShiftCorridors" => shift_corridors: Bool,
    "NodeLayout" => node_layout: Word,
    "RoomLayout" => room_layout: Word,
    "RoomChance" => room_chance: Pos,
    "ExtraConnections" => extra_connections: Uint,
    "FloorPatches" => floor_patches: (Pos, Pos, Uint),
    "FloorDecorations" => floor_decorations: (Uint, Uint),
    "VoidDecorations" => void_decorations: (Uint, Uint),
    "RNGSeed" => rng_seed: Opt<Uint>,
    "Flags" => flags: Flags,
});

impl Behaviour for Dungeon {
    fn finish(&mut self, _: &mut Context) {
        if self.written("MaxRoomSize").is_none() {
            let (width, height) = self.cell_size;
            self.max_room_size = (width.saturating_sub(1), height.saturating_sub(1));
        }
    }
}
