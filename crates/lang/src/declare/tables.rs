//! Reads the keys of each `[Table]` section.

use rulepack_base::text;

use super::{Declarer, Decls, Handler, Scoped};
use crate::aliases::{NO_OWNER, Sort};
use crate::layout::{Size, TableLayout};
use crate::merge::{Ordered, PRELUDE, Section};
use crate::report::{MISPLACED, Sought};
use crate::syntax::{Expr, Name, Param};
use crate::{Field, Shape, TableId, Ty};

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
    /// The fields that state a default.
    pub initial: Vec<(Field, Expr<'s>)>,
}

impl Table<'_> {
    /// The place of the lifetime `ever`. Before it come the named ones, and then one for what names none.
    pub fn ever(&self) -> usize {
        self.lifetimes.len() + 1
    }
}

#[derive(Default)]
pub(crate) struct Condition<'s> {
    /// Absent if its section has an error.
    pub table: Option<TableId>,
    pub bit: usize,
    pub lifetime: usize,
    /// Its variables as written. Laying out the row turns them into `vars`.
    pub declared: Vec<Scoped<Param<'s>>>,
    pub vars: Vec<ConditionVar<'s>>,
    /// Where its variables start in the row.
    pub first_cell: u32,
    pub cell_count: u32,
    pub expire: Vec<Handler<'s>>,
}

pub(crate) struct ConditionVar<'s> {
    pub name: &'s str,
    pub field: Field,
    pub default: Option<Scoped<Expr<'s>>>,
}

impl<'s> Decls<'s> {
    /// A table, then the one that it `Forwards` to, and so on. Each comes once, even if they form a circle.
    pub fn forwarding_chain(&self, first: TableId) -> Vec<&Table<'s>> {
        let mut chain = vec![&self.tables[first.index()]];
        while let Some(Field { ty: Ty::Row(id), .. }) = chain.last().and_then(|table| table.forwards) {
            let next = &self.tables[id.index()];
            if chain.iter().any(|table| table.name.text == next.name.text) {
                break;
            }
            chain.push(next);
        }
        chain
    }
}

impl<'s> Declarer<'s, '_> {
    /// Declares each table by name alone, so that any type can mention any table.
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
        for section in self.merged.of_kind("Table") {
            let Some(name) = section.header.name else { continue };
            let is_single = self.key(section, "Single", |parser| parser.boolean()) == Some(true);
            let size = self.table_size(section, name, is_single);
            let clock =
                self.key(section, "Clock", |parser| parser.name()).map(|hook| self.current(Sort::Hook, hook));
            if let Some(clock) = clock
                && !self.decls.hooks.contains_key(clock.text)
            {
                self.report.unknown(Sought::Hook, clock, self.decls.hooks.keys().copied());
            }
            let default = self.key(section, "Default", |parser| parser.boolean()) == Some(true);
            let lifetimes = self.names_of(section, "Lifetimes", Sort::Lifetime, NO_OWNER);
            let lasts = self
                .key(section, "Lasts", |parser| parser.name())
                .map(|name| self.current(Sort::Lifetime, name));
            let table = &mut self.decls.tables[name.text];
            table.layout.size = size;
            table.clock = clock;
            table.default = default;
            table.lasts = lasts;
            table.lifetimes = lifetimes.iter().map(|lifetime| lifetime.text).collect();
            table.single = is_single.then(|| snake_case(name.text));
        }
    }

    /// The addresses in it are filled in when the state is laid out.
    fn table_size(&mut self, section: &Section<'s>, name: Name<'s>, is_single: bool) -> Size {
        let rows = if is_single { Some(1) } else { self.key(section, "Rows", |parser| parser.bound()) };
        let per = self.key(section, "Per", |parser| parser.name());
        let owner = per.and_then(|owner| self.decls.table(owner, self.report).ok());
        // A new state makes its tables in order, and must know by then how many rows the owner has.
        let is_earlier = |owner: TableId| Some(owner.index()) < self.decls.tables.get_index_of(name.text);
        match (rows, owner) {
            (Some(rows), None) => Size::Fixed { rows, base: 0 },
            (None, Some(owner)) if is_earlier(owner) => Size::Per(owner, 0),
            (None, None) if section.layer == PRELUDE => Size::Host,
            _ => {
                let message = text!(
                    "a table needs one of `Rows`, `Single` and `Per`, and `Per` names a table declared earlier",
                    "una tabla necesita una clave entre `Rows`, `Single` y `Per`, y `Per` nombra una tabla anterior"
                );
                self.report.error(MISPLACED, name.span, message);
                Size::Host
            }
        }
    }

    /// The place of a lifetime among those of the table.
    pub(super) fn lifetime(&mut self, id: TableId, stated: Option<Name<'s>>) -> usize {
        let stated = stated.map(|name| self.current(Sort::Lifetime, name));
        let table = &self.decls.tables[id.index()];
        let unnamed = table.lifetimes.len();
        match stated.or(table.lasts) {
            None => unnamed,
            Some(Name { text: "ever", .. }) => table.ever(),
            Some(name) => {
                let known = table.lifetimes.iter().copied();
                self.report.position(Sought::Lifetime, name, known).unwrap_or(unnamed)
            }
        }
    }

    /// Reads the keys that name fields.
    pub(super) fn link(&mut self, id: TableId) {
        let is_row = |field: &Field| matches!((field.ty, field.shape), (Ty::Row(_), Shape::One));
        let forwards = self.fields_named(id, "Forwards", is_row);
        let links = self.fields_named(id, "Links", is_row);
        let watched = self.fields_named(id, "Watch", |_| true);
        let table = &mut self.decls.tables[id.index()];
        table.forwards = forwards.first().copied();
        table.links = links;
        table.watched = watched;
    }

    fn fields_named(&mut self, id: TableId, key: &'s str, is_usable: impl Fn(&Field) -> bool) -> Vec<Field> {
        let table_name = self.decls.tables[id.index()].name.text;
        let section = &self.merged.sections[&["Table", table_name, ""]];
        let names = self.names_of(section, key, Sort::Field, table_name);
        let fields = &self.decls.tables[id.index()].layout.fields;
        let mut found = Vec::new();
        for name in names {
            match fields.get(name.text) {
                Some(field) if is_usable(field) => found.push(*field),
                _ => {
                    // No key can spell a condition's variable, which has a dot in its name.
                    let usable =
                        fields.iter().filter(|(known, field)| is_usable(field) && !known.contains('.'));
                    self.report.unknown(Sought::FieldFor(key), name, usable.map(|(known, _)| known.as_str()));
                }
            }
        }
        found
    }
}

/// `day_care`, for the table `DayCare`.
pub(super) fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
