//! `troops table`: attack types against armour types.

use indexmap::IndexMap;
use rulepack_base::text;
use rulepack_rules::troops::{Edge, TroopError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::NamedGrid;
use super::named::Reporter;
use crate::Pack;
use crate::query::{Context, QueryError};

/// Asks for the attack table. It has no options.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopsTableRequest {}

impl TroopsTableRequest {
    /// The one request that there is.
    pub fn new() -> Self {
        Self::default()
    }
}

/// The attack table, as the rules read it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopsTableReport {
    /// Each cell, by attack type and then by armour type.
    pub table: NamedGrid<AttackCell>,
}

/// One cell of the attack table. JSON has only its percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
#[non_exhaustive]
pub struct AttackCell {
    /// The percent of its damage that the attack deals. There is none if the rules allow no such hit.
    pub percent: Option<f64>,
    /// Whether that is strong or weak.
    #[serde(skip)]
    pub edge: Option<Edge>,
}

/// Reads the attack table. A pack without one is an error.
pub fn troops_table(
    pack: &Pack,
    _request: &TroopsTableRequest,
    context: &Context,
) -> Result<TroopsTableReport, QueryError> {
    let table = Reporter::of(pack, context)?.table()?;
    if table.values().all(IndexMap::is_empty) {
        return Err(TroopError::Input(text!(
            "this pack has no attack table; add `--rules standard`, or write attack_types.txt and armor_types.txt",
            "este paquete no tiene tabla de ataques; añade `--rules standard` o escribe attack_types.txt y armor_types.txt"
        ))
        .into());
    }
    Ok(TroopsTableReport { table })
}

impl Reporter<'_> {
    pub(super) fn table(&self) -> Result<NamedGrid<AttackCell>, TroopError> {
        let data = self.troops.rules().data();
        let mut table = NamedGrid::new();
        for attack in data.attack_types.ids() {
            let mut row = IndexMap::new();
            for armor in data.armor_types.ids() {
                let hit = self.troops.cell(attack, armor)?;
                let percent = hit.as_ref().map(|hit| hit.percent);
                row.insert(self.armor(armor), AttackCell { percent, edge: hit.map(|hit| hit.edge) });
            }
            table.insert(self.attack(attack), row);
        }
        Ok(table)
    }
}
