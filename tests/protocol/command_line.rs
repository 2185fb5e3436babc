//! `rulepack serve`, and its agreement with the other commands.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::protocol::client::{DEMO, finish, list, ok, start};

fn rulepack(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
    command.args(args.split(' '));
    command
}

fn printed(args: &str) -> Value {
    serde_json::from_slice(&rulepack(&format!("{args} --format json --lang en")).output().unwrap().stdout)
        .unwrap()
}

#[test]
fn serve_answers_each_line_before_the_next_is_sent() {
    let mut child = rulepack("serve --lang es").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (request, wanted) in [
        (&b"\xef\xbb\xbf{\"id\": 1, \"op\": \"hello\"}\r\n"[..], r#"{"id":1,"ok":"#),
        (b"\r\n\n\xff\n", r#"{"error":{"code":"bad_json","message":"la petici"#),
        (b"{\"id\": 2, \"op\": \"hello\"}\n", r#"{"id":2,"ok":"#),
    ] {
        input.write_all(request).unwrap();
        let response = lines.next().unwrap().unwrap();
        assert!(response.starts_with(wanted), "{response}");
    }
    drop(input);
    assert!(lines.next().is_none() && child.wait().unwrap().success());
}

#[test]
fn a_battle_has_the_events_that_battle_watch_prints() {
    let watched = printed("battle watch demo Sable Alder --size 2 --seed 7");
    let mut opening = start(json!({"size": 2, "sides": [{"trainer": "Sable"}, {"trainer": "Alder"}]}));
    let played = [vec![opening["events"].take()], finish(&opening["battle"])].concat();
    assert_eq!(played, Vec::from_iter(list(&watched["log"]).iter().map(|step| step["events"].clone())));
}

#[test]
fn a_hit_is_what_troops_hit_prints() {
    let hit = ok(json!({"op": "hit", "pack": *DEMO, "attacker": "HARPOONER", "defender": "CRAGHAWK"}));
    assert_eq!(hit, printed("troops hit demo HARPOONER CRAGHAWK"));
}
