//! Finds the stretches of code that may be skipped, and marks each with a [`Node::Aside`].
//!
//! - They are a function's body, the arms of an `if`, the cases of a switch, the right side of `and` and `or`,
//!   and whatever follows a statement that may `stop`.
//! - Before each loop go a few empty ones, which tell how many turns it takes. See [`walks::add_gauge`].
//! - A stretch's number is its place among the marks, parents first.

use super::walks;
use crate::ir::{Function, Label, Node, Rarity};

/// Each stretch after a `stop` nests inside the one before, and the passes recurse. So only this many may nest.
const MOST_TAILS: usize = 32;

/// A copy of the function, with every stretch marked.
pub(crate) fn mark(function: &Function) -> Function {
    let mut marked = function.clone();
    Marker { blocks: Vec::new(), tails: 0 }.visit(&mut marked.body);
    marked.body = Node::Aside(Rarity::Rare, Box::new(marked.body.take()));
    marked
}

struct Marker {
    /// The open blocks, outermost first.
    blocks: Vec<Label>,
    /// How many stretches that follow a `stop` are open.
    tails: usize,
}

impl Marker {
    /// Gives the place in `blocks` of the outermost block that the node may leave. It is past them all if none.
    fn visit(&mut self, node: &mut Node) -> usize {
        let mut leaves = usize::MAX;
        match node {
            Node::Break(label) => return self.blocks.iter().rposition(|open| open == label).unwrap_or(0),
            Node::Block(label, body) => {
                self.blocks.push(*label);
                leaves = self.visit(body);
                self.blocks.pop();
            }
            Node::Seq(nodes) => {
                leaves = self.sequence(nodes);
                walks::add_gauge(nodes);
            }
            _ => node.each_child_mut(|child| leaves = leaves.min(self.visit(child))),
        }
        match node {
            Node::If(_, yes, no) => {
                wrap(yes);
                wrap(no);
            }
            Node::And(_, right) | Node::Or(_, right) => wrap(right),
            Node::Switch(_, cases) => cases.iter_mut().for_each(|(_, case)| wrap(case)),
            _ => {}
        }
        leaves
    }

    fn sequence(&mut self, nodes: &mut Vec<Node>) -> usize {
        let mut leaves = usize::MAX;
        for index in 0..nodes.len() {
            leaves = leaves.min(self.visit(&mut nodes[index]));
            let may_stop = leaves < self.blocks.len();
            if may_stop && index + 1 < nodes.len() && self.tails < MOST_TAILS {
                let mut tail = nodes.split_off(index + 1);
                self.tails += 1;
                leaves = leaves.min(self.sequence(&mut tail));
                self.tails -= 1;
                nodes.push(Node::Aside(Rarity::Rare, Box::new(Node::Seq(tail))));
                break;
            }
        }
        leaves
    }
}

fn wrap(node: &mut Node) {
    let is_empty = matches!(node, Node::Seq(nodes) if nodes.is_empty());
    if !is_empty && !node.is_leaf() && !matches!(node, Node::Break(_)) {
        *node = Node::Aside(Rarity::Rare, Box::new(node.take()));
    }
}
