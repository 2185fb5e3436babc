//! The effect language of rulepack.

mod arith;
mod dice;
#[cfg(test)]
mod differential;
mod fault;
mod ir;
mod memory;
#[cfg(feature = "native")]
mod native;
mod optimise;
mod paths;
mod program;
mod runner;
mod scopes;
mod site;
mod state;
mod trace;
mod types;
mod vm;
mod walk;
mod world;

pub use dice::{Dice, Luck, Prng, ScriptError, Scripted};
pub use fault::{Fault, FaultKind, Stop};
pub use ir::Cell;
#[cfg(feature = "native")]
pub use native::{Native, NativeError, NativeRunner};
pub use paths::{PathError, Paths, Weight};
pub use program::{Entry, Program};
pub use runner::{Interpreter, Runner};
pub use site::{EffectId, Site, SiteInfo, SiteKind};
pub use state::State;
pub use trace::{Trace, TraceNode, Traced};
pub use types::{KindId, MessageId, Shape, TableId, Ty};
pub use vm::Machine;
pub use world::{Event, EventKind, JustDice, Mode, Question, World};
