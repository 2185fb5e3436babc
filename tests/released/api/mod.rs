//! A program that uses the whole public API of the release. It is never run: it must go on compiling.

// It calls what has since been deprecated, and spells out what a person would leave to the compiler.
#![allow(dead_code, deprecated, unused_imports, unreachable_patterns, clippy::all)]

mod rulepack;
mod rulepack_lang;
mod rulepack_pbs;
mod rulepack_rules;
