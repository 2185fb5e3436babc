//! `troops show`: the sheet of a troop, a building or a faction.

use rulepack_base::{closest, text};
use rulepack_pbs::{Faction, Id};
use rulepack_rules::troops::{TroopError, TroopId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::named::{NamedId, Reporter};
use super::sheet::TroopSheet;
use crate::Pack;
use crate::query::{Context, QueryError};

/// Whose sheet to give.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TroopsShowRequest {
    /// A troop, a building or a faction. Without one, every troop and building is listed.
    pub name: Option<String>,
}

impl TroopsShowRequest {
    /// A request for this name, or for everyone.
    pub fn new(name: Option<String>) -> Self {
        Self { name }
    }
}

/// What the name stood for.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum TroopsShowReport {
    /// A troop or a building.
    Troop(Box<TroopSheet>),
    /// A faction.
    Faction(FactionReport),
    /// No name was given.
    Everyone(AllTroopsReport),
}

/// A faction and its members.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FactionReport {
    /// Its ID.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// Its description.
    pub description: String,
    /// Its buildings and then its troops.
    pub members: Vec<TroopSheet>,
}

/// All of a pack's factions, troops and buildings.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AllTroopsReport {
    /// The factions.
    pub factions: Vec<NamedId>,
    /// Every troop and then every building.
    pub members: Vec<TroopSheet>,
}

/// Gives one sheet, those of a faction, or all. A troop comes before a faction of the same name.
pub fn troops_show(
    pack: &Pack,
    request: &TroopsShowRequest,
    context: &Context,
) -> Result<TroopsShowReport, QueryError> {
    let reporter = Reporter::of(pack, context)?;
    let Some(name) = &request.name else {
        return everyone(&reporter, context).map(TroopsShowReport::Everyone);
    };
    let factions = &reporter.troops.rules().data().factions;
    match (reporter.troops.find(name), reporter.troops.faction(name)) {
        (Ok(troop), _) => {
            Ok(TroopsShowReport::Troop(Box::new(sheets(&reporter, &[troop], context)?.remove(0))))
        }
        (_, Ok(id)) => faction(&reporter, id, context).map(TroopsShowReport::Faction),
        // Of the two errors, give the one that can suggest a name.
        (_, Err(error)) if closest(name, factions.keys()).is_some() => Err(error.into()),
        (Err(error), _) => Err(error.into()),
    }
}

fn sheets(
    reporter: &Reporter,
    members: &[TroopId],
    context: &Context,
) -> Result<Vec<TroopSheet>, QueryError> {
    reporter.sheets(members, &context.task(members.len() as u64))
}

fn faction(reporter: &Reporter, id: Id<Faction>, context: &Context) -> Result<FactionReport, QueryError> {
    let factions = &reporter.troops.rules().data().factions;
    let named = reporter.of_kind("Faction", factions.key(id));
    Ok(FactionReport {
        id: named.id,
        name: named.name,
        description: factions[id].description.clone(),
        members: sheets(reporter, &reporter.troops.members(id), context)?,
    })
}

fn everyone(reporter: &Reporter, context: &Context) -> Result<AllTroopsReport, QueryError> {
    let all = Vec::from_iter(reporter.troops.ids());
    if all.is_empty() {
        return Err(TroopError::Input(text!(
            "this pack has no troops; write them in PBS/troops.txt, or try the pack `demo`",
            "este paquete no tiene tropas; escríbelas en PBS/troops.txt o prueba el paquete `demo`"
        ))
        .into());
    }
    let factions = reporter.troops.rules().data().factions.keys().map(|key| reporter.of_kind("Faction", key));
    Ok(AllTroopsReport { factions: factions.collect(), members: sheets(reporter, &all, context)? })
}
