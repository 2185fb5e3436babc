//! The backward pass: drops values that nobody uses, variables that nobody reads and needless breaks.
//!
//! - Later code is pruned first, so dropping a read can free the write before it in the same pass.

use rustc_hash::FxHashSet;

use super::{Context, fold};
use crate::ir::{Binary, Compare, Function, Label, Node};

pub(super) fn prune(context: Context<'_>, function: &mut Function) {
    let mut reads = vec![0; function.locals as usize];
    function.body.each_node(&mut |node| {
        // A reported write reads the old value.
        if let Node::Get(local) | Node::Set(local, _, Some(_)) = node {
            reads[local.0 as usize] += 1;
        }
    });
    let mut pruner = Pruner { context, reads, blocks: Vec::new(), left: FxHashSet::default() };
    pruner.value(&mut function.body);
}

struct Pruner<'a> {
    context: Context<'a>,
    /// How many reads of each variable remain.
    reads: Vec<u32>,
    /// The open blocks, outermost first.
    blocks: Vec<Label>,
    /// The blocks that a remaining `Break` leaves.
    left: FxHashSet<Label>,
}

impl Pruner<'_> {
    /// Prunes a node whose value is used.
    fn value(&mut self, node: &mut Node) {
        match node {
            Node::Seq(nodes) => {
                // An inlined `Get` often ends by setting its result and reading it back. The value alone will do.
                if let [.., Node::Set(set, value, None), Node::Get(get)] = &mut nodes[..]
                    && set == get
                    && self.reads[get.0 as usize] == 1
                {
                    self.reads[get.0 as usize] = 0;
                    let value = value.take();
                    nodes.truncate(nodes.len() - 2);
                    nodes.push(value);
                }
                if let Some((last, before)) = nodes.split_last_mut() {
                    self.value(last);
                    self.statements(before, 0);
                }
                // The last node stays even if it is a leaf, since it is the value.
                let last = nodes.pop();
                nodes.retain(|node| !node.is_leaf());
                nodes.extend(last);
                if nodes.len() == 1 {
                    *node = nodes.remove(0);
                }
            }
            Node::If(test, yes, no) => {
                self.value(no);
                self.value(yes);
                self.value(test);
            }
            Node::Set(..) | Node::Switch(..) | Node::Block(..) | Node::Loop(_) | Node::Break(_) => {
                self.statement(node, 0);
            }
            _ => node.each_child_mut(|child| self.value(child)),
        }
    }

    fn statements(&mut self, nodes: &mut [Node], mut ends: usize) {
        for node in nodes.iter_mut().rev() {
            self.statement(node, ends);
            // Code remains after the earlier statements, so no block ends right after them.
            if !node.is_leaf() {
                ends = 0;
            }
        }
    }

    /// Prunes a node whose value is not used. The innermost `ends` blocks end right after it.
    fn statement(&mut self, node: &mut Node, ends: usize) {
        match node {
            Node::Get(local) => {
                self.reads[local.0 as usize] -= 1;
                *node = Node::NOTHING;
            }
            Node::Set(local, value, None) if self.reads[local.0 as usize] == 0 => {
                *node = value.take();
                self.statement(node, ends);
            }
            Node::Set(_, value, _) => self.value(value),
            Node::Seq(nodes) => {
                self.statements(nodes, ends);
                nodes.retain(|node| !node.is_leaf());
                *node = fold::sequence(std::mem::take(nodes));
            }
            Node::And(a, b) => {
                *node = Node::If(Box::new(a.take()), Box::new(b.take()), Box::new(Node::NOTHING));
                self.statement(node, ends);
            }
            Node::Or(a, b) => {
                *node = Node::If(Box::new(a.take()), Box::new(Node::NOTHING), Box::new(b.take()));
                self.statement(node, ends);
            }
            Node::If(test, yes, no) => {
                self.statement(no, ends);
                self.statement(yes, ends);
                if yes.is_leaf() && no.is_leaf() {
                    *node = test.take();
                    self.statement(node, ends);
                } else {
                    self.value(test);
                }
            }
            Node::Switch(key, cases) => {
                cases.iter_mut().for_each(|(_, case)| self.statement(case, ends));
                cases.retain(|(_, case)| !case.is_leaf());
                if cases.is_empty() {
                    *node = key.take();
                    return self.statement(node, ends);
                }
                self.value(key);
                // This is a hook that only one effect still handles.
                if let [(only, case)] = &mut cases[..] {
                    let test = fold::binary(Binary::Compare(Compare::Eq), key.take(), Node::Const(*only));
                    *node = Node::If(Box::new(test), Box::new(case.take()), Box::new(Node::NOTHING));
                }
            }
            Node::Block(label, body) => {
                self.blocks.push(*label);
                self.statement(body, ends + 1);
                self.blocks.pop();
                if !self.left.contains(label) {
                    *node = body.take();
                }
            }
            Node::Loop(body) => self.statement(body, 0),
            // A `stop` at the very end of a handler goes where the code would go anyway.
            Node::Break(label) if self.blocks[self.blocks.len() - ends..].contains(label) => {
                *node = Node::NOTHING
            }
            Node::Break(label) => {
                self.left.insert(*label);
            }
            Node::Scope(_, body) => {
                self.statement(body, ends);
                if body.is_leaf() && !self.context.acts(node) {
                    *node = Node::NOTHING;
                }
            }
            Node::Aside(_, body) => {
                self.statement(body, ends);
                if body.is_leaf() {
                    *node = Node::NOTHING;
                }
            }
            Node::Muted(when, body) => {
                self.statement(body, 0);
                self.value(when);
            }
            _ if self.context.acts(node) => node.each_child_mut(|child| self.value(child)),
            // The operator can go, but an operand may still roll or fault.
            _ => {
                let mut operands = Vec::new();
                node.each_child_mut(|child| {
                    self.statement(child, 0);
                    if !child.is_leaf() {
                        operands.push(child.take());
                    }
                });
                *node = fold::sequence(operands);
            }
        }
    }
}
