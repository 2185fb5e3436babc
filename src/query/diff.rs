//! `diff`: what changed in meaning between two packs.

use rulepack_base::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Context, QueryError};
use crate::Pack;
use crate::inspect::{self, Difference, Status};

/// How to compare two packs.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct DiffRequest {
    /// Also give each changed value as text for people.
    pub plain: bool,
}

impl DiffRequest {
    /// A request for every difference.
    pub fn new() -> Self {
        Self::default()
    }
}

/// What differs between two packs.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DiffReport {
    /// The differences, table by table.
    pub differences: Vec<Difference>,
}

impl DiffReport {
    /// How many differences have this status.
    pub fn count(&self, status: Status) -> usize {
        self.differences.iter().filter(|difference| difference.status == status).count()
    }
}

/// Compares `pack` with the earlier pack `old`, which is required.
pub fn diff(
    pack: &Pack,
    old: Option<&Pack>,
    request: &DiffRequest,
    _: &Context,
) -> Result<DiffReport, QueryError> {
    let Some(old) = old else {
        let reason = text!("give the earlier pack as `old`", "indica el paquete anterior en `old`");
        return Err(QueryError::argument("old", reason));
    };
    let mut differences = inspect::diff(old, pack);
    if request.plain {
        for field in differences.iter_mut().flat_map(|difference| &mut difference.fields) {
            field.plain = Some(field.to_plain());
        }
    }
    Ok(DiffReport { differences })
}
