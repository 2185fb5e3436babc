//! Joins the code of a hook's entries, so that neighbours which need a condition share one test.
//!
//! The end of a round has dozens of entries, and most are for conditions that a battle never
//! sees. A table records which conditions its rows have ever had, so one test of that record skips them all.

use std::collections::BTreeMap;

use super::build::{FALSE, STATE_START, any_bit, is_nothing, load, or, seq, when};
use crate::Cell;
use crate::ir::Node;

/// Masks of conditions, by the address of the word that says which have ever been added.
pub(super) type Masks = BTreeMap<u32, Cell>;

/// Code, and the conditions without which it does nothing.
pub(super) struct Piece {
    pub node: Node,
    pub needs: Option<Masks>,
}

/// Neighbouring pieces that all need conditions, or one piece that needs none.
struct Stretch {
    nodes: Vec<Node>,
    needs: Option<Masks>,
}

impl Piece {
    /// Code that may have work to do whatever the conditions are.
    pub fn always(node: Node) -> Self {
        Self { node, needs: None }
    }

    /// Wraps the code, unless there is none.
    pub fn map(self, wrap: impl FnOnce(Node) -> Node) -> Self {
        if is_nothing(&self.node) { self } else { Self { node: wrap(self.node), ..self } }
    }

    /// The code, skipped while no row has had any of its conditions.
    pub fn guarded(self) -> Node {
        let Some(needs) = self.needs else { return self.node };
        // Code that is all under one test would gain little from a second.
        if matches!(self.node, Node::If(..)) {
            return self.node;
        }
        let mut ever_had = FALSE;
        for (address, mask) in needs {
            ever_had = or(ever_had, any_bit(load(STATE_START, address), mask));
        }
        when(ever_had, self.node)
    }

    /// Pieces in turn. Each stretch that needs conditions shares one test.
    pub fn join(pieces: Vec<Piece>) -> Self {
        let mut stretches: Vec<Stretch> = Vec::new();
        for piece in pieces {
            if is_nothing(&piece.node) {
                continue;
            }
            if let Some(Stretch { nodes, needs: Some(shared) }) = stretches.last_mut()
                && let Some(needs) = &piece.needs
            {
                for (&address, mask) in needs {
                    *shared.entry(address).or_default() |= mask;
                }
                nodes.push(piece.guarded());
            } else {
                let needs = piece.needs.clone();
                stretches.push(Stretch { nodes: vec![piece.guarded()], needs });
            }
        }
        let mut joined = Vec::new();
        for Stretch { nodes, needs } in stretches {
            joined.push(Piece { node: seq(nodes), needs });
        }
        // A lone stretch keeps its needs, so that its test can move further out, past a loop over the
        // battlers.
        if joined.len() == 1 {
            return joined.swap_remove(0);
        }
        Self::always(seq(joined.into_iter().map(Piece::guarded).collect()))
    }
}
