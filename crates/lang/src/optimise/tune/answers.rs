//! Turns a search that sets a flag into a test that jumps.
//!
//! `any(...)`, and a hook or a `Get` that gives early, set a variable, leave a block and then read the variable.
//! The `if` around them tests it once more. This pass moves the read to the end of each way through, where its
//! value is mostly known:
//!
//! ```text
//! found = 0; block out: (if a: found = 1; break out); (if b: found = 1; break out); found
//! found = 0; if a then (found = 1; found) else if b then (found = 1; found) else 0
//! ```
//!
//! No code is repeated. The usual passes then drop the variable.

use super::build::choose;
use crate::ir::{Cell, Label, Local, Node};

/// Each way out nests the rest one level deeper, and the passes recurse. So only this many are followed.
const MOST_WAYS_OUT: usize = 16;

pub(super) fn answer_in_place(node: &mut Node) {
    if node.is_rare() {
        return;
    }
    node.each_child_mut(answer_in_place);
    if let Node::Seq(nodes) = node
        && let [Node::Set(flag, usual, _), _, .., Node::Get(read)] = &nodes[..]
        && let Some(usual) = usual.constant()
        && flag == read
    {
        let search = Search { flag: *flag, usual, ends: Vec::new(), depth: 0 };
        nodes.pop();
        let work = nodes.split_off(1);
        nodes.push(search.answer(work));
    }
}

#[derive(Clone)]
struct Search {
    flag: Local,
    /// What the flag holds until something sets it.
    usual: Cell,
    /// The blocks that end where the flag is read.
    ends: Vec<Label>,
    depth: usize,
}

impl Search {
    /// Runs the statements, and gives what the flag then holds.
    fn answer(mut self, mut work: Vec<Node>) -> Node {
        let mut steps = Vec::new();
        // From here on, the next statement is the last of `work`.
        work.reverse();
        self.depth += 1;
        let value = loop {
            let Some(next) = work.pop() else { break Node::Const(self.usual) };
            let is_last = work.iter().all(is_empty);
            match next {
                _ if !self.is_touched_by(&next) => steps.push(next),
                Node::Break(label) if self.ends.contains(&label) => break Node::Const(self.usual),
                Node::Seq(nodes) => work.extend(nodes.into_iter().rev()),
                Node::Scope(_, body) => work.push(*body),
                Node::Block(label, body) if is_last || !may_leave(&body, &[label]) => {
                    self.ends.push(label);
                    work.push(*body);
                }
                Node::Aside(rarity, body) if is_last => {
                    break Node::Aside(rarity, Box::new(self.answer(vec![*body])));
                }
                Node::If(test, yes, no) if self.may_split(&test) && (is_last || self.is_way_out(&yes)) => {
                    work.push(*no);
                    work.reverse();
                    break choose(*test, self.clone().answer(vec![*yes]), self.answer(work));
                }
                _ => {
                    work.push(next);
                    work.reverse();
                    break self.as_written(work);
                }
            }
        };
        if steps.is_empty() {
            return value;
        }
        steps.push(value);
        Node::Seq(steps)
    }

    fn may_split(&self, test: &Node) -> bool {
        self.depth < MOST_WAYS_OUT && !self.is_touched_by(test)
    }

    /// Whether the node may set the flag or end the search.
    fn is_touched_by(&self, node: &Node) -> bool {
        node.contains(&mut |node| match node {
            Node::Set(local, ..) => *local == self.flag,
            Node::Break(label) => self.ends.contains(label),
            _ => false,
        })
    }

    /// Whether the statement is sure to end the search.
    fn is_way_out(&self, node: &Node) -> bool {
        match node {
            Node::Break(label) => self.ends.contains(label),
            Node::Seq(nodes) => nodes.last().is_some_and(|last| self.is_way_out(last)),
            Node::Aside(_, body) | Node::Scope(_, body) => self.is_way_out(body),
            _ => false,
        }
    }

    fn as_written(&self, work: Vec<Node>) -> Node {
        let mut body = Node::Seq(work);
        for &label in self.ends.iter().rev() {
            body = Node::Block(label, Box::new(body));
        }
        Node::Seq(vec![body, Node::Get(self.flag)])
    }
}

fn may_leave(node: &Node, blocks: &[Label]) -> bool {
    node.contains(&mut |node| matches!(node, Node::Break(label) if blocks.contains(label)))
}

fn is_empty(node: &Node) -> bool {
    node.is_leaf() || matches!(node, Node::Seq(nodes) if nodes.is_empty())
}
