//! Gives each field and condition its place in a row, and each table its place in the state.
//!
//! - A row holds its fields by lifetime, shortest first, so ending a lifetime clears one stretch.
//! - After the fields come the links to its `Per` tables, and then one bit for each condition.

use rulepack_base::text;

use super::keys::words;
use super::tables::snake_case;
use super::{CONDITION, ConditionVar, Declarer, Type};
use crate::layout::Size;
use crate::merge::PRELUDE;
use crate::report::{Checked, LIMIT, MISPLACED, Reported, TYPE};
use crate::syntax::{FieldDecl, Name, TypeExpr};
use crate::{Cell, Field, Shape, TableId, Ty};

/// The most cells that the part of the state which the rules fix may take.
const MAX_CELLS: u64 = 1 << 20;

/// A key of `[Vars]`.
struct Var<'s> {
    name: Name<'s>,
    decl: FieldDecl<'s>,
    lifetime: usize,
}

impl<'s> Declarer<'s, '_> {
    pub(super) fn lay_out(&mut self) {
        for name in self.merged.of_kind("Vars").filter_map(|section| section.header.name) {
            // This reports a `[Vars]` section that belongs to no table.
            let _ = self.decls.table(name, self.report);
        }
        for index in 0..self.decls.tables.len() {
            self.lay_out_row(TableId(index as u32));
        }
        for index in 0..self.decls.tables.len() {
            self.link(TableId(index as u32));
        }
        self.lay_out_state();
    }

    /// The module [`crate::layout`] describes the parts of the state.
    fn lay_out_state(&mut self) {
        let tables = &mut self.decls.tables;
        // `none` is address 0. With zeros there for the widest row, `none.hp` reads as 0 with no test.
        let widest_row = tables.values().map(|table| table.layout.stride).max().unwrap_or(0);
        self.decls.results = widest_row + 1;
        let most_values = self.decls.hooks.values().map(|hook| hook.values.len() as u32).max().unwrap_or(0);
        let mut next = u64::from(self.decls.results + most_values);
        for table in tables.values_mut() {
            table.layout.header = next as u32;
            next += u64::from(table.layout.header_size());
        }
        for table in tables.values_mut() {
            if let Size::Fixed { rows, base } = &mut table.layout.size {
                *base = next as u32;
                next += u64::from(*rows) * u64::from(table.layout.stride);
            }
            if next > MAX_CELLS {
                let message = text!(
                    "the state passes {MAX_CELLS} values here",
                    "el estado supera aquí los {MAX_CELLS} valores"
                );
                let help = text!("use fewer rows or shorter lists", "usa menos filas o listas más cortas");
                self.report.advise(LIMIT, table.name.span, message, help);
                break;
            }
        }
        self.decls.fixed = next as u32;
    }

    fn lay_out_row(&mut self, id: TableId) {
        let vars = self.vars_of(id);
        for lifetime in 0..=self.decls.tables[id.index()].ever() {
            for var in vars.iter().filter(|var| var.lifetime == lifetime) {
                let Ok(field) = self.add_field(id, var.name.text.into(), var.name, var.decl.ty) else {
                    continue;
                };
                if let Some(default) = &var.decl.default {
                    self.decls.tables[id.index()].initial.push((field, default.clone()));
                }
            }
            for index in 0..self.decls.conditions.len() {
                let condition = &self.decls.conditions[index];
                if condition.table == Some(id) && condition.lifetime == lifetime {
                    self.lay_out_condition(id, index);
                }
            }
            let table = &mut self.decls.tables[id.index()];
            table.ends.push(table.layout.stride);
        }
        // `[Table,Use]` with `Per = Battler` gives each battler a field `use`.
        for index in 0..self.decls.tables.len() {
            let part = self.decls.tables[index].name;
            if matches!(self.decls.tables[index].layout.size, Size::Per(owner, _) if owner == id)
                && let Ok(field) = self.add_field(id, snake_case(part.text), part, TypeExpr::Plain(part))
            {
                self.decls.tables[index].layout.size = Size::Per(id, field.offset);
            }
        }
        let layout = &mut self.decls.tables[id.index()].layout;
        layout.bits = layout.stride;
        // Even a row with no fields takes a cell, so that each has an address of its own.
        layout.stride = (layout.stride + layout.words()).max(1);
    }

    fn vars_of(&mut self, id: TableId) -> Vec<Var<'s>> {
        let table = &self.decls.tables[id.index()];
        let ever = table.ever();
        let Some(section) = self.merged.sections.get(&["Vars", table.name.text, ""]) else {
            return Vec::new();
        };
        let mut vars = Vec::new();
        for (_, setting) in words(section) {
            let Some(decl) = self.value(setting, |parser| parser.field_decl()) else { continue };
            let is_hosts = setting.first_layer == PRELUDE;
            if decl.flag.or(decl.key).is_some() || (is_hosts && setting.last_layer != PRELUDE) {
                let message = text!(
                    "a variable cannot come from a flag or a key, nor replace one of the host's",
                    "una variable no puede venir de `Flags` ni de una clave, ni sustituir a una del anfitrión"
                );
                self.report.error(MISPLACED, setting.span, message);
            }
            let lifetime =
                if is_hosts && decl.lifetime.is_none() { ever } else { self.lifetime(id, decl.lifetime) };
            vars.push(Var { name: setting.name, decl, lifetime });
        }
        vars
    }

    fn lay_out_condition(&mut self, table: TableId, index: usize) {
        let id = index as Cell + 1;
        let owner = self.decls.kinds[CONDITION.index()].id_name(id);
        let first_cell = self.decls.tables[table.index()].layout.stride;
        for (var, env) in std::mem::take(&mut self.decls.conditions[index].declared) {
            let name = var.name.text;
            if let Ok(field) = self.add_field(table, format!("{owner}.{name}"), var.name, var.ty) {
                let default = var.default.map(|default| (default, env));
                self.decls.conditions[index].vars.push(ConditionVar { name, field, default });
            }
        }
        let layout = &mut self.decls.tables[table.index()].layout;
        let condition = &mut self.decls.conditions[index];
        condition.bit = layout.conditions.len();
        condition.first_cell = first_cell;
        condition.cell_count = layout.stride - first_cell;
        layout.conditions.push(id);
    }

    /// Adds a field at the end of the row so far. Hosts and saves know it as `key`.
    fn add_field(
        &mut self,
        table: TableId,
        key: String,
        name: Name<'s>,
        written: TypeExpr<'s>,
    ) -> Checked<Field> {
        let (ty, shape) = match (self.decls.resolve(written, self.report)?, written) {
            (Type::One(ty), _) => (ty, Shape::One),
            (Type::List(ty), TypeExpr::List(_, Some(bound))) => (ty, Shape::List(bound)),
            (Type::Per(kind, ty), _) => (ty, Shape::Per(kind)),
            (other, _) => return Err(self.unbounded_field(other, written)),
        };
        let cell_count = match shape {
            Shape::One => 1,
            Shape::List(bound) => bound + 1,
            Shape::Per(kind) => self.decls.width(kind) as u32,
        };
        let layout = &mut self.decls.tables[table.index()].layout;
        if u64::from(layout.stride) + u64::from(cell_count) > MAX_CELLS {
            let message = text!("this makes the row too large", "con esto la fila es demasiado grande");
            return Err(self.report.error(LIMIT, name.span, message));
        }
        let field = Field { offset: layout.stride, ty, shape };
        layout.stride += cell_count;
        match layout.fields.insert(key, field) {
            Some(_) => Err(self.report.duplicate(name.text, name.span, name.span)),
            None => Ok(field),
        }
    }

    fn unbounded_field(&mut self, ty: Type, written: TypeExpr<'s>) -> Reported {
        let bounded = match ty {
            Type::Map(Ty::Id(kind), value) => self.decls.show(Type::Per(kind, value)),
            Type::List(element) | Type::Map(_, element) => {
                format!("List<{}, 6>", self.decls.show(Type::One(element)))
            }
            _ => self.decls.show(ty),
        };
        let message = text!(
            "a field cannot be a map or a list with no bound",
            "un campo no puede ser un mapa ni una lista sin tope"
        );
        let help = text!(
            "write a type of a fixed size, such as `{bounded}`",
            "escribe un tipo de tamaño fijo, como `{bounded}`"
        );
        self.report.advise(TYPE, written.span(), message, help)
    }
}
