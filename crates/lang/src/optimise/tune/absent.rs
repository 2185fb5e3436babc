//! Leaves out the handlers of effects that nobody is expected to have. This is what fits the code to the teams.
//!
//! Most of the rules are such handlers, so compiling takes a fraction of the time and the memory. The tests for
//! them stay, and lead to a [`Node::GiveUp`]. So an effect that turns up after all is never missed.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::Node;
use crate::{Cell, KindId, SiteInfo, SiteKind};

/// For some kinds, the only IDs that are expected. Any ID of another kind may turn up.
pub(crate) type Expected = FxHashMap<KindId, FxHashSet<Cell>>;

/// `counts` has a number for each mark in `body`, parents first. Gives the numbers of the marks that remain.
pub(super) fn leave_out(
    body: &mut Node,
    counts: &[u32],
    sites: &[SiteInfo],
    expected: &Expected,
) -> Vec<u32> {
    let mut pass = Pass { sites, expected, counts: counts.iter(), remaining: Vec::new() };
    pass.visit(body, 0);
    pass.remaining
}

struct Pass<'a> {
    sites: &'a [SiteInfo],
    expected: &'a Expected,
    counts: std::slice::Iter<'a, u32>,
    remaining: Vec<u32>,
}

impl Pass<'_> {
    /// `runs` is how often the stretch around the node ran.
    fn visit(&mut self, node: &mut Node, mut runs: u32) {
        let marks_before = self.remaining.len();
        if node.is_aside() {
            runs = self.counts.next().copied().unwrap_or(0);
            self.remaining.push(runs);
        }
        node.each_child_mut(|child| self.visit(child, runs));
        // The sample knows better than the caller: a handler that it ran stays.
        if runs == 0 && self.is_unexpected_handler(node) {
            self.remaining.truncate(marks_before);
            *node = Node::GiveUp;
        }
    }

    fn is_unexpected_handler(&self, node: &Node) -> bool {
        let Node::Scope(site, _) = node else { return false };
        let SiteKind::Handler(effect, _) = &self.sites[site.0 as usize].kind else { return false };
        self.expected.get(&effect.kind).is_some_and(|ids| !ids.contains(&effect.id))
    }
}
