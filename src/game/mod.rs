//! The rest of a game around its PBS files: its maps and events, its pictures and sounds, and what a player can get.
//!
//! - Loading a pack reads none of this, so only the commands that need it pay for it.
//! - Which call names what, and where each picture is, are data: see [`facts`].
//! - A game may lack any of these parts, as many repositories do. Nothing is said about a part that is not there.

pub(crate) mod checks;
pub(crate) mod facts;
pub(crate) mod folder;
mod labels;
pub(crate) mod media;
mod memory;
pub(crate) mod mentions;
pub(crate) mod obtain;
pub(crate) mod player;
mod reach;
pub(crate) mod record;
pub(crate) mod uses;
pub(crate) mod words;
pub(crate) mod world;

use std::sync::Arc;

use rulepack_pbs::{Data, LayerId, PackSource};

use self::facts::Facts;
use self::folder::Folders;
pub use self::labels::{EventPlace, MapLabel, RecordLabel};
pub(crate) use self::memory::GameMemory;
use self::mentions::{Mention, Site};
use self::reach::{Reach, Stop};
use self::world::World;
use crate::Pack;

/// The folders that only a whole game has.
const GAME_FOLDERS: [&str; 3] = [world::DATA, "Graphics", "Audio"];

/// A pack, with what its game's maps say.
pub(crate) struct Game<'p> {
    pub pack: &'p Pack,
    pub data: &'p Data,
    pub facts: Facts,
    /// The layer whose folder has the maps and the pictures.
    pub layer: LayerId,
    /// The number of that layer's version of Essentials.
    pub version: u32,
    pub folders: Folders,
    pub world: Arc<World>,
    /// All that events name, in the order of their files.
    pub mentions: Vec<Mention>,
    reach: Reach,
}

impl<'p> Game<'p> {
    pub fn read(pack: &'p Pack) -> Self {
        Self::read_with_files_of(pack, pack)
    }

    /// Another edition of `game`. If it is only a copy of the records, it borrows that game's maps.
    pub fn read_beside(pack: &'p Pack, game: &Game) -> Self {
        let own = Self::read(pack);
        if own.has_events() || !game.has_events() { own } else { Self::read_with_files_of(pack, game.pack) }
    }

    fn read_with_files_of(pack: &'p Pack, home: &Pack) -> Self {
        let layers = &home.stack.layers;
        let memory = home.games.clone().unwrap_or_default();
        let is_whole_game = |source: &PackSource| {
            let folders = memory.of(&source.game()).folders(source.game());
            GAME_FOLDERS.iter().any(|name| folders.list(name).is_some())
        };
        // A mod may have only records, over a game that has the rest.
        let found = layers.iter().rposition(|layer| !layer.built_in && is_whole_game(layer.source()));
        let index = found.unwrap_or(layers.len() - 1);
        let version = layers[index].version.number();
        let game = layers[index].source().game();
        let remembered = memory.of(&game);
        let folders = remembered.folders(game);

        let facts = Facts::read(&home.stack);
        let world = remembered.world(&folders);
        let mentions = mentions::find(&world, &facts, &pack.data, version);
        let reach = Reach::new(&world, &mentions, &pack.data);
        Self {
            pack,
            data: &pack.data,
            facts,
            layer: LayerId(index as u16),
            version,
            folders,
            world,
            mentions,
            reach,
        }
    }

    /// Whether the game's events could be read. If not, nothing is known of its gifts and shops.
    pub fn has_events(&self) -> bool {
        self.world.has_maps()
    }

    /// Whether a player can get to a map. In a game without its maps, every map counts.
    pub fn is_map_reached(&self, map: u32) -> bool {
        !self.has_events() || self.reach.has(Stop::Map(map))
    }

    /// Whether a player can get to an event.
    pub fn is_reached(&self, site: Site) -> bool {
        self.reach.has(Stop::of(&self.world, site))
    }
}
