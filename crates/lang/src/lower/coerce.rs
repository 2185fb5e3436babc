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

fn how_to_convert(found: Type, wanted: Type) -> Option<Text> {
    let comparison = match (found, wanted) {
        (Type::NUM, Type::INT) => {
            return Some(text!(
                "put it in `floor(...)`, `ceil(...)` or `round(...)`, or divide with `div`",
                "ponlo en `floor(...)`, `ceil(...)` o `round(...)`, o divide con `div`"
            ));
        }
        (Type::INT | Type::NUM, Type::BOOL) => "> 0",
        (Type::One(Ty::Id(_) | Ty::Row(_)), Type::BOOL) => "!= none",
        (Type::List(_), Type::BOOL) => "!= []",
        _ => return None,
    };
    Some(text!(
        "compare it with something, for example by adding `{comparison}`",
        "compáralo con algo, por ejemplo añadiendo `{comparison}`"
    ))
}

/// The type that both fit, or else the first.
pub(super) fn common(a: Type, b: Type) -> Type {
    if fits(a, b) { b } else { a }
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn coerce(&mut self, value: Value, wanted: Type, span: Span) -> Checked<Value> {
        if !fits(value.ty, wanted) {
            let needed = text!("`{}`", "un valor de tipo `{}`", self.decls.show(wanted));
            let mut diagnostic = self.wrong_type(value.ty, needed, span);
            diagnostic.help = how_to_convert(value.ty, wanted);
            return Err(self.report.add(diagnostic));
        }
        let node = match (value.ty, wanted) {
            (Type::INT, Type::NUM) => unary(Unary::ToNum, value.node),
            _ => value.node,
        };
        Ok(Value { node, ty: wanted, home: value.home })
    }

    /// An expression that must fit `wanted`.
    pub(super) fn fitted(&mut self, expr: &'d Expr<'s>, wanted: Type) -> Checked<Value> {
        let value = self.expr(expr, Some(wanted))?;
        self.coerce(value, wanted, expr.span)
    }

    /// As [`Self::fitted`], for a caller that needs only the code.
    pub(super) fn typed(&mut self, expr: &'d Expr<'s>, wanted: Type) -> Checked<Node> {
        Ok(self.fitted(expr, wanted)?.node)
    }

    pub(super) fn test(&mut self, expr: &'d Expr<'s>) -> Checked<Node> {
        self.assigning(false, |lowerer| lowerer.typed(expr, Type::BOOL))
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
        let diagnostic = self.wrong_type(found, wanted, span);
        self.report.add(diagnostic)
    }

    fn wrong_type(&self, found: Type, wanted: Text, span: Span) -> Diagnostic {
        let shown = self.decls.show(found);
        let message = text!(
            "this is `{shown}`, but {wanted} is needed",
            "esto es de tipo `{shown}`, pero se necesita {wanted}";
            wanted
        );
        Diagnostic::error(TYPE, span, message)
    }
}
