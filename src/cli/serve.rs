//! `rulepack serve`: the JSON protocol on standard input and output, one object to a line.
//!
//! - Every line that isn't blank gets one line back at once, and nothing else is written to standard output.
//! - It ends when its input does.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rulepack::pbs::text;
use rulepack::protocol::{MAX_REQUEST_BYTES, Server};

use super::common::{Globals, Outcome, message, stdout};

pub fn run(globals: &Globals) -> anyhow::Result<Outcome> {
    let (mut server, mut out) = (Server::with(globals.loader(), globals.lang()), stdout());
    let mut input = io::stdin().lock();
    if input.is_terminal() {
        let hint = text!(
            "Waiting for JSON requests, one to a line. Try {{\"op\": \"hello\"}}",
            "Esperando peticiones JSON, una por línea. Prueba {{\"op\": \"hello\"}}"
        );
        message(hint.get(globals.lang()));
    }
    loop {
        // One byte over the limit is enough for the server to refuse the line.
        let mut line = Vec::new();
        if input.by_ref().take(MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(Outcome::Done);
        }
        if line.len() > MAX_REQUEST_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        } else if line.trim_ascii().is_empty() {
            continue;
        }
        writeln!(out, "{}", server.answer(&line))?;
        out.flush()?;
    }
}
