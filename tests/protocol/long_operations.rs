//! Progress and cancelling, through `rulepack serve`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

#[test]
fn a_long_operation_reports_progress_and_stops_when_it_is_cancelled() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
    let mut child = command.arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut send = |request: Value| writeln!(input, "{request}").unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut lines = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());

    send(json!({"id": 1, "op": "sim", "source": "demo", "battles": 20, "progress": true}));
    let mut done = Vec::new();
    let response = loop {
        let line = lines.next().unwrap();
        let Some(progress) = line.get("progress") else { break line };
        assert!(line["id"] == 1 && progress["total"] == 20, "{line}");
        done.push(progress["done"].as_u64().unwrap());
    };
    assert!(done.is_sorted() && done.first() == Some(&0) && done.last() == Some(&20), "{done:?}");
    assert_eq!(response["ok"]["battles"], 20);

    // This one would take days.
    send(
        json!({"id": "long", "op": "sim", "source": "demo", "battles": 4_000_000_000_u64, "progress": true}),
    );
    assert_eq!(lines.next().unwrap()["progress"]["done"], 0);
    send(json!({"id": 3, "op": "cancel", "request": "long"}));
    let response = lines.next().unwrap();
    assert!(response["id"] == "long" && response["error"]["code"] == "cancelled", "{response}");
    assert_eq!(lines.next().unwrap(), json!({"id": 3, "ok": {}}));

    // Without `progress` there is one line, and the server still works.
    send(json!({"id": "long", "op": "sim", "source": "demo", "battles": 2}));
    assert_eq!(lines.next().unwrap()["ok"]["battles"], 2);
    drop(input);
    assert!(child.wait().unwrap().success());
}
