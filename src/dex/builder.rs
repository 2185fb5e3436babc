//! What every chapter of the wiki needs: which pages exist, links to them, pictures, and tables of ways.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use rulepack_base::{Lang, Text, text};
use rulepack_pbs::{Data, Id, Species, plain_name};

use super::page::{Cell, DexKind, DexLink, Page, Piece, Table, listed, plain};
use crate::game::obtain::{How, Obtainable, Way};
use crate::game::record::{Kind, Record};
use crate::game::uses::{User, Uses};
use crate::game::words::spaced;
use crate::game::{Game, MapLabel, RecordLabel};

/// How much of an ID goes into a file's name.
const LONGEST_SLUG: usize = 60;

/// Who the pages are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Readers {
    /// They read a static site, which has its own copies of the pictures.
    Players { no_spoilers: bool },
    /// They have the game's folder, and also see what no player can reach.
    Makers,
}

pub(super) struct Builder<'g> {
    pub game: &'g Game<'g>,
    pub data: &'g Data,
    pub uses: &'g Uses<'g>,
    pub obtainable: &'g Obtainable<'g>,
    pub lang: Lang,
    readers: Readers,
    /// The file of each record that has a page. It is empty for makers.
    files: BTreeMap<Record, String>,
    /// The maps that have a page.
    pub maps: BTreeSet<u32>,
    /// For each of the game's pictures that is used, its path in the site.
    pictures: RefCell<IndexMap<String, String>>,
    /// The icon of each record that was asked for.
    icons: RefCell<BTreeMap<Record, Option<String>>>,
    taken_names: RefCell<BTreeSet<String>>,
}

impl<'g> Builder<'g> {
    pub fn new(
        game: &'g Game,
        uses: &'g Uses,
        obtainable: &'g Obtainable,
        lang: Lang,
        readers: Readers,
    ) -> Self {
        let mut builder = Self {
            game,
            data: game.data,
            uses,
            obtainable,
            lang,
            readers,
            files: BTreeMap::new(),
            maps: BTreeSet::new(),
            pictures: RefCell::default(),
            icons: RefCell::default(),
            taken_names: RefCell::default(),
        };
        for kind in DexKind::ALL.into_iter().filter_map(DexKind::of_records) {
            for record in kind.records(game.data) {
                if builder.is_shown(record) {
                    let file = match readers {
                        Readers::Players { .. } => {
                            builder.new_file(kind.name(), record.id(game.data), "html")
                        }
                        Readers::Makers => String::new(),
                    };
                    builder.files.insert(record, file);
                }
            }
        }
        let shown_ways =
            obtainable.all_ways().filter(|(record, way)| builder.has_page(*record) && builder.shows(way));
        let mut maps: BTreeSet<_> =
            shown_ways.filter_map(|(_, way)| Some(way.map.as_ref()?.number)).collect();
        maps.extend(builder.records(Kind::Trainer).flat_map(|trainer| builder.maps_of(trainer)));
        if readers == Readers::Makers {
            // A table that is still empty needs a page to be filled in from.
            maps.extend(game.data.encounters.values().map(|table| table.map));
        }
        builder.maps = maps;
        builder
    }

    fn hides_spoilers(&self) -> bool {
        self.readers == Readers::Players { no_spoilers: true }
    }

    fn is_shown(&self, record: Record) -> bool {
        match record.kind {
            Kind::Trainer => !self.hides_spoilers(),
            Kind::Species => {
                let species = &self.data.species[record.typed()];
                !self.hides_spoilers()
                    || !self.game.facts.list("SpoilerFlags").any(|flag| species.has_flag(flag))
            }
            Kind::Type => !self.data.types[record.typed()].is_pseudo_type,
            _ => !record.is_hidden(self.data),
        }
    }

    /// Whether a way is one to tell the readers of.
    pub fn shows(&self, way: &Way) -> bool {
        if self.readers == Readers::Makers {
            return true;
        }
        let is_spoiler = way.event.is_some() && way.how != How::Shop;
        let is_from_hidden =
            way.from.as_ref().and_then(|from| from.record).is_some_and(|from| !self.has_page(from));
        way.is_possible && !is_from_hidden && !(self.hides_spoilers() && is_spoiler)
    }

    /// A file name that is the same on every system, and that no other file of the site has.
    pub fn new_file(&self, prefix: &str, id: &str, ending: &str) -> String {
        let plain_letter = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
        let slug: String = plain_name(id).chars().map(plain_letter).take(LONGEST_SLUG).collect();
        let prefix = prefix.to_lowercase();
        let mut taken = self.taken_names.borrow_mut();
        let mut name = format!("{prefix}-{slug}.{ending}");
        if taken.contains(&name) {
            // No slug has `_`, and no two calls see the same count.
            name = format!("{prefix}-{slug}_{}.{ending}", taken.len());
        }
        taken.insert(name.clone());
        name
    }

    pub fn into_pictures(self) -> IndexMap<String, String> {
        self.pictures.into_inner().into_iter().map(|(source, copy)| (copy, source)).collect()
    }

    pub fn say(&self, text: Text) -> String {
        text.say(self.lang)
    }

    /// An ID such as that of an egg group, in the pack's words for this language if it has any.
    pub fn word(&self, kind: &str, id: &str) -> String {
        match self.game.facts.word(self.lang, kind, id) {
            Some(word) => word.to_owned(),
            None => spaced(id),
        }
    }

    /// What the pack's rules call an ID in this language.
    pub fn name_in_rules(&self, kind: &str, id: &str) -> String {
        let rules = self.game.pack.rules.as_ref();
        rules.map_or_else(|| id.to_owned(), |rules| rules.display_name(kind, id, self.lang))
    }

    pub fn has_page(&self, record: Record) -> bool {
        self.files.contains_key(&record)
    }

    /// The records of one kind that have a page.
    pub fn records(&self, kind: Kind) -> impl Iterator<Item = Record> {
        kind.records(self.data).filter(|&record| self.has_page(record))
    }

    /// A record's page, with nothing on it yet but its name.
    pub fn page(&self, record: Record) -> Page {
        Page { file: self.files[&record].clone(), title: record.name(self.data), ..Page::default() }
    }

    /// A record's picture of one sort: the site's copy, or for makers the game's own file.
    pub fn picture(&self, sort: &str, record: Record) -> Option<String> {
        let source = self.game.picture(sort, record)?;
        if self.readers == Readers::Makers {
            return Some(source);
        }
        let mut pictures = self.pictures.borrow_mut();
        let copy = pictures.entry(source).or_insert_with_key(|source| {
            let (stem, ending) = crate::game::media::split(source).1.rsplit_once('.').unwrap_or_default();
            let ending: String = ending.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
            format!("pictures/{}", self.new_file(sort, stem, &ending))
        });
        Some(copy.clone())
    }

    /// A record's name, as a link if it has a page. A species that is left out is not named.
    pub fn link(&self, record: impl Into<Record>) -> Piece {
        let record = record.into();
        let mut piece = Piece::from(record.name(self.data));
        match (self.files.get(&record), self.readers) {
            (None, _) if record.kind == Kind::Species => return "???".into(),
            (None, _) => {}
            (Some(file), Readers::Players { .. }) => piece.link = Some(file.clone()),
            (Some(_), Readers::Makers) => {
                let kind = DexKind::ALL.into_iter().find(|kind| kind.of_records() == Some(record.kind));
                piece.entry = kind.map(|kind| DexLink { kind, id: record.id(self.data).to_owned() });
            }
        }
        if record.kind == Kind::Type {
            piece.colour = Some(self.game.type_colour(record.id(self.data)).to_owned());
        }
        piece
    }

    /// Like [`link`](Self::link), with the icon of a species or an item.
    pub fn icon_link(&self, record: impl Into<Record>) -> Piece {
        let record = record.into();
        let find = || match record.kind {
            Kind::Species if self.has_page(record) => self.picture("Icon", record),
            Kind::Item => self.picture("ItemIcon", record),
            _ => None,
        };
        let icon = self.icons.borrow_mut().entry(record).or_insert_with(find).clone();
        Piece { icon, ..self.link(record) }
    }

    pub fn links<T: Into<Record>>(&self, records: impl IntoIterator<Item = T>) -> Cell {
        listed(records.into_iter().map(|record| self.link(record)))
    }

    pub fn label_link(&self, label: &RecordLabel) -> Piece {
        label.record.map_or_else(|| label.name.clone().into(), |record| self.link(record))
    }

    pub fn map_name(&self, map: &MapLabel) -> String {
        if map.name.is_empty() { self.say(text!("Map {}", "Mapa {}", map.number)) } else { map.name.clone() }
    }

    pub fn map_link(&self, number: u32) -> Piece {
        let mut piece = Piece::from(self.map_name(&self.game.map_label(number)));
        match self.readers {
            _ if !self.maps.contains(&number) => {}
            Readers::Players { .. } => piece.link = Some(map_file(number)),
            Readers::Makers => piece.entry = Some(DexLink { kind: DexKind::Places, id: number.to_string() }),
        }
        piece
    }

    /// The maps on which a player can meet a trainer. Makers also get those that are out of reach.
    pub fn maps_of(&self, trainer: Record) -> BTreeSet<u32> {
        let mut maps = BTreeSet::new();
        for found in self.uses.of(trainer) {
            if let User::Event(mention) = found.user
                && (self.readers == Readers::Makers || self.game.is_reached(mention.site))
            {
                maps.extend(self.game.world.files[mention.site.file].map);
            }
        }
        maps
    }

    pub fn table<const COLUMNS: usize>(
        &self,
        title: Text,
        headings: [Text; COLUMNS],
        rows: impl IntoIterator<Item = [Cell; COLUMNS]>,
    ) -> Table {
        let headings = headings.map(|heading| self.say(heading)).into();
        Table {
            title: self.say(title),
            headings,
            rows: rows.into_iter().map(Vec::from).collect(),
            is_grid: false,
        }
    }

    /// A table of labels and values, without those that have no value.
    pub fn facts(&self, title: Text, facts: impl IntoIterator<Item = (Text, Cell)>) -> Table {
        let given = facts.into_iter().filter(|(_, value)| !value.is_empty());
        let rows = given.map(|(label, value)| vec![plain(self.say(label)), value]).collect();
        Table { title: self.say(title), rows, ..Table::default() }
    }

    /// A card for each of the records that has a page.
    pub fn cards(&self, title: Text, records: impl IntoIterator<Item = Record>) -> Table {
        let shown = records.into_iter().filter(|&record| self.has_page(record));
        let rows = shown.map(|record| vec![vec![self.icon_link(record)], self.types_of(record)]).collect();
        Table { title: self.say(title), rows, is_grid: true, ..Table::default() }
    }

    fn types_of(&self, record: Record) -> Cell {
        if record.kind != Kind::Species {
            return Vec::new();
        }
        let id: Id<Species> = record.typed();
        self.links(self.data.species[id].types.iter().copied())
    }

    /// What sort a way is, and what it asks for.
    pub fn how(&self, way: &Way) -> Cell {
        let mut cell = match (way.how, &way.method) {
            (How::Wild, Some(method)) => plain(self.word("EncounterType", method)),
            (How::Evolution, Some(method)) => plain(self.word("EvolutionMethod", method)),
            (How::Held, Some(key)) => plain(self.word("Key", key)),
            (how, _) => plain(self.say(how.text())),
        };
        cell.extend(way.parameter.clone().map(Piece::from));
        cell.extend(way.needs.iter().map(|needed| self.label_link(needed)));
        if way.version > 0 {
            cell.push(self.say(text!("(later, {})", "(más adelante, {})", way.version)).into());
        }
        cell
    }

    /// The ways to get a record that are worth showing. Eggs, and what an event only names, are shown if there is no other.
    pub fn shown_ways(&self, record: Record) -> Vec<&'g Way> {
        let mut ways: Vec<_> = self.obtainable.ways(record).iter().filter(|way| self.shows(way)).collect();
        let is_plain = |way: &&Way| !matches!(way.how, How::Event | How::Egg);
        if ways.iter().any(|way| way.is_possible && is_plain(way)) {
            ways.retain(is_plain);
        }
        // Two events on one map look the same to a reader.
        ways.dedup_by(|next, way| {
            way.event.is_some() && (way.how, &way.map, way.levels) == (next.how, &next.map, next.levels)
        });
        ways
    }

    pub fn ways(&self, title: Text, record: Record) -> Table {
        let rows = self.shown_ways(record).into_iter().map(|way| {
            let on_map = way.map.as_ref().map(|map| self.map_link(map.number));
            let place = on_map.or_else(|| way.from.as_ref().map(|from| self.label_link(from)));
            let mut how = self.how(way);
            how.extend((!way.is_possible).then(|| self.say(out_of_reach()).into()));
            [Vec::from_iter(place), how, levels(way), plain(way.chance_text(self.lang))]
        });
        let headings = [
            text!("Where", "Dónde"),
            text!("How", "Cómo"),
            text!("Level", "Nivel"),
            text!("Chance", "Prob."),
        ];
        self.table(title, headings, rows)
    }
}

/// What is said of a way or a map that no player can use.
pub(super) fn out_of_reach() -> Text {
    text!("(out of reach)", "(fuera de alcance)")
}

pub(super) fn map_file(number: u32) -> String {
    format!("map-{number}.html")
}

/// A way's levels, with a hyphen that keeps them on one line.
pub(super) fn levels(way: &Way) -> Cell {
    plain(way.level_text().replace('-', "\u{2011}"))
}
