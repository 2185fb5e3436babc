//! Writes files as RPG Maker XP saves them.

use marshal_rs::{Arena, ValueId, dump};
use serde_json::{Value, json};

/// A command's number and its parameters.
pub type Command = (i32, Value);

/// A script command, with one more command for each further line.
pub fn script(text: &str) -> Vec<Command> {
    text.lines()
        .enumerate()
        .map(|(index, line)| (if index == 0 { 355 } else { 655 }, json!([line])))
        .collect()
}

pub fn transfer(map: u32) -> Vec<Command> {
    vec![(201, json!([0, map, 1, 1, 2, 0]))]
}

fn list(commands: &[Command]) -> Value {
    commands
        .iter()
        .map(|(code, parameters)| json!({"code": code, "indent": 0, "parameters": parameters}))
        .collect()
}

/// A JSON object becomes a Ruby object or, if its keys are numbers, a hash.
fn push(arena: &mut Arena, value: &Value) -> ValueId {
    match value {
        Value::Number(number) => arena.push_fixnum(number.as_i64().unwrap() as i32),
        Value::String(text) => arena.push_bytes(text.clone().into_bytes()),
        Value::Array(items) => {
            let items = Vec::from_iter(items.iter().map(|item| push(arena, item)));
            arena.push_array(&items).unwrap()
        }
        Value::Object(fields) if fields.keys().all(|key| key.parse::<i32>().is_ok()) => {
            let pairs = Vec::from_iter(
                fields.iter().map(|(key, item)| (arena.push_fixnum(key.parse().unwrap()), push(arena, item))),
            );
            arena.push_hash(&pairs, None).unwrap()
        }
        Value::Object(fields) => {
            let fields = Vec::from_iter(
                fields.iter().map(|(key, item)| (format!("@{key}").into_bytes(), push(arena, item))),
            );
            arena.push_object(b"RPG::Part".to_vec(), &fields).unwrap()
        }
        _ => arena.push_nil(),
    }
}

pub fn file(value: &Value) -> Vec<u8> {
    let mut arena = Arena::builder();
    let root = push(&mut arena, value);
    arena.set_root(root);
    dump(&arena)
}

/// A map whose events have these names and pages. Event 1 is at 11,4, event 2 at 12,4 and so on.
pub fn map(events: &[(&str, Vec<Vec<Command>>)]) -> Vec<u8> {
    let events = events.iter().zip(1..).map(|((name, pages), id)| {
        let pages = Value::from_iter(pages.iter().map(|page| json!({"list": list(page)})));
        (id.to_string(), json!({"id": id, "name": name, "x": 10 + id, "y": 4, "pages": pages}))
    });
    file(&json!({"width": 20, "events": Value::Object(events.collect())}))
}

/// The names of the maps, from number 1 on.
pub fn map_names(names: &[&str]) -> Vec<u8> {
    file(&Value::Object(
        names.iter().zip(1..).map(|(name, id)| (id.to_string(), json!({"name": name}))).collect(),
    ))
}

pub fn system(start_map: u32) -> Vec<u8> {
    file(&json!({"start_map_id": start_map}))
}

/// Common events from number 1 on, each with its trigger.
pub fn common_events(events: &[(u32, Vec<Command>)]) -> Vec<u8> {
    let events = events.iter().zip(1..).map(|((trigger, commands), id)| {
        json!({"id": id, "name": "Shared", "trigger": trigger, "list": list(commands)})
    });
    file(&std::iter::once(Value::Null).chain(events).collect())
}
