//! Sends each form of expression to the module that knows it.

use super::build::{FALSE, and, choose, int, not, num, or};
use super::coerce::common;
use super::{Home, Lowerer, Value};
use crate::Ty;
use crate::declare::Type;
use crate::ir::Node;
use crate::report::Checked;
use crate::syntax::{Expr, ExprKind as Kind};

/// Whether the expression needs the other operand's type to be understood.
fn leans(expr: &Expr<'_>) -> bool {
    match &expr.kind {
        Kind::None => true,
        Kind::Name(name) => name.is_capital(),
        Kind::List(items) => items.iter().all(leans),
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
        self.nested(expr.span, |l| l.form(expr, hint))
    }

    fn form(&mut self, expr: &'d Expr<'s>, hint: Option<Type>) -> Checked<Value> {
        let span = expr.span;
        match &expr.kind {
            Kind::Int(value) => Ok(Value::one(int(*value), Ty::Int)),
            Kind::Num(value) => Ok(Value::one(num(*value), Ty::Num)),
            Kind::Bool(value) => Ok(Value::one(int(*value), Ty::Bool)),
            Kind::None => Ok(Value::new(FALSE, Type::Nothing)),
            Kind::Name(name) => self.name(*name, hint),
            Kind::List(items) => self.list(items, hint, span),
            Kind::Map(pairs) => self.map(pairs, hint, span),
            Kind::Range(_) => self.gather(expr),
            Kind::Field(..) | Kind::Index(_) => self.access(expr, hint),
            Kind::Call(call) => self.call(call, hint),
            Kind::Fire(call) => self.fire(call, None),
            Kind::Run(call, effect) => self.fire(call, Some(effect)),
            Kind::Ask(call, options) => self.ask(call, options, hint),
            Kind::Not(test) => self.test(test).map(|test| Value::one(not(test), Ty::Bool)),
            Kind::Negate(number) => self.negate(number, span),
            Kind::And(tests) => self.logic(and, tests),
            Kind::Or(tests) => self.logic(or, tests),
            Kind::Arithmetic(operator, operands) => self.calculation(*operator, operands, hint, span),
            Kind::Compare(how, operands) => self.assigning(false, |l| l.comparison(*how, operands, span)),
            Kind::In(operands) => self.assigning(false, |l| l.contains(operands)),
            Kind::Has { operands, gated, source } => {
                self.assigning(false, |l| l.has(operands, *gated, *source))
            }
            Kind::Fraction(parts) => self.fraction(parts, span),
            Kind::If(parts) => self.choice(parts, hint),
            Kind::Fold(name, walk, args) => self.fold(*name, walk, args),
            Kind::Collect(walk, element) => self.collect(walk, element, hint),
        }
    }

    fn logic(&mut self, join: fn(Node, Node) -> Node, [a, b]: &'d [Expr<'s>; 2]) -> Checked<Value> {
        let (a, b) = (self.test(a), self.test(b));
        Ok(Value::one(join(a?, b?), Ty::Bool))
    }

    /// Two expressions, made to have one type.
    pub(super) fn pair(
        &mut self,
        a: &'d Expr<'s>,
        b: &'d Expr<'s>,
        hint: Option<Type>,
    ) -> Checked<(Value, Value)> {
        let told = |value: &Value| {
            if matches!(value.ty, Type::Nothing | Type::Empty) { hint } else { Some(value.ty) }
        };
        let (first, second) = if hint.is_none() && leans(a) && !leans(b) {
            let second = self.expr(b, None)?;
            (self.expr(a, told(&second))?, second)
        } else {
            let first = self.expr(a, hint)?;
            let second = self.expr(b, told(&first))?;
            (first, second)
        };
        let ty = common(first.ty, second.ty);
        Ok((self.coerce(first, ty, a.span)?, self.coerce(second, ty, b.span)?))
    }

    fn choice(&mut self, [test, yes, no]: &'d [Expr<'s>; 3], hint: Option<Type>) -> Checked<Value> {
        let test = self.test(test)?;
        let (yes, no) = self.pair(yes, no, hint)?;
        let home = if yes.home == no.home { yes.home } else { Home::Unknown };
        Ok(Value { node: choose(test, yes.node, no.node), ty: yes.ty, home })
    }

    /// An element and a list that could hold it.
    pub(super) fn element_and_list(
        &mut self,
        element: &'d Expr<'s>,
        list: &'d Expr<'s>,
    ) -> Checked<(Node, Value)> {
        if leans(element) {
            let list = self.listed(list, None)?;
            let ty = list.ty.element().map(Type::One);
            let value = self.expr(element, ty)?;
            let ty = ty.unwrap_or(value.ty);
            return Ok((self.coerce(value, ty, element.span)?.node, list));
        }
        let value = self.expr(element, None)?;
        let ty = self.scalar(value.ty, element.span)?;
        Ok((value.node, self.fitted(list, Type::List(ty))?))
    }
}
