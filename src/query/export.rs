//! `export`: a pack's records, with defaults and inherited values filled in.

use indexmap::IndexMap;
use rulepack_pbs::{Data, RecordView};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::{Context, QueryError};
use crate::Pack;
use crate::inspect::find_table;

/// Which records to give.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct ExportRequest {
    /// Only these kinds of record, such as `moves`. If it is empty, all.
    pub only: Vec<String>,
}

impl ExportRequest {
    /// A request for every record.
    pub fn new() -> Self {
        Self::default()
    }
}

/// A pack's records. In JSON it has each table by name, each record by ID, and each value by key.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
#[non_exhaustive]
pub struct ExportReport {
    /// The records of each table, in order.
    #[serde(serialize_with = "as_objects")]
    #[schemars(with = "IndexMap<String, IndexMap<String, IndexMap<String, Value>>>")]
    pub tables: IndexMap<&'static str, Vec<RecordView>>,
}

/// Lists a pack's records.
pub fn export(pack: &Pack, request: &ExportRequest, context: &Context) -> Result<ExportReport, QueryError> {
    let mut only = Vec::new();
    for kind in &request.only {
        only.push(find_table(kind).map_err(|error| QueryError::argument("only", error.text()))?);
    }
    let mut tables = IndexMap::new();
    for table in Data::tables().filter(|table| only.is_empty() || only.contains(table)) {
        context.check_cancel()?;
        tables.insert(table, pack.data.records(table));
    }
    Ok(ExportReport { tables })
}

fn as_objects<S: Serializer>(
    tables: &IndexMap<&'static str, Vec<RecordView>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tables.iter().map(|(table, records)| (table, by_id(records))))
}

fn by_id(records: &[RecordView]) -> IndexMap<&str, IndexMap<&str, &Value>> {
    let mut by_id = IndexMap::new();
    for record in records {
        // A plugin's key may be written twice. As for any other key, the last value counts.
        let values = record.fields.iter().map(|field| (field.key.as_str(), &field.value));
        by_id.insert(record.id.as_str(), values.collect());
    }
    by_id
}
