//! Translates conditions and switches to jumps.

use wasm_encoder::{BlockType, MemArg};

use super::emit::{Emitter, Target};
use super::value::Form;
use crate::ir::{Binary, Cell, Compare, Node, Unary};

/// A switch of up to this many cases compares its key with each.
const FEW_CASES: usize = 4;

/// The length of the table that maps a switch's keys to its cases, if it needs one.
pub(super) fn table_len(cases: &[(Cell, Node)]) -> Option<usize> {
    if cases.len() <= FEW_CASES {
        return None;
    }
    cases.iter().map(|(key, _)| *key as usize + 1).max()
}

/// Whether the node is a constant that is true, or one that is false.
fn is_always(node: &Node, truth: bool) -> bool {
    node.constant().is_some_and(|value| (value != 0) == truth)
}

fn gives_up(case: &Node) -> bool {
    match case {
        Node::Aside(_, body) => gives_up(body),
        _ => *case == Node::GiveUp,
    }
}

/// The code of a switch's cases, and the place in it of each key's. Cases that only give up share their code.
fn arms_of(cases: &[(Cell, Node)]) -> (Vec<&Node>, Vec<(Cell, u32)>) {
    let mut arms = Vec::new();
    let mut places = Vec::new();
    let mut giving_up = None;
    for (key, case) in cases {
        let next = arms.len() as u32;
        let place = if gives_up(case) { *giving_up.get_or_insert(next) } else { next };
        if place == next {
            arms.push(case);
        }
        places.push((*key, place));
    }
    (arms, places)
}

impl Emitter<'_, '_> {
    /// `arm` translates either arm. One that is set aside is reached by a jump, and the other by going straight on.
    pub fn if_else(
        &mut self,
        result: BlockType,
        [test, yes, no]: [&Node; 3],
        arm: impl Fn(&mut Self, &Node),
    ) {
        let jumps_when = yes.is_aside();
        let (near, far) = if jumps_when { (no, yes) } else { (yes, no) };
        let end = self.open(result);
        let mut otherwise = self.open(BlockType::Empty);
        otherwise.is_aside = far.is_aside();
        self.jump_if(test, jumps_when, otherwise);
        arm(self, near);
        self.jump(end);
        self.close();
        arm(self, far);
        self.close();
    }

    pub fn if_statement(&mut self, test: &Node, yes: &Node, no: &Node) {
        // A break goes first and an empty arm second, so that each needs only one jump.
        let is_swapped = yes.is_leaf() || matches!(no, Node::Break(_));
        let (first, second) = if is_swapped { (no, yes) } else { (yes, no) };
        // The value of the test that leads to the first arm.
        let when = !is_swapped;
        if yes.is_aside() || no.is_aside() {
            self.if_else(BlockType::Empty, [test, yes, no], Self::statement);
        } else if let Node::Break(label) = first {
            self.jump_if(test, when, self.block(*label));
            self.statement(second);
        } else if second.is_leaf() {
            let end = self.open(BlockType::Empty);
            self.jump_if(test, !when, end);
            self.statement(first);
            self.close();
        } else {
            self.if_else(BlockType::Empty, [test, yes, no], Self::statement);
        }
    }

    /// Jumps if whether the node is other than 0 equals `when`.
    pub fn jump_if(&mut self, node: &Node, when: bool, to: Target) {
        let arm = |this: &mut Self, arm: &Node| this.jump_if(arm, when, to);
        match node {
            Node::Unary(Unary::Not, inner) => self.jump_if(inner, !when, to),
            Node::Binary(Binary::Compare(Compare::Ne), inner, zero) if zero.constant() == Some(0) => {
                self.jump_if(inner, when, to);
            }
            Node::And(a, b) if b.is_aside() => self.if_else(BlockType::Empty, [a, b, &Node::Const(0)], arm),
            Node::Or(a, b) if b.is_aside() => self.if_else(BlockType::Empty, [a, &Node::Const(1), b], arm),
            // Either operand alone is reason to jump.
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
            // An arm that is sure to jump needs no code of its own.
            Node::If(test, yes, no) if is_always(yes, when) && !no.is_aside() => {
                self.jump_if(test, true, to);
                self.jump_if(no, when, to);
            }
            Node::If(test, yes, no) if is_always(no, when) && !yes.is_aside() => {
                self.jump_if(test, false, to);
                self.jump_if(yes, when, to);
            }
            Node::If(test, yes, no) => self.if_else(BlockType::Empty, [test, yes, no], arm),
            Node::Seq(_) | Node::Scope(..) | Node::Aside(..) => self.through(node, arm),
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

    pub fn jump_on_test(&mut self, to: Target) {
        if to.is_aside {
            self.hint_not_taken();
        }
        let distance = self.distance(to);
        self.code().br_if(distance);
    }

    /// Arm `i` follows the end of the block that is `i` out from the innermost.
    pub fn switch(&mut self, key: &Node, cases: &[(Cell, Node)]) {
        let [spare, ..] = self.spare;
        let (arms, places) = arms_of(cases);
        self.value(key, Form::Int);
        self.code().local_set(spare);
        let end = self.open(BlockType::Empty);
        for _ in &arms {
            self.open(BlockType::Empty);
        }
        if let Some(len) = table_len(cases) {
            self.jump_by_table(&places, arms.len() as u32, len, end);
        } else {
            for (key, distance) in places {
                self.code().local_get(spare).i64_const(key).i64_eq().br_if(distance);
            }
            self.jump(end);
        }
        for arm in arms {
            self.close();
            self.statement(arm);
            self.jump(end);
        }
        self.close();
    }

    /// Most keys have no case. A table in memory sends those away with a plain branch, which predicts well,
    /// and keeps the jump table as short as the list of cases.
    fn jump_by_table(&mut self, places: &[(Cell, u32)], count: u32, len: usize, end: Target) {
        let [key, ..] = self.spare;
        let [case, ..] = self.spare_addresses;
        // Arms count from 1, and 0 means that the key has none.
        let mut table = vec![0_u16; len];
        for &(key, place) in places {
            table[key as usize] = place as u16 + 1;
        }
        let entry = MemArg { offset: self.shared.data.len() as u64, align: 1, memory_index: 0 };
        self.shared.data.extend(table.into_iter().flat_map(u16::to_le_bytes));

        self.code().local_get(key).i64_const(len as i64).i64_ge_u();
        self.jump_on_test(end);
        // An entry has two bytes.
        self.code().local_get(key).i32_wrap_i64().i32_const(1).i32_shl();
        self.code().i32_load16_u(entry).local_tee(case).i32_eqz();
        self.jump_on_test(end);
        self.code().local_get(case).i32_const(1).i32_sub().br_table(0..count - 1, count - 1);
    }
}
