//! `upgrade` and `export --pbs`: a game's records as the files of version 21.1.

use rulepack_base::text;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{ChangeDetail, ChangeReport};
use crate::Pack;
use crate::changes::ChangeSet;
use crate::inspect::find_table;
use crate::query::{Context, QueryError};

/// How to upgrade a game.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct UpgradeRequest {
    /// How much to tell of the files.
    pub with: ChangeDetail,
}

/// The files of a new folder that holds a game's records in the layout of version 21.1.
pub fn upgrade(pack: &Pack, request: &UpgradeRequest, context: &Context) -> Result<ChangeReport, QueryError> {
    if pack.stack.layers.iter().filter(|layer| !layer.built_in).count() > 1 {
        let reason = text!(
            "this pack extends another folder; upgrade that game by itself, and then name its new folder in `Extends`",
            "este paquete extiende otra carpeta; actualiza ese juego por separado e indica su carpeta nueva en `Extends`"
        );
        return Err(QueryError::argument("pack", reason));
    }
    Ok(ChangeReport::new(crate::upgrade::upgrade(pack)?, request.with, context))
}

/// Which records to write as PBS files.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct ExportPbsRequest {
    /// Only these kinds of record, such as `moves`. If it is empty, all.
    pub only: Vec<String>,
    /// How much to tell of the files.
    pub with: ChangeDetail,
}

/// The files of a new folder that holds a pack's records, joined with those of the folders that it extends.
pub fn export_pbs(
    pack: &Pack,
    request: &ExportPbsRequest,
    context: &Context,
) -> Result<ChangeReport, QueryError> {
    let mut only = Vec::new();
    for kind in &request.only {
        only.push(find_table(kind).map_err(|error| QueryError::argument("only", error.text()))?);
    }
    let mut changes = ChangeSet::default();
    for (name, text) in crate::upgrade::as_pbs(pack, &only) {
        changes.create(format!("PBS/{name}"), text);
    }
    Ok(ChangeReport::new((changes, Vec::new()), request.with, context))
}
