//! Expressions that walk a list: `any`, `sum` and their relatives, and `[e for x in xs]`.

use rulepack_base::text;

use super::build::{
    BLANK, ELEMENTS, FALSE, LENGTH, TRUE, bump, choose, int, not, offset, seq, set, store, then, when,
};
use super::frame::Bound;
use super::walks::Walker;
use super::{Home, Lowerer, Value};
use crate::Ty;
use crate::declare::Type;
use crate::ir::Node;
use crate::report::{Checked, Reported, TYPE};
use crate::syntax::{Expr, ExprKind, Name, Operator, Walk};

impl<'d, 's> Lowerer<'d, 's> {
    /// `[element for x in xs where test]`.
    pub(super) fn collect(
        &mut self,
        walk: &'d Walk<'s>,
        element: &'d Expr<'s>,
        hint: Option<Type>,
    ) -> Checked<Value> {
        let mut walker = self.walker_of(&walk.over, false)?;
        let (list, mut setup) = self.room_for(&mut walker);
        let length = self.variable(int(0), &mut setup);
        let mut ty = Ty::Int;
        let only_filters = matches!(element.kind, ExprKind::Name(name) if name.text == walk.var.text);
        let fill = self.iterate(walker, |lowerer, each, _| {
            lowerer.bind(walk.var.text, Bound::Fixed(each));
            let wanted = lowerer.optional_test(walk.filter.as_ref());
            let value = lowerer.expr(element, hint.and_then(Type::element).map(Type::One))?;
            ty = lowerer.scalar(value.ty, element.span)?;
            let write = store(offset(list.clone(), Node::Get(length)), ELEMENTS, value.node);
            if only_filters {
                // In `[b for b in Battler where b.hp > 0]` the element costs nothing. So it is always
                // written, and the length grows by the test's 0 or 1, which saves a branch.
                return Ok(seq(vec![write, set(length, offset(Node::Get(length), wanted?))]));
            }
            Ok(when(wanted?, seq(vec![write, bump(length, 1)])))
        })?;
        setup.push(fill);
        setup.push(store(list.clone(), LENGTH, Node::Get(length)));
        Ok(Value { node: then(setup, list), ty: Type::List(ty), home: Home::Fresh })
    }

    pub(super) fn fold(
        &mut self,
        name: Name<'s>,
        walk: &'d Walk<'s>,
        args: &'d [Expr<'s>],
    ) -> Checked<Value> {
        let walker = self.walker_of(&walk.over, false)?;
        match (name.text, args) {
            ("sort", [_, ..]) => self.sort(name, walk, walker, args),
            ("sum" | "min" | "max", [number]) => self.total(name, walk, walker, number),
            ("any" | "all" | "count" | "first", [] | [_]) => {
                self.search(name.text, walk, walker, args.first())
            }
            _ => Err(self.malformed_fold(name)),
        }
    }

    pub(super) fn malformed_fold(&mut self, name: Name<'s>) -> Reported {
        let word = name.text;
        let message =
            text!("write this as `{word}(x in list: value)`", "escríbelo como `{word}(x in lista: valor)`");
        self.report.error(TYPE, name.span, message)
    }

    /// `any`, `all`, `count` or `first`. All but `count` stop as soon as they have the answer.
    fn search(
        &mut self,
        word: &str,
        walk: &'d Walk<'s>,
        walker: Walker,
        test: Option<&'d Expr<'s>>,
    ) -> Checked<Value> {
        let (ty, if_empty) = match word {
            "count" => (Ty::Int, int(0)),
            "first" => (walker.ty, BLANK),
            "any" => (Ty::Bool, FALSE),
            _ => (Ty::Bool, TRUE),
        };
        let mut setup = Vec::new();
        let result = self.variable(if_empty, &mut setup);
        let search = self.walk(walk, walker, |lowerer, element, out| {
            let holds = lowerer.optional_test(test)?;
            let answer = |value| seq(vec![set(result, value), Node::Break(out)]);
            Ok(match word {
                "count" => when(holds, bump(result, 1)),
                "first" => when(holds, answer(element.node)),
                "any" => when(holds, answer(TRUE)),
                _ => when(not(holds), answer(FALSE)),
            })
        })?;
        setup.push(search);
        Ok(Value::one(then(setup, Node::Get(result)), ty))
    }

    /// `sum`, `min` or `max`.
    fn total(
        &mut self,
        name: Name<'s>,
        walk: &'d Walk<'s>,
        walker: Walker,
        number: &'d Expr<'s>,
    ) -> Checked<Value> {
        let mut setup = Vec::new();
        // 0 and 0.0 have the same bits, so the result can start before its type is known.
        let result = self.variable(int(0), &mut setup);
        let started = self.variable(FALSE, &mut setup);
        let mut ty = Type::INT;
        let pass = self.walk(walk, walker, |lowerer, _, _| {
            let mut steps = Vec::new();
            let next = lowerer.number(number)?;
            let next = lowerer.kept(next, &mut steps);
            ty = next.ty;
            let so_far = Value::new(Node::Get(result), ty);
            if name.text == "sum" {
                let sum = lowerer.arithmetic(Operator::Add, so_far, next, name.span)?;
                return Ok(then(steps, set(result, sum.node)));
            }
            // The first number is taken as it is. Against the 0, the `min` of 3 and 5 would be 0.
            let better = lowerer.extreme(name.text, so_far, next.clone(), name.span)?;
            steps.push(set(result, choose(Node::Get(started), better.node, next.node)));
            Ok(then(steps, set(started, TRUE)))
        })?;
        setup.push(pass);
        Ok(Value::new(then(setup, Node::Get(result)), ty))
    }
}
