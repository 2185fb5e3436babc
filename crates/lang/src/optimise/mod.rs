//! Turns checked functions into what a back end compiles for one mode.
//!
//! - State, rolls, questions, reported events and faults are all kept, in order. Floats are never regrouped.
//! - In the result a statement has the value 0, a `Scope` has the value of its body, and a hook is a `Scope`.
//! - Only sites that the mode reports are left on `Set`, `Store` and `Emit`.

mod facts;
mod fold;
mod inline;
pub(crate) mod limits;
mod prune;
mod simplify;
mod slots;
pub(crate) mod tune;

use crate::ir::{Function, Module, Node};
use crate::{Mode, SiteInfo};
use inline::{Demand, Inline};

pub(crate) use limits::max_depth;
pub(crate) use slots::share_slots;

/// One function after optimising.
#[derive(Debug)]
pub(crate) struct Optimised {
    pub function: Function,
    /// A call takes one step, and counts towards the depth until it returns. The depth is tested first.
    pub guarded: bool,
    /// All of it seldom runs.
    pub is_rare: bool,
    inline: Inline,
    /// A call whose result is not used can be dropped.
    pure: bool,
}

/// What the passes share.
#[derive(Clone, Copy)]
struct Context<'a> {
    rom: &'a [crate::Cell],
    sites: &'a [SiteInfo],
    mode: Mode,
    /// The functions finished so far, which include every callee that is not guarded.
    done: &'a [Option<Optimised>],
}

/// One function to optimise.
struct Job<'a> {
    function: &'a Function,
    guarded: bool,
    demand: Demand,
}

/// Optimises the functions that are `wanted`, which must include all that they call. The others are `None`.
pub(crate) fn optimise(
    module: &Module,
    sites: &[SiteInfo],
    mode: Mode,
    graph: &limits::CallGraph,
    wanted: &[bool],
) -> Vec<Option<Optimised>> {
    let mut done: Vec<_> = module.functions.iter().map(|_| None).collect();
    // Callees come first, so that a caller inlines a body that is already simple.
    for &index in graph.callees_first.iter().filter(|&&index| wanted[index]) {
        let context = Context { rom: &module.rom, sites, mode, done: &done };
        let function = &module.functions[index];
        let job = Job { function, guarded: graph.guarded[index], demand: Demand::Usual };
        done[index] = Some(job.run(context));
    }
    done
}

impl Job<'_> {
    fn run(self, context: Context<'_>) -> Optimised {
        let guarded = self.guarded;
        let mut function = simplify::simplify(context, self.function, self.demand == Demand::SetAside);
        prune::prune(context, &mut function);
        // A guarded function stays a call, since the call is what the limits count.
        let inline = if guarded { Inline::Nowhere } else { Inline::of(&function.body, self.demand) };
        if inline != Inline::Nowhere {
            slots::renumber(&mut function);
        }
        let pure = !guarded && !function.body.contains(&mut |node| context.acts(node));
        Optimised { function, guarded, is_rare: self.function.body.is_rare(), inline, pure }
    }
}

impl Context<'_> {
    /// Whether this node, apart from its children, does anything that can be seen outside its function.
    fn acts(&self, node: &Node) -> bool {
        match node {
            Node::Const(_) | Node::Get(_) | Node::Mark | Node::Load(..) | Node::Rom(..) | Node::Item(..) => {
                false
            }
            Node::And(..) | Node::Or(..) | Node::If(..) | Node::Switch(..) | Node::Seq(_) => false,
            Node::Block(..) | Node::Break(_) | Node::Aside(..) => false,
            Node::Set(_, _, site) => site.is_some(),
            Node::Unary(op, _) => op.fault_site().is_some(),
            Node::Binary(op, _, b) => op.fault_site(b.constant()).is_some(),
            Node::Call(callee, ..) => {
                !self.done[callee.0 as usize].as_ref().is_some_and(|callee| callee.pure)
            }
            Node::Scope(..) => self.mode == Mode::Explained,
            _ => true,
        }
    }
}
