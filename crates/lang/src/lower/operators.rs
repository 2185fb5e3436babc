//! Arithmetic and comparisons.

use rulepack_base::{Span, text};

use super::build::{binary, compare, int, not, unary};
use super::coerce::common;
use super::{Lowerer, Value};
use crate::Ty;
use crate::declare::Type;
use crate::ir::{Binary, Compare, Unary};
use crate::report::Checked;
use crate::syntax::{Expr, Operator};

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn negate(&mut self, operand: &'d Expr<'s>, span: Span) -> Checked<Value> {
        let number = self.number(operand)?;
        Ok(self.negated(number, span))
    }

    pub(super) fn negated(&mut self, number: Value, span: Span) -> Value {
        let node = match number.ty {
            Type::NUM => unary(Unary::NegNum, number.node),
            _ => binary(Binary::Sub(self.plain(span)), int(0), number.node),
        };
        Value::new(node, number.ty)
    }

    pub(super) fn calculation(
        &mut self,
        operator: Operator,
        [a, b]: &'d [Expr<'s>; 2],
        hint: Option<Type>,
        span: Span,
    ) -> Checked<Value> {
        // In `b.types = [FLAME] + others`, the place tells which kind `FLAME` is of.
        let left = self.expr(a, hint.filter(|hint| matches!(hint, Type::List(_))))?;
        if let (Operator::Add, Some(ty)) = (operator, left.ty.element()) {
            let right = self.fitted(b, Type::List(ty))?;
            return Ok(self.join(left, right, span));
        }
        let left = self.numeric(left, a.span)?;
        let right = self.number(b)?;
        self.arithmetic(operator, left, right, span)
    }

    /// An operation on two numbers.
    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        a: Value,
        b: Value,
        span: Span,
    ) -> Checked<Value> {
        let ty = match operator {
            Operator::Divide => Type::NUM,
            Operator::Div | Operator::Mod => Type::INT,
            _ => common(a.ty, b.ty),
        };
        let left = self.coerce(a, ty, span)?.node;
        let right = self.coerce(b, ty, span)?.node;
        let op = match (operator, ty) {
            (Operator::Add, Type::NUM) => Binary::AddNum,
            (Operator::Sub, Type::NUM) => Binary::SubNum,
            (Operator::Mul, Type::NUM) => Binary::MulNum,
            (Operator::Add, _) => Binary::Add(self.plain(span)),
            (Operator::Sub, _) => Binary::Sub(self.plain(span)),
            (Operator::Mul, _) => Binary::Mul(self.plain(span)),
            (Operator::Divide, _) => Binary::DivNum(self.plain(span)),
            (Operator::Div, _) => Binary::Div(self.plain(span)),
            (Operator::Mod, _) => Binary::Mod(self.plain(span)),
        };
        Ok(Value::new(binary(op, left, right), ty))
    }

    /// `2/3 of hp` is `hp * 2 div 3`. Multiplying first keeps it in whole numbers, with one rounding.
    pub(super) fn fraction(&mut self, [over, under, whole]: &'d [Expr<'s>; 3], span: Span) -> Checked<Value> {
        let numerator = self.typed(over, Type::INT)?;
        let denominator = self.typed(under, Type::INT)?;
        let amount = self.typed(whole, Type::INT)?;
        let site = self.plain(span);
        let product = binary(Binary::Mul(site), amount, numerator);
        Ok(Value::one(binary(Binary::Div(site), product, denominator), Ty::Int))
    }

    pub(super) fn comparison(
        &mut self,
        how: Compare,
        [a, b]: &'d [Expr<'s>; 2],
        span: Span,
    ) -> Checked<Value> {
        let (left, right) = self.pair(a, b, None)?;
        let ordered = !matches!(how, Compare::Eq | Compare::Ne);
        let node = match left.ty {
            Type::NUM => binary(Binary::CompareNum(how), left.node, right.node),
            Type::INT => compare(how, left.node, right.node),
            other if ordered => return Err(self.mismatch(other, text!("a number", "un número"), a.span)),
            Type::One(_) | Type::Nothing => compare(how, left.node, right.node),
            Type::List(_) | Type::Empty => {
                let same = self.same_list(left, right, span)?;
                if how == Compare::Eq { same } else { not(same) }
            }
            other => {
                return Err(self.mismatch(other, text!("a value or a list", "un valor o una lista"), a.span));
            }
        };
        Ok(Value::one(node, Ty::Bool))
    }
}
