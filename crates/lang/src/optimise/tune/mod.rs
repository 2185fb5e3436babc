//! Optimises with the help of a profile, so that the code which runs often is short and lies together.
//!
//! Most rules are for effects that a given round never meets, and most lists in a single battle hold one or two
//! battlers. The passes run in this order:
//!
//! 1. `stretches` marks each stretch of code that may be skipped. A profile counts how often each one ran.
//! 2. `absent` leaves out the handlers of effects that are not expected.
//! 3. `rarity` keeps the mark on the stretches that seldom ran.
//! 4. `keep_scratch` takes the freeing of scratch space out of the rest.
//! 5. `outline` moves the long ones among the marked stretches to functions of their own.
//! 6. `unroll` gives each loop that is nearly always short a quick way through.
//! 7. `answers` turns the searches that are left with no loop into plain tests.
//! 8. `nesting` lets common functions that are in a cycle of calls be copied into their callers.
//! 9. The usual passes follow. They copy no callee into rare code, which keeps compiling quick.
//!
//! A profile changes where code lies, and never what it does. Any counts give the same results.
//! Tuned code stops whenever plain code would, but perhaps later, so it cannot say why.

mod absent;
mod answers;
mod build;
mod keep_scratch;
mod nesting;
mod outline;
mod rarity;
pub(crate) mod stretches;
#[cfg(test)]
mod tests;
mod unroll;
mod walks;

use super::inline::{Demand, Inline, common_size};
use super::limits::{CallGraph, callees_of};
use super::{Context, Job, Optimised};
use crate::ir::{Function, Module, Node};
use crate::{Mode, SiteInfo};
use outline::Parts;

pub(crate) use absent::Expected;

/// How often each stretch of code ran.
pub(crate) struct Counts {
    /// For each function, in the order of [`stretches::mark`]. It is empty for one that was not counted.
    pub stretches: Vec<Vec<u32>>,
    /// How many calls the host made.
    pub calls: u32,
    pub expected: Expected,
}

/// As [`optimise`](super::optimise) for [`Mode::Quiet`]. The parts follow the module's own functions.
pub(crate) fn tune(
    module: &Module,
    sites: &[SiteInfo],
    graph: &CallGraph,
    entries: &[usize],
    counts: &Counts,
) -> Vec<Option<Optimised>> {
    let mut marked = mark_reachable(module, sites, entries, counts);
    let common_calls = marked.iter().map(|function| function.as_ref().map_or(Vec::new(), common_callees));
    // Most cycles go through rare code. Without that, nearly every callee can be finished before its callers.
    let order =
        CallGraph::of_calls(common_calls.collect(), graph.callees_first.iter().copied()).callees_first;

    let mut parts = Parts::after(module.functions.len());
    // Callees come first, and a function's parts just before it.
    let mut queue: Vec<(usize, Function)> = Vec::new();
    for index in order {
        let Some(mut function) = marked[index].take() else { continue };
        keep_scratch::keep_scratch(&mut function.body);
        outline::outline(&mut function, &mut parts);
        queue.extend(parts.take());
        queue.push((index, function));
    }
    let mut common_callers = vec![0; parts.end()];
    for callee in queue.iter().flat_map(|(_, function)| common_callees(function)) {
        common_callers[callee] += 1;
    }

    let mut done: Vec<Option<Optimised>> = Vec::new();
    for (index, mut function) in queue {
        unroll::unroll(&mut function, &mut parts, &|callee| inlined_size(&done, callee));
        done.resize_with(parts.end(), || None);
        answers::answer_in_place(&mut function.body);
        for (index, mut function) in parts.take().into_iter().chain([(index, function)]) {
            let demand = match counts.stretches.get(index) {
                None => Demand::SetAside,
                Some(_) if common_callers[index] == 1 => Demand::OneCaller,
                // The first stretch is the function's body.
                Some(runs) if runs.first().is_some_and(|&runs| runs > counts.calls) => Demand::Frequent,
                Some(_) => Demand::Usual,
            };
            let mut guarded = graph.guarded.get(index) == Some(&true);
            if guarded && !function.body.is_rare() {
                nesting::count_in_body(&mut function);
                guarded = false;
            }
            let job = Job { function: &function, guarded, demand };
            done[index] = Some(job.run(Context { rom: &module.rom, sites, mode: Mode::Quiet, done: &done }));
        }
    }
    done
}

/// Each function that the entries can lead to, with marks on the code that seldom ran. The others are `None`.
fn mark_reachable(
    module: &Module,
    sites: &[SiteInfo],
    entries: &[usize],
    counts: &Counts,
) -> Vec<Option<Function>> {
    let mut marked = vec![None; module.functions.len()];
    let mut pending = entries.to_vec();
    while let Some(index) = pending.pop() {
        if marked[index].is_some() {
            continue;
        }
        let mut function = stretches::mark(&module.functions[index]);
        let runs = absent::leave_out(&mut function.body, &counts.stretches[index], sites, &counts.expected);
        rarity::keep_marks(&mut function.body, &runs, counts.calls);
        pending.extend(callees_of(&function.body));
        marked[index] = Some(function);
    }
    marked
}

/// The callee of each call that is outside rare code.
fn common_callees(function: &Function) -> Vec<usize> {
    fn visit(node: &Node, callees: &mut Vec<usize>) {
        if let Node::Call(callee, ..) = node {
            callees.push(callee.0 as usize);
        }
        if !node.is_rare() {
            node.each_child(|child| visit(child, callees));
        }
    }
    let mut callees = Vec::new();
    visit(&function.body, &mut callees);
    callees
}

/// How much a call of this function adds to the common code around it.
fn inlined_size(done: &[Option<Optimised>], callee: usize) -> usize {
    match done.get(callee) {
        Some(Some(callee)) if callee.inline != Inline::Nowhere => common_size(&callee.function.body, &|_| 0),
        _ => 0,
    }
}
