//! A state written out by name, so that it outlives changes to the layout and to the order of IDs.
//!
//! - A field that has its default is left out, so rules may gain fields.
//! - Restoring checks every name, row and bound. What does not fit is reported, and never written.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rulepack_base::{Text, text};
use serde::{Deserialize, Serialize};

use crate::declare::CONDITION;
use crate::{Cell, Field, KindId, Program, Shape, State, TableId, Ty};

/// The key of a row's conditions. No field can have this name.
const CONDITIONS: &str = "(conditions)";
/// The most cells that a restored state may take.
const MAX_CELLS: usize = 1 << 26;

/// The rows of each table that has any, and the fields of each row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(IndexMap<String, Vec<SavedRow>>);

type SavedRow = IndexMap<String, Saved>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Saved {
    None(()),
    Bool(bool),
    /// A number, or the index of a row.
    Int(i64),
    Num(f64),
    /// An ID, or a number that JSON cannot hold.
    Name(String),
    List(Vec<Saved>),
    Per(IndexMap<String, Saved>),
}

impl Snapshot {
    /// Leaves out each table but `kept` whose rows all have their defaults. One that the host sizes comes
    /// back with no rows.
    #[must_use]
    pub fn without_blank_tables(mut self, kept: &str) -> Self {
        self.0.retain(|name, rows| name == kept || rows.iter().any(|row| !row.is_empty()));
        self
    }
}

/// A snapshot holds something that these rules have no place for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub struct RestoreError {
    /// The table, row and field, such as `Table[2].field`.
    pub place: String,
}

impl RestoreError {
    /// The error, worded for users.
    pub fn text(&self) -> Text {
        let place = self.place.escape_debug();
        text!(
            "the saved `{place}` does not fit these rules; load it with the pack that saved it",
            "el valor guardado `{place}` no encaja en estas reglas; cárgalo con el paquete que lo guardó"
        )
    }
}

/// A saved value that was left out of a restored state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Misfit {
    /// Its table.
    pub table: String,
    /// The index of its row and the name of its field, unless the whole table was left out.
    pub field: Option<(usize, String)>,
    /// Why it was left out.
    pub cause: MisfitCause,
}

/// Why a saved value was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MisfitCause {
    /// The rules have no such table, row, field or condition.
    NoPlace,
    /// The field has another type.
    OtherType,
    /// It names an ID that this kind lacks.
    UnknownId(KindId, String),
    /// It points to a row that does not exist, or is too long for its list.
    OutOfRange,
}

impl From<Misfit> for RestoreError {
    fn from(Misfit { table, field, .. }: Misfit) -> Self {
        match field {
            Some((row, name)) => Self { place: format!("{table}[{row}].{name}") },
            None => Self { place: table },
        }
    }
}

impl Program {
    fn table_ids(&self) -> impl Iterator<Item = TableId> + use<> {
        (0..self.tables.len() as u32).map(TableId)
    }

    /// Writes out a state of this program.
    pub fn snapshot(&self, cells: &[Cell]) -> Snapshot {
        let sizes: Vec<_> = self.table_ids().map(|table| (table, self.rows(cells, table).len())).collect();
        let blank = self.new_state(&sizes);
        let mut tables = IndexMap::new();
        for table in self.table_ids() {
            let rows = self.rows(cells, table);
            if !rows.is_empty() {
                let saved = rows.iter().map(|row| self.save_row(cells, &blank, table, row));
                tables.insert(self.table_name(table).to_owned(), saved.collect());
            }
        }
        Snapshot(tables)
    }

    fn save_row(&self, cells: &[Cell], blank: &[Cell], table: TableId, row: Cell) -> SavedRow {
        let mut saved = SavedRow::new();
        for (name, &field) in &self.tables[table.index()].fields {
            let value = self.save_field(cells, row, field);
            if value != self.save_field(blank, row, field) {
                saved.insert(name.clone(), value);
            }
        }
        let conditions: Vec<_> =
            self.conditions(cells, table, row).map(|name| Saved::Name(name.into())).collect();
        if !conditions.is_empty() {
            saved.insert(CONDITIONS.to_owned(), Saved::List(conditions));
        }
        saved
    }

    fn save_field(&self, cells: &[Cell], row: Cell, field: Field) -> Saved {
        let save = |value: Cell| self.save_value(cells, field.ty, value);
        match field.shape {
            Shape::One => save(field.get(cells, row)),
            Shape::List(_) => Saved::List(field.list(cells, row).iter().copied().map(save).collect()),
            Shape::Per(kind) => {
                let mut values = IndexMap::new();
                for (id, name) in (1..).zip(self.kinds[kind.index()].names.keys()) {
                    let value = field.at(cells, row, id);
                    if value != 0 {
                        values.insert(name.to_string(), save(value));
                    }
                }
                Saved::Per(values)
            }
        }
    }

    fn save_value(&self, cells: &[Cell], ty: Ty, value: Cell) -> Saved {
        let none = Saved::None(());
        match ty {
            Ty::Bool => Saved::Bool(value != 0),
            Ty::Int => Saved::Int(value),
            Ty::Num => match f64::from_bits(value as u64) {
                number if number.is_finite() => Saved::Num(number),
                number => Saved::Name(number.to_string()),
            },
            Ty::Id(kind) => self.id_name(kind, value).map_or(none, |name| Saved::Name(name.into())),
            Ty::Row(table) => {
                self.rows(cells, table).index_of(value).map_or(none, |index| Saved::Int(index as i64))
            }
        }
    }

    /// The kind and the name of every ID that a state holds, conditions included.
    pub fn ids_held<'a>(&'a self, cells: &'a [Cell]) -> BTreeSet<(&'a str, &'a str)> {
        let mut held = BTreeSet::new();
        for table in self.table_ids() {
            for row in self.rows(cells, table).iter() {
                let conditions = self.conditions(cells, table, row);
                held.extend(conditions.map(|name| (self.kind_name(CONDITION), name)));
                for &field in self.tables[table.index()].fields.values() {
                    let Ty::Id(kind) = field.ty else { continue };
                    let ids = match field.shape {
                        Shape::List(_) => field.list(cells, row),
                        _ => &cells[field.address(row)..][..self.width(field)],
                    };
                    let names = ids.iter().filter_map(|&id| self.id_name(kind, id));
                    held.extend(names.map(|name| (self.kind_name(kind), name)));
                }
            }
        }
        held
    }

    /// The state that a snapshot describes. Anything that does not fit is an error.
    pub fn restore(&self, snapshot: &Snapshot) -> Result<State, RestoreError> {
        let (state, misfits) = self.restore_what_fits(snapshot)?;
        match misfits.into_iter().next() {
            Some(misfit) => Err(misfit.into()),
            None => Ok(state),
        }
    }

    /// The state that a snapshot describes, under rules that may have changed, and what was left out of it.
    /// It fails only for a snapshot that is too large.
    pub fn restore_what_fits(&self, snapshot: &Snapshot) -> Result<(State, Vec<Misfit>), RestoreError> {
        let mut state = self.new_state(&self.sizes_in(snapshot)?);
        let mut misfits = Vec::new();
        for (name, rows) in &snapshot.0 {
            let Some(table) = self.table(name) else {
                misfits.push(Misfit { table: name.clone(), field: None, cause: MisfitCause::NoPlace });
                continue;
            };
            for (index, fields) in rows.iter().enumerate() {
                let row = self.rows(&state, table).get(index);
                for (key, saved) in fields {
                    let mut restorer = Restorer { program: self, cells: &mut state, row, causes: Vec::new() };
                    restorer.entry(table, key, saved);
                    for cause in restorer.causes {
                        let field = Some((index, key.clone()));
                        misfits.push(Misfit { table: name.clone(), field, cause });
                    }
                }
            }
        }
        Ok((state, misfits))
    }

    fn sizes_in(&self, snapshot: &Snapshot) -> Result<Vec<(TableId, usize)>, RestoreError> {
        let mut sizes = Vec::new();
        let mut cell_count = 0;
        for (name, rows) in &snapshot.0 {
            let Some(table) = self.table(name) else { continue };
            cell_count += rows.len() * self.tables[table.index()].stride as usize;
            if cell_count > MAX_CELLS {
                return Err(RestoreError { place: name.clone() });
            }
            sizes.push((table, rows.len()));
        }
        Ok(sizes)
    }
}

/// Writes one saved field into a row, and notes each part of it that does not fit.
struct Restorer<'a> {
    program: &'a Program,
    cells: &'a mut [Cell],
    row: Cell,
    causes: Vec<MisfitCause>,
}

impl Restorer<'_> {
    fn entry(&mut self, table: TableId, key: &str, saved: &Saved) {
        match self.program.field(table, key) {
            // The rules fix this table's size, and it has fewer rows than it had.
            _ if self.row == 0 => self.causes.push(MisfitCause::NoPlace),
            Some(field) => self.field(field, saved),
            None if key == CONDITIONS => self.conditions(table, saved),
            None => self.causes.push(MisfitCause::NoPlace),
        }
    }

    fn conditions(&mut self, table: TableId, saved: &Saved) {
        let Saved::List(names) = saved else { return self.causes.push(MisfitCause::OutOfRange) };
        let layout = &self.program.tables[table.index()];
        for name in names {
            let Some(id) = self.value(Ty::Id(CONDITION), name) else { continue };
            if layout.mark(self.cells, self.row, id).is_none() {
                self.causes.push(MisfitCause::NoPlace);
            }
        }
    }

    fn field(&mut self, field: Field, saved: &Saved) {
        match (field.shape, saved) {
            (Shape::One, saved) => {
                if let Some(value) = self.value(field.ty, saved) {
                    field.set(self.cells, self.row, value);
                }
            }
            (Shape::List(_), Saved::List(elements)) => {
                self.clear(field);
                for element in elements {
                    if let Some(value) = self.value(field.ty, element)
                        && !field.push(self.cells, self.row, value)
                    {
                        return self.causes.push(MisfitCause::OutOfRange);
                    }
                }
            }
            (Shape::Per(kind), Saved::Per(values)) => {
                self.clear(field);
                for (name, saved) in values {
                    let Some(id) = self.program.any_id(kind, name) else {
                        self.causes.push(MisfitCause::NoPlace);
                        continue;
                    };
                    if let Some(value) = self.value(field.ty, saved) {
                        field.set_at(self.cells, self.row, id, value);
                    }
                }
            }
            _ => self.causes.push(MisfitCause::OtherType),
        }
    }

    fn clear(&mut self, field: Field) {
        self.cells[field.address(self.row)..][..self.program.width(field)].fill(0);
    }

    fn value(&mut self, ty: Ty, saved: &Saved) -> Option<Cell> {
        let num = |value: f64| value.to_bits() as Cell;
        let value = match (ty, saved) {
            (Ty::Id(_) | Ty::Row(_), Saved::None(())) => Ok(0),
            (Ty::Bool, Saved::Bool(value)) => Ok((*value).into()),
            (Ty::Int, Saved::Int(value)) => Ok(*value),
            (Ty::Num, Saved::Int(value)) => Ok(num(*value as f64)),
            (Ty::Num, Saved::Num(value)) => Ok(num(*value)),
            (Ty::Num, Saved::Name(value)) => value.parse().map(num).map_err(|_| MisfitCause::OtherType),
            (Ty::Id(kind), Saved::Name(name)) => {
                self.program.any_id(kind, name).ok_or_else(|| MisfitCause::UnknownId(kind, name.clone()))
            }
            (Ty::Row(table), Saved::Int(index)) => {
                let rows = self.program.rows(self.cells, table);
                let row = usize::try_from(*index).map_or(0, |index| rows.get(index));
                if row == 0 { Err(MisfitCause::OutOfRange) } else { Ok(row) }
            }
            _ => Err(MisfitCause::OtherType),
        };
        match value {
            Ok(value) => Some(value),
            Err(cause) => {
                self.causes.push(cause);
                None
            }
        }
    }
}
