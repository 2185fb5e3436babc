//! The types that expressions have, and how rule files write them.

use rulepack_base::text;

use super::Decls;
use crate::report::{Checked, Report, Sought, TYPE};
use crate::syntax::{Name, TypeExpr};
use crate::{Field, KindId, Shape, TableId, Ty};

/// The types that the language itself has.
const PLAIN: [(&str, Ty); 3] = [("Bool", Ty::Bool), ("Int", Ty::Int), ("Num", Ty::Num)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    /// No value, as from a `Do` that gives nothing.
    Void,
    /// The type of `none` until its place settles it.
    Nothing,
    /// The type of `[]` until its place settles it.
    Empty,
    One(Ty),
    List(Ty),
    Map(Ty, Ty),
    Per(KindId, Ty),
    /// What firing this hook leaves, if it has values.
    Outcome(usize),
}

impl Type {
    pub const BOOL: Self = Self::One(Ty::Bool);
    pub const INT: Self = Self::One(Ty::Int);
    pub const NUM: Self = Self::One(Ty::Num);

    pub fn of_field(field: Field) -> Self {
        match field.shape {
            Shape::One => Self::One(field.ty),
            Shape::List(_) => Self::List(field.ty),
            Shape::Per(kind) => Self::Per(kind, field.ty),
        }
    }

    /// The type of a list of these, if a list can hold them.
    pub fn list_of(self) -> Option<Self> {
        if let Self::One(ty) = self { Some(Self::List(ty)) } else { None }
    }

    /// The type of the elements, for what can be walked.
    pub fn element(self) -> Option<Ty> {
        if let Self::List(ty) | Self::Map(ty, _) = self { Some(ty) } else { None }
    }
}

impl<'s> Decls<'s> {
    /// How many cells it takes to hold one for `none` and one for each ID of a kind.
    pub fn width(&self, kind: KindId) -> usize {
        self.kinds[kind.index()].ids.len() + 1
    }

    /// A table for advice to name, so that the advice works as it is written.
    pub fn example_table(&self) -> &'s str {
        let default = self.tables.values().find(|table| table.default);
        default.or(self.tables.values().next()).map_or("Table", |table| table.name.text)
    }

    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        self.kinds.get_index_of(name).map(|index| KindId(index as u32))
    }

    pub fn table_named(&self, name: &str) -> Option<TableId> {
        self.tables.get_index_of(name).map(|index| TableId(index as u32))
    }

    pub fn kind(&self, name: Name<'_>, report: &mut Report) -> Checked<KindId> {
        self.kind_named(name.text)
            .ok_or_else(|| report.unknown(Sought::Kind, name, self.kinds.keys().copied()))
    }

    pub fn table(&self, name: Name<'_>, report: &mut Report) -> Checked<TableId> {
        self.table_named(name.text)
            .ok_or_else(|| report.unknown(Sought::Table, name, self.tables.keys().copied()))
    }

    pub fn scalar(&self, name: Name<'_>, report: &mut Report) -> Checked<Ty> {
        if let Some(&(_, ty)) = PLAIN.iter().find(|(word, _)| *word == name.text) {
            return Ok(ty);
        }
        if let Some(kind) = self.kind_named(name.text) {
            return Ok(Ty::Id(kind));
        }
        if let Some(table) = self.table_named(name.text) {
            report.uses("table", name);
            return Ok(Ty::Row(table));
        }
        let declared = self.kinds.keys().chain(self.tables.keys()).copied();
        Err(report.unknown(Sought::Type, name, declared.chain(PLAIN.map(|(word, _)| word))))
    }

    pub fn resolve(&self, ty: TypeExpr<'_>, report: &mut Report) -> Checked<Type> {
        Ok(match ty {
            TypeExpr::Plain(name) => Type::One(self.scalar(name, report)?),
            TypeExpr::List(name, _) => Type::List(self.scalar(name, report)?),
            TypeExpr::Map(key, value) => Type::Map(self.scalar(key, report)?, self.scalar(value, report)?),
            TypeExpr::Per(value, kind) => Type::Per(self.kind(kind, report)?, self.scalar(value, report)?),
        })
    }

    /// A type that must fit in one cell.
    pub fn resolve_scalar(&self, ty: TypeExpr<'_>, report: &mut Report) -> Checked<Ty> {
        let TypeExpr::Plain(name) = ty else {
            let message = text!(
                "only a single value can go here, not a list or a map",
                "aquí solo cabe un valor, no una lista ni un mapa"
            );
            return Err(report.error(TYPE, ty.span(), message));
        };
        self.scalar(name, report)
    }

    /// The type as a rule file writes it.
    pub fn show(&self, ty: Type) -> String {
        let one = |ty| self.show(Type::One(ty));
        match ty {
            Type::Void => "()".into(),
            Type::Nothing => "none".into(),
            Type::Empty => "[]".into(),
            Type::One(Ty::Id(kind)) => self.kinds[kind.index()].name.into(),
            Type::One(Ty::Row(table)) => self.tables[table.index()].layout.name.clone(),
            Type::One(plain) => format!("{plain:?}"),
            Type::List(ty) => format!("List<{}>", one(ty)),
            Type::Map(key, value) => format!("Map<{}, {}>", one(key), one(value)),
            Type::Per(kind, ty) => format!("{} per {}", one(ty), one(Ty::Id(kind))),
            Type::Outcome(hook) => format!("fire {}", self.hooks[hook].name.text),
        }
    }
}
