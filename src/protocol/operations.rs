//! Finds an operation by its name.
//!
//! - Those that open, change or close something in the [`Server`] are listed here.
//! - Those that only answer a question are in [`queries`].

use rulepack_base::{closest, text};
use serde_json::Value;

use super::queries::queries;
use super::{Args, Error, ErrorCode, Result, Server};
use crate::query::Context;

pub(super) type Operation = fn(&mut Server, Args) -> Result<Value>;

fn operations() -> impl Iterator<Item = &'static (&'static str, Operation)> {
    OPERATIONS.iter().chain(super::battle::OPERATIONS).chain(super::troops::OPERATIONS)
}

const OPERATIONS: &[(&str, Operation)] = &[
    ("hello", Server::hello),
    ("load", Server::load),
    ("reload", Server::reload),
    ("trainers", Server::trainers),
    ("names", Server::names),
    ("open_day_care", Server::open_day_care),
    ("visit", Server::visit),
    ("view", Server::view),
    ("save", Server::save),
    ("restore", Server::restore),
    ("close", Server::close),
    ("cancel", Server::cancel),
    ("schemas", Server::schemas),
];

pub(super) fn run(server: &mut Server, name: &str, args: Args, context: &Context) -> Result<Value> {
    if let Some((_, operation)) = operations().find(|(known, _)| *known == name) {
        return operation(server, args);
    }
    // A command of two words, such as `breed odds`, may keep its space.
    let joined = name.replace(' ', "_");
    match queries().iter().find(|query| query.name == joined) {
        Some(query) => query.run(server, args, context),
        None => Err(unknown(name)),
    }
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    let with_state = operations().map(|&(name, _)| name);
    with_state.chain(queries().into_iter().map(|query| query.name))
}

pub(super) fn unknown(name: &str) -> Error {
    let advice = match closest(name, names()) {
        Some(near) => text!("did you mean `{near}`?", "¿querías decir `{near}`?"),
        None => text!("`hello` lists them", "`hello` las enumera"),
    };
    let message = text!("there is no operation `{name}`; {advice}", "no existe la operación `{name}`; {advice}"; advice);
    Error::new(ErrorCode::UnknownOp, message)
}
