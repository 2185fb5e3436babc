//! Compiles expressions to bytecode.
//!
//! - The destination is written only after all operands are read, so it may be one of their variables.

use super::compile::{Compiler, register};
use super::op::{Op, Reg, ZERO};
use crate::EventKind;
use crate::arith::Test;
use crate::ir::{Binary, Compare, Node, Unary};

impl Compiler<'_> {
    /// A register with the node's value: its variable's own, if it has one.
    pub fn operand(&mut self, node: &Node) -> Reg {
        match node {
            Node::Const(0) => ZERO,
            Node::Get(local) => register(*local),
            Node::Seq(nodes) => {
                let last = self.all_but_last(nodes);
                self.operand(last)
            }
            Node::Scope(site, body) => self.scope(*site, |this| this.operand(body)),
            Node::Unary(Unary::Present(site), inner) => {
                let value = self.operand(inner);
                self.emit_at(*site, Op::Present(value));
                value
            }
            _ => self.in_a_row([node]),
        }
    }

    /// A register that still has the node's value after `later` have run.
    pub fn operand_before(&mut self, node: &Node, later: &[&Node]) -> Reg {
        let is_overwritten = node.result_local().is_some_and(|local| {
            let mut sets = |node: &Node| matches!(node, Node::Set(set, ..) if *set == local);
            later.iter().any(|node| node.contains(&mut sets))
        });
        if is_overwritten { self.in_a_row([node]) } else { self.operand(node) }
    }

    pub fn operands(&mut self, a: &Node, b: &Node) -> (Reg, Reg) {
        (self.operand_before(a, &[b]), self.operand(b))
    }

    /// Puts the values in fresh registers, one after another, and gives the first.
    pub fn in_a_row<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Reg {
        let first = self.next as Reg;
        for node in nodes {
            let dst = self.temporary();
            self.value(node, dst);
        }
        first
    }

    /// Compiles a sequence up to the node that gives its value.
    pub fn all_but_last<'n>(&mut self, nodes: &'n [Node]) -> &'n Node {
        let (last, before) = nodes.split_last().expect("the optimiser leaves no empty sequence");
        for node in before {
            self.statement(node);
        }
        last
    }

    /// Puts the node's value in `dst`.
    pub fn value(&mut self, node: &Node, dst: Reg) {
        let free = self.next;
        match node {
            Node::Const(value) => self.emit(Op::Const(dst, *value)),
            Node::Get(_) | Node::Unary(Unary::Present(_), _) => {
                let src = self.operand(node);
                if src != dst {
                    self.emit(Op::Move(dst, src));
                }
            }
            Node::Load(base, offset) => {
                let op = if let Node::Binary(Binary::Offset, base, index) = &**base {
                    let (base, index) = self.operands(base, index);
                    Op::LoadIndexed { dst, base, index, offset: *offset }
                } else {
                    Op::Load { dst, base: self.operand(base), offset: *offset }
                };
                self.emit(op);
            }
            Node::Rom(index, offset) => {
                let index = self.operand(index);
                self.emit(Op::Rom { dst, index, offset: *offset });
            }
            Node::Item(list, index) => {
                let (index, offset) = small_term(index);
                let (list, index) = self.operands(list, index);
                self.emit(Op::Item { dst, list, index, offset });
            }
            Node::Unary(op, a) => {
                let a = self.operand(a);
                let unary = match op {
                    Unary::Not => Op::CompareK(dst, a, 0, Test::new(Compare::Eq, true)),
                    Unary::ToNum => Op::ToNum(dst, a),
                    _ => Op::Unary(dst, a, *op),
                };
                self.emit_at(op.fault_site(), unary);
            }
            Node::Binary(op, a, b) => self.binary(*op, a, b, dst),
            Node::And(a, b) => self.choose(a, b, &Node::Const(0), dst),
            Node::Or(a, b) => self.choose(a, &Node::Const(1), b, dst),
            Node::If(test, yes, no) => self.choose(test, yes, no, dst),
            Node::Seq(nodes) => {
                let last = self.all_but_last(nodes);
                self.value(last, dst);
            }
            Node::Call(callee, args, site) => {
                // This register becomes the callee's `ZERO`, and the arguments after it its parameters.
                let window = self.temporary();
                self.in_a_row(args);
                self.emit_at(*site, Op::Call { dst, window, to: callee.0 });
            }
            Node::Alloc(count, site) => {
                let count = self.operand(count);
                self.emit_at(*site, Op::Alloc { dst, count });
            }
            Node::Mark => self.emit(Op::Mark(dst)),
            Node::Roll(n, site) if self.explains => {
                // An explanation reports the sides and the result, so they need registers side by side.
                let n = self.in_a_row([&**n]);
                let result = self.temporary();
                self.emit_at(*site, Op::Roll { dst: result, n });
                self.report(EventKind::Roll, *site, n);
                self.emit(Op::Move(dst, result));
            }
            Node::Roll(n, site) => {
                let n = self.operand(n);
                self.emit_at(*site, Op::Roll { dst, n });
            }
            Node::Below(k, n, site) if self.explains => {
                let k = self.in_a_row([&**k]);
                let n = self.in_a_row([&**n]);
                let result = self.temporary();
                self.emit_at(*site, Op::Below { dst: result, k, n });
                self.report(EventKind::Chance, *site, k);
                self.emit(Op::Move(dst, result));
            }
            Node::Below(k, n, site) => {
                let (k, n) = self.operands(k, n);
                self.emit_at(*site, Op::Below { dst, k, n });
            }
            Node::Ask { args, options, site } => {
                let first = self.in_a_row(args.iter().chain([&**options]));
                self.emit_at(*site, Op::Ask { dst, args: first, count: args.len() as Reg });
            }
            Node::Aside(..) | Node::Owe(_) | Node::Descend(_) | Node::Ascend | Node::GiveUp => {
                unreachable!("the interpreter's code is never tuned")
            }
            Node::Muted(when, body) => self.muted(when, |this| this.value(body, dst)),
            Node::Scope(site, body) => self.scope(*site, |this| this.value(body, dst)),
            Node::Set(..)
            | Node::Store { .. }
            | Node::Copy { .. }
            | Node::Clear { .. }
            | Node::Switch(..)
            | Node::Block(..)
            | Node::Loop(_)
            | Node::Break(_)
            | Node::Release(_)
            | Node::Charge(..)
            | Node::ListFull(_)
            | Node::Emit(..) => {
                self.statement(node);
                self.emit(Op::Const(dst, 0));
            }
        }
        self.next = free;
    }

    fn choose(&mut self, test: &Node, yes: &Node, no: &Node, dst: Reg) {
        self.if_else(test, |this| this.value(yes, dst), |this| this.value(no, dst));
    }

    fn binary(&mut self, op: Binary, a: &Node, b: &Node, dst: Reg) {
        let a = self.operand_before(a, &[b]);
        let code = match (op, b.constant()) {
            (Binary::Offset, Some(k)) => Op::OffsetK(dst, a, k),
            (Binary::Scale, Some(k)) => Op::ScaleK(dst, a, k),
            (Binary::BitAnd, Some(k)) => Op::BitAndK(dst, a, k),
            (Binary::BitOr, Some(k)) => Op::BitOrK(dst, a, k),
            (Binary::Add(_), Some(k)) => Op::AddK(dst, a, k),
            (Binary::Sub(_), Some(k)) => Op::SubK(dst, a, k),
            (Binary::Mul(_), Some(k)) => Op::MulK(dst, a, k),
            (Binary::Div(_), Some(k)) => Op::DivK(dst, a, k),
            (Binary::Min, Some(k)) => Op::MinK(dst, a, k),
            (Binary::Max, Some(k)) => Op::MaxK(dst, a, k),
            (Binary::MulNum, Some(k)) => Op::MulNumK(dst, a, k),
            (Binary::Compare(compare), Some(k)) => Op::CompareK(dst, a, k, Test::new(compare, true)),
            (Binary::Offset, _) => Op::Offset(dst, a, self.operand(b)),
            (Binary::Add(_), _) => Op::Add(dst, a, self.operand(b)),
            (Binary::Sub(_), _) => Op::Sub(dst, a, self.operand(b)),
            (Binary::Mul(_), _) => Op::Mul(dst, a, self.operand(b)),
            (Binary::MulNum, _) => Op::MulNum(dst, a, self.operand(b)),
            (Binary::Compare(compare), _) => Op::Compare(dst, a, self.operand(b), Test::new(compare, true)),
            _ => Op::Binary(dst, a, self.operand(b), op),
        };
        self.emit_at(op.fault_site(None), code);
    }
}

/// An index as its variable part and a constant that fits in an operation.
fn small_term(index: &Node) -> (&Node, i32) {
    let (rest, term) = match index {
        Node::Binary(Binary::Offset, rest, term) => (&**rest, term.constant()),
        _ => (&Node::Const(0), index.constant()),
    };
    match term.map(i32::try_from) {
        Some(Ok(term)) => (rest, term),
        _ => (index, 0),
    }
}
