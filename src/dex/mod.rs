//! A game's own wiki: its pages as plain data, and then as the files of a static site.
//!
//! - A page holds only text and links. The templates in `site/` escape all of it.
//! - Every link goes through [`Builder::link`], which knows which pages exist. So no link is broken.
//! - The site is one flat folder, and asks no server for anything, so it also opens from disk.

mod builder;
mod entries;
mod html;
mod items;
mod moves;
mod page;
mod places;
mod species;
mod trainers;
mod troops;

use indexmap::IndexMap;
use rulepack_base::{Lang, Text, text};
use rulepack_pbs::PackSource;
use rulepack_rules::breeding::Pedigree;

use self::builder::{Builder, Readers};
pub(crate) use self::entries::{entry, index};
pub(crate) use self::html::files;
pub use self::page::{DexKind, DexLink, Page, Piece, Table};
use crate::Pack;
use crate::game::Game;
use crate::game::obtain::Obtainable;
use crate::game::uses::Uses;
use crate::query::{Context, DexRequest, QueryError};

/// One part of the site: a list, and a page for each thing in it.
struct Chapter {
    /// The name of the list's file, without its ending.
    name: &'static str,
    title: Text,
    list: Table,
    pages: Vec<Page>,
}

pub(crate) struct Site {
    title: String,
    lang: Lang,
    chapters: Vec<Chapter>,
    /// For each picture of the site, its file in the game.
    pub pictures: IndexMap<String, String>,
    pub game: PackSource,
}

pub(crate) fn build(pack: &Pack, request: &DexRequest, context: &Context) -> Result<Site, QueryError> {
    let game = Game::read(pack);
    let mut pedigree = Pedigree::for_default_player(pack.playable_rules()?)?;
    let obtainable = Obtainable::new(&game, &mut pedigree)?;
    obtainable.limit(&mut pedigree)?;
    let chains = crate::query::all_chains(&mut pedigree, context)?.chains;
    let uses = Uses::new(&game);
    let readers = Readers::Players { no_spoilers: request.no_spoilers };
    let builder = Builder::new(&game, &uses, &obtainable, context.lang(), readers);

    let mut chapters = vec![
        species::chapter(&builder, &chains),
        moves::chapter(&builder),
        moves::abilities(&builder),
        moves::types(&builder),
        items::chapter(&builder),
        places::chapter(&builder),
        trainers::chapter(&builder),
        troops::chapter(&builder),
    ];
    chapters.retain(|chapter| !chapter.pages.is_empty());
    let title = request.title.clone().unwrap_or_else(|| title_of(&game));
    let source = game.folders.game.clone();
    Ok(Site { title, lang: context.lang(), chapters, pictures: builder.into_pictures(), game: source })
}

/// The title of the game's window, or else the name of its pack.
fn title_of(game: &Game) -> String {
    let ini = game.folders.list("").and_then(|top| top.find("Game.ini"));
    let bytes = ini.and_then(|path| game.folders.game.read(&path).ok()).unwrap_or_default();
    let decoded = rulepack_base::Decoded::new(&bytes);
    let written = decoded.text().lines().find_map(|line| line.strip_prefix("Title=")).map(str::trim);
    let pack_name = &game.pack.stack.layers[game.layer.index()].name;
    written.filter(|title| !title.is_empty()).unwrap_or(pack_name).to_owned()
}

fn name_heading() -> Text {
    text!("Name", "Nombre")
}
