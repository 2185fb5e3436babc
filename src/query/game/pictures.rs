//! `pictures`: the files that a game shows for its species, items and trainers, and the colours of its types.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Pack;
use crate::game::Game;
use crate::game::record::{Kind, Record};
use crate::query::{Context, QueryError};

/// The records whose pictures to find. Each list has exact IDs.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct PicturesRequest {
    /// A form is `ID_1`. One that has no record gets the pictures of its species.
    pub species: Vec<String>,
    /// Items.
    pub items: Vec<String>,
    /// Types of trainer.
    pub trainer_types: Vec<String>,
}

/// Pictures, by the IDs of the request. An ID that the pack lacks is left out.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PicturesReport {
    /// A species may have all three pictures.
    pub species: IndexMap<String, RecordPictures>,
    /// An item has only an icon.
    pub items: IndexMap<String, RecordPictures>,
    /// A type of trainer has only a front.
    pub trainer_types: IndexMap<String, RecordPictures>,
    /// The colour of every type, as `#rrggbb`.
    pub type_colours: IndexMap<String, String>,
}

/// The paths, from the game's folder, of the pictures that exist. A wide picture is a row of square frames.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RecordPictures {
    /// As a foe sees it.
    pub front: Option<String>,
    /// As its own trainer sees it.
    pub back: Option<String>,
    /// As a list shows it.
    pub icon: Option<String>,
    /// The IDs of a species' types, to colour what stands in for a missing picture.
    pub types: Vec<String>,
}

/// Finds pictures as the game's version does. It reads none of them.
pub fn pictures(pack: &Pack, request: &PicturesRequest, _: &Context) -> Result<PicturesReport, QueryError> {
    let game = Game::read(pack);
    let of_each = |kind: Kind, ids: &[String]| {
        let found = |id: &String| Some((id.clone(), RecordPictures::new(&game, find(&game, kind, id)?)));
        ids.iter().filter_map(found).collect()
    };
    let colour = |id: &str| (id.to_owned(), format!("#{}", game.type_colour(id)));
    Ok(PicturesReport {
        species: of_each(Kind::Species, &request.species),
        items: of_each(Kind::Item, &request.items),
        trainer_types: of_each(Kind::TrainerType, &request.trainer_types),
        type_colours: pack.data.types.keys().map(colour).collect(),
    })
}

fn find(game: &Game, kind: Kind, id: &str) -> Option<Record> {
    let without_form = || {
        let (species, form) = id.rsplit_once('_').filter(|_| kind == Kind::Species)?;
        form.parse::<u32>().ok()?;
        kind.find(game.data, species)
    };
    kind.find(game.data, id).or_else(without_form)
}

impl RecordPictures {
    fn new(game: &Game, record: Record) -> Self {
        match record.kind {
            Kind::Species => {
                let types = &game.data.species[record.typed()].types;
                Self {
                    front: game.picture("Front", record),
                    back: game.picture("Back", record),
                    icon: game.picture("Icon", record),
                    types: types.iter().map(|&id| game.data.types.key(id).to_owned()).collect(),
                }
            }
            Kind::Item => Self { icon: game.picture("ItemIcon", record), ..Self::default() },
            _ => Self { front: game.picture("TrainerPicture", record), ..Self::default() },
        }
    }
}
