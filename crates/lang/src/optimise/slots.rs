//! Renumbers variables, so that a function needs room only for those that are alive at once.
//!
//! - Parameters keep their numbers.
//! - A variable is set on every way to a read of it. So one that is first set inside a loop carries nothing
//!   from one turn to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::ir::{Function, Local, Node};

pub(super) fn rename(node: &mut Node, new: &mut impl FnMut(Local) -> Local) {
    if let Node::Get(local) | Node::Set(local, ..) = node {
        *local = new(*local);
    }
    node.each_child_mut(|child| rename(child, new));
}

/// Closes the gaps that dropped variables left.
pub(super) fn renumber(function: &mut Function) {
    let mut kept: FxHashMap<Local, Local> = (0..function.params).map(|at| (Local(at), Local(at))).collect();
    rename(&mut function.body, &mut |local| {
        let next = Local(kept.len() as u32);
        *kept.entry(local).or_insert(next)
    });
    function.locals = kept.len() as u32;
}

/// The first and last moment at which each variable is needed.
struct Lives {
    spans: Vec<Option<(u32, u32)>>,
    /// The variables in order of their first moment.
    order: Vec<Local>,
    now: u32,
}

impl Lives {
    fn touch(&mut self, local: Local) {
        self.now += 1;
        match &mut self.spans[local.0 as usize] {
            Some((_, last)) => *last = self.now,
            unseen => {
                *unseen = Some((self.now, self.now));
                self.order.push(local);
            }
        }
    }

    fn walk(&mut self, node: &Node) {
        let start = self.now;
        node.each_child(|child| self.walk(child));
        match node {
            Node::Get(local) | Node::Set(local, ..) => self.touch(*local),
            // A variable from before the loop is needed again on the next turn, so it lives to the loop's end.
            Node::Loop(body) => body.each_node(&mut |node| {
                if let Node::Get(local) | Node::Set(local, ..) = node
                    && self.spans[local.0 as usize].is_some_and(|(first, _)| first <= start)
                {
                    self.touch(*local);
                }
            }),
            // Staying alive until the operator runs saves copying the operand.
            Node::Binary(_, a, _) | Node::Item(a, _) | Node::Store { base: a, .. } => {
                if let Some(local) = a.result_local() {
                    self.touch(local);
                }
            }
            _ => {}
        }
    }
}

/// Lets variables of one class whose lives do not overlap share a number. Gives the class of each new number.
pub(crate) fn share_slots(function: &mut Function, class: impl Fn(Local) -> bool) -> Vec<bool> {
    let count = function.locals as usize;
    let mut lives = Lives { spans: vec![None; count], order: Vec::new(), now: 0 };
    for param in 0..function.params {
        lives.touch(Local(param));
    }
    lives.walk(&function.body);

    let mut slots = vec![Local(0); count];
    let mut classes = Vec::new();
    // For each class, the slots in use, with the one that is free soonest on top.
    let mut taken = [BinaryHeap::new(), BinaryHeap::new()];
    for local in lives.order {
        let Some((first, last)) = lives.spans[local.0 as usize] else { continue };
        let taken = &mut taken[usize::from(class(local))];
        let slot = match taken.peek() {
            Some(&Reverse((until, slot))) if until < first && local.0 >= function.params => {
                taken.pop();
                slot
            }
            _ => {
                classes.push(class(local));
                classes.len() as u32 - 1
            }
        };
        taken.push(Reverse((last, slot)));
        slots[local.0 as usize] = Local(slot);
    }
    rename(&mut function.body, &mut |local| slots[local.0 as usize]);
    function.locals = classes.len() as u32;
    classes
}
