//! Translates expressions to WebAssembly.
//!
//! - Any cell can be had in any form, so a wrong guess at a variable's type costs time and never a result.

use wasm_encoder::{BlockType, MemArg, ValType};

use super::emit::Emitter;
use super::layout::{ASK, BELOW, COUNTERS, Counter, ROLL, at};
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
            Node::If(_, _, last) | Node::Scope(_, last) | Node::Aside(_, last) => Self::of(last, is_num),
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
fn is_cheap(test: &Node) -> bool {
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
                self.bytes(index);
                self.load(at(COUNTERS + *offset as usize), want)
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
            Node::Seq(_) | Node::Scope(..) | Node::Aside(..) => {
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
                self.allocate(count, *site);
                Form::Int
            }
            Node::Mark => {
                self.counter(Counter::Top);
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

    /// Leaves the old top of the scratch space, and moves it up.
    fn allocate(&mut self, count: &Node, site: Site) {
        let [cells, old_top, new_top] = self.spare;
        self.value(count, Form::Int);
        self.code().local_set(cells);
        self.counter(Counter::Top).local_tee(old_top).local_get(cells).i64_add().local_set(new_top);
        if count.constant().is_some_and(|count| count >= 0) {
            self.code().local_get(new_top);
            self.counter(Counter::End).i64_gt_u();
        } else {
            // The sum may have wrapped, so this asks how much room there is.
            self.code().local_get(cells);
            self.counter(Counter::End).local_get(old_top).i64_sub().i64_gt_u();
        }
        self.fault_if(FaultKind::OutOfMemory, site);
        self.set_counter(Counter::Top, |this| {
            this.code().local_get(new_top);
        });
        self.code().local_get(old_top);
    }

    /// Leaves the number of bytes in that many cells.
    pub fn bytes(&mut self, cells: &Node) {
        self.value(cells, Form::Int);
        self.code().i32_wrap_i64().i32_const(3).i32_shl();
    }

    /// Leaves an address, and gives the access that reaches `state[base + offset]` from it.
    ///
    /// The fields of a row share one address, and all that is constant goes in the access, where it is free.
    pub fn field(&mut self, base: &Node, offset: u32) -> MemArg {
        at(self.row_address(base) + offset as usize)
    }

    /// Leaves an address, and gives how many cells past it `state[base]` is.
    pub fn row_address(&mut self, base: &Node) -> usize {
        let state = self.shared.layout.state;
        if let Node::Binary(Binary::Offset, row, field) = base
            && let Some(Ok(offset)) = field.constant().map(u16::try_from)
        {
            self.bytes(row);
            return state + usize::from(offset);
        }
        self.bytes(base);
        state
    }

    /// Leaves the byte address of a cell of a list, which may be in the ROM or the state.
    pub fn list_address(&mut self, list: &Node, index: &Node) {
        let [start, ..] = self.spare;
        let state = self.shared.layout.state as i64;
        let rom = COUNTERS as i64;
        self.value(list, Form::Int);
        // Where it is if it is in the state, where it is if it is in the ROM, and which of the two holds.
        self.code().local_tee(start).i64_const(state).i64_add();
        self.code().i64_const(rom).local_get(start).i64_sub();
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
            self.if_else(want.result(), [test, yes, no], |this, arm| this.value(arm, want));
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
