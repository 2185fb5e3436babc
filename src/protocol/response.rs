//! Writes the lines that a client reads: a result, an error, or how far the work has come.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rulepack_base::{Lang, Text, text};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::WordedError;
use super::{Error, ErrorCode, Result};
use crate::query::Progress;

/// `{}`: no arguments, or no result.
#[derive(Deserialize, Serialize)]
pub(super) struct Nothing {}

#[derive(Serialize)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    Ok(Value),
    Error(WordedError),
    Progress(Progress),
}

fn line(id: Option<Value>, content: Content) -> String {
    serde_json::to_string(&Line { id, content }).expect("every key of a line is a string")
}

pub(super) fn response(id: Option<Value>, result: Result<Value>, lang: Lang) -> String {
    match result {
        Ok(value) => line(id, Content::Ok(value)),
        Err(error) => line(id, Content::Error(error.worded(lang))),
    }
}

pub(super) fn progress_line(id: Option<Value>, progress: Progress) -> String {
    line(id, Content::Progress(progress))
}

/// The response for a request that never reached a [`Server`](super::Server), for a transport to give in its place.
pub fn refusal(code: ErrorCode, message: Text, lang: Lang) -> String {
    response(None, Err(Error::new(code, message)), lang)
}

/// An operation's result as JSON.
pub(super) fn to_json(result: impl Serialize) -> Result<Value> {
    serde_json::to_value(result).map_err(|error| Error::new(ErrorCode::Internal, Text::same(error)))
}

/// Turns a panic into an error. Operations work on copies and store them last, so the server stays sound.
pub(super) fn shielded(work: impl FnOnce() -> Result<Value>) -> Result<Value> {
    let panic = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => return result,
        Err(panic) => panic,
    };
    // A panic holds a `String` if its message had arguments, and otherwise a `&str`.
    let said = match panic.downcast_ref::<String>() {
        Some(said) => said.as_str(),
        None => panic.downcast_ref::<&str>().copied().unwrap_or_default(),
    };
    let message = text!(
        "this is a bug in rulepack ({said}); please report it with the request",
        "esto es un fallo de rulepack ({said}); por favor, comunícalo junto con la petición"
    );
    Err(Error::new(ErrorCode::Internal, message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_value() {
        let answer = response(Some(3.into()), shielded(|| panic!("out of range")), Lang::En);
        assert!(answer.starts_with(r#"{"id":3,"error":{"code":"internal","#), "{answer}");
        assert!(answer.contains("out of range"), "{answer}");
    }
}
