//! Takes the mark off each stretch that mostly runs, and says how seldom the others do.
//!
//! Rare code has no marks inside it afterwards, since all of it is rare.

use crate::ir::{Node, Rarity};

/// A stretch is rare if the host makes more than this many calls for each time that it runs.
const CALLS_BETWEEN_RUNS: u64 = 32;
/// A stretch is occasional if the stretch around it runs more than this many times as often.
const SKIPS_BETWEEN_RUNS: u64 = 8;

/// `counts` has a number for each mark in `body`, parents first.
pub(super) fn keep_marks(body: &mut Node, counts: &[u32], calls: u32) {
    let mut judge = Judge { counts: counts.iter(), calls: calls.into() };
    judge.visit(body, Around { runs: 0, is_rare: false });
}

struct Judge<'a> {
    counts: std::slice::Iter<'a, u32>,
    calls: u64,
}

/// The stretch that a node is in.
#[derive(Clone, Copy)]
struct Around {
    runs: u64,
    is_rare: bool,
}

impl Judge<'_> {
    fn visit(&mut self, node: &mut Node, around: Around) {
        let Node::Aside(rarity, stretch) = node else {
            return node.each_child_mut(|child| self.visit(child, around));
        };
        let runs = u64::from(self.counts.next().copied().unwrap_or(0));
        let is_rare = runs * CALLS_BETWEEN_RUNS < self.calls;
        let is_occasional = runs * SKIPS_BETWEEN_RUNS < around.runs;
        self.visit(stretch, Around { runs, is_rare: is_rare || around.is_rare });
        if around.is_rare || !(is_rare || is_occasional) {
            *node = stretch.take();
        } else {
            *rarity = if is_rare { Rarity::Rare } else { Rarity::Occasional };
        }
    }
}
