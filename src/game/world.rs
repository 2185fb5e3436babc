//! Reads a game's `Data` folder: its maps, their names, its common events and where it starts.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_base::{Text, text};
use rulepack_maps::{Event, MapError, read_events, read_map_names, read_start_map};

use super::folder::Folders;

pub(crate) const DATA: &str = "Data";
const MAP_NAMES: &str = "MapInfos.rxdata";
const COMMON_EVENTS: &str = "CommonEvents.rxdata";
const SYSTEM: &str = "System.rxdata";

/// A map, or the common events.
pub(crate) struct EventFile {
    /// From the game's folder.
    pub path: String,
    pub map: Option<u32>,
    pub events: Vec<Event>,
}

#[derive(Default)]
pub(crate) struct World {
    /// The maps by number, and then the common events.
    pub files: Vec<EventFile>,
    /// The maps that RPG Maker lists.
    pub map_names: BTreeMap<u32, String>,
    /// The maps that have a file, even a damaged one.
    pub stored_maps: BTreeSet<u32>,
    pub start: Option<u32>,
    /// The path of each file that could not be read, and why.
    pub unreadable: Vec<(String, Text)>,
}

/// The number of the map that a file holds, given its name in small letters.
pub(crate) fn map_number(name: &str) -> Option<u32> {
    let digits = name.strip_prefix("map")?.strip_suffix(".rxdata")?;
    let number = digits.parse().ok()?;
    (digits == format!("{number:03}")).then_some(number)
}

/// Whether the file with this name in the `Data` folder is one that is read.
pub(crate) fn is_read(name: &str) -> bool {
    let is_named = |known: &&str| known.eq_ignore_ascii_case(name);
    map_number(&name.to_lowercase()).is_some() || [MAP_NAMES, COMMON_EVENTS, SYSTEM].iter().any(is_named)
}

impl World {
    pub fn read(folders: &Folders) -> Self {
        let mut world = Self::default();
        let Some(data) = folders.list(DATA) else { return world };
        let maps: BTreeMap<_, _> =
            data.files.keys().filter_map(|name| Some((map_number(name)?, data.find(name)?))).collect();
        world.stored_maps = maps.keys().copied().collect();
        if let Some(path) = data.find(MAP_NAMES) {
            world.map_names = world.parse(folders, &path, read_map_names).unwrap_or_default();
        }
        if let Some(path) = data.find(SYSTEM) {
            world.start = world.parse(folders, &path, read_start_map);
        }
        let common_events = data.find(COMMON_EVENTS).map(|path| (None, path));
        for (map, path) in maps.into_iter().map(|(number, path)| (Some(number), path)).chain(common_events) {
            if let Some(events) = world.parse(folders, &path, read_events) {
                world.files.push(EventFile { path, map, events });
            }
        }
        world
    }

    fn parse<T>(
        &mut self,
        folders: &Folders,
        path: &str,
        read: fn(&[u8]) -> Result<T, MapError>,
    ) -> Option<T> {
        let reason = match folders.game.read(path).map(|bytes| read(&bytes)) {
            Ok(Ok(contents)) => return Some(contents),
            Ok(Err(MapError::TooRepetitive)) => {
                text!("it repeats its own parts too often", "repite sus propias partes demasiadas veces")
            }
            Ok(Err(_)) => text!(
                "it is damaged, or RPG Maker XP did not save it",
                "está dañado o no lo guardó RPG Maker XP"
            ),
            Err(error) => error.text(),
        };
        self.unreadable.push((path.to_owned(), reason));
        None
    }

    pub fn has_maps(&self) -> bool {
        self.files.iter().any(|file| file.map.is_some())
    }

    /// Whether RPG Maker shows this map. A deleted map can leave its file behind.
    pub fn is_listed(&self, map: u32) -> bool {
        // Without the list, the files are all that there is to go by.
        if self.map_names.is_empty() {
            self.stored_maps.contains(&map)
        } else {
            self.map_names.contains_key(&map)
        }
    }

    /// Whether the game has no sign of this map. A repository may leave out the file of a map that is listed.
    pub fn lacks_map(&self, map: u32) -> bool {
        !self.map_names.is_empty() && !self.map_names.contains_key(&map) && !self.stored_maps.contains(&map)
    }
}
