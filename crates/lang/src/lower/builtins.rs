//! The functions that the language itself provides.

use rulepack_base::{Span, text};

use super::build::{BLANK, ELEMENTS, binary, choose, int, nonzero, offset, then, unary};
use super::coerce::common;
use super::{Lowerer, Value};
use crate::Ty;
use crate::declare::Type;
use crate::ir::{Binary, Compare, Node, Unary};
use crate::report::Checked;
use crate::syntax::{Arg, Call, Expr};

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

/// `chance(30)` is `chance(30, 100)`.
const PERCENT: i64 = 100;

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn builtin(&mut self, call: &'d Call<'s>, hint: Option<Type>) -> Checked<Value> {
        let span = call.name.span;
        match call.name.text {
            "abs" => self.abs(call),
            "clamp" => self.clamp(call),
            "min" | "max" => self.min_or_max(call),
            "floor" | "ceil" | "round" | "pow" | "sqrt" => self.float(call),
            "count" | "last" | "index_of" | "number" => {
                self.assigning(false, |lowerer| lowerer.measure(call))
            }
            "roll" | "chance" | "random" => {
                self.impure(span)?;
                self.dice(call, hint)
            }
            "quietly" => self.quietly(call, hint),
            // With `x in list`, the parser would have made a fold of these.
            "any" | "all" | "first" | "sum" | "sort" => Err(self.malformed_fold(call.name)),
            _ => {
                self.impure(span)?;
                self.condition_verb(call).map(Value::void)
            }
        }
    }

    fn quietly(&mut self, call: &'d Call<'s>, hint: Option<Type>) -> Checked<Value> {
        let given = call.arrange(&["value", "when"], self.report)?;
        let inner = given[0].ok_or_else(|| call.lacks("value", self.report))?;
        let muted = self.purely(|lowerer| lowerer.optional_test(given[1]))?;
        let value = self.expr(inner, hint)?;
        Ok(Value { node: Node::Muted(Box::new(muted), Box::new(value.node)), ..value })
    }

    /// The `min` or the `max` of two numbers.
    pub(super) fn extreme(&mut self, word: &str, a: Value, b: Value, span: Span) -> Checked<Value> {
        let ty = common(a.ty, b.ty);
        let first = self.coerce(a, ty, span)?.node;
        let second = self.coerce(b, ty, span)?.node;
        if ty == Type::INT {
            let op = if word == "min" { Binary::Min } else { Binary::Max };
            return Ok(Value::new(binary(op, first, second), ty));
        }
        // Machines differ on the `min` of a float that is not a number. A comparison is the same on all of
        // them.
        let mut setup = Vec::new();
        let first = self.keep(first, &mut setup);
        let second = self.keep(second, &mut setup);
        let beats = Binary::CompareNum(if word == "min" { Compare::Lt } else { Compare::Gt });
        let second_wins = binary(beats, second.clone(), first.clone());
        Ok(Value::new(then(setup, choose(second_wins, second, first)), ty))
    }

    /// `abs(x)` is `max(x, -x)`.
    fn abs(&mut self, call: &'d Call<'s>) -> Checked<Value> {
        let span = call.name.span;
        let [arg] = call.exactly(["number"], self.report)?;
        let mut setup = Vec::new();
        let number = self.number(arg)?;
        let number = self.kept(number, &mut setup);
        let opposite = self.negated(number.clone(), span);
        let size = self.extreme("max", number, opposite, span)?;
        Ok(Value::new(then(setup, size.node), size.ty))
    }

    fn clamp(&mut self, call: &'d Call<'s>) -> Checked<Value> {
        let [arg, low, high] = call.exactly(["number", "low", "high"], self.report)?;
        let number = self.number(arg)?;
        let lowest = self.number(low)?;
        let highest = self.number(high)?;
        let raised = self.extreme("max", number, lowest, call.name.span)?;
        self.extreme("min", raised, highest, call.name.span)
    }

    fn min_or_max(&mut self, call: &'d Call<'s>) -> Checked<Value> {
        let [first, rest @ ..] = &call.args[..] else { return Err(call.lacks("number", self.report)) };
        let so_far = self.number(&first.value)?;
        self.extremes(call.name.text, so_far, rest, call.name.span)
    }

    /// Each argument makes the code one level deeper, so this recurses to count them against the limit on
    /// nesting.
    fn extremes(&mut self, word: &str, so_far: Value, rest: &'d [Arg<'s>], span: Span) -> Checked<Value> {
        let [next, rest @ ..] = rest else { return Ok(so_far) };
        let number = self.number(&next.value)?;
        let so_far = self.extreme(word, so_far, number, span)?;
        self.nested(span, |lowerer| lowerer.extremes(word, so_far, rest, span))
    }

    fn float(&mut self, call: &'d Call<'s>) -> Checked<Value> {
        if call.name.text == "pow" {
            let [base, power] = call.exactly(["base", "power"], self.report)?;
            let node = binary(Binary::Pow, self.typed(base, Type::NUM)?, self.typed(power, Type::NUM)?);
            return Ok(Value::one(node, Ty::Num));
        }
        let [arg] = call.exactly(["number"], self.report)?;
        let number = self.typed(arg, Type::NUM)?;
        let site = self.plain(call.name.span);
        Ok(match call.name.text {
            "floor" => Value::one(unary(Unary::Floor(site), number), Ty::Int),
            "ceil" => Value::one(unary(Unary::Ceil(site), number), Ty::Int),
            "round" => Value::one(unary(Unary::Round(site), number), Ty::Int),
            _ => Value::one(unary(Unary::Sqrt, number), Ty::Num),
        })
    }

    /// `index_of`, `number`, `count` or `last`.
    fn measure(&mut self, call: &'d Call<'s>) -> Checked<Value> {
        if call.name.text == "index_of" {
            let [list, element] = call.exactly(["list", "element"], self.report)?;
            let (wanted, elements) = self.element_and_list(element, list)?;
            let position = self.position(elements, wanted, list.span)?;
            return Ok(Value::one(offset(position, int(-1)), Ty::Int));
        }
        let [arg] = call.exactly(["value"], self.report)?;
        match call.name.text {
            "number" => Ok(Value::one(self.place_in_order(arg)?, Ty::Int)),
            "count" => {
                // A walker knows its count before it starts, so `count(Battler)` makes no list.
                let walker = self.walker_of(arg, false)?;
                Ok(Value::one(then(walker.setup, walker.count), Ty::Int))
            }
            _ => {
                let mut setup = Vec::new();
                let (list, ty) = self.kept_list(arg, None, &mut setup)?;
                let last_index = offset(self.length(&list), int(-1));
                Ok(Value::one(then(setup, self.nth(list, last_index)), ty))
            }
        }
    }

    /// A list that can be read twice, and the type of its elements. `element` is a hint for that type.
    pub(super) fn kept_list(
        &mut self,
        expr: &'d Expr<'s>,
        element: Option<Type>,
        setup: &mut Vec<Node>,
    ) -> Checked<(Value, Ty)> {
        let list = self.listed(expr, element.and_then(Type::list_of))?;
        let ty = self.scalar(list.ty.element().map_or(list.ty, Type::One), expr.span)?;
        Ok((self.kept(list, setup), ty))
    }

    /// `number(x)`. An ID counts from 1, and a row is an address.
    fn place_in_order(&mut self, expr: &'d Expr<'s>) -> Checked<Node> {
        let value = self.expr(expr, None)?;
        match value.ty {
            Type::One(Ty::Id(_)) => Ok(offset(value.node, int(-1))),
            Type::One(Ty::Row(table)) => {
                let mut setup = Vec::new();
                let row = self.keep(value.node, &mut setup);
                let site = self.plain(expr.span);
                let distance = binary(Binary::Sub(site), row.clone(), self.extent(table).first);
                let row_size = int(self.decls.tables[table.index()].layout.stride);
                let index = binary(Binary::Div(site), distance, row_size);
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
            let hits = self.typed(k, Type::INT)?;
            let sides = match given[1] {
                Some(n) => self.typed(n, Type::INT)?,
                None => int(PERCENT),
            };
            // This is not made of a roll and a test, so that exact odds follow two outcomes and not a
            // hundred.
            return Ok(Value::one(Node::Below(Box::new(hits), Box::new(sides), site), Ty::Bool));
        }
        let [arg] = call.exactly(["among"], self.report)?;
        if call.name.text == "roll" {
            return Ok(Value::one(Node::Roll(Box::new(self.typed(arg, Type::INT)?), site), Ty::Int));
        }
        let mut setup = Vec::new();
        let (list, ty) = self.kept_list(arg, hint, &mut setup)?;
        let length = self.keep(self.length(&list), &mut setup);
        let index = Node::Roll(Box::new(length.clone()), site);
        let drawn = list.cell(offset(index, int(ELEMENTS)));
        Ok(Value::one(then(setup, choose(nonzero(length), drawn, BLANK)), ty))
    }
}
