//! The defaults of a row's fields, and `reset`, which puts them back.

use rulepack_base::text;

use super::build::{ELEMENTS, LENGTH, binary, int, load, seq, store_in};
use super::{Lowerer, Value};
use crate::aliases::Sort;
use crate::declare::{Table, Type};
use crate::ir::{Binary, Node};
use crate::report::{Checked, Reported, Sought, TYPE};
use crate::syntax::{Call, Expr, ExprKind, Name};
use crate::{Cell, Shape, Ty};

impl<'d, 's> Lowerer<'d, 's> {
    /// The offset and the value of each cell of a row that does not start at 0.
    pub(super) fn starting_cells(&mut self, table: &'d Table<'s>) -> Vec<(u32, Cell)> {
        let mut cells = Vec::new();
        for (field, default) in &table.initial {
            // `Int per Stat from 1` has one default for all its values.
            let ty = match field.shape {
                Shape::List(_) => Type::List(field.ty),
                Shape::One | Shape::Per(_) => Type::One(field.ty),
            };
            let Ok(value) = self.constant(default, None, ty) else { continue };
            match field.shape {
                Shape::One => cells.push((field.offset, value)),
                Shape::Per(kind) => {
                    for id in 1..self.decls.width(kind) as u32 {
                        cells.push((field.offset + id, value));
                    }
                }
                Shape::List(bound) => {
                    let elements = self.rom.elements(&int(value)).unwrap_or_default();
                    if elements.len() > bound as usize {
                        let message =
                            text!("this is longer than the list's bound", "esto supera el tope de la lista");
                        self.report.error(TYPE, default.span, message);
                    }
                    cells.push((field.offset + LENGTH, elements.len() as Cell));
                    cells.extend((field.offset + ELEMENTS..).zip(elements.iter().copied()));
                }
            }
        }
        cells.retain(|(_, value)| *value != 0);
        cells
    }

    /// `reset(b, round)`. A row holds its shortest-lived fields first, so this clears one stretch at its
    /// start.
    pub(super) fn reset(&mut self, call: &'d Call<'s>) -> Checked<Node> {
        let given = call.arrange(&["holder", "lifetime"], self.report)?;
        let holder = given[0].ok_or_else(|| call.lacks("holder", self.report))?;
        let mut steps = Vec::new();
        let Value { node, ty: Type::One(Ty::Row(table_id)), .. } = self.row_argument(holder, &mut steps)?
        else {
            return Err(Reported);
        };
        let row = self.present(node, holder.span, &mut steps);
        let table = &self.decls.tables[table_id.index()];
        let lifetime = match given[1] {
            Some(named) => self.lifetime_named(table, named)?,
            None => table.lifetimes.len(),
        };

        let count = table.ends[lifetime];
        if count > 0 {
            steps.push(Node::Clear { base: Box::new(row.clone()), offset: 0, count, table: Some(table_id) });
        }
        for &(at, value) in self.defaults.get(table_id.index()).into_iter().flatten() {
            if at < count {
                steps.push(store_in(Some(table_id), row.clone(), at, int(value)));
            }
        }

        let mut ended = table.layout.conditions.clone();
        ended.retain(|&id| self.condition(id).lifetime <= lifetime);
        for (word, mask) in self.masks(table_id, &ended) {
            let at = table.layout.bits + word;
            let remaining = binary(Binary::BitAnd, load(row.clone(), at), int(!mask));
            steps.push(store_in(Some(table_id), row.clone(), at, remaining));
        }
        Ok(seq(steps))
    }

    fn lifetime_named(&mut self, table: &Table<'s>, expr: &Expr<'s>) -> Checked<usize> {
        let name = match expr.kind {
            ExprKind::Name(name) => self.current(Sort::Lifetime, name),
            _ => Name { text: "", span: expr.span },
        };
        self.report.position(Sought::Lifetime, name, table.lifetimes.iter().copied())
    }
}
