//! Sends each form of expression to the module that knows it.

use super::build::{NONE, and, choose, int, not, num, or};
use super::coerce::common;
use super::{Home, Lowerer, Value};
use crate::Ty;
use crate::declare::Type;
use crate::ir::Node;
use crate::report::Checked;
use crate::syntax::{Expr, ExprKind as Kind};

/// Whether the expression needs the other operand's type to be understood.
///
/// In `SHADE == move.type`, the name could be a move or a type. So the right side is checked first.
fn needs_hint(expr: &Expr<'_>) -> bool {
    match &expr.kind {
        Kind::None => true,
        Kind::Name(name) => name.is_capital(),
        Kind::List(items) => items.iter().all(needs_hint),
        _ => false,
    }
}

impl<'d, 's> Lowerer<'d, 's> {
    /// `hint` settles bare names. The result need not fit it.
    pub(super) fn expr(&mut self, expr: &'d Expr<'s>, hint: Option<Type>) -> Checked<Value> {
        let value = self.unsettled(expr, hint)?;
        Ok(self.settle(value))
    }

    /// As [`Self::expr`], but a hook's values are still at hand.
    pub(super) fn unsettled(&mut self, expr: &'d Expr<'s>, hint: Option<Type>) -> Checked<Value> {
        self.nested(expr.span, |lowerer| lowerer.form(expr, hint))
    }

    fn form(&mut self, expr: &'d Expr<'s>, hint: Option<Type>) -> Checked<Value> {
        let span = expr.span;
        match &expr.kind {
            Kind::Int(value) => Ok(Value::one(int(*value), Ty::Int)),
            Kind::Num(value) => Ok(Value::one(num(*value), Ty::Num)),
            Kind::Bool(value) => Ok(Value::one(int(*value), Ty::Bool)),
            Kind::None => Ok(Value::new(NONE, Type::Nothing)),
            Kind::Name(name) => self.name(*name, hint),
            Kind::List(items) => self.list(items, hint, span),
            Kind::Map(pairs) => self.map(pairs, hint, span),
            Kind::Range(_) => self.gather(expr),
            Kind::Field(..) | Kind::Index(_) => self.access(expr, hint),
            Kind::Call(call) => self.call(call, hint),
            Kind::Fire(call) => self.fire(call, None),
            Kind::Run(call, effect) => self.fire(call, Some(effect)),
            Kind::Ask(call, options) => self.ask(call, options, hint),
            Kind::Not(test) => Ok(Value::one(not(self.test(test)?), Ty::Bool)),
            Kind::Negate(number) => self.negate(number, span),
            Kind::And(tests) => self.logic(and, tests),
            Kind::Or(tests) => self.logic(or, tests),
            Kind::Arithmetic(operator, operands) => self.calculation(*operator, operands, hint, span),
            // A test only looks at its IDs: `b.tough = b has COSMIC` is sound in a game with no such type.
            Kind::Compare(how, operands) => {
                self.assigning(false, |lowerer| lowerer.comparison(*how, operands, span))
            }
            Kind::In(operands) => self.assigning(false, |lowerer| lowerer.contains(operands)),
            Kind::Has { operands, gated, source } => {
                self.assigning(false, |lowerer| lowerer.has(operands, *gated, *source))
            }
            Kind::Fraction(parts) => self.fraction(parts, span),
            Kind::If(parts) => self.choice(parts, hint),
            Kind::Fold(name, walk, args) => self.fold(*name, walk, args),
            Kind::Collect(walk, element) => self.collect(walk, element, hint),
        }
    }

    fn logic(&mut self, join: fn(Node, Node) -> Node, [a, b]: &'d [Expr<'s>; 2]) -> Checked<Value> {
        // Both are checked before giving up, so that one run reports the mistakes in each.
        let left = self.test(a);
        let right = self.test(b);
        Ok(Value::one(join(left?, right?), Ty::Bool))
    }

    /// Two expressions, made to have one type.
    pub(super) fn pair(
        &mut self,
        a: &'d Expr<'s>,
        b: &'d Expr<'s>,
        hint: Option<Type>,
    ) -> Checked<(Value, Value)> {
        let hint = self.shared_hint(&[a, b], hint);
        // `none` and `[]` tell the other side nothing.
        let hint_from = |value: &Value| match value.ty {
            Type::Nothing | Type::Empty => hint,
            ty => Some(ty),
        };
        let first;
        let second;
        if hint.is_none() && needs_hint(a) && !needs_hint(b) {
            second = self.expr(b, None)?;
            first = self.expr(a, hint_from(&second))?;
        } else {
            first = self.expr(a, hint)?;
            second = self.expr(b, hint_from(&first))?;
        }
        let ty = common(first.ty, second.ty);
        Ok((self.coerce(first, ty, a.span)?, self.coerce(second, ty, b.span)?))
    }

    /// `if test then yes else no`.
    fn choice(&mut self, [test, yes, no]: &'d [Expr<'s>; 3], hint: Option<Type>) -> Checked<Value> {
        let holds = self.test(test)?;
        let (if_true, if_false) = self.pair(yes, no, hint)?;
        let home = if if_true.home == if_false.home { if_true.home } else { Home::Unknown };
        Ok(Value { node: choose(holds, if_true.node, if_false.node), ty: if_true.ty, home })
    }

    /// An element and a list that could hold it.
    pub(super) fn element_and_list(
        &mut self,
        element: &'d Expr<'s>,
        list: &'d Expr<'s>,
    ) -> Checked<(Node, Value)> {
        if needs_hint(element) {
            let elements = self.listed(list, None)?;
            let hint = elements.ty.element().map(Type::One);
            let value = self.expr(element, hint)?;
            let wanted = hint.unwrap_or(value.ty);
            return Ok((self.coerce(value, wanted, element.span)?.node, elements));
        }
        let value = self.expr(element, None)?;
        let ty = self.scalar(value.ty, element.span)?;
        Ok((value.node, self.fitted(list, Type::List(ty))?))
    }
}
