//! Builds operators in their simplest form, given operands that are already in theirs.
//!
//! - An operation that would fault is left for the run to find.
//! - A constant ends up as the second operand, and as the outermost term of an address.

use crate::arith::bits;
use crate::ir::{Binary, Cell, Compare, Node, Unary};

pub(super) fn unary(op: Unary, a: Node) -> Node {
    if let Some(value) = a.constant().and_then(|a| op.apply(a).ok()) {
        return Node::Const(value);
    }
    match (op, a) {
        // `not not a` is 1 for any `a` other than 0, so it is not always `a` itself.
        (Unary::Not, Node::Unary(Unary::Not, a)) => binary(Binary::Compare(Compare::Ne), *a, Node::Const(0)),
        // `not hp > 0` becomes `hp <= 0`. Floats are left alone, since NaN fails both tests.
        (Unary::Not, Node::Binary(Binary::Compare(compare), a, b)) => {
            binary(Binary::Compare(compare.negated()), *a, *b)
        }
        (op, a) => Node::Unary(op, Box::new(a)),
    }
}

pub(super) fn binary(op: Binary, a: Node, b: Node) -> Node {
    use Binary::*;
    if let Some(left) = a.constant() {
        if let Some(right) = b.constant() {
            return match op.apply(left, right) {
                Ok(value) => Node::Const(value),
                // `1 / 0` may stand in a branch that never runs.
                Err(_) => Node::Binary(op, Box::new(a), Box::new(b)),
            };
        }
        // With the constant always second, the cases below and the back ends need only one form.
        if let Some(op) = swapped(op) {
            return binary(op, b, a);
        }
    }
    match (op, b.constant()) {
        (Offset | BitOr | Add(_) | Sub(_), Some(0)) | (Scale | Mul(_) | Div(_), Some(1)) => a,
        (MulNum | DivNum(_), Some(one)) if one == bits(1.0) => a,
        (Compare(self::Compare::Ne), Some(0)) | (Compare(self::Compare::Eq), Some(1)) if a.is_bool() => a,
        (Compare(self::Compare::Eq), Some(0)) => unary(Unary::Not, a),
        // The constant parts of an address are added up here, so that a load takes them as its one offset.
        (Offset, Some(more)) => {
            let (a, term) = split_term(a);
            with_term(a, term.wrapping_add(more))
        }
        (Offset, None) => {
            let (a, first_term) = split_term(a);
            let (b, second_term) = split_term(b);
            let sum = Node::Binary(op, Box::new(a), Box::new(b));
            with_term(sum, first_term.wrapping_add(second_term))
        }
        (Scale, Some(factor)) => {
            let (a, term) = split_term(a);
            with_term(Node::Binary(op, Box::new(a), Box::new(b)), term.wrapping_mul(factor))
        }
        _ => Node::Binary(op, Box::new(a), Box::new(b)),
    }
}

/// The operator that gives the same result with its operands swapped.
fn swapped(op: Binary) -> Option<Binary> {
    use Binary::*;
    match op {
        Offset | Scale | BitAnd | BitOr | Add(_) | Mul(_) | Min | Max | AddNum | MulNum => Some(op),
        Compare(compare) => Some(Compare(compare.mirrored())),
        CompareNum(compare) => Some(CompareNum(compare.mirrored())),
        Sub(_) | Div(_) | Mod(_) | SubNum | DivNum(_) | Pow => None,
    }
}

/// An address as its variable part and its constant term.
fn split_term(node: Node) -> (Node, Cell) {
    match node {
        Node::Const(term) => (Node::Const(0), term),
        Node::Binary(Binary::Offset, a, b) => match *b {
            Node::Const(term) => (*a, term),
            _ => (Node::Binary(Binary::Offset, a, b), 0),
        },
        node => (node, 0),
    }
}

fn with_term(node: Node, term: Cell) -> Node {
    match node {
        Node::Const(value) => Node::Const(value.wrapping_add(term)),
        node if term == 0 => node,
        node => Node::Binary(Binary::Offset, Box::new(node), Box::new(Node::Const(term))),
    }
}

/// Moves the constant term of `base` into the offset.
pub(super) fn address(base: Node, offset: u32) -> (Box<Node>, u32) {
    let (base, term) = split_term(base);
    match u32::try_from(term.wrapping_add(offset.into())) {
        Ok(offset) => (Box::new(base), offset),
        Err(_) => (Box::new(with_term(base, term)), offset),
    }
}

pub(super) fn load(base: Node, offset: u32) -> Node {
    let (base, offset) = address(base, offset);
    Node::Load(base, offset)
}

/// A read of the ROM. A property of a record that the rule names is known now, and becomes a constant.
pub(super) fn rom(rom: &[Cell], index: Node, offset: u32) -> Node {
    let (index, offset) = address(index, offset);
    match rom.get(offset as usize) {
        Some(&value) if index.constant() == Some(0) => Node::Const(value),
        _ => Node::Rom(index, offset),
    }
}

/// A cell of a list. If the list's address is known, so is whether it is in the ROM or in the state.
pub(super) fn item(cells: &[Cell], list: Node, index: Node) -> Node {
    if let Some(address) = list.constant()
        && let Ok(start) = u32::try_from(address.unsigned_abs())
    {
        let is_in_rom = address < 0;
        return if is_in_rom { rom(cells, index, start) } else { load(index, start) };
    }
    Node::Item(Box::new(list), Box::new(index))
}

/// `if test then yes else no`, where the test is not a constant.
pub(super) fn choice(test: Node, yes: Node, no: Node) -> Node {
    match (test, yes.constant(), no.constant()) {
        (test, Some(1), Some(0)) => binary(Binary::Compare(Compare::Ne), test, no),
        (test, Some(0), Some(1)) => unary(Unary::Not, test),
        (Node::Unary(Unary::Not, test), ..) => Node::If(test, Box::new(no), Box::new(yes)),
        (test, ..) => Node::If(Box::new(test), Box::new(yes), Box::new(no)),
    }
}

/// The nodes in turn, with no `Seq` where one will do.
pub(super) fn sequence(mut nodes: Vec<Node>) -> Node {
    if nodes.len() > 1 { Node::Seq(nodes) } else { nodes.pop().unwrap_or(Node::NOTHING) }
}
