//! What clients of version 1 were promised, and what the manual shows.

use rulepack::protocol::Server;
use serde_json::Value;

/// The fields whose wording or inner form may change from release to release.
const FREE: &[&str] = &["message", "text", "help", "version", "save", "fingerprint"];

/// The kinds of event that came after the first release. Its clients were told to pass over such kinds.
const LATER_KINDS: &[&str] = &["opened", "entered", "left", "swapped", "updated", "sighted"];

fn without_later_kinds(events: &[Value]) -> Value {
    events.iter().filter(|event| !LATER_KINDS.iter().any(|&kind| event["event"] == kind)).cloned().collect()
}

/// The first place at which `got` lacks something that `promised` has. It may have more fields.
fn breach(promised: &Value, got: &Value) -> Option<String> {
    let within = |key: String, found: Option<String>| found.map(|rest| format!("/{key}{rest}"));
    match (promised, got) {
        (Value::Object(promised), Value::Object(got)) => {
            promised.iter().find_map(|(key, value)| match got.get(key) {
                Some(Value::String(_)) if FREE.contains(&key.as_str()) => None,
                Some(Value::Array(got)) if key == "events" => {
                    within(key.clone(), breach(value, &without_later_kinds(got)))
                }
                Some(got) => within(key.clone(), breach(value, got)),
                None => Some(format!("/{key} is missing")),
            })
        }
        (Value::Array(promised), Value::Array(got)) if promised.len() == got.len() => promised
            .iter()
            .zip(got)
            .enumerate()
            .find_map(|(at, (one, other))| within(at.to_string(), breach(one, other))),
        _ => (promised != got).then(|| format!(" is {got}, and was {promised}")),
    }
}

/// Sends each line that has an `op`, and holds the response to the line after it, if that is one.
fn replay<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let (mut server, mut got, mut sent) = (Server::new(), Value::Null, Vec::new());
    for line in lines {
        let value: Value = serde_json::from_str(line).unwrap_or_else(|error| panic!("{line}: {error}"));
        if value.get("op").is_some() {
            assert_eq!(got.get("error"), None, "{:?}", sent.last());
            got = serde_json::from_str(&server.answer(line.as_bytes())).unwrap();
            sent.push(line);
        } else {
            assert_eq!(breach(&value, &got.take()), None, "{:?}", sent.last());
        }
    }
    assert_eq!(got.get("error"), None, "{:?}", sent.last());
    sent.len()
}

/// The lines of a page's JSON examples.
fn session_in(page: &str) -> impl Iterator<Item = &str> {
    let blocks = page.split("```json\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.flat_map(str::lines)
}

/// Its `restore` requests hold saves of format 1, of a battle and of a day care.
#[test]
fn a_session_of_version_1_still_gets_its_answers() {
    let transcript = include_str!("fixtures/version-1.jsonl");
    assert_eq!(2 * replay(transcript.lines()), transcript.lines().count());
}

#[test]
fn the_manual_is_one_session_that_works_and_covers_every_operation() {
    let manual = include_str!("../../docs/protocol.md");
    replay(session_in(manual));
    for op in
        crate::protocol::client::list(&crate::protocol::client::ok(serde_json::json!({"op": "hello"}))["ops"])
    {
        assert!(manual.contains(&format!("| `{}` |", op.as_str().unwrap())), "{op} is not in the manual");
    }
}

#[test]
fn the_page_on_creatures_is_one_session_that_works() {
    let page = include_str!("../../docs/creatures.md");
    assert_eq!(replay(session_in(page)), page.matches("{\"op\": ").count());
}
