//! Battles, creatures, breeding and troops, resolved from rule packs.
//!
//! [`Rules::compile`] turns a pack's rule files and registries into one shared program. Each module is a host of
//! that program: it fills in the input, fires a hook and reads the result. None of them holds a rule.

pub mod battle;
pub mod breeding;
mod catalog;
mod constants;
mod contract;
pub mod creatures;
mod crossing;
mod fingerprint;
mod limits;
mod names;
pub mod notation;
mod own_effects;
mod rules;
mod saves;
mod sections;
pub mod troops;

pub use names::NameError;
pub use rules::{Rules, declared_codes, declared_keys};
