//! Lists the records of any table by its name.
//!
//! - Hidden records are left out.

use serde_json::{Map, Value};

use crate::data::{Class, EachKind, FORMS_FILE, FORMS_TABLE, KINDS, each_kind};
use crate::kinds::Behaviour;
use crate::view::{fields, object};
use crate::{Data, RecordView, Species};

struct Lister<'a> {
    data: &'a Data,
    table: &'a str,
    /// The one ID to list, if not all are wanted.
    only: Option<&'a str>,
    found: Vec<RecordView>,
}

impl<T: Behaviour> EachKind<T> for Lister<'_> {
    fn visit(&mut self) {
        // Forms have no registry of their own, so the species' registry is searched for them.
        let holds_table = self.table == T::KIND.table || self.table == FORMS_TABLE && T::KIND.is::<Species>();
        if !holds_table {
            return;
        }
        let registry = T::registry(self.data);
        for (key, record) in registry.keys().zip(registry.values()) {
            let Some((table, id)) = record.listed_as(key, self.data) else { continue };
            let is_wanted = self.only.is_none_or(|only| only == id || only == key);
            if table == self.table && is_wanted {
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
        let mut tables = Vec::new();
        for kind in KINDS {
            tables.push(kind.table);
            if kind.is::<Species>() {
                tables.push(FORMS_TABLE);
            }
        }
        tables.into_iter()
    }

    /// The tables that a game's scripts can add names to.
    pub fn scripted_tables() -> impl Iterator<Item = &'static str> {
        KINDS.iter().filter(|kind| kind.class == Class::Scripted).map(|kind| kind.table)
    }

    /// The table that files of this base name are read into.
    pub fn table_of_file(file: &str) -> Option<&'static str> {
        if file == FORMS_FILE {
            return Some(FORMS_TABLE);
        }
        KINDS.iter().find(|kind| kind.file == file).map(|kind| kind.table)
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
        let mut tables = Map::new();
        for name in Self::tables() {
            let records = self.records(name).into_iter().map(|record| (record.id, object(record.fields)));
            tables.insert(name.to_owned(), Value::Object(records.collect()));
        }
        tables
    }
}
