//! A pack's own fields that views show.

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field, Ty};
use serde_json::Value;

use super::{Declaration, Unusable};
use crate::battle::board::Board;

pub(crate) struct Shown {
    name: String,
    field: Field,
}

impl Shown {
    pub(super) fn find(declared: Declaration<'_>, table: &str) -> Result<Self, Unusable> {
        Ok(Self { name: declared.name.to_owned(), field: declared.plain_field(table)? })
    }
}

impl Board<'_> {
    /// The fields of a row by name, without those that are `false`, 0 or `none`.
    pub fn shown(self, fields: &[Shown], row: Cell) -> IndexMap<String, Value> {
        let set = fields.iter().filter(|shown| self.is(shown.field, row));
        set.map(|shown| (shown.name.clone(), self.json(shown.field, row))).collect()
    }

    /// The cells of those fields.
    pub fn shown_cells(self, fields: &[Shown], row: Cell) -> impl Iterator<Item = Cell> {
        fields.iter().map(move |shown| self.get(shown.field, row))
    }

    pub(super) fn json(self, field: Field, row: Cell) -> Value {
        match field.ty {
            Ty::Bool => self.is(field, row).into(),
            Ty::Id(_) => self.name(field, row).into(),
            _ => self.get(field, row).into(),
        }
    }
}
