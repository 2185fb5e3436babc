//! Picks the functions whose calls count against `Depth` and `Steps`.
//!
//! - Every cycle of calls has one, and so has every tree of calls that would be large without one.
//! - The choice is made on the checked form, before inlining, so all modes and back ends stop alike.

use crate::ir::{Module, Node};

/// The most calls that one call may make, loops aside, before it is charged for.
const FREE_CALLS: u32 = 256;

/// No setting of `Depth` allows more than this, which bounds the memory of a run.
const DEEPEST: u32 = 1000;

/// How many guarded calls may be open at once.
pub(crate) fn max_depth(module: &Module) -> u32 {
    module.max_depth.min(DEEPEST)
}

pub(crate) struct CallGraph {
    callees: Vec<Vec<usize>>,
    /// Every function, after all its callees that are not guarded.
    pub callees_first: Vec<usize>,
    pub guarded: Vec<bool>,
}

impl CallGraph {
    pub fn new(module: &Module) -> Self {
        let count = module.functions.len();
        let callees = module.functions.iter().map(|function| callees_of(&function.body)).collect();
        let mut graph = Self::of_calls(callees, 0..count);
        let mut free_calls = vec![0; count];
        // With no cycle at all, 30 verbs that each call the next one twice still make a billion calls.
        for &index in &graph.callees_first {
            let calls = most_calls(&module.functions[index].body, &free_calls);
            graph.guarded[index] |= calls > FREE_CALLS;
            free_calls[index] = if graph.guarded[index] { 0 } else { calls };
        }
        graph
    }

    /// The graph with these callees for each function. Only what the roots lead to is put in order.
    pub fn of_calls(callees: Vec<Vec<usize>>, roots: impl Iterator<Item = usize>) -> Self {
        let guarded = vec![false; callees.len()];
        let mut graph = Self { callees, callees_first: Vec::new(), guarded };
        graph.guard_cycles(roots);
        graph
    }

    /// A depth-first search. Guarding each function that it meets while inside it cuts every cycle.
    fn guard_cycles(&mut self, roots: impl Iterator<Item = usize>) {
        let mut seen = vec![false; self.callees.len()];
        let mut is_on_path = vec![false; self.callees.len()];
        // The search keeps its own stack, since a pack decides how long a chain of calls is.
        let mut path = Vec::new();
        for root in roots {
            let mut next = Some(root);
            loop {
                match next {
                    Some(index) if seen[index] => self.guarded[index] |= is_on_path[index],
                    Some(index) => {
                        seen[index] = true;
                        is_on_path[index] = true;
                        path.push((index, self.callees[index].iter().copied()));
                    }
                    // The innermost function has no callee left.
                    None => {
                        let Some((index, _)) = path.pop() else { break };
                        is_on_path[index] = false;
                        self.callees_first.push(index);
                    }
                }
                next = path.last_mut().and_then(|(_, callees)| callees.next());
            }
        }
    }

    /// For each function, whether a call of one of the roots can lead to it.
    pub fn reachable(&self, roots: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut reached = vec![false; self.callees.len()];
        let mut pending: Vec<_> = roots.collect();
        while let Some(index) = pending.pop() {
            if !reached[index] {
                reached[index] = true;
                pending.extend(&self.callees[index]);
            }
        }
        reached
    }
}

pub(super) fn callees_of(body: &Node) -> Vec<usize> {
    let mut callees = Vec::new();
    body.each_node(&mut |node| {
        if let Node::Call(callee, ..) = node {
            callees.push(callee.0 as usize);
        }
    });
    callees
}

/// The most calls that any one way through `node` makes, counting those that its callees make for free.
fn most_calls(node: &Node, free_calls: &[u32]) -> u32 {
    let calls_in = |node| most_calls(node, free_calls);
    match node {
        Node::If(test, yes, no) => {
            let worse_arm = calls_in(yes).max(calls_in(no));
            calls_in(test).saturating_add(worse_arm)
        }
        Node::Switch(key, cases) => {
            let worst_case = cases.iter().map(|(_, case)| calls_in(case)).max().unwrap_or(0);
            calls_in(key).saturating_add(worst_case)
        }
        _ => {
            let mut calls = match node {
                Node::Call(callee, ..) => 1 + free_calls[callee.0 as usize],
                _ => 0,
            };
            node.each_child(|child| calls = calls.saturating_add(calls_in(child)));
            calls
        }
    }
}
