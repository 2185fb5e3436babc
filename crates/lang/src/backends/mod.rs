//! The three ways to run a compiled module.
//!
//! - `vm` is the interpreter, and `odds` works out the exact chance of each result.
//! - `wasm` makes a WebAssembly module, and `native` has wasmtime turn that into machine code.
//! - All of them read the same `ir`, and none of them reads the text of a rule.
//! - `differential` tests that the interpreter and the machine code agree.

#[cfg(test)]
mod differential;
#[cfg(feature = "native")]
pub(crate) mod native;
pub(crate) mod odds;
pub(crate) mod vm;
pub(crate) mod wasm;
