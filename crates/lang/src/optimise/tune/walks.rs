//! Recognises the loops that the checker makes for `for`, `any` and their relatives.
//!
//! One that is not in this shape is left alone. It is the end of a sequence:
//!
//! ```text
//! fresh = alloc; copy the list to fresh; count = its length      only if the body may change the list
//! take `count` steps                                             unless the loop is free
//! cursor = first; end = ...
//! turns = count
//! the gauge, once the stretches are marked
//! block out: loop: if cursor == end: break out; element = read; cursor += step; work
//! ```

use super::build::{choose, compare};
use crate::ir::{Binary, Cell, Compare, Label, Local, Node, Rarity};

/// The numbers of turns that a gauge tells apart.
const LENGTHS: [Cell; 5] = [0, 1, 2, 4, 8];
/// Up to this many turns, it tells each number from the next.
const EXACT_UP_TO: Cell = 2;

/// The parts of a loop.
pub(super) struct Walk {
    pub out: Label,
    pub cursor: Local,
    pub step: Cell,
    pub element: Local,
    /// The element, given the cursor.
    pub read: Node,
    pub work: Vec<Node>,
}

impl Walk {
    pub fn of(node: &Node) -> Option<Self> {
        let Node::Block(out, body) = node else { return None };
        let Node::Loop(turn) = &**body else { return None };
        let mut steps = Vec::new();
        flatten(turn, &mut steps);
        let [Node::If(_, leave, _), Node::Set(element, read, None), Node::Set(cursor, next, None), work @ ..] =
            &steps[..]
        else {
            return None;
        };
        let Node::Binary(Binary::Offset, old, step) = &**next else { return None };
        if **leave != Node::Break(*out) || **old != Node::Get(*cursor) {
            return None;
        }
        let work = work.iter().copied().cloned().collect();
        Some(Self {
            out: *out,
            cursor: *cursor,
            step: step.constant()?,
            element: *element,
            read: (**read).clone(),
            work,
        })
    }
}

/// Marking the stretches puts all that follows the test for the end in a sequence of its own.
fn flatten<'a>(node: &'a Node, steps: &mut Vec<&'a Node>) {
    match node {
        Node::Seq(nodes) if steps.len() < 2 => nodes.iter().for_each(|node| flatten(node, steps)),
        Node::Aside(_, inner) if steps.len() < 2 => flatten(inner, steps),
        _ => steps.push(node),
    }
}

/// If the sequence ends in a loop, puts `if turns > 0: if turns > 1: ...` before it, with each arm marked.
pub(super) fn add_gauge(nodes: &mut Vec<Node>) {
    let [.., Node::Set(turns, ..), Node::Block(_, body)] = &nodes[..] else { return };
    if !matches!(**body, Node::Loop(_)) {
        return;
    }
    let mut gauge = Node::NOTHING;
    for length in LENGTHS.into_iter().rev() {
        let longer = Node::Aside(Rarity::Rare, Box::new(gauge));
        let no_longer = Node::Aside(Rarity::Rare, Box::new(Node::NOTHING));
        gauge = choose(compare(*turns, Compare::Gt, length), longer, no_longer);
    }
    nodes.insert(nodes.len() - 1, gauge);
}

/// What a gauge shows once the profile has been applied.
pub(super) struct Reading {
    pub turns: Local,
    /// The loop hardly ever takes more turns than this.
    pub most: Cell,
    /// It hardly ever takes fewer either.
    pub is_exact: bool,
}

pub(super) fn read_gauge(gauge: &Node) -> Option<Reading> {
    let Node::If(test, longer, no_longer) = gauge else { return None };
    if !is_gauge(gauge) {
        return None;
    }
    let Node::Binary(Binary::Compare(Compare::Gt), turns, length) = &**test else { return None };
    let length = length.constant()?;
    let mut reading = match (&**turns, &**longer) {
        (Node::Get(turns), Node::Aside(Rarity::Rare, _)) => {
            return Some(Reading { turns: *turns, most: length, is_exact: length <= EXACT_UP_TO });
        }
        (_, Node::Aside(_, longer)) => read_gauge(longer)?,
        (_, longer) => read_gauge(longer)?,
    };
    reading.is_exact &= no_longer.is_rare();
    Some(reading)
}

/// Whether a stretch is the inside of a gauge, and so does nothing.
pub(super) fn is_gauge(node: &Node) -> bool {
    match node {
        Node::If(test, arm, no) => {
            let compares =
                matches!(&**test, Node::Binary(Binary::Compare(_), a, b) if a.is_leaf() && b.is_leaf());
            compares && is_gauge(no) && is_gauge(arm)
        }
        Node::Aside(_, inner) => is_gauge(inner),
        _ => *node == Node::NOTHING,
    }
}

/// The copy that a loop takes of its list.
pub(super) struct Snapshot {
    /// Where it starts in the sequence.
    pub at: usize,
    /// The variable that gets its length.
    pub count: Local,
    list: Node,
    from_state: bool,
}

impl Snapshot {
    /// `setup` is all that comes before the gauge.
    pub fn of(setup: &[Node]) -> Option<Self> {
        let at = setup.iter().rposition(|node| matches!(node, Node::Copy { .. }))?.checked_sub(1)?;
        let [
            Node::Set(fresh, ..),
            Node::Copy { to, from, from_state, .. },
            Node::Set(count, length, None),
            rest @ ..,
        ] = &setup[at..]
        else {
            return None;
        };
        let is_copied = **to == Node::Get(*fresh) && from.is_leaf() && **length == Node::Load(to.clone(), 0);
        let is_walked = rest.iter().any(|node| matches!(node, Node::Set(_, first, None) if first == to));
        (is_copied && is_walked).then(|| Self {
            at,
            count: *count,
            list: (**from).clone(),
            from_state: *from_state,
        })
    }

    /// A cell of the list itself. Cell 0 is its length.
    pub fn cell(&self, index: Cell) -> Node {
        let list = Box::new(self.list.clone());
        if self.from_state {
            Node::Load(list, index as u32)
        } else {
            Node::Item(list, Box::new(Node::Const(index)))
        }
    }
}
