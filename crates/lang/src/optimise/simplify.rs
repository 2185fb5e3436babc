//! The forward pass: inlines, propagates constants and copies, flattens, and strips what the mode ignores.
//!
//! - Statements go to a shared list, and what is left of an expression is returned. So a statement inside an
//!   operand moves ahead of the operator, unless an earlier operand could tell.

use super::facts::Facts;
use super::inline::Inline;
use super::{Context, fold};
use crate::ir::{Binary, Cell, FuncId, Function, Label, Local, Node, Unary};
use crate::{Mode, Site, SiteKind};

/// A hook's body goes in a scope, unless it is only a part that was moved out of the hook.
pub(super) fn simplify(context: Context<'_>, function: &Function, is_part: bool) -> Function {
    let mut pass = Simplifier {
        context,
        facts: Facts::default(),
        out: Vec::new(),
        blocks: Vec::new(),
        labels: 0,
        shift: 0,
        is_rare: false,
    };
    pass.facts.declare(function.locals.max(function.params));
    let value = match context.sites[function.site.0 as usize].kind {
        SiteKind::Hook(_) if !is_part => pass.scope(function.site, &function.body, true),
        _ => pass.node(&function.body, true),
    };
    let body = pass.close(0, value, true);
    // Inlining added the variables of each callee.
    let locals = pass.facts.count();
    Function { site: function.site, params: function.params, locals, body }
}

struct OpenBlock {
    old: Label,
    /// Each block gets a fresh label, since one function may be inlined twice.
    new: Label,
    breaks: u32,
    /// When it was first left.
    first_break: usize,
}

struct Simplifier<'a> {
    context: Context<'a>,
    facts: Facts,
    /// Statements that run before the node being built. If the last is a `Break`, that node never runs.
    out: Vec<Node>,
    blocks: Vec<OpenBlock>,
    labels: u32,
    /// Added to the variables of the function being read, which may be an inlined one.
    shift: u32,
    /// Whether the code being read seldom runs.
    is_rare: bool,
}

impl Simplifier<'_> {
    fn is_unreachable(&self) -> bool {
        matches!(self.out.last(), Some(Node::Break(_)))
    }

    /// Adds a statement, and gives a statement's value.
    fn push(&mut self, node: Node) -> Node {
        if !node.is_leaf() && !self.is_unreachable() {
            self.out.push(node);
        }
        Node::NOTHING
    }

    /// Takes back the statements from `start` on, as one node that ends in `value`.
    fn close(&mut self, start: usize, value: Node, used: bool) -> Node {
        if self.out.len() == start {
            return value;
        }
        if used {
            self.out.push(value);
        } else {
            self.push(value);
        }
        fold::sequence(self.out.split_off(start))
    }

    /// `node` with its statements kept inside it.
    fn closed(&mut self, node: &Node, used: bool) -> Node {
        let start = self.out.len();
        let value = self.node(node, used);
        self.close(start, value, used)
    }

    /// Code that may not run.
    fn branch(&mut self, node: &Node, used: bool) -> Node {
        let before = self.facts.now();
        let simple = self.closed(node, used);
        self.facts.forget_since(before);
        // A mark on a single value or jump would gain nothing, and would hide it from the folding.
        let is_trivial = simple.is_leaf() || matches!(simple, Node::Break(_));
        match node {
            Node::Aside(rarity, _) if !is_trivial => Node::Aside(*rarity, Box::new(simple)),
            _ => simple,
        }
    }

    fn value(&mut self, node: &Node) -> Node {
        self.node(node, true)
    }

    fn boxed(&mut self, node: &Node) -> Box<Node> {
        Box::new(self.value(node))
    }

    fn statement(&mut self, node: &Node) {
        let value = self.node(node, false);
        self.push(value);
    }

    /// Two operands. Statements inside the second move ahead of the first only if they cannot change it.
    ///
    /// In `user.hp + heal(user)`, the HP must be read before the healing.
    fn pair(&mut self, a: &Node, b: &Node) -> (Node, Node) {
        let a = self.value(a);
        let start = self.out.len();
        let version_before = self.version_of(&a);
        let b = self.value(b);
        if a.is_leaf() && self.version_of(&a) == version_before {
            return (a, b);
        }
        (a, self.close(start, b, true))
    }

    /// The version of the variable that the node reads, if it is such a read.
    fn version_of(&self, node: &Node) -> Option<u32> {
        match node {
            Node::Get(local) => Some(self.facts.version(*local)),
            _ => None,
        }
    }

    fn operands(&mut self, nodes: &[Node]) -> Vec<Node> {
        nodes.iter().map(|node| self.closed(node, true)).collect()
    }

    fn wants(&self, site: Site) -> bool {
        self.context.mode.wants(&self.context.sites[site.0 as usize].kind)
    }

    fn node(&mut self, node: &Node, used: bool) -> Node {
        if self.is_unreachable() {
            return Node::NOTHING;
        }
        match node {
            Node::Const(_) | Node::Mark => node.clone(),
            Node::Get(local) => self.facts.get(Local(local.0 + self.shift)),
            Node::Load(base, offset) => {
                let base = self.value(base);
                fold::load(self.facts.address(base), *offset)
            }
            Node::Rom(index, offset) => fold::rom(self.context.rom, self.value(index), *offset),
            Node::Item(list, index) => {
                let (list, index) = self.pair(list, index);
                fold::item(self.context.rom, list, index)
            }
            Node::Unary(op, a) => match (op, self.value(a)) {
                // Several writes to one battler need only one test that it is not `none`.
                (Unary::Present(_), Node::Get(row)) => {
                    if self.facts.learn_present(row) {
                        self.push(fold::unary(*op, Node::Get(row)));
                    }
                    Node::Get(row)
                }
                (_, a) => fold::unary(*op, a),
            },
            Node::Binary(op, a, b) => match (op, self.pair(a, b)) {
                // An empty mask matches nothing, so the value is 0. The other operand still runs.
                (Binary::BitAnd, (other, Node::Const(0)) | (Node::Const(0), other)) => self.push(other),
                (_, (a, b)) => fold::binary(*op, a, b),
            },
            Node::And(a, b) => self.logic(a, b, 0),
            Node::Or(a, b) => self.logic(a, b, 1),
            Node::If(test, yes, no) => match self.value(test) {
                // A test of a pack's constant, such as `if Generation >= 7`, leaves one arm and costs nothing.
                Node::Const(0) => self.node(no, used),
                Node::Const(_) => self.node(yes, used),
                test => fold::choice(test, self.branch(yes, used), self.branch(no, used)),
            },
            Node::Seq(nodes) => {
                let Some((last, nodes)) = nodes.split_last() else { return Node::NOTHING };
                for node in nodes {
                    self.statement(node);
                }
                self.node(last, used)
            }
            Node::Call(callee, args, site) => self.call(*callee, args, *site, used),
            Node::Alloc(count, site) => Node::Alloc(self.boxed(count), *site),
            Node::Roll(n, site) => Node::Roll(self.boxed(n), *site),
            Node::Below(k, n, site) => {
                let (k, n) = self.pair(k, n);
                Node::Below(Box::new(k), Box::new(n), *site)
            }
            Node::Ask { args, options, site } => Node::Ask {
                args: self.operands(args),
                options: Box::new(self.closed(options, true)),
                site: *site,
            },
            Node::Muted(when, body) => match self.value(when) {
                when if self.context.mode == Mode::Quiet || when.constant() == Some(0) => {
                    self.push(when);
                    self.node(body, used)
                }
                when => Node::Muted(Box::new(when), Box::new(self.closed(body, used))),
            },
            Node::Scope(site, body) => self.scope(*site, body, used),
            Node::Aside(_, body) => {
                let outer = self.is_rare;
                self.is_rare |= node.is_rare();
                let value = self.node(body, used);
                self.is_rare = outer;
                value
            }
            _ => {
                let statement = self.effect(node);
                self.push(statement)
            }
        }
    }

    /// What is left of a node that has no value.
    fn effect(&mut self, node: &Node) -> Node {
        match node {
            Node::Set(local, value, site) => {
                let local = Local(local.0 + self.shift);
                let value = self.value(value);
                let reported_site = site.filter(|_| self.context.mode == Mode::Explained);
                self.set(local, value, reported_site)
            }
            Node::Store { base, offset, value, site, table } => {
                let (base, value) = self.pair(base, value);
                let (base, offset) = fold::address(base, *offset);
                let site = site.filter(|&site| self.wants(site));
                Node::Store { base, offset, value: Box::new(value), site, table: *table }
            }
            Node::Copy { to, from, count, from_state, table } => {
                let to = self.closed(to, true);
                let to = Box::new(self.facts.address(to));
                let from = self.closed(from, true);
                let from = Box::new(if *from_state { self.facts.address(from) } else { from });
                let count = Box::new(self.closed(count, true));
                Node::Copy { to, from, count, from_state: *from_state, table: *table }
            }
            Node::Clear { base, offset, count, table } => {
                let (base, offset) = fold::address(self.value(base), *offset);
                Node::Clear { base, offset, count: *count, table: *table }
            }
            Node::Switch(key, cases) => match self.value(key) {
                Node::Const(key) => match cases.iter().find(|case| case.0 == key) {
                    Some((_, case)) => self.node(case, false),
                    None => Node::NOTHING,
                },
                key => {
                    let cases = cases.iter().map(|(key, case)| (*key, self.branch(case, false)));
                    Node::Switch(Box::new(key), cases.collect())
                }
            },
            Node::Block(label, body) => self.block(*label, body),
            Node::Loop(body) => {
                // The second turn starts with whatever the first one set.
                body.each_node(&mut |node| {
                    if let Node::Set(local, ..) = node {
                        self.facts.forget(Local(local.0 + self.shift));
                    }
                });
                Node::Loop(Box::new(self.branch(body, false)))
            }
            Node::Break(label) => {
                let block = self.blocks.iter_mut().rfind(|block| block.old == *label);
                let block = block.expect("the checker puts each break inside its block");
                block.breaks += 1;
                block.first_break = block.first_break.min(self.facts.now());
                Node::Break(block.new)
            }
            Node::Release(mark) => Node::Release(self.boxed(mark)),
            Node::Charge(steps, site) => match self.value(steps) {
                Node::Const(0) => Node::NOTHING,
                steps => Node::Charge(Box::new(steps), *site),
            },
            Node::Owe(steps) => Node::Owe(self.boxed(steps)),
            Node::Emit(site, args) if self.wants(*site) => Node::Emit(*site, self.operands(args)),
            // An argument may still fault or take steps, and that must not depend on the mode.
            Node::Emit(_, args) => {
                for arg in args {
                    self.statement(arg);
                }
                Node::NOTHING
            }
            _ => node.clone(),
        }
    }

    fn set(&mut self, local: Local, value: Node, site: Option<Site>) -> Node {
        if site.is_none() && value == Node::Get(local) {
            return Node::NOTHING;
        }
        self.facts.set(local, &value);
        Node::Set(local, Box::new(value), site)
    }

    /// `a and b` if `decisive` is 0, and `a or b` if it is 1.
    fn logic(&mut self, a: &Node, b: &Node, decisive: Cell) -> Node {
        let a = match self.value(a) {
            Node::Const(a) if a == decisive => return Node::Const(a),
            Node::Const(_) => return self.value(b),
            a => a,
        };
        match self.branch(b, true) {
            Node::Const(b) if b == decisive => {
                self.push(a);
                Node::Const(b)
            }
            Node::Const(_) => a,
            b if decisive == 0 => Node::And(Box::new(a), Box::new(b)),
            b => Node::Or(Box::new(a), Box::new(b)),
        }
    }

    fn block(&mut self, old: Label, body: &Node) -> Node {
        let start = self.out.len();
        let new = Label(self.labels);
        self.labels += 1;
        self.blocks.push(OpenBlock { old, new, breaks: 0, first_break: usize::MAX });
        self.statement(body);
        let OpenBlock { mut breaks, first_break, .. } = self.blocks.pop().expect("it was pushed above");
        if self.out.pop_if(|last| *last == Node::Break(new)).is_some() {
            breaks -= 1;
        }
        // A block that nothing leaves is not needed. Its statements stay where they are.
        if breaks == 0 {
            return Node::NOTHING;
        }
        // A break skips the rest of the block, so what was learnt there may not hold after it.
        self.facts.forget_since(first_break);
        Node::Block(new, Box::new(self.close(start, Node::NOTHING, false)))
    }

    fn scope(&mut self, site: Site, body: &Node, used: bool) -> Node {
        let start = self.out.len();
        let value = self.node(body, used);
        if !value.is_leaf() {
            return Node::Scope(site, Box::new(self.close(start, value, used)));
        }
        let body = self.close(start, Node::NOTHING, false);
        // An explanation lists a handler even when it does nothing.
        if self.context.mode == Mode::Explained || !body.is_leaf() {
            self.push(Node::Scope(site, Box::new(body)));
        }
        value
    }

    fn call(&mut self, id: FuncId, args: &[Node], site: Site, used: bool) -> Node {
        let needed = if self.is_rare { Inline::Everywhere } else { Inline::InCommonCode };
        let callee = self.context.done[id.0 as usize].as_ref();
        let Some(callee) = callee.filter(|callee| callee.inline >= needed) else {
            return Node::Call(id, self.operands(args), site);
        };
        // The callee's variables go after ours. An argument that is a constant then folds through its body.
        let first = self.facts.declare(callee.function.locals);
        for (param, arg) in (first..).zip(args) {
            let value = self.value(arg);
            let set = self.set(Local(param), value, None);
            self.push(set);
        }
        let outer = std::mem::replace(&mut self.shift, first);
        let value = self.node(&callee.function.body, used);
        self.shift = outer;
        value
    }
}
