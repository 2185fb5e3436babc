//! Compiles conditions to jumps, joining a load, a test and a jump into one operation where it can.

use super::compile::Compiler;
use super::op::{Op, Target};
use crate::arith::Test;
use crate::ir::{Binary, Cell, Compare, Node, Unary};

impl Compiler<'_> {
    pub fn if_else(&mut self, test: &Node, yes: impl FnOnce(&mut Self), no: impl FnOnce(&mut Self)) {
        let otherwise = self.label();
        let end = self.label();
        self.jump_if(test, false, otherwise);
        yes(self);
        self.emit(Op::Jump(end));
        self.bind(otherwise);
        no(self);
        self.bind(end);
    }

    pub fn if_statement(&mut self, test: &Node, yes: &Node, no: &Node) {
        // `if not physical: stop` is one conditional jump, straight to the handler's end.
        for (when, arm, other) in [(true, yes, no), (false, no, yes)] {
            if let Some(to) = self.as_jump(arm) {
                self.jump_if(test, when, to);
                return self.statement(other);
            }
        }
        if !yes.is_leaf() && !no.is_leaf() {
            return self.if_else(test, |this| this.statement(yes), |this| this.statement(no));
        }
        // One arm is empty, so the test jumps over the other.
        let (skip_when, arm) = if yes.is_leaf() { (true, no) } else { (false, yes) };
        let end = self.label();
        self.jump_if(test, skip_when, end);
        self.statement(arm);
        self.bind(end);
    }

    pub fn switch(&mut self, key: &Node, cases: &[(Cell, Node)]) {
        let key = self.operand(key);
        let end = self.label();
        let table = self.code.tables.len();
        let len = cases.iter().map(|case| case.0 as usize + 1).max().unwrap_or(0);
        // A key with no case goes to the end.
        self.code.tables.resize(table + len, end);
        self.emit(Op::Switch { key, table: table as u32, len: len as u32, to: end });
        for (index, (key, case)) in cases.iter().enumerate() {
            if index > 0 {
                self.emit(Op::Jump(end));
            }
            let start = self.label();
            self.bind(start);
            self.code.tables[table + *key as usize] = start;
            self.statement(case);
        }
        self.bind(end);
    }

    /// Jumps if whether the node is other than 0 equals `when`.
    fn jump_if(&mut self, node: &Node, when: bool, to: Target) {
        let free = self.next;
        match node {
            Node::Const(value) if (*value != 0) == when => self.emit(Op::Jump(to)),
            Node::Const(_) => {}
            Node::Unary(Unary::Not, inner) => self.jump_if(inner, !when, to),
            Node::And(a, b) | Node::Or(a, b) => {
                // The value of `a` that settles the whole test: true for `or`, and false for `and`.
                let decisive = matches!(node, Node::Or(..));
                let end = self.label();
                let if_settled = if when == decisive { to } else { end };
                self.jump_if(a, decisive, if_settled);
                self.jump_if(b, when, to);
                self.bind(end);
            }
            Node::If(test, yes, no) => {
                self.if_else(test, |this| this.jump_if(yes, when, to), |this| this.jump_if(no, when, to));
            }
            Node::Seq(nodes) => {
                let last = self.all_but_last(nodes);
                self.jump_if(last, when, to);
            }
            // An explanation reports the end of the scope, and a jump out of it would skip that.
            Node::Scope(site, body) if !self.explains => {
                self.scope(*site, |this| this.jump_if(body, when, to))
            }
            Node::Binary(Binary::Compare(Compare::Ne), a, b) if b.constant() == Some(0) => {
                self.jump_if(a, when, to);
            }
            Node::Binary(Binary::Compare(compare), a, b) => self.jump_on(a, Test::new(*compare, when), b, to),
            Node::Binary(Binary::CompareNum(compare), a, b) => {
                let (a, b) = self.operands(a, b);
                self.emit(Op::JumpIfNum { a, test: Test::new(*compare, when), b, to });
            }
            Node::Binary(Binary::BitAnd, a, b) if let Some(mask) = b.constant() => {
                self.jump_on_bits(a, mask, when, to);
            }
            // With every bit in the mask, this tests for a value other than 0.
            Node::Rom(..) => self.jump_on_bits(node, !0, when, to),
            _ => self.jump_on(node, Test::new(Compare::Ne, when), &Node::Const(0), to),
        }
        self.next = free;
    }

    fn jump_on(&mut self, a: &Node, test: Test, b: &Node, to: Target) {
        let op = match (a, b.constant()) {
            (Node::Load(base, offset), Some(b)) if let Ok(b) = i32::try_from(b) => {
                Op::JumpIfLoad { base: self.operand(base), offset: *offset, test, b, to }
            }
            (_, Some(b)) => Op::JumpIfK { a: self.operand(a), test, b, to },
            (_, None) => {
                let (a, b) = self.operands(a, b);
                Op::JumpIf { a, test, b, to }
            }
        };
        self.emit(op);
    }

    fn jump_on_bits(&mut self, a: &Node, mask: Cell, any: bool, to: Target) {
        let op = match *a {
            Node::Load(ref base, offset) => {
                Op::JumpIfLoadBits { base: self.operand(base), offset, mask: self.mask(mask), any, to }
            }
            Node::Rom(ref index, offset) => {
                Op::JumpIfRomBits { index: self.operand(index), offset, mask: self.mask(mask), any, to }
            }
            _ => Op::JumpIfBits { a: self.operand(a), mask, any, to },
        };
        self.emit(op);
    }

    fn mask(&mut self, mask: Cell) -> u32 {
        self.code.masks.push(mask);
        self.code.masks.len() as u32 - 1
    }
}
