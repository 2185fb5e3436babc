//! `unobtainable` and `unused`: the records that a player cannot get, and those that nothing names.

use rulepack_base::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RecordLabel;
use crate::Pack;
use crate::game::Game;
use crate::game::obtain::Obtainable;
use crate::game::record::{Kind, Record};
use crate::game::uses::Uses;
use crate::inspect::find_table;
use crate::query::{Context, QueryError};

/// Which kinds of record to list.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct LeftoverRequest {
    /// Only these kinds, such as `items`. If it is empty, all that the game can tell of.
    pub only: Vec<String>,
}

/// Records that are left over, by kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LeftoverReport {
    /// Whether the game's maps were there to read. If not, the kinds that only events would tell of are left out.
    pub has_events: bool,
    /// Each kind that was looked at.
    pub kinds: Vec<LeftoverGroup>,
}

/// The leftovers of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LeftoverGroup {
    /// Their table in an export.
    pub table: &'static str,
    /// How many records of this kind the game has. Forms are not counted.
    pub total: usize,
    /// Those that are left over.
    pub records: Vec<RecordLabel>,
}

/// Lists the species and the items that a player cannot get.
pub fn unobtainable(
    pack: &Pack,
    request: &LeftoverRequest,
    _: &Context,
) -> Result<LeftoverReport, QueryError> {
    let mut kinds = request.kinds(&[Kind::Species, Kind::Item])?;
    let game = Game::read(pack);
    let obtainable = Obtainable::of(&game)?;
    kinds.retain(|&kind| obtainable.knows(kind));
    Ok(report(&game, &kinds, |record| obtainable.has(record)))
}

/// Lists the records that no other record and no event names.
pub fn unused(pack: &Pack, request: &LeftoverRequest, _: &Context) -> Result<LeftoverReport, QueryError> {
    use Kind::{Ability, Item, Move, Species, Trainer, TrainerType, Type};
    let mut kinds = request.kinds(&[Species, Item, Move, Ability, Type, TrainerType, Trainer])?;
    let game = Game::read(pack);
    let uses = Uses::new(&game);
    kinds.retain(|kind| game.has_events() || !matches!(kind, Item | Trainer));
    Ok(report(&game, &kinds, |record| !uses.of(record).is_empty()))
}

impl LeftoverRequest {
    fn kinds(&self, allowed: &[Kind]) -> Result<Vec<Kind>, QueryError> {
        let mut kinds = Vec::new();
        for word in &self.only {
            let table = find_table(word).map_err(|error| QueryError::argument("only", error.text()))?;
            let Some(kind) = Kind::of_table(table).filter(|kind| allowed.contains(kind)) else {
                let list = Vec::from_iter(allowed.iter().map(|kind| kind.table())).join(", ");
                return Err(QueryError::argument(
                    "only",
                    text!("use one of {list}", "usa uno de estos: {list}"),
                ));
            };
            kinds.push(kind);
        }
        Ok(if kinds.is_empty() { allowed.to_vec() } else { kinds })
    }
}

fn report(game: &Game, kinds: &[Kind], is_kept: impl Fn(Record) -> bool) -> LeftoverReport {
    let data = game.data;
    let species_of = |record: Record| match record.kind {
        Kind::Species => data.species[record.typed()].base.into(),
        _ => record,
    };
    let is_the_games = |record: &Record| {
        let layer = record.header(data).and_then(|header| game.pack.stack.layer_of(header));
        layer.is_some() && !record.is_hidden(data) && species_of(*record) == *record
    };
    let mut groups = Vec::new();
    for &kind in kinds {
        // One form is enough for its species.
        let kept = std::collections::BTreeSet::from_iter(
            kind.records(data).filter(|&record| is_kept(record)).map(species_of),
        );
        let all: Vec<_> = kind.records(data).filter(is_the_games).collect();
        let records = all.iter().filter(|record| !kept.contains(record)).map(|&record| game.label(record));
        groups.push(LeftoverGroup { table: kind.table(), total: all.len(), records: records.collect() });
    }
    LeftoverReport { has_events: game.has_events(), kinds: groups }
}
