//! Translates expressions to WebAssembly.
//!
//! - Any cell can be had in any form, so a wrong guess at a variable's type costs time and never a result.

use wasm_encoder::{BlockType, MemArg, ValType};

use super::emit::Emitter;
use super::layout::{ASK, BELOW, END, ROLL, TOP, at};
use crate::arith::num;
use crate::ir::{Binary, Function, Local, Node, Unary};
use crate::{FaultKind, Site};

/// How a cell is held on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Int,
    /// The float with the same bits.
    Num,
    /// 32 bits: 1 if the cell is not 0.
    Test,
}

impl Form {
    /// The form that keeps all of the node's value at the least cost.
    pub fn of(node: &Node, is_num: &[bool]) -> Self {
        match node {
            Node::Get(local) if is_num[local.0 as usize] => Self::Num,
            Node::Unary(op, _) if Self::of_unary(*op).1 == Self::Num => Self::Num,
            Node::Binary(op, ..) if Self::of_binary(*op).1 == Self::Num => Self::Num,
            Node::If(_, yes, _) if Self::of(yes, is_num) == Self::Num => Self::Num,
            Node::If(_, _, last) | Node::Scope(_, last) => Self::of(last, is_num),
            Node::Seq(nodes) if let Some(last) = nodes.last() => Self::of(last, is_num),
            _ => Self::Int,
        }
    }

    /// The forms of the operand and the result.
    fn of_unary(op: Unary) -> (Self, Self) {
        match op {
            Unary::Not => (Self::Test, Self::Test),
            Unary::ToNum => (Self::Int, Self::Num),
            Unary::NegNum | Unary::Sqrt => (Self::Num, Self::Num),
            Unary::Floor(_) | Unary::Ceil(_) | Unary::Round(_) => (Self::Num, Self::Int),
            Unary::Present(_) => (Self::Int, Self::Int),
        }
    }

    /// The forms of the operands and the result.
    fn of_binary(op: Binary) -> (Self, Self) {
        use Binary::*;
        match op {
            AddNum | SubNum | MulNum | DivNum(_) | Pow => (Self::Num, Self::Num),
            CompareNum(_) => (Self::Num, Self::Test),
            Compare(_) => (Self::Int, Self::Test),
            _ => (Self::Int, Self::Int),
        }
    }

    fn result(self) -> BlockType {
        BlockType::Result(match self {
            Self::Int => ValType::I64,
            Self::Num => ValType::F64,
            Self::Test => ValType::I32,
        })
    }
}

/// Guesses which variables hold floats: those that are given one or used as one. Parameters never do.
pub(super) fn num_locals(function: &Function) -> Vec<bool> {
    let mut is_num = vec![false; function.locals as usize];
    function.body.each_node(&mut |node| {
        let takes = match node {
            Node::Set(local, value, _) => {
                is_num[local.0 as usize] |= Form::of(value, &is_num) == Form::Num;
                return;
            }
            Node::Unary(op, _) => Form::of_unary(*op).0,
            Node::Binary(op, ..) => Form::of_binary(*op).0,
            _ => return,
        };
        node.each_child(|operand| {
            if let Some(local) = operand.result_local() {
                is_num[local.0 as usize] |= takes == Form::Num;
            }
        });
    });
    is_num[..function.params as usize].fill(false);
    is_num
}

/// Whether a test is so quick, and so harmless, that working it out anyway beats a branch.
pub(super) fn is_cheap(test: &Node) -> bool {
    const MOST_NODES: usize = 12;
    let mut size = 0;
    !test.contains(&mut |node| {
        size += 1;
        let harmless = match node {
            // A base that is worked out may be an index that the first operand checks.
            Node::Load(base, _) => matches!(**base, Node::Const(_) | Node::Get(_) | Node::Load(..)),
            Node::Binary(op, ..) => matches!(op, Binary::Compare(_) | Binary::BitAnd),
            _ => matches!(
                node,
                Node::Const(_)
                    | Node::Get(_)
                    | Node::Rom(..)
                    | Node::And(..)
                    | Node::Or(..)
                    | Node::Unary(Unary::Not, _)
            ),
        };
        size > MOST_NODES || !harmless
    })
}

impl Emitter<'_, '_> {
    pub fn form_of(&self, local: Local) -> Form {
        if self.is_num[local.0 as usize] { Form::Num } else { Form::Int }
    }

    /// Leaves the node's value on the stack, in that form.
    pub fn value(&mut self, node: &Node, want: Form) {
        let got = self.natural(node, want);
        if got == want {
            return;
        }
        // Every conversion goes by way of a whole number.
        let mut code = self.code();
        match got {
            Form::Int => &mut code,
            Form::Num => code.i64_reinterpret_f64(),
            Form::Test => code.i64_extend_i32_u(),
        };
        match want {
            Form::Int => &mut code,
            Form::Num => code.f64_reinterpret_i64(),
            Form::Test => code.i64_const(0).i64_ne(),
        };
    }

    /// Leaves the node's value on the stack, in the form `want` if that is free. Gives the form used.
    fn natural(&mut self, node: &Node, want: Form) -> Form {
        match node {
            Node::Const(value) if want == Form::Num => {
                self.code().f64_const(num(*value).into());
                Form::Num
            }
            Node::Const(value) => {
                self.code().i64_const(*value);
                Form::Int
            }
            Node::Get(local) => {
                self.code().local_get(local.0);
                self.form_of(*local)
            }
            Node::Load(base, offset) => {
                let field = self.field(base, *offset);
                self.load(field, want)
            }
            Node::Rom(index, offset) => {
                self.address(index, *offset as usize);
                self.load(at(0), want)
            }
            Node::Item(list, index) => {
                self.list_address(list, index);
                self.load(at(0), want)
            }
            Node::Unary(op, a) => {
                let (takes, gives) = Form::of_unary(*op);
                self.value(a, takes);
                self.unary(*op);
                gives
            }
            Node::Binary(op, a, b) => {
                let (takes, gives) = Form::of_binary(*op);
                self.value(a, takes);
                let is_done = b.constant().is_some_and(|b| self.binary_by_constant(*op, b));
                if !is_done {
                    self.value(b, takes);
                    self.binary(*op, b.constant());
                }
                gives
            }
            Node::And(a, b) | Node::Or(a, b) if is_cheap(b) => {
                self.value(a, Form::Test);
                self.value(b, Form::Test);
                let mut code = self.code();
                if matches!(node, Node::And(..)) {
                    code.i32_and()
                } else {
                    code.i32_or()
                };
                Form::Test
            }
            Node::And(a, b) => self.choose(a, b, &Node::Const(0), want),
            Node::Or(a, b) => self.choose(a, &Node::Const(1), b, want),
            Node::If(test, yes, no) => self.choose(test, yes, no, want),
            Node::Seq(_) | Node::Scope(..) => {
                self.through(node, |this, last| this.value(last, want));
                want
            }
            Node::Muted(_, body) => self.natural(body, want),
            Node::Call(callee, args, site) => {
                for arg in args {
                    self.value(arg, Form::Int);
                }
                self.call(self.shared.numbers[callee.0 as usize], *site);
                Form::Int
            }
            Node::Alloc(count, site) => {
                let [cells, ..] = self.spare;
                self.value(count, Form::Int);
                self.code().local_tee(cells).global_get(END).global_get(TOP).i64_sub().i64_gt_u();
                self.fault_if(FaultKind::OutOfMemory, *site);
                // The old top is the result, and stays on the stack while the top moves up.
                self.code().global_get(TOP);
                self.code().global_get(TOP).local_get(cells).i64_add().global_set(TOP);
                Form::Int
            }
            Node::Mark => {
                self.code().global_get(TOP);
                Form::Int
            }
            Node::Roll(n, site) => {
                self.roll(ROLL, n, *site);
                self.code().i64_extend_i32_u();
                Form::Int
            }
            Node::Below(k, n, site) => {
                self.value(k, Form::Int);
                self.roll(BELOW, n, *site);
                Form::Test
            }
            Node::Ask { args, options, site } => {
                self.ask(args, options, *site);
                Form::Int
            }
            _ => {
                self.statement(node);
                self.natural(&Node::NOTHING, want)
            }
        }
    }

    /// Leaves the byte address of cell `index + offset` of memory. The sum wraps, so `index` may be negative.
    pub fn address(&mut self, index: &Node, offset: usize) {
        let offset = (offset as i32).wrapping_mul(8);
        if let Some(index) = index.constant() {
            self.code().i32_const((index as i32).wrapping_mul(8).wrapping_add(offset));
        } else {
            self.value(index, Form::Int);
            self.code().i32_wrap_i64().i32_const(3).i32_shl().i32_const(offset).i32_add();
        }
    }

    /// Leaves an address, and gives the access that reaches `state[base + offset]` from it.
    ///
    /// The fields of a row share one address. An access does not wrap, so that address must not be negative:
    /// `base` is at least `-offset`, which the cells before the state make up for unless it is huge.
    pub fn field(&mut self, base: &Node, offset: u32) -> MemArg {
        let state = self.shared.layout.state;
        let offset = offset as usize;
        let shared = if offset <= state { offset } else { 0 };
        self.address(base, state + offset - shared);
        at(shared)
    }

    /// Leaves the byte address of a cell of a list, which may be in the ROM or the state.
    pub fn list_address(&mut self, list: &Node, index: &Node) {
        let [start, ..] = self.spare;
        let state = self.shared.layout.state as i64;
        self.value(list, Form::Int);
        // Where it is if it is in the state, where it is if it is in the ROM, and which of the two holds.
        self.code().local_tee(start).i64_const(state).i64_add();
        self.code().i64_const(0).local_get(start).i64_sub();
        self.code().local_get(start).i64_const(0).i64_ge_s().select();
        self.value(index, Form::Int);
        self.code().i64_add().i32_wrap_i64().i32_const(3).i32_shl();
    }

    fn load(&mut self, access: MemArg, want: Form) -> Form {
        if want == Form::Num {
            self.code().f64_load(access);
            return Form::Num;
        }
        self.code().i64_load(access);
        Form::Int
    }

    fn choose(&mut self, test: &Node, yes: &Node, no: &Node, want: Form) -> Form {
        let mut branches_or_sets = |node: &Node| matches!(node, Node::And(..) | Node::Or(..) | Node::Set(..));
        // `if critical then 2 else 1` needs no jump. The arms are read first, so the test must not set them.
        if yes.is_leaf() && no.is_leaf() && !test.contains(&mut branches_or_sets) {
            self.value(yes, want);
            self.value(no, want);
            self.value(test, Form::Test);
            self.code().select();
        } else {
            self.if_else(want.result(), test, |this| this.value(yes, want), |this| this.value(no, want));
        }
        want
    }

    fn call(&mut self, function: u32, site: Site) {
        self.code().call(function);
        self.mark(FaultKind::BadInput, site);
    }

    fn roll(&mut self, function: u32, n: &Node, site: Site) {
        let [sides, ..] = self.spare;
        self.value(n, Form::Int);
        let is_sure_to_be_valid = n.constant().is_some_and(|n| crate::arith::sides(n).is_ok());
        if !is_sure_to_be_valid {
            // Without its sign, `n - 1` is too large both for 0 or less and for more than 32 bits.
            self.code().local_tee(sides).local_get(sides).i64_const(1).i64_sub();
            self.code().i64_const(u32::MAX.into()).i64_ge_u();
            self.fault_if(FaultKind::BadRoll, site);
        }
        self.code().i32_wrap_i64().i32_const(site.0 as i32).call(function);
    }

    fn ask(&mut self, args: &[Node], options: &Node, site: Site) {
        let [list, ..] = self.spare;
        let first = self.shared.layout.args;
        // All are worked out before any is stored, since one of them may ask a question of its own.
        for arg in args {
            self.code().i32_const(0);
            self.value(arg, Form::Int);
        }
        self.value(options, Form::Int);
        self.code().local_set(list);
        for index in (0..args.len()).rev() {
            self.code().i64_store(at(first + index));
        }
        self.code().local_get(list).i32_const(args.len() as i32).i32_const(site.0 as i32);
        self.call(ASK, site);
    }
}
