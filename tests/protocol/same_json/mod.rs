//! Each command prints the JSON that its operation gives.

// Checking and looking up
mod check;

// The whole game
mod game;

// Battles
mod battle;

// The lab
mod lab;

// Breeding and troops
mod breeding;
mod troops;

// A pack's own rules
mod pack_rules;

use std::process::Command;

use serde_json::Value;

use crate::protocol::client::{DEMO, ok};

/// The values that a command prints with `--format json`, one to a line.
#[track_caller]
fn printed(args: &[&str]) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
    let output = command.args(args).args(["--format", "json", "--lang", "en"]).output().unwrap();
    assert!(!output.stdout.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

/// The result of a request about the demo pack.
#[track_caller]
fn on_demo(mut request: Value) -> Value {
    request["pack"] = DEMO.clone();
    ok(request)
}

/// Checks that a command prints one value, and that it is the result of an operation, with its keys in that order.
#[track_caller]
fn same(args: &[&str], result: Value) {
    let printed = Vec::from_iter(printed(args).iter().map(Value::to_string));
    assert_eq!(printed, [result.to_string()]);
}
