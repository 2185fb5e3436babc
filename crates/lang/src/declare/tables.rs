//! Tables, their fields and conditions, and the address of each.
//!
//! - A row holds its fields by lifetime, shortest first, so ending a lifetime clears one stretch.

use rulepack_base::text;

use super::keys::words;
use super::{CONDITION, Declarer, Decls, Handler, Scoped, Type};
use crate::aliases::{NO_OWNER, Sort};
use crate::layout::{Size, TableLayout};
use crate::merge::{Ordered, PRELUDE};
use crate::report::{Checked, LIMIT, MISPLACED, TYPE};
use crate::syntax::{Expr, Name, Param, TypeExpr};
use crate::{Cell, Field, Shape, TableId, Ty};

/// The most cells that the part of the state which the rules fix may take.
const MAX_CELLS: u64 = 1 << 20;

pub(crate) struct Table<'s> {
    pub name: Name<'s>,
    pub layout: TableLayout,
    /// The name of its one row, if it is `Single`.
    pub single: Option<String>,
    pub default: bool,
    pub clock: Option<Name<'s>>,
    pub lifetimes: Vec<&'s str>,
    lasts: Option<Name<'s>>,
    /// Where each lifetime's fields end, and then those that only a whole `reset` ends.
    pub ends: Vec<u32>,
    pub forwards: Option<Field>,
    pub links: Vec<Field>,
    pub watched: Vec<Field>,
    pub initial: Vec<(Field, Expr<'s>)>,
}

#[derive(Default)]
pub(crate) struct Condition<'s> {
    /// Absent if its section has an error.
    pub table: Option<TableId>,
    pub bit: usize,
    pub lifetime: usize,
    pub declared: Vec<Scoped<Param<'s>>>,
    /// Each variable's name, field and default.
    pub vars: Vec<(&'s str, Field, Option<Scoped<Expr<'s>>>)>,
    /// The offset and the number of its variables' cells.
    pub cells: (u32, u32),
    pub expire: Vec<Handler<'s>>,
}

impl<'s> Decls<'s> {
    /// A table, then the one that it `Forwards` to, and so on. Each comes once, even if they form a circle.
    pub fn forwarding_chain(&self, first: TableId) -> Vec<&Table<'s>> {
        let mut chain = vec![&self.tables[first.index()]];
        while let Some(Field { ty: Ty::Row(next), .. }) = chain.last().and_then(|table| table.forwards) {
            let next = &self.tables[next.index()];
            if chain.iter().any(|table| table.name.text == next.name.text) {
                break;
            }
            chain.push(next);
        }
        chain
    }
}

impl<'s> Declarer<'s, '_> {
    pub(super) fn table_names(&mut self) {
        for name in self.merged.of_kind("Table").filter_map(|section| section.header.name) {
            if self.decls.kinds.contains_key(name.text) {
                self.report.duplicate(name.text, name.span, name.span);
            }
            let layout = TableLayout {
                name: name.text.into(),
                size: Size::Host,
                stride: 0,
                header: 0,
                fields: Ordered::default(),
                bits: 0,
                conditions: Vec::new(),
                defaults: Vec::new(),
            };
            let table = Table {
                name,
                layout,
                single: None,
                default: false,
                clock: None,
                lifetimes: Vec::new(),
                lasts: None,
                ends: Vec::new(),
                forwards: None,
                links: Vec::new(),
                watched: Vec::new(),
                initial: Vec::new(),
            };
            self.decls.tables.insert(name.text, table);
        }
    }

    pub(super) fn table_keys(&mut self) {
        let merged = self.merged;
        for section in merged.of_kind("Table") {
            let Some(name) = section.header.name else { continue };
            let single = self.key(section, "Single", |p| p.boolean()) == Some(true);
            let rows = if single { Some(1) } else { self.key(section, "Rows", |p| p.bound()) };
            let owner = self
                .key(section, "Per", |p| p.name())
                .and_then(|owner| self.decls.table(owner, self.report).ok());
            let size = match (rows, owner) {
                (Some(rows), None) => Size::Fixed { rows, base: 0 },
                (None, Some(owner)) if Some(owner.index()) < self.decls.tables.get_index_of(name.text) => {
                    Size::Per(owner, 0)
                }
                (None, None) if section.layer == PRELUDE => Size::Host,
                _ => {
                    let message = text!(
                        "a table needs one of `Rows`, `Single` and `Per`, and `Per` names a table declared earlier",
                        "una tabla necesita una clave entre `Rows`, `Single` y `Per`, y `Per` nombra una tabla anterior"
                    );
                    self.report.error(MISPLACED, name.span, message);
                    Size::Host
                }
            };
            let clock = self.key(section, "Clock", |p| p.name()).map(|hook| self.current(Sort::Hook, hook));
            if let Some(clock) = clock.filter(|clock| !self.decls.hooks.contains_key(clock.text)) {
                self.report.unknown(text!("hook", "un gancho"), clock, self.decls.hooks.keys().copied());
            }
            let default = self.key(section, "Default", |p| p.boolean()) == Some(true);
            let lifetimes = self.names_of(section, "Lifetimes", Sort::Lifetime, NO_OWNER);
            let lasts =
                self.key(section, "Lasts", |p| p.name()).map(|name| self.current(Sort::Lifetime, name));
            let table = &mut self.decls.tables[name.text];
            (table.layout.size, table.clock, table.default, table.lasts) = (size, clock, default, lasts);
            table.lifetimes = lifetimes.iter().map(|lifetime| lifetime.text).collect();
            table.single = single.then(|| snake_case(name.text));
        }
    }

    /// A lifetime's place: after the named ones come the unnamed one and `ever`.
    pub(super) fn lifetime(&mut self, table: TableId, stated: Option<Name<'s>>) -> usize {
        let stated = stated.map(|name| self.current(Sort::Lifetime, name));
        let table = &self.decls.tables[table.index()];
        let named = table.lifetimes.len();
        match stated.or(table.lasts) {
            None => named,
            Some(Name { text: "ever", .. }) => named + 1,
            Some(name) => table.lifetimes.iter().position(|known| *known == name.text).unwrap_or_else(|| {
                self.report.unknown(text!("lifetime", "una duración"), name, table.lifetimes.iter().copied());
                named
            }),
        }
    }

    pub(super) fn lay_out(&mut self) {
        for name in self.merged.of_kind("Vars").filter_map(|section| section.header.name) {
            let _ = self.decls.table(name, self.report);
        }
        for index in 0..self.decls.tables.len() {
            self.lay_out_row(TableId(index as u32));
        }
        for index in 0..self.decls.tables.len() {
            self.link(TableId(index as u32));
        }
        let tables = &mut self.decls.tables;
        let values = self.decls.hooks.values().map(|hook| hook.values.len() as u32).max().unwrap_or(0);
        self.decls.results = tables.values().map(|table| table.layout.stride).max().unwrap_or(0) + 1;
        let mut next = u64::from(self.decls.results + values);
        for table in tables.values_mut() {
            table.layout.header = next as u32;
            next += 2 + u64::from(table.layout.words());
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
                self.report.advise(
                    LIMIT,
                    table.name.span,
                    message,
                    text!("use fewer rows or shorter lists", "usa menos filas o listas más cortas"),
                );
                break;
            }
        }
        self.decls.fixed = next as u32;
    }

    fn lay_out_row(&mut self, id: TableId) {
        let merged = self.merged;
        let table = &self.decls.tables[id.index()];
        let (name, ever) = (table.name.text, table.lifetimes.len() + 1);
        let mut vars = Vec::new();
        for (_, setting) in merged.sections.get(&["Vars", name, ""]).into_iter().flat_map(words) {
            let Some(decl) = self.value(setting, |p| p.field_decl()) else { continue };
            let hosts = setting.layers.0 == PRELUDE;
            if decl.flag.or(decl.key).is_some() || (hosts && setting.layers.1 != PRELUDE) {
                let message = text!(
                    "a variable cannot come from a flag or a key, nor replace one of the host's",
                    "una variable no puede venir de `Flags` ni de una clave, ni sustituir a una del anfitrión"
                );
                self.report.error(MISPLACED, setting.span, message);
            }
            let lifetime =
                if hosts && decl.lifetime.is_none() { ever } else { self.lifetime(id, decl.lifetime) };
            vars.push((lifetime, setting.name, decl));
        }
        for lifetime in 0..=ever {
            for (_, name, decl) in vars.iter().filter(|var| var.0 == lifetime) {
                if let (Ok(field), Some(default)) =
                    (self.add_field(id, name.text.into(), *name, decl.ty), &decl.default)
                {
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
        layout.stride = (layout.stride + layout.words()).max(1);
    }

    fn lay_out_condition(&mut self, table: TableId, index: usize) {
        let owner = self.decls.kinds[CONDITION.index()].id_name(index as Cell + 1);
        let start = self.decls.tables[table.index()].layout.stride;
        for (var, env) in std::mem::take(&mut self.decls.conditions[index].declared) {
            if let Ok(field) = self.add_field(table, format!("{owner}.{}", var.name.text), var.name, var.ty) {
                self.decls.conditions[index].vars.push((
                    var.name.text,
                    field,
                    var.default.map(|default| (default, env)),
                ));
            }
        }
        let (layout, condition) =
            (&mut self.decls.tables[table.index()].layout, &mut self.decls.conditions[index]);
        (condition.bit, condition.cells) = (layout.conditions.len(), (start, layout.stride - start));
        layout.conditions.push(index as Cell + 1);
    }

    fn add_field(
        &mut self,
        table: TableId,
        key: String,
        name: Name<'s>,
        written: TypeExpr<'s>,
    ) -> Checked<Field> {
        let (ty, shape, cells) = match (self.decls.resolve(written, self.report)?, written) {
            (Type::One(ty), _) => (ty, Shape::One, 1),
            (Type::List(ty), TypeExpr::List(_, Some(bound))) => (ty, Shape::List(bound), bound + 1),
            (Type::Per(kind, ty), _) => {
                (ty, Shape::Per(kind), self.decls.kinds[kind.index()].ids.len() as u32 + 1)
            }
            _ => {
                let message = text!(
                    "a field cannot be a map or a list with no bound",
                    "un campo no puede ser un mapa ni una lista sin tope"
                );
                let help =
                    text!("write `List<T, 6>` or `Int per Kind`", "escribe `List<T, 6>` o `Int per Clase`");
                return Err(self.report.advise(TYPE, written.span(), message, help));
            }
        };
        let layout = &mut self.decls.tables[table.index()].layout;
        if u64::from(layout.stride) + u64::from(cells) > MAX_CELLS {
            return Err(self.report.error(
                LIMIT,
                name.span,
                text!("this makes the row too large", "con esto la fila es demasiado grande"),
            ));
        }
        let field = Field { offset: layout.stride, ty, shape };
        layout.stride += cells;
        match layout.fields.insert(key, field) {
            Some(_) => Err(self.report.duplicate(name.text, name.span, name.span)),
            None => Ok(field),
        }
    }

    /// Reads the keys that name fields.
    fn link(&mut self, id: TableId) {
        let table_name = self.decls.tables[id.index()].name.text;
        let section = &self.merged.sections[&["Table", table_name, ""]];
        let [forwards, links, watched] = ["Forwards", "Links", "Watch"].map(|key| {
            let names = self.names_of(section, key, Sort::Field, table_name);
            let fields = &self.decls.tables[id.index()].layout.fields;
            let usable =
                |field: &Field| key == "Watch" || matches!((field.ty, field.shape), (Ty::Row(_), Shape::One));
            let find = |name: Name<'s>| {
                let found = fields.get(name.text).copied().filter(usable);
                if found.is_none() {
                    let known =
                        fields.iter().filter(|(_, field)| usable(field)).map(|(name, _)| name.as_str());
                    self.report.unknown(
                        text!("field that `{key}` can use", "un campo válido para `{key}`"),
                        name,
                        known,
                    );
                }
                found
            };
            names.into_iter().filter_map(find).collect::<Vec<_>>()
        });
        let table = &mut self.decls.tables[id.index()];
        (table.forwards, table.links, table.watched) = (forwards.first().copied(), links, watched);
    }
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
