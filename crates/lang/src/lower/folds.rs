//! Expressions that walk a list: `any`, `sum`, `sort` and their relatives, and `[e for x in xs]`.

use rulepack_base::text;

use super::build::{
    FALSE, TRUE, and, binary, block, bump, choose, equal, int, load, not, offset, or, scale, seq, set, store,
    then, when,
};
use super::frame::Bound;
use super::walks::Walker;
use super::{Home, Lowerer, Value};
use crate::declare::Type;
use crate::ir::{Binary, Compare, Node};
use crate::report::{Checked, TYPE};
use crate::syntax::{Expr, ExprKind, Name, Operator, Walk};
use crate::{Cell, Ty};

fn less(ty: Type, a: Node, b: Node) -> Node {
    binary(if ty == Type::NUM { Binary::CompareNum(Compare::Lt) } else { Binary::Compare(Compare::Lt) }, a, b)
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn collect(
        &mut self,
        walk: &'d Walk<'s>,
        element: &'d Expr<'s>,
        hint: Option<Type>,
    ) -> Checked<Value> {
        let mut walker = self.walker_of(&walk.over, false)?;
        let (list, mut setup) = self.room_for(&mut walker);
        let (mut ty, length) = (Ty::Int, self.variable(FALSE, &mut setup));
        // An element that costs nothing to work out is written whether it is wanted or not, which saves a branch.
        let free = matches!(element.kind, ExprKind::Name(name) if name.text == walk.var.text);
        setup.push(self.iterate(walker, |l, each, _| {
            l.bind(walk.var.text, Bound::Fixed(each));
            let wanted = walk.filter.as_ref().map_or(Ok(TRUE), |filter| l.test(filter));
            let value = l.expr(element, hint.and_then(Type::element).map(Type::One))?;
            ty = l.scalar(value.ty, element.span)?;
            let write = store(offset(list.clone(), Node::Get(length)), 1, value.node);
            Ok(if free {
                seq(vec![write, set(length, offset(Node::Get(length), wanted?))])
            } else {
                when(wanted?, seq(vec![write, bump(length, 1)]))
            })
        })?);
        setup.push(store(list.clone(), 0, Node::Get(length)));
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
            (word, _) => {
                let message = text!(
                    "write this as `{word}(x in list: value)`",
                    "escríbelo como `{word}(x in lista: valor)`"
                );
                Err(self.report.error(TYPE, name.span, message))
            }
        }
    }

    fn search(
        &mut self,
        word: &str,
        walk: &'d Walk<'s>,
        walker: Walker,
        test: Option<&'d Expr<'s>>,
    ) -> Checked<Value> {
        let mut setup = Vec::new();
        let result = self.variable(int(word == "all"), &mut setup);
        let ty = match word {
            "count" => Ty::Int,
            "first" => walker.ty,
            _ => Ty::Bool,
        };
        setup.push(self.walk(walk, walker, |l, element, out| {
            let holds = test.map_or(Ok(TRUE), |test| l.test(test))?;
            let settle = |value| seq(vec![set(result, value), Node::Break(out)]);
            Ok(match word {
                "count" => when(holds, bump(result, 1)),
                "first" => when(holds, settle(element.node)),
                "any" => when(holds, settle(TRUE)),
                _ => when(not(holds), settle(FALSE)),
            })
        })?);
        Ok(Value::one(then(setup, Node::Get(result)), ty))
    }

    fn total(
        &mut self,
        name: Name<'s>,
        walk: &'d Walk<'s>,
        walker: Walker,
        number: &'d Expr<'s>,
    ) -> Checked<Value> {
        let mut setup = Vec::new();
        let (result, started) = (self.variable(FALSE, &mut setup), self.variable(FALSE, &mut setup));
        let mut ty = Type::INT;
        setup.push(self.walk(walk, walker, |l, _, _| {
            let mut steps = Vec::new();
            let next = l.number(number)?;
            let next = l.kept(next, &mut steps);
            ty = next.ty;
            let so_far = Value::new(Node::Get(result), ty);
            if name.text == "sum" {
                return Ok(then(
                    steps,
                    set(result, l.arithmetic(Operator::Add, so_far, next, name.span)?.node),
                ));
            }
            let better = l.extreme(name.text, so_far, next.clone(), name.span)?.node;
            steps.push(set(result, choose(Node::Get(started), better, next.node)));
            Ok(then(steps, set(started, TRUE)))
        })?);
        Ok(Value::new(then(setup, Node::Get(result)), ty))
    }

    /// An insertion sort, with the keys of the sorted elements in a second array.
    fn sort(
        &mut self,
        name: Name<'s>,
        walk: &'d Walk<'s>,
        mut walker: Walker,
        keys: &'d [Expr<'s>],
    ) -> Checked<Value> {
        let (ty, width) = (Type::List(walker.ty), keys.len() as Cell);
        let (list, mut setup) = self.room_for(&mut walker);
        let table = self.allocate(scale(walker.count.clone(), width), name.span, &mut setup);
        setup.push(self.walk(walk, walker, |l, element, _| {
            let mut steps = Vec::new();
            let mut own = Vec::new();
            for key in keys {
                let value = l.expr(key, None)?;
                let value = if value.ty == Type::BOOL { value } else { l.numeric(value, key.span)? };
                own.push(l.kept(value, &mut steps));
            }
            let length = l.keep(load(list.clone(), 0), &mut steps);
            let gap = l.variable(length.clone(), &mut steps);
            let earlier =
                l.variable(offset(table, scale(offset(length.clone(), int(-1)), width)), &mut steps);
            let theirs = |at: usize| load(Node::Get(earlier), at as u32);
            let goes_first = own.iter().enumerate().rev().fold(FALSE, |later, (at, key)| {
                let (ahead, behind) =
                    (less(key.ty, key.node.clone(), theirs(at)), less(key.ty, theirs(at), key.node.clone()));
                if later == FALSE { ahead } else { or(ahead, and(not(behind), later)) }
            });
            let slot = || offset(list.clone(), Node::Get(gap));
            let put_key = |at: usize, key| store(Node::Get(earlier), (own.len() + at) as u32, key);
            let done = l.label();
            let mut shift = vec![when(or(equal(Node::Get(gap), FALSE), not(goes_first)), Node::Break(done))];
            shift.extend((0..own.len()).map(|at| put_key(at, theirs(at))));
            shift.extend([store(slot(), 1, load(slot(), 0)), bump(gap, -1), bump(earlier, -width)]);
            shift.push(Node::Charge(Box::new(TRUE), l.plain(name.span)));
            steps.push(block(done, Node::Loop(Box::new(seq(shift)))));
            steps.extend(own.iter().enumerate().map(|(at, key)| put_key(at, key.node.clone())));
            steps.push(store(slot(), 1, element.node));
            Ok(then(steps, store(list.clone(), 0, offset(length, TRUE))))
        })?);
        Ok(Value { node: then(setup, list), ty, home: Home::Fresh })
    }
}
