//! Decides which functions are copied into their callers.
//!
//! A copy saves a call and lets constants fold through it. It also makes the code longer, and a round already
//! runs more code than the processor's nearest cache holds.

use crate::ir::Node;

/// A function of at most this many nodes takes no more room than a call of it.
const TINY: usize = 16;

/// Which callers take a copy of a function's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Inline {
    Nowhere,
    /// Only where the call is not rare.
    InCommonCode,
    Everywhere,
}

/// What a profile says of the calls of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Demand {
    /// It is code that was set aside, and moved out of its function to make that shorter.
    SetAside,
    /// Nothing special, or there is no profile.
    Usual,
    /// It is called several times for each call from the host.
    Frequent,
    /// Only one place that is not rare calls it, so a copy there makes the common code no longer.
    OneCaller,
}

impl Inline {
    pub fn of(body: &Node, demand: Demand) -> Self {
        // These were chosen by counting instructions and cache misses. Halving or doubling them changes little.
        let most_nodes = match demand {
            Demand::SetAside => return Self::Nowhere,
            Demand::Usual => 128,
            Demand::Frequent => 600,
            Demand::OneCaller => 1500,
        };
        let mut size = 0;
        let is_tiny = !body.contains(&mut |_| {
            size += 1;
            size > TINY
        });
        if is_tiny {
            Self::Everywhere
        } else if common_size(body, &|_| 0) <= most_nodes {
            Self::InCommonCode
        } else {
            Self::Nowhere
        }
    }
}

/// How many nodes there are outside what is set aside. `callee_size` says how many a call stands for.
pub(super) fn common_size(node: &Node, callee_size: &impl Fn(usize) -> usize) -> usize {
    let mut size = 1;
    match node {
        Node::Aside(..) | Node::Emit(..) => return size,
        Node::Call(callee, ..) => size += callee_size(callee.0 as usize),
        _ => {}
    }
    node.each_child(|child| size += common_size(child, callee_size));
    size
}
