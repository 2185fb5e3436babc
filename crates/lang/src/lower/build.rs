//! Makes IR nodes, working out at once whatever is constant.
//!
//! A rule set is full of tests such as `if Generation >= 7`. Settling them here means that the other branch
//! never reaches a back end, and that a constant such as `2 * 8` is known at load.

use crate::ir::{Binary, Compare, Label, Local, Node, Unary};
use crate::{Cell, TableId};

/// The statement that does nothing.
pub(super) const NOTHING: Node = Node::Seq(Vec::new());
pub(super) const FALSE: Node = Node::Const(0);
pub(super) const TRUE: Node = Node::Const(1);
/// `none`, as an ID or as a row.
pub(super) const NONE: Node = Node::Const(0);
/// What a missing value reads as, whatever its type: 0, `false`, `none` or `[]`.
pub(super) const BLANK: Node = Node::Const(0);
/// The address of the state's first cell. With an offset, it reaches a cell whose address is fixed.
pub(super) const STATE_START: Node = Node::Const(0);
/// The address of `[]`. The state's first cell is always 0, so it serves as a length.
pub(super) const EMPTY_LIST: Node = Node::Const(0);

/// The offset of a list's length from its address.
pub(super) const LENGTH: u32 = 0;
/// The offset of a list's first element from its address.
pub(super) const ELEMENTS: u32 = 1;

pub(super) fn int(value: impl Into<Cell>) -> Node {
    Node::Const(value.into())
}

pub(super) fn num(value: f64) -> Node {
    Node::Const(value.to_bits() as Cell)
}

/// The value, if it is known at load.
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

/// Adds to a counter, with no test for overflow.
pub(super) fn bump(local: Local, by: Cell) -> Node {
    set(local, offset(Node::Get(local), int(by)))
}

pub(super) fn load(base: Node, offset: u32) -> Node {
    Node::Load(Box::new(base), offset)
}

/// Writes a cell that is in no row, such as one of scratch space.
pub(super) fn store(base: Node, offset: u32, value: Node) -> Node {
    store_in(None, base, offset, value)
}

/// Writes a cell of a row of this table, if there is one.
pub(super) fn store_in(table: Option<TableId>, base: Node, offset: u32, value: Node) -> Node {
    Node::Store { base: Box::new(base), offset, value: Box::new(value), site: None, table }
}

/// Copies cells within the state and its scratch space. `table` is that of `to`, if it is in a row.
pub(super) fn copy(table: Option<TableId>, to: Node, from: Node, count: Node) -> Node {
    Node::Copy { to: Box::new(to), from: Box::new(from), count: Box::new(count), from_state: true, table }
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

/// `a + b` for addresses and counters, which cannot overflow.
pub(super) fn offset(a: Node, b: Node) -> Node {
    if known(&b) == Some(0) { a } else { binary(Binary::Offset, a, b) }
}

/// `a * by` for addresses, which cannot overflow.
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
    compare(Compare::Ne, value, int(0))
}

pub(super) fn any_bit(word: Node, mask: Cell) -> Node {
    nonzero(binary(Binary::BitAnd, word, int(mask)))
}

pub(super) fn unary(op: Unary, value: Node) -> Node {
    if let Some(value) = known(&value)
        && let Ok(result) = op.apply(value)
    {
        return Node::Const(result);
    }
    Node::Unary(op, Box::new(value))
}

pub(super) fn binary(op: Binary, a: Node, b: Node) -> Node {
    // `1 div 0` stays as it is, so that it faults only if it is ever run.
    if let (Some(a), Some(b)) = (known(&a), known(&b))
        && let Ok(result) = op.apply(a, b)
    {
        return Node::Const(result);
    }
    Node::Binary(op, Box::new(a), Box::new(b))
}

/// Whether `value`, which can be read twice, is one of `cells`.
pub(super) fn equals_any(value: &Node, cells: &[Cell]) -> Node {
    let mut test = FALSE;
    for &cell in cells {
        test = or(test, equal(value.clone(), int(cell)));
    }
    test
}
