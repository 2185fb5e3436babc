//! Translates one function, and its statements, to WebAssembly.
//!
//! - The spare variables hold operands only while one operator runs, so nested expressions can share them.

use wasm_encoder::{BlockType, BranchHint, InstructionSink, ValType};

use super::layout::{Counter, at};
use super::module::Shared;
use super::value::{Form, num_locals};
use crate::ir::{Binary, Label, Node};
use crate::optimise::{Optimised, share_slots};
use crate::scopes::Place;
use crate::{FaultKind, Site};

/// A stretch of code that may trap, or that calls.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only wasmtime explains a trap"))]
pub(crate) struct Mark {
    /// The offset in the function just past it.
    pub end: usize,
    pub kind: FaultKind,
    pub place: Place,
}

/// An open block or loop.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// How many others are around it.
    depth: u32,
    /// Whether a jump to it is seldom taken.
    pub is_aside: bool,
}

/// A function in WebAssembly.
pub(super) struct Emitted {
    pub body: wasm_encoder::Function,
    pub marks: Vec<Mark>,
    pub hints: Vec<BranchHint>,
}

pub(super) struct Emitter<'a, 'b> {
    pub shared: &'a mut Shared<'b>,
    body: wasm_encoder::Function,
    marks: Vec<Mark>,
    hints: Vec<BranchHint>,
    /// Whether the code being written seldom runs, so that it had better be short than quick.
    pub is_rare: bool,
    /// Whether each variable is kept as a float.
    pub is_num: Vec<bool>,
    /// The spare whole-number variables.
    pub spare: [u32; 3],
    pub spare_num: u32,
    pub spare_addresses: [u32; 3],
    depth: u32,
    blocks: Vec<(Label, Target)>,
}

impl<'a, 'b> Emitter<'a, 'b> {
    pub fn function(shared: &'a mut Shared<'b>, done: Optimised) -> Emitted {
        use ValType::{F64, I32, I64};
        let Optimised { mut function, guarded, is_rare, .. } = done;
        let nums = num_locals(&function);
        let is_num = share_slots(&mut function, |local| nums[local.0 as usize]);
        let types = is_num[function.params as usize..].iter().map(|&is_num| if is_num { F64 } else { I64 });
        // The spare variables follow the function's own, in the order of the fields below.
        let spare_types = [I64, I64, I64, F64, I32, I32, I32];
        let body = wasm_encoder::Function::new_with_locals_types(types.chain(spare_types));
        let spare = function.locals;
        let mut this = Self {
            shared,
            body,
            marks: Vec::new(),
            hints: Vec::new(),
            is_rare,
            is_num,
            spare: [spare, spare + 1, spare + 2],
            spare_num: spare + 3,
            spare_addresses: [spare + 4, spare + 5, spare + 6],
            depth: 0,
            blocks: Vec::new(),
        };
        if guarded {
            this.statement(&Node::Descend(function.site));
            this.draw(Counter::Steps, &Node::Const(1), FaultKind::TooManySteps, function.site);
        }
        this.value(&function.body, Form::Int);
        if guarded {
            this.statement(&Node::Ascend);
        }
        this.code().end();
        Emitted { body: this.body, marks: this.marks, hints: this.hints }
    }

    pub fn code(&mut self) -> InstructionSink<'_> {
        self.body.instructions()
    }

    /// Says what a trap in the code just written means.
    pub fn mark(&mut self, kind: FaultKind, site: Site) {
        self.marks.push(Mark { end: self.body.byte_len(), kind, place: self.shared.scopes.place(site) });
    }

    /// Faults if the test on the stack passes.
    ///
    /// A bare `unreachable` must not be used: it would take the offset of whichever jump leads to it.
    pub fn fault_if(&mut self, kind: FaultKind, site: Site) {
        self.code().if_(BlockType::Empty).unreachable().end();
        self.mark(kind, site);
    }

    /// Says that the `if` or `br_if` which comes next is seldom taken.
    pub fn hint_not_taken(&mut self) {
        self.hints.push(BranchHint { branch_func_offset: self.body.byte_len() as u32, branch_hint_value: 0 });
    }

    /// Leaves a counter's value on the stack.
    pub fn counter(&mut self, counter: Counter) -> InstructionSink<'_> {
        let mut code = self.code();
        code.i32_const(0).i64_load(at(counter as usize));
        code
    }

    /// Sets a counter to what `value` leaves on the stack.
    pub fn set_counter(&mut self, counter: Counter, value: impl FnOnce(&mut Self)) {
        self.code().i32_const(0);
        value(self);
        self.code().i64_store(at(counter as usize));
    }

    /// Takes an amount from what is left in a counter.
    fn draw(&mut self, counter: Counter, amount: &Node, kind: FaultKind, site: Site) {
        let [taken, ..] = self.spare;
        self.value(amount, Form::Int);
        self.code().local_tee(taken);
        self.counter(counter).i64_gt_s();
        self.fault_if(kind, site);
        self.set_counter(counter, |this| {
            this.counter(counter).local_get(taken).i64_sub();
        });
    }

    /// Starts a block. A jump to it goes to its end.
    pub fn open(&mut self, result: BlockType) -> Target {
        self.code().block(result);
        self.depth += 1;
        Target { depth: self.depth, is_aside: false }
    }

    /// Starts a loop. A jump to it goes to its start.
    fn open_loop(&mut self) -> Target {
        self.code().loop_(BlockType::Empty);
        self.depth += 1;
        Target { depth: self.depth, is_aside: false }
    }

    pub fn close(&mut self) {
        self.code().end();
        self.depth -= 1;
    }

    /// The operand of a jump to that target from here.
    pub fn distance(&self, to: Target) -> u32 {
        self.depth - to.depth
    }

    pub fn jump(&mut self, to: Target) {
        let distance = self.distance(to);
        self.code().br(distance);
    }

    pub fn block(&self, label: Label) -> Target {
        let found = self.blocks.iter().rfind(|(open, _)| *open == label);
        let (_, end) = found.expect("a break is inside its block");
        *end
    }

    /// Translates a sequence, a scope or rare code, with `last` for the node that gives its value.
    pub fn through(&mut self, node: &Node, last: impl FnOnce(&mut Self, &Node)) {
        match node {
            Node::Scope(site, body) => {
                self.shared.scopes.enter(*site, self.shared.sites);
                last(self, body);
                self.shared.scopes.leave();
            }
            Node::Aside(_, body) => {
                let outer = self.is_rare;
                self.is_rare |= node.is_rare();
                last(self, body);
                self.is_rare = outer;
            }
            Node::Seq(nodes) if let Some((node, before)) = nodes.split_last() => {
                self.statements(before);
                last(self, node);
            }
            _ => last(self, &Node::NOTHING),
        }
    }

    fn statements(&mut self, nodes: &[Node]) {
        for (index, node) in nodes.iter().enumerate() {
            match (&nodes[..index], node) {
                // Every `for` starts so: it copies its list, which its body may change.
                ([.., Node::Set(fresh, room, _)], Node::Copy { to, from, count, from_state, .. })
                    if matches!(**room, Node::Alloc(..)) && **to == Node::Get(*fresh) =>
                {
                    self.copy_to_top(to, from, count, *from_state);
                }
                _ => self.statement(node),
            }
        }
    }

    pub fn statement(&mut self, node: &Node) {
        match node {
            Node::Const(_) | Node::Get(_) | Node::Emit(..) => {}
            Node::Set(local, value, _) => {
                self.value(value, self.form_of(*local));
                self.code().local_set(local.0);
            }
            Node::Store { base, offset, value, table, .. } => {
                let cell = self.row_address(base) + *offset as usize;
                self.note_write(*table, cell, Some(1));
                let field = at(cell);
                let form = Form::of(value, &self.is_num);
                self.value(value, form);
                let mut code = self.code();
                if form == Form::Num {
                    code.f64_store(field)
                } else {
                    code.i64_store(field)
                };
            }
            Node::Copy { to, from, count, from_state, table } => {
                self.copy(*table, to, from, count, *from_state)
            }
            Node::Clear { base, offset, count, table } => self.clear(*table, base, *offset, *count as usize),
            Node::If(test, yes, no) => self.if_statement(test, yes, no),
            Node::Switch(key, cases) => self.switch(key, cases),
            Node::Seq(_) | Node::Scope(..) | Node::Aside(..) => self.through(node, Self::statement),
            Node::Block(label, body) => {
                let end = self.open(BlockType::Empty);
                self.blocks.push((*label, end));
                self.statement(body);
                self.blocks.pop();
                self.close();
            }
            Node::Loop(body) => self.repeat(body),
            Node::Break(label) => self.jump(self.block(*label)),
            Node::Release(mark) => self.set_counter(Counter::Top, |this| this.value(mark, Form::Int)),
            Node::Charge(steps, site) => self.draw(Counter::Steps, steps, FaultKind::TooManySteps, *site),
            Node::Owe(steps) => self.set_counter(Counter::Steps, |this| {
                this.counter(Counter::Steps);
                this.value(steps, Form::Int);
                this.code().i64_sub();
            }),
            Node::Descend(site) => self.draw(Counter::Depth, &Node::Const(1), FaultKind::TooDeep, *site),
            Node::Ascend => self.set_counter(Counter::Depth, |this| {
                this.counter(Counter::Depth).i64_const(1).i64_add();
            }),
            Node::GiveUp => {
                self.code().unreachable();
            }
            Node::ListFull(site) => {
                self.code().i32_const(1);
                self.fault_if(FaultKind::ListFull, *site);
            }
            _ => {
                self.value(node, Form::of(node, &self.is_num));
                self.code().drop();
            }
        }
    }

    /// A loop that starts by testing for its end has that test at its bottom too, which saves a jump a turn.
    fn repeat(&mut self, body: &Node) {
        let head = match body {
            Node::Seq(nodes) => nodes.split_first(),
            _ => None,
        };
        if let Some((Node::If(is_done, yes, no), turn)) = head
            && let Node::Break(label) = **yes
            && no.is_leaf()
            && matches!(&**is_done, Node::Binary(Binary::Compare(_), a, b) if a.is_leaf() && b.is_leaf())
        {
            let out = self.block(label);
            self.jump_if(is_done, true, out);
            let start = self.open_loop();
            self.statements(turn);
            self.jump_if(is_done, false, start);
            self.close();
            self.jump(out);
        } else {
            let start = self.open_loop();
            self.statement(body);
            self.jump(start);
            self.close();
        }
    }
}
