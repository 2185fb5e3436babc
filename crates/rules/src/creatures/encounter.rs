//! Rolls a wild creature from a map's encounter tables.

use rulepack_lang::{Cell, Dice};
use rulepack_pbs::{Data, EncounterBlock, EncounterSlot, EncounterTable, Lang, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::host::{Cast, Host};
use super::{Creature, CreatureError, GameState, Origin, Result, make};
use crate::Rules;
use crate::catalog::cell;

/// Where the player meets a wild creature, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Habitat {
    /// The map's number.
    pub map: u32,
    /// The version of the map's tables. A map that lacks this one uses version 0.
    #[serde(default)]
    pub version: u32,
    /// An encounter type, in any case. If the map has a table of that type for the time of day, the rules use it.
    pub encounter_type: String,
}

impl Habitat {
    /// Version 0 of a map's tables.
    pub fn new(map: u32, encounter_type: impl Into<String>) -> Self {
        Self { map, version: 0, encounter_type: encounter_type.into() }
    }
}

/// A wild creature that the player has met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Encounter {
    /// The creature, ready to battle.
    pub creature: Creature,
    /// The type of the table that it came from.
    pub encounter_type: String,
    /// That table's chance of an encounter in each step, in percent. The game rolls it.
    pub step_chance: u32,
}

/// One line of a table that could be in use.
struct Line<'d> {
    /// Its `EncounterTime`, or `none`.
    time: Cell,
    block: &'d EncounterBlock,
    slot: &'d EncounterSlot,
}

/// Picks a species and a level from a map's tables, and [makes](make) that wild creature.
pub fn encounter(
    rules: &Rules,
    habitat: &Habitat,
    game: &GameState,
    dice: &mut impl Dice,
) -> Result<Encounter> {
    let data = rules.data();
    let fields = &rules.creatures.line;
    let tables = tables_of(data, habitat)?;
    let lines = lines_of(rules, tables, &habitat.encounter_type);
    let mut host = Host::open(rules, Cast { encounter_lines: lines.len(), ..Cast::default() }, game)?;
    let rows = rules.program().rows(&host.state, fields.table);
    for (line, row) in lines.iter().zip(rows.iter()) {
        for (field, value) in [
            (fields.time, line.time),
            (fields.record, cell(line.slot.species)),
            (fields.weight, line.slot.weight.into()),
            (fields.min_level, line.slot.min_level.into()),
            (fields.max_level, line.slot.max_level.into()),
        ] {
            field.set(&mut host.state, row, value);
        }
    }

    let (picked, _) = host.fire(rules.creatures.pick_encounter, &[], Lang::default(), dice)?;
    let Some(index) = rows.index_of(picked) else { return Err(no_table(data, tables, habitat)) };
    let Line { block, slot, .. } = lines[index];
    let level = u32::try_from(fields.level.get(&host.state, picked)).unwrap_or(0);
    let wanted = Creature::new(data.species.key(slot.species), level);
    Ok(Encounter {
        creature: make(rules, &wanted, Origin::Wild, game, dice)?,
        encounter_type: data.encounter_types.key(block.kind).to_owned(),
        step_chance: block.step_chance,
    })
}

fn tables_of<'d>(data: &'d Data, habitat: &Habitat) -> Result<&'d EncounterTable> {
    let map = habitat.map;
    let of_version =
        |version| data.encounters.values().find(|tables| tables.map == map && tables.version == version);
    of_version(habitat.version).or_else(|| of_version(0)).ok_or_else(|| {
        let reason = text!(
            "map {map} has no encounters; give the number of a map in encounters.txt",
            "el mapa {map} no tiene encuentros; indica el número de un mapa de encounters.txt"
        );
        CreatureError::invalid("habitat.map", reason)
    })
}

/// The lines of the table of this type, and of its tables for the times of day.
fn lines_of<'d>(rules: &Rules, tables: &'d EncounterTable, asked: &str) -> Vec<Line<'d>> {
    // Each type that counts, with its `EncounterTime`.
    let mut types = vec![(asked.to_owned(), 0)];
    for (time, name) in rules.program().ids(rules.creatures.times) {
        types.extend(name.strip_prefix("By").map(|ending| (format!("{asked}{ending}"), time)));
    }
    let mut lines = Vec::new();
    for block in &tables.blocks {
        let own_type = rules.data().encounter_types.key(block.kind);
        if let Some(&(_, time)) = types.iter().find(|(name, _)| name.eq_ignore_ascii_case(own_type)) {
            lines.extend(block.slots.iter().map(|slot| Line { time, block, slot }));
        }
    }
    lines
}

fn no_table(data: &Data, tables: &EncounterTable, habitat: &Habitat) -> CreatureError {
    let map = habitat.map;
    let asked = habitat.encounter_type.escape_debug();
    let listed =
        Vec::from_iter(tables.blocks.iter().map(|block| data.encounter_types.key(block.kind))).join(", ");
    let reason = text!(
        "map {map} has no `{asked}` encounters at this hour; use one of its types: {listed}",
        "el mapa {map} no tiene encuentros `{asked}` a esta hora; usa uno de sus tipos: {listed}"
    );
    CreatureError::invalid("habitat.encounter_type", reason)
}
