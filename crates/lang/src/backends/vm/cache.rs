//! Makes a program's bytecode when it is first needed.
//!
//! Compiling all of a large rule set takes longer than reading its game. `check` fires only a few small hooks, and
//! so does building a team. Each such hook gets bytecode of its own, with just the functions that it reaches.

use std::sync::OnceLock;

use super::Code;
use crate::ir::Module;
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
        let graph = self.graph.get_or_init(|| CallGraph::new(module));
        let hook = entry.0.0 as usize;
        let compile_if_small = || {
            let wanted = graph.reachable([hook].into_iter());
            let is_small =
                wanted.iter().filter(|&&is_wanted| is_wanted).count() * SMALL_SHARE <= wanted.len();
            is_small.then(|| Box::new(Code::reaching(module, sites, mode, graph, &wanted)))
        };
        match self
            .by_hook
            .get(hook)
            .and_then(|own| own[mode as usize].get_or_init(compile_if_small).as_deref())
        {
            Some(code) => code,
            None => whole.get_or_init(|| {
                Code::reaching(module, sites, mode, graph, &vec![true; module.functions.len()])
            }),
        }
    }
}
