//! `where`, `learners` and `uses`: questions about one record.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EventPlace, RecordLabel, Way};
use crate::Pack;
use crate::game::Game;
use crate::game::obtain::Obtainable;
use crate::game::record::{Kind, Record};
use crate::game::uses::{User, Uses};
use crate::inspect::find_one_of;
use crate::query::{Context, QueryError};

/// One record.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RecordRequest {
    /// Its ID or its name, in any case.
    pub record: String,
    /// Its kind, such as `item`. It is needed only where records of two kinds share the ID or the name.
    #[serde(default)]
    pub kind: Option<String>,
}

impl RecordRequest {
    /// A request for the record with this ID or name.
    pub fn new(record: impl Into<String>) -> Self {
        Self { record: record.into(), kind: None }
    }

    pub(in crate::query) fn find(&self, pack: &Pack, kinds: &[Kind]) -> Result<Record, QueryError> {
        let found = find_one_of(&pack.data, kinds, self.kind.as_deref(), &self.record);
        found.map_err(|error| QueryError::argument("record", error.text()))
    }
}

/// The ways to get a species or an item.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WhereReport {
    /// The species or the item.
    pub record: RecordLabel,
    /// Whether a player can get it. It is `null` if the game has nothing that would tell.
    pub is_obtainable: Option<bool>,
    /// Whether the game's maps were there to read. If not, gifts and shops are not among the ways.
    pub has_events: bool,
    /// The ways, with the possible ones first.
    pub ways: Vec<Way>,
    /// The other forms of a species that have ways of their own.
    pub other_forms: Vec<RecordLabel>,
}

/// Says where a species or an item is found.
pub fn where_found(pack: &Pack, request: &RecordRequest, _: &Context) -> Result<WhereReport, QueryError> {
    let record = request.find(pack, &[Kind::Species, Kind::Item])?;
    let game = Game::read(pack);
    let obtainable = Obtainable::of(&game)?;
    let mut other_forms = Vec::new();
    if record.kind == Kind::Species {
        let species = &pack.data.species;
        let forms =
            species.ids().filter(|&id| species[id].base == species[record.typed()].base).map(Record::from);
        other_forms.extend(forms.filter(|&form| form != record && !obtainable.ways(form).is_empty()));
    }
    Ok(WhereReport {
        record: game.label(record),
        is_obtainable: obtainable.knows(record.kind).then(|| obtainable.has(record)),
        has_events: game.has_events(),
        ways: obtainable.ways(record).to_vec(),
        other_forms: other_forms.into_iter().map(|form| game.label(form)).collect(),
    })
}

/// Who can learn a move.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LearnersReport {
    /// The move.
    pub record: RecordLabel,
    /// The items that teach it.
    pub machines: Vec<RecordLabel>,
    /// The events that teach it.
    pub tutors: Vec<Way>,
    /// Each species, and each form with a list of its own.
    pub learners: Vec<Learner>,
}

/// One species that can learn a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Learner {
    /// The species or the form.
    pub species: RecordLabel,
    /// The levels at which it learns it. 0 is on evolving, and -1 only from the move reminder.
    pub levels: Vec<i32>,
    /// Whether a machine or a tutor can teach it.
    pub is_taught: bool,
    /// Whether it is one of its egg moves.
    pub is_egg_move: bool,
    /// Whether a player can get the species, as far as the game tells.
    pub is_obtainable: bool,
}

/// Says who can learn a move, and how.
pub fn learners(pack: &Pack, request: &RecordRequest, _: &Context) -> Result<LearnersReport, QueryError> {
    let record = request.find(pack, &[Kind::Move])?;
    let game = Game::read(pack);
    Ok(LearnersReport::new(&game, &Uses::new(&game), &Obtainable::of(&game)?, record))
}

impl LearnersReport {
    pub(crate) fn new(game: &Game, uses: &Uses, obtainable: &Obtainable, record: Record) -> Self {
        let id = record.typed();
        let mut learners = Vec::new();
        for user in uses.users(record, Kind::Species) {
            let species = &game.data.species[user.typed()];
            let learner = Learner {
                species: game.label(user),
                levels: species
                    .moves
                    .iter()
                    .filter(|&&(_, learned)| learned == id)
                    .map(|&(level, _)| level)
                    .collect(),
                is_taught: species.tutor_moves.contains(&id),
                is_egg_move: species.egg_moves.contains(&id),
                is_obtainable: obtainable.has(user),
            };
            // A species may name the move only in an evolution.
            if !learner.levels.is_empty() || learner.is_taught || learner.is_egg_move {
                learners.push(learner);
            }
        }
        let machines = uses.users(record, Kind::Item).into_iter().map(|item| game.label(item)).collect();
        Self { record: game.label(record), machines, tutors: obtainable.ways(record).to_vec(), learners }
    }
}

/// All that names a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UsesReport {
    /// The record.
    pub record: RecordLabel,
    /// Whether the game's maps were there to read.
    pub has_events: bool,
    /// Its uses: first by other records, and then by events.
    pub uses: Vec<RecordUse>,
}

/// One place that names a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RecordUse {
    /// The record that names it, unless an event does.
    pub by: Option<RecordLabel>,
    /// That record's key.
    pub key: Option<&'static str>,
    /// The event that names it.
    pub event: Option<EventPlace>,
    /// The file.
    pub file: String,
    /// The line, counted from 1. In an event, it is the line of the script.
    pub line: u32,
    /// The text of that line, in an event.
    pub script: Option<String>,
}

/// Lists the records and the events that name a record.
pub fn uses(pack: &Pack, request: &RecordRequest, _: &Context) -> Result<UsesReport, QueryError> {
    let record = request.find(pack, Kind::ALL)?;
    let game = Game::read(pack);
    let sources = pack.sources();
    let mut uses = Vec::new();
    for found in Uses::new(&game).of(record) {
        let mut one =
            RecordUse { by: None, key: None, event: None, file: String::new(), line: 0, script: None };
        if let Some((key, span)) = found.key {
            one.key = Some(key);
            one.file = sources.path(span.file).to_owned();
            one.line = sources.line(span);
        }
        match found.user {
            User::Record(user) => one.by = Some(game.label(user)),
            User::Section { table, id } => one.by = Some(game.section_label(table, id)),
            User::Event(mention) => {
                let (line, script) = mention.line();
                one.event = Some(game.event_place(mention.site));
                one.file = game.folders.game.shown_path(&game.world.files[mention.site.file].path);
                one.line = line;
                one.script = Some(script.to_owned());
            }
        }
        uses.push(one);
    }
    Ok(UsesReport { record: game.label(record), has_events: game.has_events(), uses })
}
