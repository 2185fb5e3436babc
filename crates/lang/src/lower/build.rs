//! Makes IR nodes, working out at once whatever is constant.

use crate::Cell;
use crate::ir::{Binary, Compare, Label, Local, Node, Unary};

pub(super) const NOTHING: Node = Node::Seq(Vec::new());
pub(super) const FALSE: Node = Node::Const(0);
pub(super) const TRUE: Node = Node::Const(1);

pub(super) fn int(value: impl Into<Cell>) -> Node {
    Node::Const(value.into())
}

pub(super) fn num(value: f64) -> Node {
    Node::Const(value.to_bits() as Cell)
}

pub(super) fn known(node: &Node) -> Option<Cell> {
    if let Node::Const(value) = node { Some(*value) } else { None }
}

pub(super) fn is_nothing(node: &Node) -> bool {
    matches!(node, Node::Seq(nodes) if nodes.is_empty())
}

pub(super) fn seq(mut nodes: Vec<Node>) -> Node {
    nodes.retain(|node| !is_nothing(node));
    if nodes.len() == 1 { nodes.swap_remove(0) } else { Node::Seq(nodes) }
}

/// `last`, after `setup`.
pub(super) fn then(mut setup: Vec<Node>, last: Node) -> Node {
    setup.push(last);
    seq(setup)
}

pub(super) fn set(local: Local, value: Node) -> Node {
    Node::Set(local, Box::new(value), None)
}

pub(super) fn bump(local: Local, by: Cell) -> Node {
    set(local, offset(Node::Get(local), int(by)))
}

pub(super) fn load(base: Node, offset: u32) -> Node {
    Node::Load(Box::new(base), offset)
}

pub(super) fn store(base: Node, offset: u32, value: Node) -> Node {
    Node::Store { base: Box::new(base), offset, value: Box::new(value), site: None }
}

pub(super) fn copy(to: Node, from: Node, count: Node) -> Node {
    Node::Copy { to: Box::new(to), from: Box::new(from), count: Box::new(count) }
}

pub(super) fn block(label: Label, body: Node) -> Node {
    Node::Block(label, Box::new(body))
}

pub(super) fn choose(test: Node, yes: Node, no: Node) -> Node {
    match known(&test) {
        Some(0) => no,
        Some(_) => yes,
        None => Node::If(Box::new(test), Box::new(yes), Box::new(no)),
    }
}

pub(super) fn when(test: Node, body: Node) -> Node {
    choose(test, body, NOTHING)
}

pub(super) fn and(a: Node, b: Node) -> Node {
    match (known(&a), known(&b)) {
        (Some(0), _) | (None, Some(1)) => a,
        (Some(_), _) => b,
        _ => Node::And(Box::new(a), Box::new(b)),
    }
}

pub(super) fn or(a: Node, b: Node) -> Node {
    match (known(&a), known(&b)) {
        (Some(0), _) => b,
        (Some(_), _) | (None, Some(0)) => a,
        _ => Node::Or(Box::new(a), Box::new(b)),
    }
}

pub(super) fn not(value: Node) -> Node {
    unary(Unary::Not, value)
}

pub(super) fn offset(a: Node, b: Node) -> Node {
    if known(&b) == Some(0) { a } else { binary(Binary::Offset, a, b) }
}

pub(super) fn scale(a: Node, by: Cell) -> Node {
    if by == 1 { a } else { binary(Binary::Scale, a, int(by)) }
}

pub(super) fn compare(how: Compare, a: Node, b: Node) -> Node {
    binary(Binary::Compare(how), a, b)
}

pub(super) fn equal(a: Node, b: Node) -> Node {
    compare(Compare::Eq, a, b)
}

pub(super) fn nonzero(value: Node) -> Node {
    compare(Compare::Ne, value, FALSE)
}

pub(super) fn any_bit(word: Node, mask: Cell) -> Node {
    nonzero(binary(Binary::BitAnd, word, int(mask)))
}

pub(super) fn unary(op: Unary, value: Node) -> Node {
    match known(&value).and_then(|value| op.apply(value).ok()) {
        Some(result) => Node::Const(result),
        None => Node::Unary(op, Box::new(value)),
    }
}

pub(super) fn binary(op: Binary, a: Node, b: Node) -> Node {
    match known(&a).zip(known(&b)).and_then(|(a, b)| op.apply(a, b).ok()) {
        Some(result) => Node::Const(result),
        None => Node::Binary(op, Box::new(a), Box::new(b)),
    }
}
