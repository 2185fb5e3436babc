//! Passes choices between Rust and Python.
//!
//! - Each distinct choice crosses as JSON once. After that, Rust knows its object and the object knows its Rust.
//! - Only legal choices are remembered here, so the pack's moves limit their number.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::sync::{LazyLock, Mutex};

use pyo3::intern;
use pyo3::prelude::*;
use rulepack::pbs::text;
use rulepack::protocol::ErrorCode;
use rulepack::rules::battle::Choice;
use rustc_hash::FxHashMap;

use crate::error::Refusal;
use crate::{Object, lock};

static OBJECTS: LazyLock<Mutex<FxHashMap<Key, Py<PyAny>>>> = LazyLock::new(Mutex::default);

#[derive(PartialEq, Eq)]
struct Key(Choice);

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Choice::Move { id, .. } | Choice::MoveWith { id, .. } => id.hash(state),
            Choice::Switch(member) => member.hash(state),
            other => discriminant(other).hash(state),
        }
    }
}

/// What an object keeps as `_parsed`. An error waits for a rollout, which knows the language to say it in.
#[pyclass(frozen, module = "rulepack._native")]
pub struct ParsedChoice(serde_json::Result<Choice>);

#[pyfunction]
pub fn parse_choice(text: &str) -> ParsedChoice {
    ParsedChoice(serde_json::from_str(text))
}

pub fn to_python(py: Python<'_>, choice: Choice) -> PyResult<Object<'_>> {
    let key = Key(choice);
    if let Some(known) = lock(&OBJECTS).get(&key) {
        return Ok(known.bind(py).clone());
    }
    let json = serde_json::to_string(&key.0).expect("every key of a choice is a string");
    let object = py.import("rulepack._choice")?.call_method1("choice_in", (json,))?;
    // Another thread may have made one meanwhile. Dropping that can run Python code, so it outlives the lock.
    let _earlier = lock(&OBJECTS).insert(key, object.clone().unbind());
    Ok(object)
}

/// Reads a side's choices, one for each slot.
pub fn from_python(choices: &Object<'_>) -> Result<Vec<Choice>, Refusal> {
    let objects = choices.try_iter().map_err(not_choices)?;
    objects.map(|object| read(&object.map_err(not_choices)?)).collect()
}

fn read(object: &Object<'_>) -> Result<Choice, Refusal> {
    let attribute = object.getattr(intern!(object.py(), "_parsed")).map_err(not_choices)?;
    let ParsedChoice(parsed) = attribute.cast::<ParsedChoice>().map_err(not_choices)?.get();
    parsed.as_ref().cloned().map_err(Refusal::unreadable)
}

fn not_choices<E>(_: E) -> Refusal {
    let message = text!(
        "give each side a list with a `Choice` for each slot, or the name of a policy",
        "da a cada bando una lista con un `Choice` por puesto, o el nombre de una política"
    );
    Refusal::new(ErrorCode::BadRequest, message)
}
