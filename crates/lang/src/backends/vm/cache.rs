//! Makes a program's bytecode when it is first needed.
//!
//! Compiling all of a large rule set takes longer than reading its game. `check` fires only a few small hooks, and
//! so does building a team. Each such hook gets bytecode of its own, with just the functions that it reaches.

use std::sync::OnceLock;

use super::Code;
use crate::ir::{Function, Module, Node};
use crate::optimise::limits::CallGraph;
use crate::{Entry, Mode, SiteInfo};

/// A hook is small if it reaches no more than one function in this many.
const SMALL_SHARE: usize = 8;

/// One for each [`Mode`].
type ByMode<T> = [OnceLock<T>; 3];

pub(crate) struct CodeCache {
    graph: OnceLock<CallGraph>,
    whole: ByMode<Code>,
    /// For each hook, its own bytecode if it is small.
    by_hook: Vec<ByMode<Option<Box<Code>>>>,
}

impl CodeCache {
    pub fn new(hook_count: usize) -> Self {
        let by_hook = (0..hook_count).map(|_| Default::default()).collect();
        Self { graph: OnceLock::new(), whole: Default::default(), by_hook }
    }

    /// Bytecode that can run this entry.
    #[inline]
    pub fn get(&self, module: &Module, sites: &[SiteInfo], mode: Mode, entry: Entry) -> &Code {
        let whole = &self.whole[mode as usize];
        if let Some(code) = whole.get() {
            return code;
        }
        let whole_graph = || self.graph.get_or_init(|| CallGraph::new(module));
        let hook = entry.0.0 as usize;
        let compile_if_small = || {
            let wanted = reached_if_small(module, hook)?;
            // Which call of a cycle is guarded depends on the rest of the program. Nothing else does.
            let own_graph = CallGraph::new(&only(module, &wanted));
            let graph = if own_graph.guarded.contains(&true) { whole_graph() } else { &own_graph };
            Some(Box::new(Code::reaching(module, sites, mode, graph, &wanted)))
        };
        match self
            .by_hook
            .get(hook)
            .and_then(|own| own[mode as usize].get_or_init(compile_if_small).as_deref())
        {
            Some(code) => code,
            None => whole.get_or_init(|| {
                Code::reaching(module, sites, mode, whole_graph(), &vec![true; module.functions.len()])
            }),
        }
    }
}

/// For each function, whether the hook can lead to it, unless it leads to too many.
fn reached_if_small(module: &Module, hook: usize) -> Option<Vec<bool>> {
    let mut reached = vec![false; module.functions.len()];
    let mut allowance = reached.len() / SMALL_SHARE;
    let mut pending = vec![hook];
    while let Some(index) = pending.pop() {
        if std::mem::replace(&mut reached[index], true) {
            continue;
        }
        allowance = allowance.checked_sub(1)?;
        module.functions[index].body.each_node(&mut |node| {
            if let Node::Call(callee, ..) = node {
                pending.push(callee.0 as usize);
            }
        });
    }
    Some(reached)
}

/// The functions that are `wanted`, with empty ones in the places of the rest, which saves walking those.
fn only(module: &Module, wanted: &[bool]) -> Module {
    let functions = module.functions.iter().zip(wanted).map(|(function, &is_wanted)| Function {
        body: if is_wanted { function.body.clone() } else { Node::Const(0) },
        ..*function
    });
    Module { functions: functions.collect(), ..Module::default() }
}
