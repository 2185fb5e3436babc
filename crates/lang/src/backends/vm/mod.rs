//! The portable back end: a register bytecode and the machine that runs it.
//!
//! - A call allocates nothing once the machine is warm, and rules never deepen the native stack.
//! - No state or argument can make it panic: a bad address is a fault.

mod branch;
mod cache;
mod compile;
mod op;
mod run;
mod value;

use crate::scopes::{Place, Scopes};
use crate::{Cell, Site};
use op::Op;

pub(crate) use cache::CodeCache;
pub use run::Machine;

/// The bytecode of some or all functions, for one mode.
#[derive(Debug, Default)]
pub(crate) struct Code {
    ops: Vec<Op>,
    /// Where each operation came from.
    places: Vec<Place>,
    scopes: Scopes,
    /// By number. A function that was left out has none.
    functions: Vec<Option<Signature>>,
    /// The targets of every [`Op::Switch`].
    tables: Vec<u32>,
    /// Bit masks that are too wide for an operation.
    masks: Vec<Cell>,
    /// The most registers that any one function needs.
    frame: usize,
    max_depth: u32,
    max_steps: i64,
}

#[derive(Debug)]
struct Signature {
    start: u32,
    params: u32,
    site: Site,
}
