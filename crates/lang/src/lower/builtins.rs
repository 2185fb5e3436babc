//! The functions that the language itself provides.

use rulepack_base::{Span, text};

use super::build::{FALSE, TRUE, binary, choose, int, nonzero, offset, then, unary};
use super::coerce::common;
use super::{Lowerer, Value};
use crate::Ty;
use crate::declare::Type;
use crate::ir::{Binary, Compare, Node, Unary};
use crate::report::Checked;
use crate::syntax::{Call, Expr};

/// The names of the functions that the language itself provides.
pub const BUILTINS: &[&str] = &[
    "min",
    "max",
    "clamp",
    "abs",
    "floor",
    "ceil",
    "round",
    "pow",
    "sqrt",
    "count",
    "last",
    "index_of",
    "number",
    "roll",
    "chance",
    "random",
    "quietly",
    "add",
    "remove",
    "expire",
    "count_down",
    "copy_conditions",
    "swap_conditions",
    "reset",
    "any",
    "all",
    "first",
    "sum",
    "sort",
];

const PERCENT: i64 = 100;

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn builtin(&mut self, call: &'d Call<'s>, hint: Option<Type>) -> Checked<Value> {
        let (word, span) = (call.name.text, call.name.span);
        match word {
            "min" | "max" | "clamp" | "abs" => self.bounded(call),
            "floor" | "ceil" | "round" | "pow" | "sqrt" => self.float(call),
            "count" | "last" | "index_of" | "number" => self.assigning(false, |l| l.measure(call)),
            "roll" | "chance" | "random" => self.impure(span).and_then(|()| self.dice(call, hint)),
            "quietly" => {
                let given = call.arrange(&["value", "when"], self.report)?;
                let value = given[0].ok_or_else(|| call.lacks("value", self.report))?;
                let muted = given[1].map_or(Ok(TRUE), |test| self.purely(|l| l.test(test)))?;
                let value = self.expr(value, hint)?;
                Ok(Value { node: Node::Muted(Box::new(muted), Box::new(value.node)), ..value })
            }
            "any" | "all" | "first" | "sum" | "sort" => {
                let message = text!(
                    "write this as `{word}(x in list: value)`",
                    "escríbelo como `{word}(x in lista: valor)`"
                );
                Err(self.report.error(crate::report::TYPE, span, message))
            }
            _ => self.impure(span).and_then(|()| self.condition_verb(call)).map(Value::void),
        }
    }

    /// The `min` or the `max` of two numbers.
    pub(super) fn extreme(&mut self, word: &str, a: Value, b: Value, span: Span) -> Checked<Value> {
        let ty = common(a.ty, b.ty);
        let (a, b) = (self.coerce(a, ty, span)?.node, self.coerce(b, ty, span)?.node);
        if ty == Type::INT {
            return Ok(Value::new(binary(if word == "min" { Binary::Min } else { Binary::Max }, a, b), ty));
        }
        let mut setup = Vec::new();
        let (a, b) = (self.keep(a, &mut setup), self.keep(b, &mut setup));
        let beats = Binary::CompareNum(if word == "min" { Compare::Lt } else { Compare::Gt });
        Ok(Value::new(then(setup, choose(binary(beats, b.clone(), a.clone()), b, a)), ty))
    }

    fn bounded(&mut self, call: &'d Call<'s>) -> Checked<Value> {
        let (word, span) = (call.name.text, call.name.span);
        if word == "abs" {
            let mut setup = Vec::new();
            let [number] = call.exactly(["number"], self.report)?;
            let number = self.number(number)?;
            let number = self.kept(number, &mut setup);
            let opposite = self.negated(number.clone(), span);
            let size = self.extreme("max", number, opposite, span)?;
            return Ok(Value::new(then(setup, size.node), size.ty));
        }
        if word == "clamp" {
            let [number, low, high] = call.exactly(["number", "low", "high"], self.report)?;
            let (number, low, high) = (self.number(number)?, self.number(low)?, self.number(high)?);
            let raised = self.extreme("max", number, low, span)?;
            return self.extreme("min", raised, high, span);
        }
        let [first, rest @ ..] = &call.args[..] else { return Err(call.lacks("number", self.report)) };
        let first = self.number(&first.value)?;
        self.extremes(word, first, rest, span)
    }

    fn extremes(
        &mut self,
        word: &str,
        so_far: Value,
        rest: &'d [crate::syntax::Arg<'s>],
        span: Span,
    ) -> Checked<Value> {
        let [next, rest @ ..] = rest else { return Ok(so_far) };
        let next = self.number(&next.value)?;
        let so_far = self.extreme(word, so_far, next, span)?;
        self.nested(span, |l| l.extremes(word, so_far, rest, span))
    }

    fn float(&mut self, call: &'d Call<'s>) -> Checked<Value> {
        if call.name.text == "pow" {
            let [base, power] = call.exactly(["base", "power"], self.report)?;
            return Ok(Value::one(
                binary(Binary::Pow, self.typed(base, Type::NUM)?, self.typed(power, Type::NUM)?),
                Ty::Num,
            ));
        }
        let [number] = call.exactly(["number"], self.report)?;
        let (number, site) = (self.typed(number, Type::NUM)?, self.plain(call.name.span));
        Ok(match call.name.text {
            "floor" => Value::one(unary(Unary::Floor(site), number), Ty::Int),
            "ceil" => Value::one(unary(Unary::Ceil(site), number), Ty::Int),
            "round" => Value::one(unary(Unary::Round(site), number), Ty::Int),
            _ => Value::one(unary(Unary::Sqrt, number), Ty::Num),
        })
    }

    fn measure(&mut self, call: &'d Call<'s>) -> Checked<Value> {
        let mut setup = Vec::new();
        if call.name.text == "index_of" {
            let [list, element] = call.exactly(["list", "element"], self.report)?;
            let (element, elements) = self.element_and_list(element, list)?;
            return Ok(Value::one(offset(self.position(elements, element, list.span)?, int(-1)), Ty::Int));
        }
        let [arg] = call.exactly(["value"], self.report)?;
        if call.name.text == "number" {
            return self.place_in_order(arg).map(|node| Value::one(node, Ty::Int));
        }
        if call.name.text == "count" {
            let mut walker = self.walker_of(arg, false)?;
            setup.append(&mut walker.setup);
            return Ok(Value::one(then(setup, walker.count), Ty::Int));
        }
        let (list, ty) = self.kept_list(arg, None, &mut setup)?;
        let last = self.nth(list.clone(), offset(self.length(&list), int(-1)));
        Ok(Value::one(then(setup, last), ty))
    }

    pub(super) fn kept_list(
        &mut self,
        expr: &'d Expr<'s>,
        element: Option<Type>,
        setup: &mut Vec<Node>,
    ) -> Checked<(Value, Ty)> {
        let list =
            self.listed(expr, if let Some(Type::One(ty)) = element { Some(Type::List(ty)) } else { None })?;
        let ty = self.scalar(list.ty.element().map_or(list.ty, Type::One), expr.span)?;
        Ok((self.kept(list, setup), ty))
    }

    fn place_in_order(&mut self, expr: &'d Expr<'s>) -> Checked<Node> {
        let value = self.expr(expr, None)?;
        match value.ty {
            Type::One(Ty::Id(_)) => Ok(offset(value.node, int(-1))),
            Type::One(Ty::Row(table)) => {
                let mut setup = Vec::new();
                let (row, site) = (self.keep(value.node, &mut setup), self.plain(expr.span));
                let distance = binary(Binary::Sub(site), row.clone(), self.extent(table).0);
                let index =
                    binary(Binary::Div(site), distance, int(self.decls.tables[table.index()].layout.stride));
                Ok(then(setup, choose(nonzero(row), index, int(-1))))
            }
            other => Err(self.mismatch(other, text!("a row or an ID", "una fila o un ID"), expr.span)),
        }
    }

    fn dice(&mut self, call: &'d Call<'s>, hint: Option<Type>) -> Checked<Value> {
        let site = self.plain(call.name.span);
        if call.name.text == "chance" {
            let given = call.arrange(&["k", "n"], self.report)?;
            let k = given[0].ok_or_else(|| call.lacks("k", self.report))?;
            let (k, n) =
                (self.typed(k, Type::INT)?, given[1].map_or(Ok(int(PERCENT)), |n| self.typed(n, Type::INT))?);
            return Ok(Value::one(Node::Below(Box::new(k), Box::new(n), site), Ty::Bool));
        }
        let [arg] = call.exactly(["among"], self.report)?;
        if call.name.text == "roll" {
            return Ok(Value::one(Node::Roll(Box::new(self.typed(arg, Type::INT)?), site), Ty::Int));
        }
        let mut setup = Vec::new();
        let (list, ty) = self.kept_list(arg, hint, &mut setup)?;
        let length = self.keep(self.length(&list), &mut setup);
        let drawn = list.cell(offset(Node::Roll(Box::new(length.clone()), site), TRUE));
        Ok(Value::one(then(setup, choose(nonzero(length), drawn, FALSE)), ty))
    }
}
