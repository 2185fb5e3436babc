//! How reports name a record, a map and an event.

use rulepack_base::{Text, text};
use schemars::JsonSchema;
use serde::Serialize;

use super::Game;
use super::mentions::Site;
use super::record::Record;

/// A record, with what players call it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RecordLabel {
    /// Its table in an export. A form is among the `species`.
    pub table: &'static str,
    /// Its ID.
    pub id: String,
    /// Its name.
    pub name: String,
    #[serde(skip)]
    pub(crate) record: Option<Record>,
}

/// A map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MapLabel {
    /// Its number.
    pub number: u32,
    /// Its name, which is empty if the game does not give one.
    pub name: String,
}

/// Where to find an event in RPG Maker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EventPlace {
    /// Its map. A common event has none.
    pub map: Option<MapLabel>,
    /// Its number.
    pub number: u32,
    /// Its name.
    pub name: String,
    /// Its x and y on the map.
    pub position: Option<(u32, u32)>,
    /// The page, counted from 1.
    pub page: u32,
}

impl MapLabel {
    /// Its number and its name, for people.
    pub fn text(&self) -> Text {
        let Self { number, name } = self;
        if name.is_empty() {
            return text!("map {number}", "mapa {number}");
        }
        text!("map {number} \"{name}\"", "mapa {number} «{name}»")
    }
}

impl EventPlace {
    /// All of it, for people.
    pub fn text(&self) -> Text {
        let Self { number, name, page, .. } = self;
        let Some(map) = self.map.as_ref().map(MapLabel::text) else {
            return text!("common event {number} \"{name}\"", "evento común {number} «{name}»");
        };
        let (x, y) = self.position.unwrap_or_default();
        text!(
            "{map}, event {number} \"{name}\" at {x},{y}, page {page}",
            "{map}, evento {number} «{name}» en {x},{y}, página {page}";
            map
        )
    }
}

impl Game<'_> {
    pub fn label(&self, record: impl Into<Record>) -> RecordLabel {
        let record = record.into();
        let id = record.id(self.data).to_owned();
        RecordLabel { table: record.kind.table(), id, name: record.name(self.data), record: Some(record) }
    }

    /// A map, by the name that players see.
    pub fn map_label(&self, number: u32) -> MapLabel {
        let metadata = self.data.map_metadata.get(&number.to_string());
        let shown_name = metadata.and_then(|metadata| metadata.name.as_ref());
        let name = shown_name.or(self.world.map_names.get(&number));
        MapLabel { number, name: name.cloned().unwrap_or_default() }
    }

    /// A map, as its maker finds it in RPG Maker, where it may have another name than in the game.
    pub fn editor_map_label(&self, number: u32) -> MapLabel {
        match self.world.map_names.get(&number) {
            Some(name) => MapLabel { number, name: name.clone() },
            None => self.map_label(number),
        }
    }

    pub fn event_place(&self, site: Site) -> EventPlace {
        let file = &self.world.files[site.file];
        let event = &file.events[site.event];
        let map = file.map.map(|number| self.editor_map_label(number));
        let name = event.name.text().to_owned();
        EventPlace { map, number: event.id, name, position: event.position, page: site.page as u32 + 1 }
    }
}
