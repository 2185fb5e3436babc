//! A state written out by name, so that it outlives changes to the layout and to the order of IDs.
//!
//! - A field that has its default is left out, so rules may gain fields.
//! - Restoring checks every name, row and bound: a damaged snapshot is an error, never a wrong state.

use indexmap::IndexMap;
use rulepack_pbs::{Text, text};
use serde::{Deserialize, Serialize};

use crate::declare::CONDITION;
use crate::layout::{TableLayout, bit};
use crate::{Cell, Field, Program, Shape, State, TableId, Ty};

/// The key of a row's conditions. No field can have this name.
const CONDITIONS: &str = "(conditions)";
/// The most cells that a restored state may take.
const MAX_CELLS: usize = 1 << 26;

/// The rows of each table that has any, and the fields of each row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(IndexMap<String, Vec<IndexMap<String, Saved>>>);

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

impl Program {
    /// Writes out a state of this program.
    pub fn snapshot(&self, cells: &[Cell]) -> Snapshot {
        let sizes = (0..).map(TableId).map(|table| (table, self.rows(cells, table).len()));
        let blank = self.new_state(&sizes.take(self.tables.len()).collect::<Vec<_>>());
        let tables =
            (0..).map(TableId).zip(&self.tables).filter(|(_, layout)| !layout.rows(cells).is_empty());
        let save_row = |table, layout: &TableLayout, row| {
            let fields = layout.fields.iter().map(|(name, &field)| {
                (name, self.save_field(cells, row, field), self.save_field(&blank, row, field))
            });
            let mut saved: IndexMap<_, _> = fields
                .filter(|(_, now, usual)| now != usual)
                .map(|(name, now, _)| (name.clone(), now))
                .collect();
            let conditions: Vec<Saved> =
                self.conditions(cells, table, row).map(|name| Saved::Name(name.into())).collect();
            saved.extend((!conditions.is_empty()).then(|| (CONDITIONS.to_owned(), Saved::List(conditions))));
            saved
        };
        Snapshot(
            tables
                .map(|(table, layout)| {
                    (
                        layout.name.clone(),
                        layout.rows(cells).iter().map(|row| save_row(table, layout, row)).collect(),
                    )
                })
                .collect(),
        )
    }

    fn save_field(&self, cells: &[Cell], row: Cell, field: Field) -> Saved {
        let save = |value: Cell| match field.ty {
            Ty::Bool => Saved::Bool(value != 0),
            Ty::Int => Saved::Int(value),
            Ty::Num => match f64::from_bits(value as u64) {
                number if number.is_finite() => Saved::Num(number),
                number => Saved::Name(number.to_string()),
            },
            Ty::Id(kind) => {
                self.id_name(kind, value).map_or(Saved::None(()), |name| Saved::Name(name.into()))
            }
            Ty::Row(table) => self
                .rows(cells, table)
                .index_of(value)
                .map_or(Saved::None(()), |index| Saved::Int(index as i64)),
        };
        match field.shape {
            Shape::One => save(field.get(cells, row)),
            Shape::List(_) => Saved::List(field.list(cells, row).iter().copied().map(save).collect()),
            Shape::Per(kind) => {
                let values = (1..)
                    .zip(self.kinds[kind.index()].names.keys())
                    .map(|(id, name)| (name, field.at(cells, row, id)));
                Saved::Per(
                    values
                        .filter(|(_, value)| *value != 0)
                        .map(|(name, value)| (name.to_string(), save(value)))
                        .collect(),
                )
            }
        }
    }

    /// The state that a snapshot describes.
    pub fn restore(&self, snapshot: &Snapshot) -> Result<State, RestoreError> {
        let (mut sizes, mut total) = (Vec::new(), 0);
        for (name, rows) in &snapshot.0 {
            let table = self.table(name).ok_or_else(|| RestoreError { place: name.clone() })?;
            total += rows.len() * self.tables[table.index()].stride as usize;
            if total > MAX_CELLS {
                return Err(RestoreError { place: name.clone() });
            }
            sizes.push((table, rows.len()));
        }
        let mut state = self.new_state(&sizes);
        for (&(table, _), (name, rows)) in sizes.iter().zip(&snapshot.0) {
            let layout = &self.tables[table.index()];
            for (index, fields) in rows.iter().enumerate() {
                let row = layout.rows(&state).get(index);
                for (key, saved) in fields {
                    let done = match self.field(table, key) {
                        _ if row == 0 => None,
                        Some(field) => self.restore_field(&mut state, row, field, saved),
                        None if key == CONDITIONS => self.restore_conditions(&mut state, layout, row, saved),
                        None => None,
                    };
                    done.ok_or_else(|| RestoreError { place: format!("{name}[{index}].{key}") })?;
                }
            }
        }
        Ok(state)
    }

    fn restore_conditions(
        &self,
        cells: &mut [Cell],
        layout: &TableLayout,
        row: Cell,
        saved: &Saved,
    ) -> Option<()> {
        let Saved::List(names) = saved else { return None };
        for name in names {
            let id = self.restore_value(cells, Ty::Id(CONDITION), name)?;
            let (word, mask) = bit(layout.conditions.iter().position(|&known| known == id)?);
            cells[row as usize + (layout.bits + word) as usize] |= mask;
            cells[(layout.seen() + word) as usize] |= mask;
        }
        Some(())
    }

    fn restore_field(&self, cells: &mut [Cell], row: Cell, field: Field, saved: &Saved) -> Option<()> {
        cells[field.address(row)..][..self.width(field)].fill(0);
        match (field.shape, saved) {
            (Shape::One, saved) => field.set(cells, row, self.restore_value(cells, field.ty, saved)?),
            (Shape::List(_), Saved::List(elements)) => {
                for element in elements {
                    field.push(cells, row, self.restore_value(cells, field.ty, element)?).then_some(())?;
                }
            }
            (Shape::Per(kind), Saved::Per(values)) => {
                for (name, value) in values {
                    let id = self.any_id(kind, name)?;
                    field.set_at(cells, row, id, self.restore_value(cells, field.ty, value)?);
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn restore_value(&self, cells: &[Cell], ty: Ty, saved: &Saved) -> Option<Cell> {
        match (ty, saved) {
            (Ty::Id(_) | Ty::Row(_), Saved::None(())) => Some(0),
            (Ty::Bool, Saved::Bool(value)) => Some((*value).into()),
            (Ty::Int, Saved::Int(value)) => Some(*value),
            (Ty::Num, Saved::Int(value)) => Some((*value as f64).to_bits() as Cell),
            (Ty::Num, Saved::Num(value)) => Some(value.to_bits() as Cell),
            (Ty::Num, Saved::Name(value)) => value.parse().ok().map(|value: f64| value.to_bits() as Cell),
            (Ty::Id(kind), Saved::Name(name)) => self.any_id(kind, name),
            (Ty::Row(table), Saved::Int(index)) => {
                Some(self.rows(cells, table).get(usize::try_from(*index).ok()?)).filter(|&row| row != 0)
            }
            _ => None,
        }
    }
}
