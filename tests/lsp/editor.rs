//! A minimal editor. It counts positions by its own means, so that it can disagree with the server.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::lsp::pack::Pack;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    pub pack: Pack,
    pub server: Child,
    inbox: Receiver<Value>,
    buffers: BTreeMap<String, (u64, String)>,
    /// The latest of each file.
    published: BTreeMap<String, Value>,
    pub notifications: Vec<Value>,
    requests: u64,
}

impl Editor {
    /// Starts a server, and does not greet it.
    pub fn spawn(pack: Pack, lang: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
        command.args(["lsp", "--stdio", "--lang", lang]).env_remove("RULEPACK_DATA");
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, inbox)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length: usize = header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap();
                let mut body = vec![0; length + 2];
                output.read_exact(&mut body).unwrap();
                _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let (buffers, published, notifications) = Default::default();
        Self { pack, server, inbox, buffers, published, notifications, requests: 0 }
    }

    pub fn new(pack: Pack) -> Self {
        Self::spawn(pack, "en").greet(json!({ "capabilities": {} }))
    }

    pub fn greet(mut self, params: Value) -> Self {
        assert_eq!(self.request("initialize", params).unwrap()["serverInfo"]["name"], "rulepack");
        self.notify("initialized", json!({}));
        self
    }

    /// Spelt with more escapes than the server's own.
    pub fn uri(&self, file: &str) -> String {
        let path = self.pack.root.join(file).to_str().unwrap().replace('\\', "/");
        let parts = path.trim_start_matches('/').split('/');
        parts.fold("file://".into(), |uri, part| {
            format!("{uri}/{}", utf8_percent_encode(part, NON_ALPHANUMERIC))
        })
    }

    /// A file's path within the pack, or else its whole path.
    pub fn file(&self, uri: &Value) -> String {
        let path = percent_decode_str(uri.as_str().unwrap()).decode_utf8().unwrap();
        let path =
            PathBuf::from(path.strip_prefix(if cfg!(windows) { "file:///" } else { "file://" }).unwrap());
        path.strip_prefix(&self.pack.root).unwrap_or(Path::new(&path)).to_str().unwrap().replace('\\', "/")
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub fn receive(&mut self) -> Value {
        let message: Value = self.inbox.recv_timeout(PATIENCE).expect("the server should answer");
        if message["method"] == "textDocument/publishDiagnostics" {
            self.published.insert(self.file(&message["params"]["uri"]), message["params"].clone());
        } else if message["method"].is_string() {
            self.notifications.push(message.clone());
        }
        message
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.requests += 1;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": self.requests, "method": method, "params": params }).to_string(),
        );
        loop {
            let mut message = self.receive();
            if message["id"] == self.requests {
                return message.get("result").cloned().ok_or_else(|| message["error"].take());
            }
        }
    }

    pub fn text(&self, file: &str) -> String {
        let saved = || self.pack.read(file).trim_start_matches('\u{FEFF}').to_owned();
        self.buffers.get(file).map_or_else(saved, |(_, text)| text.clone())
    }

    pub fn open(&mut self, file: &str) {
        self.open_with(file, &self.text(file));
    }

    pub fn open_with(&mut self, file: &str, text: &str) {
        self.buffers.insert(file.into(), (1, text.into()));
        let document = json!({ "uri": self.uri(file), "languageId": "text", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, file: &str) {
        self.buffers.remove(file);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(file) } }));
    }

    /// Types `new` over the first `old`.
    pub fn replace(&mut self, file: &str, old: &str, new: &str) {
        let text = self.text(file);
        let start = text.find(old).expect(old);
        let range = json!({ "start": position(&text, start), "end": position(&text, start + old.len()) });
        self.change(file, &range, new);
    }

    fn change(&mut self, file: &str, range: &Value, new: &str) {
        if !self.buffers.contains_key(file) {
            self.open(file);
        }
        let (version, text) = self.buffers.get_mut(file).unwrap();
        text.replace_range(offsets(text, range), new);
        *version += 1;
        let document = json!({ "version": *version, "uri": self.uri(file) });
        let changes = json!([{ "range": range, "text": new }]);
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    /// Applies a `WorkspaceEdit` to buffers.
    pub fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let file = self.file(&uri.as_str().into());
            for edit in edits.as_array().unwrap().iter().rev() {
                self.change(&file, &edit["range"], edit["newText"].as_str().unwrap());
            }
        }
    }

    /// Waits until what is published for `file` passes `test`.
    pub fn wait_for(&mut self, file: &str, test: impl Fn(&Value) -> bool) -> Vec<Value> {
        while !self.published.get(file).is_some_and(&test) {
            self.receive();
        }
        // The rest of the same check comes before the answer to any request.
        self.request("$/barrier", Value::Null).unwrap_err();
        self.published[file]["diagnostics"].as_array().unwrap().clone()
    }

    /// The diagnostics of a buffer as it stands.
    pub fn diagnostics(&mut self, file: &str) -> Vec<Value> {
        let version = self.buffers[file].0;
        self.wait_for(file, |published| published["version"] == version)
    }

    /// The diagnostics of every file, with each buffer as it stands.
    pub fn all_diagnostics(&mut self) -> Vec<(String, Value)> {
        // The server may check between two edits, so one file's findings do not show that it has the others' edits.
        let open: Vec<_> = self.buffers.keys().cloned().collect();
        for file in open {
            self.diagnostics(&file);
        }
        let of_file = |(file, published): (&String, &Value)| {
            let diagnostics = published["diagnostics"].as_array().unwrap().iter();
            diagnostics.map(|diagnostic| (file.clone(), diagnostic.clone())).collect::<Vec<_>>()
        };
        self.published.iter().flat_map(of_file).collect()
    }

    /// Makes a request with the cursor at the `^` of `around`.
    pub fn ask(&mut self, method: &str, file: &str, around: &str, mut params: Value) -> Result<Value, Value> {
        if !self.buffers.contains_key(file) {
            self.open(file);
        }
        let text = self.text(file);
        let offset = text.find(&around.replace('^', "")).expect(around) + around.find('^').unwrap();
        params["textDocument"] = json!({ "uri": self.uri(file) });
        params["position"] = position(&text, offset);
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn actions(&mut self, file: &str, range: &Value) -> Vec<Value> {
        let params = json!({ "textDocument": { "uri": self.uri(file) }, "range": range, "context": { "diagnostics": [] } });
        self.request("textDocument/codeAction", params).unwrap().as_array().unwrap().clone()
    }

    pub fn text_at(&self, file: &str, range: &Value) -> String {
        let text = self.text(file);
        text[offsets(&text, range)].to_owned()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        if std::thread::panicking() {
            _ = self.server.kill();
        }
        _ = self.server.wait();
    }
}

fn position(text: &str, offset: usize) -> Value {
    let (before, line) = (&text[..offset], text[..offset].rsplit('\n').next().unwrap());
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offsets(text: &str, range: &Value) -> std::ops::Range<usize> {
    let [start, end] = [&range["start"], &range["end"]].map(|wanted| {
        let mut places = (0..=text.len()).filter(|&at| text.is_char_boundary(at));
        places.find(|&at| position(text, at) == *wanted).expect("a position within the text")
    });
    start..end
}
