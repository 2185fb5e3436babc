//! The types that expressions have, and how rule files write them.

use rulepack_base::text;

use super::Decls;
use crate::report::{Checked, Report, TYPE};
use crate::syntax::{Name, TypeExpr};
use crate::{KindId, TableId, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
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

    /// The type of the elements, for what can be walked.
    pub fn element(self) -> Option<Ty> {
        if let Self::List(ty) | Self::Map(ty, _) = self { Some(ty) } else { None }
    }
}

impl Decls<'_> {
    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        self.kinds.get_index_of(name).map(|index| KindId(index as u32))
    }

    pub fn table_named(&self, name: &str) -> Option<TableId> {
        self.tables.get_index_of(name).map(|index| TableId(index as u32))
    }

    pub fn kind(&self, name: Name<'_>, report: &mut Report) -> Checked<KindId> {
        self.kind_named(name.text)
            .ok_or_else(|| report.unknown(text!("kind", "una clase de ID"), name, self.kinds.keys().copied()))
    }

    pub fn table(&self, name: Name<'_>, report: &mut Report) -> Checked<TableId> {
        self.table_named(name.text)
            .ok_or_else(|| report.unknown(text!("table", "una tabla"), name, self.tables.keys().copied()))
    }

    pub fn scalar(&self, name: Name<'_>, report: &mut Report) -> Checked<Ty> {
        if self.tables.contains_key(name.text) {
            report.uses("table", name);
        }
        match name.text {
            "Bool" => Ok(Ty::Bool),
            "Int" => Ok(Ty::Int),
            "Num" => Ok(Ty::Num),
            other => {
                self.kind_named(other).map(Ty::Id).or(self.table_named(other).map(Ty::Row)).ok_or_else(|| {
                    let known =
                        self.kinds.keys().chain(self.tables.keys()).copied().chain(["Bool", "Int", "Num"]);
                    report.unknown(text!("type", "un tipo de dato"), name, known)
                })
            }
        }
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
