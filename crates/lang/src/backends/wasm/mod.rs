//! Turns rules into a WebAssembly module, which wasmtime or any other engine makes into machine code.
//!
//! - It runs what [`Mode::Quiet`] does, with the same state, rolls, questions and faults. A fault is a trap.
//! - The module uses only WebAssembly 2.0, and branch hints, which an engine may ignore.
//! - Addresses are not checked one by one. A state that does not belong to the rules gives nonsense or a
//!   fault, and cannot reach outside the module's own memory.

mod arith;
mod branch;
pub(super) mod changes;
mod copy;
mod emit;
mod guest;
mod helpers;
pub(super) mod layout;
pub(super) mod module;
mod value;

use std::sync::Arc;

use crate::ir::Module;
use crate::optimise::limits::CallGraph;
use crate::optimise::optimise;
use crate::optimise::tune::{Counts, tune};
use crate::{Entry, Mode, Profile, Program, SiteInfo};
use changes::ColdTable;
use module::Map;

pub use guest::{WasmEngine, WasmImports, WasmInstance, WasmMemory, WasmRunner};

/// Rules as a WebAssembly module, for a [`WasmEngine`] of your own, such as a browser's. Clones share it.
#[derive(Clone)]
pub struct WasmModule {
    bytes: Arc<[u8]>,
    pub(super) map: Arc<Map>,
}

impl WasmModule {
    /// The entries of a profile, and all that they reach. There is none if the profile is of another program.
    ///
    /// A call that finishes gives the interpreter's results. One that cannot stops with
    /// [`FaultKind::Unexplained`](crate::FaultKind::Unexplained), and leaves the state and the dice anywhere:
    /// play it again on the interpreter.
    pub fn tuned(program: &Program, profile: &Profile) -> Option<Self> {
        Self::new(&program.module, &program.sites, profile.entries(), Some(&profile.counts()), &[])
    }

    pub(crate) fn new(
        module: &Module,
        sites: &[SiteInfo],
        entries: &[Entry],
        counts: Option<&Counts>,
        cold_tables: &[ColdTable],
    ) -> Option<Self> {
        let entries: Vec<_> = entries.iter().map(|entry| entry.0.0 as usize).collect();
        let is_of_other_rules = counts.is_some_and(|counts| counts.stretches.len() != module.functions.len());
        if is_of_other_rules || entries.iter().any(|&entry| entry >= module.functions.len()) {
            return None;
        }
        let graph = CallGraph::new(module);
        let functions = match counts {
            Some(counts) => tune(module, sites, &graph, &entries, counts),
            None => optimise(module, sites, Mode::Quiet, &graph, &graph.reachable(entries.iter().copied())),
        };
        let (bytes, map) =
            module::assemble(module, sites, functions, &entries, counts.is_some(), cold_tables);
        Some(Self { bytes: bytes.into(), map: Arc::new(map) })
    }

    /// The module in the binary format.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
