//! Makes the nodes that the tuning passes add. Unlike the checker's builders, these fold nothing.

use crate::ir::{Binary, Cell, Compare, Local, Node};

pub(super) fn set(local: Local, value: Node) -> Node {
    Node::Set(local, Box::new(value), None)
}

pub(super) fn choose(test: Node, yes: Node, no: Node) -> Node {
    Node::If(Box::new(test), Box::new(yes), Box::new(no))
}

pub(super) fn compare(local: Local, how: Compare, number: Cell) -> Node {
    Node::Binary(Binary::Compare(how), Box::new(Node::Get(local)), Box::new(Node::Const(number)))
}
