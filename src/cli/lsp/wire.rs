//! Carries messages over standard input and output.
//!
//! - A message that cannot be read costs only itself. `lsp_server`'s own reader stops at the first one, and
//!   allocates whatever length it is told, so the framing of input is done here.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{ErrorCode, Message, Notification};
use serde_json::Value;

const MAX_MESSAGE_BYTES: u64 = 256 << 20;
const MAX_HEADER_BYTES: u64 = 4096;

/// Reads messages on a thread of their own, until the input ends.
pub fn listen() -> Receiver<serde_json::Result<Message>> {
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
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = header.rsplit_once("content-length:") {
            length = number.trim().parse().ok().filter(|&length| length <= MAX_MESSAGE_BYTES);
        } else if let Some(length) = length.filter(|_| header.trim().is_empty()) {
            let mut body = Vec::new();
            return input.take(length).read_to_end(&mut body).ok().map(|_| body);
        }
    }
}

fn parse(body: &[u8]) -> serde_json::Result<Message> {
    let text = String::from_utf8_lossy(body);
    let mut json: Value =
        serde_json::from_str(&text).or_else(|_| serde_json::from_str(&without_surrogates(&text)))?;
    super::uri::escape_all(&mut json);
    serde_json::from_value(json)
}

/// Editors send half of a surrogate pair if a buffer holds one. To drop that edit would put every later one
/// in the wrong place, so each escaped half becomes U+FFFD, which is as wide.
fn without_surrogates(json: &str) -> String {
    let mut done = String::new();
    let mut rest = json;
    while let Some((before, after)) = rest.split_once('\\') {
        let unit = after.get(..5).and_then(|escape| u16::from_str_radix(escape.strip_prefix('u')?, 16).ok());
        let (escape, length) = match unit {
            Some(0xD800..=0xDFFF) => ("ufffd", 5),
            _ if after.starts_with('\\') => ("\\", 1),
            _ => ("", 0),
        };
        done.extend([before, "\\", escape]);
        rest = &after[length..];
    }
    done + rest
}

/// If the editor has gone, the input ends too, and that stops the server.
pub fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

pub fn notify<N: lsp_types::notification::Notification>(params: N::Params) {
    send(Notification::new(N::METHOD.to_owned(), params));
}

/// The answer to what is not a message has a null ID, which [`Message`] cannot hold.
pub fn reject(error: &serde_json::Error) {
    let code = if error.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
    let message = Value::from(error.to_string());
    let body =
        format!(r#"{{"jsonrpc":"2.0","id":null,"error":{{"code":{},"message":{message}}}}}"#, code as i32);
    let mut out = io::stdout().lock();
    let _ = write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| out.flush());
}
