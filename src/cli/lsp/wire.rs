//! Carries messages over standard input and output.
//!
//! - A message that cannot be read costs only itself. `lsp_server`'s own reader stops at the first one, and
//!   allocates whatever length it is told, so the framing of input is done here.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{ErrorCode, Message};
use serde_json::json;

const MAX_MESSAGE_BYTES: u64 = 256 << 20;
const MAX_HEADER_BYTES: u64 = 4096;

/// A message, or why it is not one.
pub type Incoming = Result<Message, serde_json::Error>;

/// Reads messages on a thread of their own, until the input ends.
pub fn listen() -> Receiver<Incoming> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = frame(&mut input) {
            if sender.send(parse(&body)).is_err() {
                return;
            }
        }
    });
    receiver
}

/// The next body. Anything before a `Content-Length` header is skipped.
fn frame(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok().filter(|&length| length <= MAX_MESSAGE_BYTES);
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            return input.take(length).read_to_end(&mut body).ok().map(|_| body);
        }
    }
}

fn parse(body: &[u8]) -> Incoming {
    let text = String::from_utf8_lossy(body);
    serde_json::from_str(&text).or_else(|_| serde_json::from_str(&without_surrogates(&text)))
}

/// Editors send half of a surrogate pair if a buffer holds one. To drop that edit would put every later one
/// in the wrong place, so each escaped half becomes U+FFFD, which is as wide.
fn without_surrogates(json: &str) -> String {
    let (mut mended, mut rest) = (String::new(), json);
    while let Some((before, after)) = rest.split_once('\\') {
        let unit = after.get(..5).and_then(|escape| u16::from_str_radix(escape.strip_prefix('u')?, 16).ok());
        let (escape, length) = match unit {
            Some(0xD800..=0xDFFF) => ("ufffd", 5),
            _ if after.starts_with('\\') => ("\\", 1),
            _ => ("", 0),
        };
        mended.extend([before, "\\", escape]);
        rest = &after[length..];
    }
    mended + rest
}

/// If the editor has gone, the input ends too, and that stops the server.
pub fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

/// The answer to what is not a message has a null ID, which [`Message`] cannot hold.
pub fn reject(error: &serde_json::Error) {
    let code = if error.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
    let error = json!({ "code": code as i32, "message": error.to_string() });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut out = io::stdout().lock();
    let _ = write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| out.flush());
}
