//! `rulepack serve`: the JSON protocol on standard input and output, one object to a line.
//!
//! - Every line that isn't blank gets one response, in order. Only a request that asks for progress gets more lines.
//! - A thread of its own reads the input, so that a `cancel` is seen while an earlier request runs.
//! - It ends when its input does, or when nobody reads its output.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use rulepack::pbs::text;
use rulepack::protocol::{Canceller, MAX_REQUEST_BYTES, Server};
use rulepack::query::Cancel;

use super::common::{Globals, Outcome, message, stdout};

/// How many requests may wait for their turn. It bounds memory, since each may be large.
const WAITING: usize = 4;

type Incoming = io::Result<(Vec<u8>, Cancel)>;

pub fn run(globals: &Globals) -> anyhow::Result<Outcome> {
    if io::stdin().is_terminal() {
        let hint = text!(
            "Waiting for JSON requests, one to a line. Try {{\"op\": \"hello\"}}",
            "Esperando peticiones JSON, una por línea. Prueba {{\"op\": \"hello\"}}"
        );
        message(hint.get(globals.lang()));
    }
    let (sender, requests) = sync_channel(WAITING);
    thread::spawn(move || read_requests(&sender));
    let mut server = Server::with(globals.loader(), globals.lang());
    for incoming in requests {
        let (request, cancel) = incoming?;
        // If progress cannot be written, the response cannot be either, and that is reported.
        let response = server.answer_with(&request, cancel, |progress| _ = write_line(&progress));
        write_line(&response)?;
        if super::common::stdout_is_closed() {
            break;
        }
    }
    Ok(Outcome::Done)
}

fn write_line(line: &str) -> io::Result<()> {
    let mut out = stdout();
    writeln!(out, "{line}")?;
    out.flush()
}

fn read_requests(sender: &SyncSender<Incoming>) {
    let mut input = io::stdin().lock();
    let mut canceller = Canceller::default();
    while let Some(request) = next_request(&mut input).transpose() {
        let incoming = request.map(|request| {
            let cancel = canceller.see(&request);
            (request, cancel)
        });
        if sender.send(incoming).is_err() {
            return;
        }
    }
}

/// The next line that isn't blank, or nothing at the end of the input.
fn next_request(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    loop {
        // One byte over the limit is enough for the server to refuse the line.
        let mut line = Vec::new();
        if input.take(MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.len() > MAX_REQUEST_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            return Ok(Some(line));
        }
        if !line.trim_ascii().is_empty() {
            return Ok(Some(line));
        }
    }
}
