//! Fits a value to the type that its place needs.

use rulepack_base::{Diagnostic, Span, Text, text};

use super::build::unary;
use super::{Lowerer, Value};
use crate::Ty;
use crate::declare::Type;
use crate::ir::{Node, Unary};
use crate::report::{Checked, Reported, TYPE};
use crate::syntax::Expr;

fn fits(found: Type, wanted: Type) -> bool {
    match (found, wanted) {
        (Type::Nothing, Type::One(Ty::Id(_) | Ty::Row(_))) | (Type::Empty, Type::List(_) | Type::Map(..)) => {
            true
        }
        (Type::INT, Type::NUM) => true,
        (Type::Map(key, _), Type::List(element)) => key == element,
        _ => found == wanted,
    }
}

/// The type that both fit, or else the first.
pub(super) fn common(a: Type, b: Type) -> Type {
    if fits(a, b) { b } else { a }
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn coerce(&mut self, value: Value, wanted: Type, span: Span) -> Checked<Value> {
        if !fits(value.ty, wanted) {
            let (shown, found) = (self.decls.show(wanted), self.decls.show(value.ty));
            let message = text!(
                "this is `{found}`, but `{shown}` is needed",
                "esto es `{found}`, pero se necesita `{shown}`"
            );
            let mut diagnostic = Diagnostic::error(TYPE, span, message);
            diagnostic.help = match (value.ty, wanted) {
                (Type::NUM, Type::INT) => Some(text!(
                    "use `floor`, `ceil` or `round`, or divide with `div`",
                    "usa `floor`, `ceil` o `round`, o divide con `div`"
                )),
                (_, Type::BOOL) => Some(text!(
                    "compare it, as in `x != none` or `n > 0`",
                    "compáralo, como en `x != none` o `n > 0`"
                )),
                _ => None,
            };
            return Err(self.report.add(diagnostic));
        }
        let node = if (value.ty, wanted) == (Type::INT, Type::NUM) {
            unary(Unary::ToNum, value.node)
        } else {
            value.node
        };
        Ok(Value { node, ty: wanted, home: value.home })
    }

    pub(super) fn fitted(&mut self, expr: &'d Expr<'s>, wanted: Type) -> Checked<Value> {
        let value = self.expr(expr, Some(wanted))?;
        self.coerce(value, wanted, expr.span)
    }

    pub(super) fn typed(&mut self, expr: &'d Expr<'s>, wanted: Type) -> Checked<Node> {
        Ok(self.fitted(expr, wanted)?.node)
    }

    pub(super) fn test(&mut self, expr: &'d Expr<'s>) -> Checked<Node> {
        self.assigning(false, |l| l.typed(expr, Type::BOOL))
    }

    pub(super) fn number(&mut self, expr: &'d Expr<'s>) -> Checked<Value> {
        let value = self.expr(expr, None)?;
        self.numeric(value, expr.span)
    }

    pub(super) fn numeric(&mut self, value: Value, span: Span) -> Checked<Value> {
        match value.ty {
            Type::INT | Type::NUM => Ok(value),
            other => Err(self.mismatch(other, text!("a number", "un número"), span)),
        }
    }

    /// The type of a value that must fit in one cell.
    pub(super) fn scalar(&mut self, ty: Type, span: Span) -> Checked<Ty> {
        match ty {
            Type::One(ty) => Ok(ty),
            other => Err(self.mismatch(
                other,
                text!("one value of a known type", "un solo valor de tipo conocido"),
                span,
            )),
        }
    }

    pub(super) fn mismatch(&mut self, found: Type, wanted: Text, span: Span) -> Reported {
        let (found, Text { en, es }) = (self.decls.show(found), wanted);
        self.report.error(
            TYPE,
            span,
            text!("this is `{found}`, but {en} is needed", "esto es `{found}`, pero se necesita {es}"),
        )
    }
}
