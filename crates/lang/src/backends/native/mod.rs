//! The native back end: wasmtime compiles the rules' WebAssembly module to machine code.
//!
//! - A fault is a trap. Its kind and chain are looked up afterwards, from the offsets in the backtrace.
//!   Code that is tuned to a profile keeps no such map, and leaves the explaining to the interpreter.

mod changes;
mod runner;

use std::num::NonZeroUsize;
use std::sync::Arc;

use rulepack_base::{Text, text};
use wasmtime::{Config, Engine, Trap, WasmBacktrace};

use super::wasm::changes::ColdTable;
use super::wasm::module::Map;
use crate::ir::Module;
use crate::optimise::tune::Counts;
use crate::{Entry, Fault, FaultKind, Profile, Program, Site, SiteInfo, WasmModule};

pub use runner::NativeRunner;

/// Rules as machine code. Compiling takes a moment, so make it once: clones share it, across threads too.
#[derive(Clone)]
pub struct Native {
    module: wasmtime::Module,
    map: Arc<Map>,
    cold_tables: Arc<[ColdTable]>,
}

/// Machine code cannot be made or run here. An [`Interpreter`](crate::Interpreter) gives the same results.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub struct NativeError(String);

impl NativeError {
    fn new(cause: impl std::fmt::Display) -> Self {
        Self(format!("{cause:#}"))
    }

    /// What happened and what to do about it.
    pub fn text(&self) -> Text {
        let cause = &self.0;
        text!(
            "the rules cannot run as machine code here ({cause}); use the interpreter",
            "aquí las reglas no pueden ejecutarse como código máquina ({cause}); usa el intérprete"
        )
    }
}

impl Native {
    /// Compiles these entries and all that they reach. Calling any other is a fault.
    pub fn new(program: &Program, entries: &[Entry]) -> Result<Self, NativeError> {
        Self::compile(&program.module, &program.sites, entries, None, &[])
    }

    /// Compiles the entries of a profile of this program. The code runs much faster than that of [`new`](Self::new).
    ///
    /// A call that finishes gives the interpreter's results. One that cannot stops with
    /// [`FaultKind::Unexplained`], and leaves the state and the dice anywhere: play it again on the interpreter.
    pub fn tuned(program: &Program, profile: &Profile) -> Result<Self, NativeError> {
        let counts = profile.counts();
        let cold_tables: Vec<_> =
            profile.cold_tables().iter().filter_map(|&id| ColdTable::new(program, id)).collect();
        Self::compile(&program.module, &program.sites, profile.entries(), Some(&counts), &cold_tables)
    }

    pub(crate) fn compile(
        module: &Module,
        sites: &[SiteInfo],
        entries: &[Entry],
        counts: Option<&Counts>,
        cold_tables: &[ColdTable],
    ) -> Result<Self, NativeError> {
        if cfg!(target_endian = "big") {
            return Err(NativeError::new("big-endian"));
        }
        let wasm = WasmModule::new(module, sites, entries, counts, cold_tables);
        let wasm = wasm.ok_or_else(|| NativeError::new(FaultKind::BadInput.text()))?;
        let map = wasm.map.clone();

        let mut config = Config::new();
        config.wasm_branch_hinting(true);
        if map.is_tuned {
            config.wasm_backtrace_max_frames(None);
            config.generate_address_map(false);
        } else {
            // A fault names every rule that led to it, so no frame may be left out.
            config.wasm_backtrace_max_frames(NonZeroUsize::new(1 << 20));
        }
        let engine = Engine::new(&config).map_err(NativeError::new)?;
        let module = wasmtime::Module::new(&engine, wasm.bytes()).map_err(NativeError::new)?;
        Ok(Self { module, map, cold_tables: cold_tables.into() })
    }

    /// The fault behind a trap in a call of the function at `entry`. A host function supplies its own `kind`.
    fn fault(&self, trap: &wasmtime::Error, kind: Option<FaultKind>, entry: Site) -> Fault {
        if self.map.is_tuned {
            return Fault { kind: FaultKind::Unexplained, site: entry, chain: Vec::new() };
        }
        let frames = trap.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
        let mut marks =
            frames.iter().filter_map(|frame| self.map.mark(frame.func_index(), frame.func_offset()?));
        let (kind, innermost) = match (trap.downcast_ref::<Trap>(), marks.next()) {
            // The innermost function had not started, so the fault belongs to its caller.
            (Some(Trap::StackOverflow), _) => (FaultKind::TooDeep, marks.next()),
            (Some(Trap::MemoryOutOfBounds), mark) | (_, mark @ None) => (FaultKind::BadInput, mark),
            (_, Some(mark)) => (kind.unwrap_or(mark.kind), Some(mark)),
        };
        let site = innermost.map_or(entry, |mark| mark.place.site);
        let places = innermost.into_iter().chain(marks).map(|mark| mark.place);
        Fault { kind, site, chain: self.map.scopes.chain(places) }
    }
}
