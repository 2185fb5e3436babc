//! Values that are known at load, and the IDs under `[Expects]` that the game lacks.
//!
//! A rule set may name `COSMIC` in a game that has no such type. The ID then has a number, so that
//! `move.type == COSMIC` compiles and is false. But that number must never reach the state, where a save or a
//! message would show it.

use rulepack_base::text;

use super::build::known;
use super::{Lowerer, Value};
use crate::declare::{EnvId, Type};
use crate::report::{Checked, TYPE};
use crate::syntax::{Expr, Name};
use crate::{Cell, Ty};

impl<'d, 's> Lowerer<'d, 's> {
    /// A value that is known at load. An ID that the game lacks gives `none`.
    pub(super) fn constant(&mut self, expr: &'d Expr<'s>, env: EnvId, ty: Type) -> Checked<Cell> {
        let node = self.framed(|lowerer| lowerer.apart(env, |lowerer| lowerer.typed(expr, ty)))?;
        let Some(value) = known(&node) else {
            let message = text!("this must be known at load", "esto debe conocerse al cargar");
            let help = text!(
                "write a fixed value here, which reads no field and calls no function",
                "escribe aquí un valor fijo, que no lea ningún campo ni llame a ninguna función"
            );
            return Err(self.report.advise(TYPE, expr.span, message, help));
        };
        match ty {
            Type::One(ty) => Ok(self.unless_lacking(ty, value)),
            _ => Ok(value),
        }
    }

    /// Whether `cell` is an ID that the game lacks.
    pub(super) fn lacking(&self, ty: Ty, cell: Cell) -> bool {
        matches!(ty, Ty::Id(kind) if self.decls.kinds[kind.index()].lacks(cell))
    }

    /// `none` in place of an ID that the game lacks.
    pub(super) fn unless_lacking(&self, ty: Ty, cell: Cell) -> Cell {
        if self.lacking(ty, cell) { 0 } else { cell }
    }

    /// Remembers that the handler would assign an ID that the game lacks, which switches the handler off.
    pub(super) fn note_lack(&mut self, value: &Value, name: Name<'s>) {
        if self.frame.view.assigning
            && let Type::One(Ty::Id(kind)) = value.ty
            && let Some(id) = known(&value.node)
            && self.decls.kinds[kind.index()].lacks(id)
        {
            self.frame.missing = Some((name.span, self.decls.kinds[kind.index()].id_name(id)));
        }
    }
}
