//! Compiles optimised functions and their statements to bytecode.
//!
//! - Temporaries are a stack: whoever compiles a node frees those that it took.
//! - Label number `i` is the start of function `i`.

use super::op::{Op, Reg, Target, ZERO};
use super::{Code, Signature};
use crate::arith::Test;
use crate::ir::{Compare, Label, Local, Module, Node};
use crate::optimise::limits::CallGraph;
use crate::optimise::{Optimised, max_depth, optimise, share_slots};
use crate::{EventKind, FaultKind, Mode, Site, SiteInfo, SiteKind};

impl Code {
    #[cfg(test)]
    pub(crate) fn new(module: &Module, sites: &[SiteInfo], mode: Mode) -> Self {
        Self::reaching(module, sites, mode, &CallGraph::new(module), &vec![true; module.functions.len()])
    }

    /// Compiles the functions that are `wanted`, which must include all that they call.
    pub(crate) fn reaching(
        module: &Module,
        sites: &[SiteInfo],
        mode: Mode,
        graph: &CallGraph,
        wanted: &[bool],
    ) -> Self {
        let count = module.functions.len();
        let mut compiler = Compiler {
            code: Code {
                max_depth: max_depth(module),
                max_steps: module.max_steps.max(0),
                ..Code::default()
            },
            sites,
            explains: mode == Mode::Explained,
            labels: vec![0; count],
            blocks: Vec::new(),
            entered: Vec::new(),
            site: Site(0),
            next: 0,
            most: 0,
        };
        for function in optimise(module, sites, mode, graph, wanted) {
            match function {
                Some(function) => compiler.function(function),
                None => compiler.code.functions.push(None),
            }
        }
        compiler.link()
    }
}

struct OpenBlock {
    label: Label,
    end: Target,
    /// How many reported scopes were open at its start.
    entered: usize,
}

pub(super) struct Compiler<'a> {
    pub code: Code,
    sites: &'a [SiteInfo],
    pub explains: bool,
    /// The operation that each label stands before.
    labels: Vec<u32>,
    blocks: Vec<OpenBlock>,
    /// The open scopes whose end must be reported.
    entered: Vec<Site>,
    /// The function's site, for operations that have none.
    site: Site,
    /// The first free register.
    pub next: usize,
    /// The most registers that the function has needed so far.
    most: usize,
}

/// How many jumps in a row `link` skips. An empty loop jumps to itself, so there must be a limit.
const JUMPS_SKIPPED: usize = 8;

/// A variable's register. They start at 1, after [`ZERO`].
pub(super) fn register(local: Local) -> Reg {
    (local.0 + 1) as Reg
}

/// Joins the three operations at the head of each `for` over a list into one.
///
/// The other two stay behind it, unused. No operation moves, so every target stays right.
fn join_loop_heads(ops: &mut [Op]) {
    for index in 0..ops.len() {
        if let [
            Op::JumpIf { a: cursor, test, b: end, to: done },
            Op::Load { dst, base, offset: 1 },
            Op::OffsetK(sum, term, 1),
            ..,
        ] = ops[index..]
            && test == Test::new(Compare::Eq, true)
            && [base, sum, term] == [cursor; 3]
            && dst != cursor
        {
            ops[index] = Op::Next { dst, cursor, end, to: index as Target + 3, done };
        }
    }
}

/// Puts a loop's head, or a return, in place of each jump to it. That saves one operation on every turn.
fn copy_over_jumps(ops: &mut [Op]) {
    for index in 0..ops.len() {
        if let Op::Jump(to) = ops[index]
            && let target @ (Op::Next { .. } | Op::Return(_) | Op::Ascend(_)) = ops[to as usize]
        {
            ops[index] = target;
        }
    }
}

impl Compiler<'_> {
    fn function(&mut self, Optimised { mut function, guarded, .. }: Optimised) {
        // A register holds any type, so all variables are of one class.
        share_slots(&mut function, |_| false);
        let start = self.code.ops.len();
        self.bind(self.code.functions.len() as Target);
        self.code.functions.push(Some(Signature {
            start: start as u32,
            params: function.params,
            site: function.site,
        }));
        self.site = function.site;
        self.next = function.locals as usize + 1;
        self.most = self.next;
        if guarded {
            self.emit(Op::Descend);
        }
        let result = self.operand(&function.body);
        self.emit(if guarded { Op::Ascend(result) } else { Op::Return(result) });
        // The numbers of its registers have wrapped, so it must fault and not run.
        if self.most > Reg::MAX.into() {
            self.code.ops[start..].fill(Op::Fail(FaultKind::OutOfMemory));
        }
        self.code.frame = self.code.frame.max(self.most);
    }

    /// Turns labels into places in the code, skipping jumps that only lead to jumps.
    fn link(self) -> Code {
        let Self { mut code, mut labels, .. } = self;
        for index in (code.functions.len()..labels.len()).rev() {
            for _ in 0..JUMPS_SKIPPED {
                let Some(&Op::Jump(next)) = code.ops.get(labels[index] as usize) else { break };
                labels[index] = labels[next as usize];
            }
        }
        for target in code.ops.iter_mut().filter_map(Op::target_mut).chain(&mut code.tables) {
            *target = labels[*target as usize];
        }
        join_loop_heads(&mut code.ops);
        copy_over_jumps(&mut code.ops);
        code
    }

    pub fn emit(&mut self, op: Op) {
        self.emit_at(None, op);
    }

    pub fn emit_at(&mut self, site: impl Into<Option<Site>>, op: Op) {
        self.code.ops.push(op);
        let site = site.into().unwrap_or(self.site);
        self.code.places.push(self.code.scopes.place(site));
    }

    pub fn label(&mut self) -> Target {
        self.labels.push(0);
        self.labels.len() as Target - 1
    }

    pub fn bind(&mut self, label: Target) {
        self.labels[label as usize] = self.code.ops.len() as u32;
    }

    pub fn temporary(&mut self) -> Reg {
        self.next += 1;
        self.most = self.most.max(self.next);
        (self.next - 1) as Reg
    }

    /// Reports the registers from `values` to the last one taken.
    pub fn report(&mut self, kind: EventKind, site: Site, values: Reg) {
        let is_message = matches!(self.sites[site.0 as usize].kind, SiteKind::Say(_));
        let count = (self.next as Reg).wrapping_sub(values);
        self.emit_at(site, Op::Report { kind, values, count, is_message });
    }

    /// Compiles `inside` as the body of a hook or a handler.
    pub fn scope<T>(&mut self, site: Site, inside: impl FnOnce(&mut Self) -> T) -> T {
        if self.explains {
            self.report(EventKind::Enter, site, self.next as Reg);
            self.entered.push(site);
        }
        self.code.scopes.enter(site, self.sites);
        let result = inside(self);
        self.code.scopes.leave();
        if self.explains {
            self.entered.pop();
            self.report(EventKind::Leave, site, self.next as Reg);
        }
        result
    }

    /// Compiles `inside` with messages muted while `when` is 1.
    pub fn muted(&mut self, when: &Node, inside: impl FnOnce(&mut Self)) {
        let when = self.in_a_row([when]);
        self.emit(Op::Mute(when));
        inside(self);
        self.emit(Op::Unmute(when));
    }

    fn block(&self, label: Label) -> &OpenBlock {
        self.blocks.iter().rfind(|block| block.label == label).expect("a break is inside its block")
    }

    /// Where `node` goes, if it is no more than a jump.
    pub fn as_jump(&self, node: &Node) -> Option<Target> {
        let Node::Break(label) = node else { return None };
        let block = self.block(*label);
        // A break that leaves a reported scope must also report its end.
        let leaves_a_scope = block.entered != self.entered.len();
        if leaves_a_scope { None } else { Some(block.end) }
    }

    pub fn statement(&mut self, node: &Node) {
        let free = self.next;
        match node {
            Node::Const(_) | Node::Get(_) => {}
            Node::Set(local, value, None) => self.value(value, register(*local)),
            Node::Set(local, value, Some(site)) => self.reported_set(register(*local), value, *site),
            Node::Store { base, offset, value, site, .. } => self.store(base, *offset, value, *site),
            Node::Copy { to, from, count, .. } => {
                let to = self.operand_before(to, &[from, count]);
                let from = self.operand_before(from, &[count]);
                let count = self.operand(count);
                self.emit(Op::Copy { to, from, count });
            }
            Node::Clear { base, offset, count, .. } => {
                let base = self.operand(base);
                self.emit(Op::Clear { base, offset: *offset, count: *count });
            }
            Node::If(test, yes, no) => self.if_statement(test, yes, no),
            Node::Switch(key, cases) => self.switch(key, cases),
            Node::Seq(nodes) => {
                for node in nodes {
                    self.statement(node);
                }
            }
            Node::Block(label, body) => {
                let end = self.label();
                self.blocks.push(OpenBlock { label: *label, end, entered: self.entered.len() });
                self.statement(body);
                self.blocks.pop();
                self.bind(end);
            }
            Node::Loop(body) => {
                let start = self.label();
                self.bind(start);
                self.statement(body);
                self.emit(Op::Jump(start));
            }
            Node::Break(label) => {
                let &OpenBlock { end, entered, .. } = self.block(*label);
                // The scopes end only on this way out. The code after the break is still inside them.
                let inside = self.code.scopes.place(self.site);
                for index in (entered..self.entered.len()).rev() {
                    self.code.scopes.leave();
                    self.report(EventKind::Leave, self.entered[index], self.next as Reg);
                }
                self.code.scopes.return_to(inside);
                self.emit(Op::Jump(end));
            }
            Node::Release(mark) => {
                let mark = self.operand(mark);
                self.emit(Op::Release(mark));
            }
            Node::Charge(steps, site) => {
                let steps = self.operand(steps);
                self.emit_at(*site, Op::Charge(steps));
            }
            Node::ListFull(site) => self.emit_at(*site, Op::Fail(FaultKind::ListFull)),
            Node::Emit(site, args) => {
                let values = self.in_a_row(args);
                self.report(EventKind::Emit, *site, values);
            }
            Node::Muted(when, body) => self.muted(when, |this| this.statement(body)),
            Node::Scope(site, body) => self.scope(*site, |this| this.statement(body)),
            _ => {
                self.operand(node);
            }
        }
        self.next = free;
    }

    fn reported_set(&mut self, variable: Reg, value: &Node, site: Site) {
        let old = self.temporary();
        let new = self.in_a_row([value]);
        // A fresh variable's register holds whatever was there before, so its old value is given as 0.
        let is_new = matches!(self.sites[site.0 as usize].kind, SiteKind::Declared(_));
        self.emit(Op::Move(old, if is_new { ZERO } else { variable }));
        self.emit(Op::Move(variable, new));
        self.report(EventKind::Set, site, old);
    }

    fn store(&mut self, base: &Node, offset: u32, value: &Node, site: Option<Site>) {
        let base = self.operand_before(base, &[value]);
        let op = match (value, site) {
            (&Node::Const(value), None) => Op::StoreK { base, offset, value },
            (_, None) => Op::Store { base, offset, src: self.operand(value) },
            (_, Some(_)) => {
                Op::StoreReported { base, offset, src: self.operand(value), always: self.explains }
            }
        };
        self.emit_at(site, op);
    }
}
