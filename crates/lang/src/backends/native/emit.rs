//! Translates one function, and its statements, to WebAssembly.
//!
//! - The spare variables hold operands only while one operator runs, so nested expressions can share them.

use wasm_encoder::{BlockType, InstructionSink, ValType};

use super::layout::{COPY, DEPTH, SLACK, STEPS, TOP, at};
use super::module::Shared;
use super::value::{Form, num_locals};
use crate::ir::{Label, Node};
use crate::optimise::{Optimised, share_slots};
use crate::scopes::Place;
use crate::{FaultKind, Site};

/// Up to this many cells are copied or cleared by straight code.
const UNROLLED_COPY: i64 = 12;
const UNROLLED_CLEAR: usize = 192;

/// A stretch of code that may trap, or that calls.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// The offset in the function just past it.
    pub end: usize,
    pub kind: FaultKind,
    pub place: Place,
}

/// An open block or loop, by how many others are around it.
#[derive(Clone, Copy)]
pub(super) struct Target(u32);

pub(super) struct Emitter<'a, 'b> {
    pub shared: &'a mut Shared<'b>,
    body: wasm_encoder::Function,
    marks: Vec<Mark>,
    /// Whether each variable is kept as a float.
    pub is_num: Vec<bool>,
    /// The spare whole-number variables.
    pub spare: [u32; 3],
    pub spare_num: u32,
    pub spare_addresses: [u32; 2],
    depth: u32,
    blocks: Vec<(Label, Target)>,
}

impl<'a, 'b> Emitter<'a, 'b> {
    pub fn function(shared: &'a mut Shared<'b>, done: Optimised) -> (wasm_encoder::Function, Vec<Mark>) {
        use ValType::{F64, I32, I64};
        let Optimised { mut function, guarded, .. } = done;
        let nums = num_locals(&function);
        let is_num = share_slots(&mut function, |local| nums[local.0 as usize]);
        let types = is_num[function.params as usize..].iter().map(|&is_num| if is_num { F64 } else { I64 });
        // The spare variables follow the function's own, in the order of the fields below.
        let spare_types = [I64, I64, I64, F64, I32, I32];
        let body = wasm_encoder::Function::new_with_locals_types(types.chain(spare_types));
        let spare = function.locals;
        let mut this = Self {
            shared,
            body,
            marks: Vec::new(),
            is_num,
            spare: [spare, spare + 1, spare + 2],
            spare_num: spare + 3,
            spare_addresses: [spare + 4, spare + 5],
            depth: 0,
            blocks: Vec::new(),
        };
        if guarded {
            this.draw(DEPTH, &Node::Const(1), FaultKind::TooDeep, function.site);
            this.draw(STEPS, &Node::Const(1), FaultKind::TooManySteps, function.site);
        }
        this.value(&function.body, Form::Int);
        if guarded {
            this.code().global_get(DEPTH).i64_const(1).i64_add().global_set(DEPTH);
        }
        this.code().end();
        (this.body, this.marks)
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

    /// Takes an amount from what is left in a global.
    fn draw(&mut self, global: u32, amount: &Node, kind: FaultKind, site: Site) {
        let [taken, ..] = self.spare;
        self.value(amount, Form::Int);
        self.code().local_tee(taken).global_get(global).i64_gt_u();
        self.fault_if(kind, site);
        self.code().global_get(global).local_get(taken).i64_sub().global_set(global);
    }

    /// Starts a block. A jump to it goes to its end.
    pub fn open(&mut self, result: BlockType) -> Target {
        self.code().block(result);
        self.depth += 1;
        Target(self.depth)
    }

    pub fn close(&mut self) {
        self.code().end();
        self.depth -= 1;
    }

    /// The operand of a jump to that target from here.
    pub fn distance(&self, to: Target) -> u32 {
        self.depth - to.0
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

    /// Translates a sequence or a scope, with `last` for the node that gives its value.
    pub fn through(&mut self, node: &Node, last: impl FnOnce(&mut Self, &Node)) {
        match node {
            Node::Scope(site, body) => {
                self.shared.scopes.enter(*site, self.shared.sites);
                last(self, body);
                self.shared.scopes.leave();
            }
            Node::Seq(nodes) if let Some((node, before)) = nodes.split_last() => {
                for (index, node) in before.iter().enumerate() {
                    match (&before[..index], node) {
                        // Every `for` starts so: it copies its list, which its body may change.
                        ([.., Node::Set(fresh, room, _)], Node::Copy { to, from, count })
                            if matches!(**room, Node::Alloc(..)) && **to == Node::Get(*fresh) =>
                        {
                            self.copy_to_top(to, from, count);
                        }
                        _ => self.statement(node),
                    }
                }
                last(self, node);
            }
            _ => last(self, &Node::NOTHING),
        }
    }

    pub fn statement(&mut self, node: &Node) {
        let state = self.shared.layout.state;
        match node {
            Node::Const(_) | Node::Get(_) | Node::Emit(..) => {}
            Node::Set(local, value, _) => {
                self.value(value, self.form_of(*local));
                self.code().local_set(local.0);
            }
            Node::Store { base, offset, value, .. } => {
                let field = self.field(base, *offset);
                let form = Form::of(value, &self.is_num);
                self.value(value, form);
                let mut code = self.code();
                if form == Form::Num {
                    code.f64_store(field)
                } else {
                    code.i64_store(field)
                };
            }
            Node::Copy { to, from, count } => self.copy(to, from, count),
            Node::Clear { base, offset, count } => {
                self.address(base, state + *offset as usize);
                self.clear(*count as usize);
            }
            Node::If(test, yes, no) => self.if_statement(test, yes, no),
            Node::Switch(key, cases) => self.switch(key, cases),
            Node::Seq(_) | Node::Scope(..) => self.through(node, Self::statement),
            Node::Block(label, body) => {
                let end = self.open(BlockType::Empty);
                self.blocks.push((*label, end));
                self.statement(body);
                self.blocks.pop();
                self.close();
            }
            Node::Loop(body) => {
                self.code().loop_(BlockType::Empty);
                self.depth += 1;
                self.statement(body);
                self.code().br(0);
                self.close();
            }
            Node::Break(label) => self.jump(self.block(*label)),
            Node::Release(mark) => {
                self.value(mark, Form::Int);
                self.code().global_set(TOP);
            }
            Node::Charge(steps, site) => self.draw(STEPS, steps, FaultKind::TooManySteps, *site),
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

    fn copy(&mut self, to: &Node, from: &Node, count: &Node) {
        self.address(to, self.shared.layout.state);
        self.list_address(from, &Node::Const(0));
        if let Some(count @ 0..=UNROLLED_COPY) = count.constant() {
            // Every load comes before every store, so the two may overlap.
            let [to, from] = self.spare_addresses;
            self.code().local_set(from).local_set(to);
            for index in 0..count as usize {
                self.code().local_get(to).local_get(from).i64_load(at(index));
            }
            for index in (0..count as usize).rev() {
                self.code().i64_store(at(index));
            }
        } else {
            self.address(count, 0);
            self.code().call(COPY);
        }
    }

    /// Copies to the newest scratch cells, as a loop does with its list. Nothing after them is in use, so a
    /// short list is copied with whatever follows it, which saves looking at its length.
    fn copy_to_top(&mut self, to: &Node, from: &Node, count: &Node) {
        let may_allocate = &mut |node: &Node| matches!(node, Node::Alloc(..) | Node::Call(..));
        if !matches!(count, Node::Get(_)) || from.contains(may_allocate) {
            return self.copy(to, from, count);
        }
        self.address(to, self.shared.layout.state);
        self.list_address(from, &Node::Const(0));
        let [to, from] = self.spare_addresses;
        self.code().local_set(from).local_set(to);
        self.value(count, Form::Int);
        self.code().i64_const(SLACK as i64).i64_gt_u();
        self.code().if_(BlockType::Empty).local_get(to).local_get(from);
        self.address(count, 0);
        let mut code = self.code();
        code.call(COPY).else_();
        // A vector holds two cells.
        for pair in 0..SLACK / 2 {
            code.local_get(to).local_get(from).v128_load(at(pair * 2));
        }
        for pair in (0..SLACK / 2).rev() {
            code.v128_store(at(pair * 2));
        }
        code.end();
    }

    /// Clears cells from the address on the stack.
    fn clear(&mut self, count: usize) {
        if count > UNROLLED_CLEAR {
            self.code().i32_const(0).i32_const((count * 8) as i32).memory_fill(0);
            return;
        }
        let [start, _] = self.spare_addresses;
        self.code().local_set(start);
        for pair in 0..count / 2 {
            self.code().local_get(start).v128_const(0).v128_store(at(pair * 2));
        }
        if count % 2 == 1 {
            self.code().local_get(start).i64_const(0).i64_store(at(count - 1));
        }
    }
}
