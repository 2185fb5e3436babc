//! A data-driven rules engine for Essentials-style PBS packs: battles, breeding and troops.
//!
//! [`Pack::load`] reads a pack or a game, on top of the rule sets that are built in.

#[doc(hidden)]
pub mod atomic;
mod built_in;
pub mod changes;
pub mod check;
mod dex;
mod game;
pub mod ide;
pub mod inspect;
pub mod json;
pub mod lab;
mod live;
mod pack;
pub mod protocol;
pub mod query;
pub mod render;
pub mod scenario;
pub mod sheet;
pub mod trainers;
mod upgrade;

pub use built_in::{DEFAULT_RULES, built_in};
pub use live::{LivePack, PackError};
pub use pack::{Loader, Pack};
/// The effect language. Its dice and [`Mode`](lang::Mode) are stable; the rest may change in any release.
pub use rulepack_lang as lang;
pub use rulepack_pbs as pbs;
pub use rulepack_rules as rules;
