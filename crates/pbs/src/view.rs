//! Any record's fields, for code that does not know its type: for exporting, showing and comparing.
//!
//! - Keys are spelt as in today's PBS files, and references are given by name.

use serde_json::Value;

use crate::schema::Schema;
use crate::{Data, Provenance, Span};

/// One field of a record.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldView {
    /// The key.
    pub key: String,
    /// The resolved value. `null` means unset.
    pub value: Value,
    /// Where the value is written, which also tells its layer. `None` if it is written nowhere.
    pub span: Option<Span>,
    /// How the record came by the value.
    pub provenance: Provenance,
    /// The lines that it is made of, if it has several with keys of their own, as a team has.
    pub parts: Vec<FieldView>,
}

impl FieldView {
    pub(crate) fn written(key: &str, value: Value, span: Span) -> Self {
        Self {
            key: key.to_owned(),
            value,
            span: Some(span),
            provenance: Provenance::Written,
            parts: Vec::new(),
        }
    }

    pub(crate) fn derived(key: &str, value: Value, span: Option<Span>) -> Self {
        Self { key: key.to_owned(), value, span, provenance: Provenance::Derived, parts: Vec::new() }
    }
}

/// One record of any kind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecordView {
    /// The record's key in its table.
    pub id: String,
    /// The header of the first section that defines it. `None` for a name that only scripts define.
    pub span: Option<Span>,
    /// Its fields in schema order, then keys that the schema lacks, as text.
    pub fields: Vec<FieldView>,
}

/// The fields of a record in the order of its keys, and then the entries whose keys are unknown.
pub(crate) fn fields<T: Schema>(record: &T, data: &Data) -> Vec<FieldView> {
    let origin = record.origin();
    let mut fields = Vec::with_capacity(T::KEYS.len());
    for (index, key) in T::KEYS.iter().enumerate() {
        let place = origin.place(index);
        fields.push(FieldView {
            key: key.name.to_owned(),
            value: (key.write)(record, data),
            span: place.map(|(span, _)| span),
            provenance: place.map_or(Provenance::Default, |(_, provenance)| provenance),
            parts: Vec::new(),
        });
    }
    for extra in &origin.extras {
        if T::position(&extra.key).is_none() {
            fields.push(FieldView::written(&extra.key, extra.value.as_str().into(), extra.span));
        }
    }
    fields
}

/// The fields as one JSON object.
pub(crate) fn object(fields: impl IntoIterator<Item = FieldView>) -> Value {
    Value::Object(fields.into_iter().map(|field| (field.key, field.value)).collect())
}
