//! Translates conditions and switches to jumps.

use wasm_encoder::{BlockType, MemArg};

use super::emit::{Emitter, Target};
use super::value::{Form, is_cheap};
use crate::ir::{Cell, Node, Unary};

/// A switch of up to this many cases compares its key with each.
const FEW_CASES: usize = 4;

/// The length of the table that maps a switch's keys to its cases, if it needs one.
pub(super) fn table_len(cases: &[(Cell, Node)]) -> Option<usize> {
    cases.iter().map(|case| case.0 as usize + 1).max().filter(|_| cases.len() > FEW_CASES)
}

impl Emitter<'_, '_> {
    pub fn if_else(
        &mut self,
        result: BlockType,
        test: &Node,
        yes: impl FnOnce(&mut Self),
        no: impl FnOnce(&mut Self),
    ) {
        let (end, otherwise) = (self.open(result), self.open(BlockType::Empty));
        self.jump_if(test, false, otherwise);
        yes(self);
        self.jump(end);
        self.close();
        no(self);
        self.close();
    }

    pub fn if_statement(&mut self, test: &Node, yes: &Node, no: &Node) {
        let (when, first, second) =
            if yes.is_leaf() || matches!(no, Node::Break(_)) { (false, no, yes) } else { (true, yes, no) };
        if let Node::Break(label) = first {
            self.jump_if(test, when, self.block(*label));
            self.statement(second);
        } else if second.is_leaf() {
            let end = self.open(BlockType::Empty);
            self.jump_if(test, !when, end);
            self.statement(first);
            self.close();
        } else {
            self.if_else(BlockType::Empty, test, |this| this.statement(yes), |this| this.statement(no));
        }
    }

    /// Jumps if whether the node is other than 0 equals `when`.
    fn jump_if(&mut self, node: &Node, when: bool, to: Target) {
        match node {
            Node::Unary(Unary::Not, inner) => self.jump_if(inner, !when, to),
            Node::And(_, b) | Node::Or(_, b) if is_cheap(b) => self.jump_on_value(node, when, to),
            Node::And(a, b) | Node::Or(a, b) if when == matches!(node, Node::Or(..)) => {
                self.jump_if(a, when, to);
                self.jump_if(b, when, to);
            }
            Node::And(a, b) | Node::Or(a, b) => {
                let end = self.open(BlockType::Empty);
                self.jump_if(a, !when, end);
                self.jump_if(b, when, to);
                self.close();
            }
            Node::If(test, yes, no) => {
                let arm = |node| move |this: &mut Self| this.jump_if(node, when, to);
                self.if_else(BlockType::Empty, test, arm(yes), arm(no));
            }
            Node::Seq(_) | Node::Scope(..) => self.through(node, |this, last| this.jump_if(last, when, to)),
            Node::Const(value) if (*value != 0) == when => self.jump(to),
            Node::Const(_) => {}
            _ => self.jump_on_value(node, when, to),
        }
    }

    fn jump_on_value(&mut self, node: &Node, when: bool, to: Target) {
        self.value(node, Form::Test);
        if !when {
            self.code().i32_eqz();
        }
        self.jump_on_test(to);
    }

    fn jump_on_test(&mut self, to: Target) {
        let distance = self.distance(to);
        self.code().br_if(distance);
    }

    /// Case `i` follows the end of the block that is `i` out from the innermost.
    pub fn switch(&mut self, key: &Node, cases: &[(Cell, Node)]) {
        let [spare, ..] = self.spare;
        self.value(key, Form::Int);
        self.code().local_set(spare);
        let end = self.open(BlockType::Empty);
        for _ in cases {
            self.open(BlockType::Empty);
        }
        if let Some(len) = table_len(cases) {
            self.jump_by_table(cases, len, end);
        } else {
            for (distance, (key, _)) in (0..).zip(cases) {
                self.code().local_get(spare).i64_const(*key).i64_eq().br_if(distance);
            }
            self.jump(end);
        }
        for (_, case) in cases {
            self.close();
            self.statement(case);
            self.jump(end);
        }
        self.close();
    }

    /// Most keys have no case. A table in memory sends those away with a plain branch, which predicts well,
    /// and keeps the jump table as short as the list of cases.
    fn jump_by_table(&mut self, cases: &[(Cell, Node)], len: usize, end: Target) {
        let ([key, ..], [case, _], count) = (self.spare, self.spare_addresses, cases.len() as u32);
        let mut table = vec![0_u16; len];
        for (number, (key, _)) in (1..).zip(cases) {
            table[*key as usize] = number;
        }
        let entry = MemArg { offset: self.shared.data.len() as u64, align: 1, memory_index: 0 };
        self.shared.data.extend(table.into_iter().flat_map(u16::to_le_bytes));

        self.code().local_get(key).i64_const(len as i64).i64_ge_u();
        self.jump_on_test(end);
        self.code()
            .local_get(key)
            .i32_wrap_i64()
            .i32_const(1)
            .i32_shl()
            .i32_load16_u(entry)
            .local_tee(case)
            .i32_eqz();
        self.jump_on_test(end);
        self.code().local_get(case).i32_const(1).i32_sub().br_table(0..count - 1, count - 1);
    }
}
