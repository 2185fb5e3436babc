//! The effect language of rulepack: small, typed, and checked whole at load.
//!
//! It knows no game. A host [`compile`]s its prelude and the packs' rule files over the game's [`KindData`]s,
//! makes a [`State`], fills in its [`Field`]s and fires an [`Entry`] through a [`Runner`].

mod aliases;
mod arith;
mod backends;
mod compile;
mod declare;
mod dice;
mod fault;
mod ir;
mod layout;
mod lower;
mod memory;
mod mentions;
mod merge;
mod message;
mod optimise;
mod paths;
mod profile;
mod program;
mod recompile;
mod report;
mod runner;
mod schema;
mod scopes;
mod site;
mod snapshot;
mod state;
mod syntax;
mod trace;
mod types;
mod walk;
mod world;

#[cfg(feature = "native")]
pub use backends::native::{Native, NativeError, NativeRunner};
pub use backends::odds::{OddsError, Outcomes, Uncertain};
pub use backends::vm::Machine;
pub use backends::wasm::{WasmEngine, WasmImports, WasmInstance, WasmMemory, WasmModule, WasmRunner};
pub use compile::{CompileOptions, compile, compile_noting, compile_with};
pub use dice::{Dice, Luck, Prng, RngDice, ScriptError, Scripted};
pub use fault::{Fault, FaultKind, Stop};
pub use ir::Cell;
pub use layout::{Field, Rows};
pub use lower::builtins::BUILTINS;
pub use message::Message;
pub use paths::{PathError, Paths, Weight};
pub use profile::Profile;
pub use program::{ConditionBit, Coverage, Entry, Location, Program};
pub use recompile::recompile;
pub use report::checks;
pub use runner::{Interpreter, Runner};
pub use schema::{Column, KeyColumn, KindData};
pub use site::{EffectId, Site, SiteInfo, SiteKind};
pub use snapshot::{Misfit, MisfitCause, RestoreError, Snapshot};
pub use state::State;
pub use trace::{Trace, TraceNode, Traced};
pub use types::{KindId, MessageId, Shape, TableId, Ty};
pub use world::{Event, EventKind, JustDice, Mode, Question, World};

/// The former name of [`KindData`].
#[deprecated(note = "renamed to `KindData`")]
pub type Registry = KindData;
