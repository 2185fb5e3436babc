//! Lists any record's fields without knowing its type: for exporting, showing and comparing.
//!
//! - Keys are spelt as in today's PBS files, and references are given by name.
//! - Hidden records are left out.

use serde_json::{Map, Value};

use crate::data::{EachKind, FORMS_TABLE, KINDS, Record, each_kind};
use crate::schema::Schema;
use crate::{Data, Provenance, Span, Species};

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

pub(crate) fn fields<T: Schema>(record: &T, data: &Data) -> Vec<FieldView> {
    let origin = record.origin();
    let mut fields: Vec<_> = (T::KEYS.iter().enumerate())
        .map(|(index, key)| FieldView {
            key: key.name.to_owned(),
            value: (key.write)(record, data),
            span: origin.place(index).map(|(span, _)| span),
            provenance: origin.place(index).map_or(Provenance::Default, |(_, provenance)| provenance),
            parts: Vec::new(),
        })
        .collect();
    let extras = origin.extras.iter().filter(|extra| T::position(&extra.key).is_none());
    fields
        .extend(extras.map(|extra| FieldView::written(&extra.key, extra.value.as_str().into(), extra.span)));
    fields
}

pub(crate) fn object(fields: impl IntoIterator<Item = FieldView>) -> Value {
    Value::Object(fields.into_iter().map(|field| (field.key, field.value)).collect())
}

struct Lister<'a> {
    data: &'a Data,
    table: &'a str,
    only: Option<&'a str>,
    found: Vec<RecordView>,
}

impl EachKind for Lister<'_> {
    fn visit<T: Record>(&mut self) {
        if self.table != T::KIND.table && self.table != FORMS_TABLE {
            return;
        }
        let registry = T::registry(self.data);
        for (key, record) in registry.keys().zip(registry.values()) {
            let Some((table, id)) = record.listed_as(T::KIND.table, key, self.data) else { continue };
            if table == self.table && self.only.is_none_or(|only| only == id || only == key) {
                let mut fields = fields(record, self.data);
                record.adjust_view(&mut fields, self.data);
                self.found.push(RecordView { id, span: record.origin().header, fields });
            }
        }
    }
}

impl Data {
    /// The names of the tables, in the order of an export. Forms have a table apart from species.
    pub fn tables() -> impl Iterator<Item = &'static str> {
        KINDS.iter().flat_map(|kind| {
            std::iter::once(kind.table).chain((kind.table == Species::KIND.table).then_some(FORMS_TABLE))
        })
    }

    /// The tables that a game's scripts can add names to.
    pub fn scripted_tables() -> impl Iterator<Item = &'static str> {
        KINDS.iter().filter(|kind| kind.class == crate::data::Class::Scripted).map(|kind| kind.table)
    }

    /// The table that files of this base name are read into.
    pub fn table_of_file(file: &str) -> Option<&'static str> {
        let forms = (file == crate::data::FORMS_FILE).then_some(FORMS_TABLE);
        forms.or_else(|| KINDS.iter().find(|kind| kind.file == file).map(|kind| kind.table))
    }

    /// The records of a table, in order. There are none in a table that does not exist.
    pub fn records(&self, table: &str) -> Vec<RecordView> {
        self.list(table, None)
    }

    /// One record of a table. A form answers to both `ID,1` and `ID_1`.
    pub fn record(&self, table: &str, id: &str) -> Option<RecordView> {
        self.list(table, Some(id)).pop()
    }

    fn list(&self, table: &str, only: Option<&str>) -> Vec<RecordView> {
        let mut lister = Lister { data: self, table, only, found: Vec::new() };
        each_kind(&mut lister);
        lister.found
    }

    /// Every table, as a JSON object of records by ID.
    pub fn export(&self) -> Map<String, Value> {
        let table = |name| self.records(name).into_iter().map(|record| (record.id, object(record.fields)));
        Self::tables().map(|name| (name.to_owned(), Value::Object(table(name).collect()))).collect()
    }
}
