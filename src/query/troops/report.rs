//! `troops report`: the table, every match-up and the bestiary.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rulepack_base::text;
use rulepack_rules::troops::{Arena, Army, Fight, FightOptions, HitSetup, TroopId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fight::FightReport;
use super::hit::TroopsHitReport;
use super::long;
use super::named::{NamedId, Reporter};
use super::sheet::TroopSheet;
use super::table::AttackCell;
use crate::Pack;
use crate::query::{Context, QueryError, Task};

/// The most troops and buildings in one report. Its size grows with the square of their number.
pub const MAX_REPORTED_TROOPS: usize = 300;
/// About how many units a fight at equal cost has.
const UNITS_IN_A_DUEL: u64 = 25;

/// A value for each row and each column. Every row has the same columns.
pub type NamedGrid<T> = IndexMap<NamedId, IndexMap<NamedId, T>>;

/// What a report is to cover.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TroopsReportRequest {
    /// The factions whose troops and buildings to cover. Without any, it covers all.
    pub faction: Vec<String>,
    /// The one part to work out. The others are left empty.
    pub only: Option<TroopsReportPart>,
}

impl TroopsReportRequest {
    /// A request for the whole report of the whole pack.
    pub fn new() -> Self {
        Self::default()
    }
}

/// A part of the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum TroopsReportPart {
    /// The damage of each troop's hit on each other.
    Matchups,
    /// The percent of its HP that the row keeps (or, below 0, the column) after a fight at equal cost.
    Fights,
    /// The attack table, in percent.
    Table,
    /// The bestiary.
    Troops,
}

/// All about a pack's troops.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopsReport {
    /// The attack table, by attack type and then by armour type.
    pub table: NamedGrid<AttackCell>,
    /// Each hit, by attacker and then by defender.
    pub hits: NamedGrid<TroopsHitReport>,
    /// Each fight at equal cost, by troop and then by foe.
    pub margins: NamedGrid<EqualCostFight>,
    /// The sheet of each troop and building.
    pub members: Vec<TroopSheet>,
    /// The members by faction, and then those of no faction.
    #[serde(skip)]
    pub groups: Vec<FactionGroup>,
    /// The name of the pack.
    #[serde(skip)]
    pub pack_name: String,
}

/// A fight of two kinds of troop at equal cost. JSON has only its margin.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
#[non_exhaustive]
pub struct EqualCostFight {
    /// The share of its HP that the winner keeps: above 0 if that is the first army, and 0 for a draw.
    pub margin: f64,
    /// The fight.
    #[serde(skip)]
    pub fight: FightReport,
}

/// The members of one faction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FactionGroup {
    /// The faction, unless these have none.
    pub faction: Option<NamedId>,
    /// Its description.
    pub description: String,
    /// The places of its members in [`TroopsReport::members`].
    pub members: Vec<usize>,
}

/// Works out the report, or one part of it.
pub fn troops_report(
    pack: &Pack,
    request: &TroopsReportRequest,
    context: &Context,
) -> Result<TroopsReport, QueryError> {
    let reporter = Reporter::of(pack, context)?;
    let members = members(&reporter, &request.faction)?;
    let wants = |part| request.only.is_none_or(|only| only == part);
    let mut attackers = Vec::new();
    let mut fighters = Vec::new();
    let mut listed = Vec::new();
    for &id in &members {
        let record = reporter.troops.record(id);
        if wants(TroopsReportPart::Matchups) && (record.attack_type.is_some() || !record.weapons.is_empty()) {
            attackers.push(id);
        }
        if wants(TroopsReportPart::Fights) && reporter.can_fight(id) {
            fighters.push(id);
        }
        if wants(TroopsReportPart::Troops) {
            listed.push(id);
        }
    }

    // A row of hits, a fight and a sheet each take about the same time.
    let pairs = pairs(&fighters);
    let task = context.task((attackers.len() + pairs.len() + listed.len()) as u64);
    Ok(TroopsReport {
        table: if wants(TroopsReportPart::Table) { reporter.table()? } else { NamedGrid::new() },
        hits: hits(&reporter, &attackers, &members, &task)?,
        margins: duels(&reporter, &fighters, &pairs, &task)?,
        members: reporter.sheets(&listed, &task)?,
        groups: groups(&reporter, &listed),
        pack_name: pack.stack.layers.last().map(|layer| layer.name.clone()).unwrap_or_default(),
    })
}

/// The members of these factions, or everyone, in data order.
fn members(reporter: &Reporter, factions: &[String]) -> Result<Vec<TroopId>, QueryError> {
    let mut chosen = Vec::new();
    for name in factions {
        chosen.extend(reporter.troops.members(reporter.troops.faction(name)?));
    }
    let members =
        Vec::from_iter(reporter.troops.ids().filter(|id| factions.is_empty() || chosen.contains(id)));
    if members.len() > MAX_REPORTED_TROOPS {
        let count = members.len();
        let reason = text!(
            "a report holds {MAX_REPORTED_TROOPS} troops and buildings, and there are {count}; choose some with `--faction`",
            "un informe admite {MAX_REPORTED_TROOPS} tropas y edificios, y hay {count}; elige algunos con `--faction`"
        );
        return Err(QueryError::argument("faction", reason));
    }
    Ok(members)
}

fn hits(
    reporter: &Reporter,
    attackers: &[TroopId],
    members: &[TroopId],
    task: &Task,
) -> Result<NamedGrid<TroopsHitReport>, QueryError> {
    let rows = long::for_each(attackers, |&attacker| {
        task.advance(1)?;
        let mut row = IndexMap::new();
        for &defender in members {
            row.insert(reporter.troop(defender), reporter.hit(HitSetup::Troops(attacker, defender))?);
        }
        Ok((reporter.troop(attacker), row))
    })?;
    Ok(NamedGrid::from_iter(rows))
}

/// Each pair once. Swapping two armies mirrors their fight, so the other half need not be played.
fn pairs(fighters: &[TroopId]) -> Vec<[TroopId; 2]> {
    let mut pairs = Vec::new();
    for (at, &first) in fighters.iter().enumerate() {
        pairs.extend(fighters[at..].iter().map(|&second| [first, second]));
    }
    pairs
}

fn duels(
    reporter: &Reporter,
    fighters: &[TroopId],
    pairs: &[[TroopId; 2]],
    task: &Task,
) -> Result<NamedGrid<EqualCostFight>, QueryError> {
    let arena = Arena::new(&reporter.troops, UNITS_IN_A_DUEL * pairs.len() as u64);
    let played = long::for_each(pairs, |&[first, second]| {
        task.advance(1)?;
        let [own, foe] = reporter.troops.at_equal_cost([first, second])?;
        let fight = arena.fight([&own, &foe], &FightOptions::default())?;
        let forward = duel(reporter, [&own, &foe], &fight);
        let backward = duel(reporter, [&foe, &own], &fight.mirrored());
        // For a troop against itself the two keys are one, and the later entry stands.
        Ok([((second, first), backward), ((first, second), forward)])
    })?;

    // The keys sort in data order, which is that of the rows and the columns.
    let sorted = BTreeMap::from_iter(played.into_iter().flatten());
    let mut grid =
        NamedGrid::from_iter(fighters.iter().map(|&troop| (reporter.troop(troop), IndexMap::new())));
    for ((row, column), duel) in sorted {
        grid[&reporter.troop(row)].insert(reporter.troop(column), duel);
    }
    Ok(grid)
}

fn duel(reporter: &Reporter, armies: [&Army; 2], fight: &Fight) -> EqualCostFight {
    let margin = fight.winner.map_or(0.0, |side| {
        let squad = &fight.squads[side][0];
        let full_hp = f64::from(squad.count) * reporter.troops.record(squad.troop).hit_points;
        let share = squad.hp / full_hp;
        if side == 0 { share } else { -share }
    });
    EqualCostFight { margin, fight: reporter.fight(armies, fight) }
}

pub(super) fn groups(reporter: &Reporter, members: &[TroopId]) -> Vec<FactionGroup> {
    let factions = &reporter.troops.rules().data().factions;
    let place = |troop: TroopId| members.iter().position(|&member| member == troop);
    let mut groups = Vec::new();
    for (id, faction) in factions.iter() {
        groups.push(FactionGroup {
            faction: Some(reporter.of_kind("Faction", factions.key(id))),
            description: faction.description.clone(),
            members: reporter.troops.members(id).into_iter().filter_map(place).collect(),
        });
    }
    let has_faction = |at: &usize| groups.iter().any(|group| group.members.contains(at));
    let rest = (0..members.len()).filter(|at| !has_faction(at)).collect();
    groups.push(FactionGroup { faction: None, description: String::new(), members: rest });
    groups.retain(|group| !group.members.is_empty());
    groups
}
