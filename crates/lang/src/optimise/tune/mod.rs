//! Optimises with the help of a profile, so that the code which runs often is short and lies together.
//!
//! Most rules are for effects that a given round never meets, and most lists in a single battle hold one or two
//! battlers. The passes run in this order:
//!
//! 1. `stretches` marks each stretch of code that may be skipped. A profile counts how often each one ran.
//! 2. `rarity` keeps the mark on those that seldom did.
//! 3. `keep_scratch` takes the freeing of scratch space out of the rest.
//! 4. `outline` moves the long ones among the marked stretches to functions of their own.
//! 5. `unroll` gives each loop that is nearly always short a quick way through.
//! 6. The usual passes follow. They copy no callee into rare code, which keeps compiling quick.
//!
//! A profile changes where code lies, and never what it does. Any counts give the same results.
//! Tuned code stops whenever plain code would, but perhaps later, so it cannot say why.

mod keep_scratch;
mod outline;
mod rarity;
pub(crate) mod stretches;
#[cfg(test)]
mod tests;
mod unroll;
mod walks;

use super::inline::{Demand, Inline, common_size};
use super::limits::CallGraph;
use super::{Context, Job, Optimised};
use crate::ir::{Function, Module, Node};
use crate::{Mode, SiteInfo};
use outline::Parts;

/// How often each stretch of code ran.
pub(crate) struct Counts {
    /// For each function, in the order of [`stretches::mark`]. It is empty for one that was not counted.
    pub stretches: Vec<Vec<u32>>,
    /// How many calls the host made.
    pub calls: u32,
}

/// As [`optimise`](super::optimise) for [`Mode::Quiet`]. The parts follow the module's own functions.
pub(crate) fn tune(
    module: &Module,
    sites: &[SiteInfo],
    graph: &CallGraph,
    wanted: &[bool],
    counts: &Counts,
) -> Vec<Option<Optimised>> {
    let mut parts = Parts::after(module.functions.len());
    // Callees come first, and a function's parts just before it.
    let mut queue: Vec<(usize, Function)> = Vec::new();
    for &index in graph.callees_first.iter().filter(|&&index| wanted[index]) {
        let mut function = stretches::mark(&module.functions[index]);
        rarity::keep_marks(&mut function.body, &counts.stretches[index], counts.calls);
        keep_scratch::keep_scratch(&mut function.body);
        outline::outline(&mut function, &mut parts);
        queue.extend(parts.take());
        queue.push((index, function));
    }
    let mut common_callers = vec![0; parts.end()];
    for (_, function) in &queue {
        count_common_calls(&function.body, &mut common_callers);
    }

    let mut done: Vec<Option<Optimised>> = Vec::new();
    for (index, mut function) in queue {
        unroll::unroll(&mut function, &mut parts, &|callee| inlined_size(&done, callee));
        done.resize_with(parts.end(), || None);
        for (index, function) in parts.take().into_iter().chain([(index, function)]) {
            let demand = match counts.stretches.get(index) {
                None => Demand::SetAside,
                Some(_) if common_callers[index] == 1 => Demand::OneCaller,
                // The first stretch is the function's body.
                Some(runs) if runs.first().is_some_and(|&runs| runs > counts.calls) => Demand::Frequent,
                Some(_) => Demand::Usual,
            };
            let guarded = graph.guarded.get(index) == Some(&true);
            let job = Job { function: &function, guarded, demand };
            done[index] = Some(job.run(Context { rom: &module.rom, sites, mode: Mode::Quiet, done: &done }));
        }
    }
    done
}

/// Adds to the count of each function that is called outside rare code.
fn count_common_calls(node: &Node, counts: &mut [u32]) {
    if let Node::Call(callee, ..) = node {
        counts[callee.0 as usize] += 1;
    }
    if !node.is_rare() {
        node.each_child(|child| count_common_calls(child, counts));
    }
}

/// How much a call of this function adds to the common code around it.
fn inlined_size(done: &[Option<Optimised>], callee: usize) -> usize {
    match done.get(callee) {
        Some(Some(callee)) if callee.inline != Inline::Nowhere => common_size(&callee.function.body, &|_| 0),
        _ => 0,
    }
}
