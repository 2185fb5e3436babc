//! `show`: one record as it is loaded, with where each value comes from.

use rulepack_base::Span;
use rulepack_pbs::{FieldView, Provenance, RecordView};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Context, QueryError};
use crate::Pack;
use crate::inspect::{LookupError, find_record};

/// Which record to show.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ShowRequest {
    /// A kind of record, in the singular or the plural: `species`, `move`, `trainers` and so on.
    pub kind: String,
    /// Its ID or its name, in any case. A form is `ID,1` or `ID_1`, and a trainer is `TYPE,name`.
    // It is not called `id`, because the protocol keeps that name for the request's own number.
    pub record: String,
}

impl ShowRequest {
    /// A request for this record.
    pub fn new(kind: impl Into<String>, id: impl Into<String>) -> Self {
        Self { kind: kind.into(), record: id.into() }
    }

    /// The record, and its table.
    pub(crate) fn find(&self, pack: &Pack) -> Result<(&'static str, RecordView), QueryError> {
        find_record(&pack.data, &self.kind, &self.record).map_err(|error| {
            let argument = if matches!(error, LookupError::UnknownKind { .. }) { "kind" } else { "record" };
            QueryError::argument(argument, error.text())
        })
    }
}

/// One record.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ShowReport {
    /// Its table in the export.
    pub table: &'static str,
    /// Its ID.
    pub id: String,
    /// The header of the first section that defines it. A name that only scripts define has none.
    pub source: Option<WrittenAt>,
    /// Its fields. A team is given line by line.
    pub fields: Vec<ShownField>,
}

/// One field of a record.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ShownField {
    /// The key.
    pub key: String,
    /// The value. `null` means unset.
    pub value: Value,
    /// How the record came by it: `written`, `inherited`, `default` or `derived`.
    #[schemars(with = "String")]
    pub provenance: Provenance,
    /// Where it is written, if anywhere.
    pub source: Option<WrittenAt>,
}

/// Where something is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WrittenAt {
    /// The file.
    pub file: String,
    /// The line, counted from 1.
    pub line: u32,
    /// The name of the pack that has the file.
    pub layer: String,
}

impl WrittenAt {
    pub(crate) fn new(pack: &Pack, span: Span) -> Self {
        Self {
            file: pack.sources().path(span.file).to_owned(),
            line: pack.sources().line(span),
            layer: pack.stack.layer_of(span).map(|layer| layer.name.clone()).unwrap_or_default(),
        }
    }
}

/// Looks up one record.
pub fn show(pack: &Pack, request: &ShowRequest, _: &Context) -> Result<ShowReport, QueryError> {
    let (table, record) = request.find(pack)?;
    let written_at = |span: Span| WrittenAt::new(pack, span);
    let fields = record.fields.into_iter().flat_map(lines_of).map(|field| ShownField {
        key: field.key,
        value: field.value,
        provenance: field.provenance,
        source: field.span.map(written_at),
    });
    Ok(ShowReport { table, id: record.id, source: record.span.map(written_at), fields: fields.collect() })
}

/// The lines that a field is written on: itself, or its parts if it has any.
fn lines_of(field: FieldView) -> Vec<FieldView> {
    if field.parts.is_empty() { vec![field] } else { field.parts }
}
