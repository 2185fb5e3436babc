//! The main loop: takes messages in order, and checks when the editor pauses.
//!
//! - A panic fails one request or one check, and the server goes on.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::LogMessage;
use lsp_types::*;
use rulepack::ide::RenameError;
use rulepack::pbs::{Disk, Files, Text, text};
use serde::Deserialize;
use serde_json::{Value, from_value, to_value};

use super::diagnostics::Published;
use super::session::{Session, from_position};
use super::{requests, uri, wire};

/// How long to wait for more messages before checking.
const PAUSE: Duration = Duration::from_millis(1);
/// How often to look for changes on disk. Polling works alike in every editor.
const POLL: Duration = Duration::from_secs(1);

/// Why a request has no answer.
pub struct Refusal(pub ErrorCode, pub Text);

impl From<RenameError> for Refusal {
    fn from(error: RenameError) -> Self {
        Self(ErrorCode::RequestFailed, error.text())
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        let reason = text!(
            "the editor sent wrong parameters: {error}",
            "el editor envió parámetros erróneos: {error}"
        );
        Self(ErrorCode::InvalidParams, reason)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

pub struct Server {
    session: Session,
    published: Published,
    phase: Phase,
}

impl Server {
    pub fn new(session: Session) -> Self {
        Self { session, published: Published::default(), phase: Phase::Starting }
    }

    /// Serves until `exit` or the end of the input. Returns whether `shutdown` came first.
    pub fn run(mut self, inbox: &Receiver<serde_json::Result<Message>>) -> bool {
        let mut wait = POLL;
        let mut last_poll = Instant::now();
        loop {
            let received = inbox.recv_timeout(wait);
            wait = if received.is_ok() { PAUSE } else { POLL };
            match received {
                Ok(Ok(Message::Notification(note))) if note.method == "exit" => break,
                Ok(Ok(Message::Notification(note))) => self.while_running(|server| server.hear(note)),
                Ok(Ok(Message::Request(request))) => self.answer(request),
                Ok(Ok(Message::Response(_))) => {}
                Ok(Err(error)) => wire::reject(&error),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => self.while_running(|server| {
                    if last_poll.elapsed() >= POLL {
                        server.session.look_at_disk();
                        last_poll = Instant::now();
                    }
                    server.published.update(&server.session);
                    Ok(())
                }),
            }
            self.session.watch_new_folders();
        }
        self.phase == Phase::ShutDown
    }

    /// Does work that nobody waits for, so a failure goes to the editor's log.
    fn while_running(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Refusal>) {
        if self.phase == Phase::Running
            && let Err(Refusal(_, reason)) = guarded(|| work(self))
        {
            let message = reason.say(self.session.lang);
            wire::notify::<LogMessage>(LogMessageParams { typ: MessageType::WARNING, message });
        }
    }

    fn hear(&mut self, Notification { method, params }: Notification) -> Result<(), Refusal> {
        match method.as_str() {
            "textDocument/didOpen" => {
                let document = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                if let Some(path) = self.note_version(document.uri, document.version) {
                    self.session.workspace.open(&path, document.text);
                }
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                let Some(path) = self.note_version(text_document.uri, text_document.version) else {
                    return Ok(());
                };
                for change in content_changes {
                    let range = change.range.map(|range| [range.start, range.end].map(from_position));
                    self.session.workspace.edit(&path, range, &change.text);
                }
            }
            "textDocument/didClose" => {
                let document = from_value::<DidCloseTextDocumentParams>(params)?.text_document;
                if let Some(path) = uri::to_path(&document.uri) {
                    self.session.open.remove(&Disk.resolve(&path));
                    self.session.workspace.close(&path);
                }
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.session.look_at_disk(),
            "workspace/didChangeWorkspaceFolders" => {
                let event = from_value::<DidChangeWorkspaceFoldersParams>(params)?.event;
                self.pin(event.removed.iter().map(|folder| &folder.uri), false);
                self.pin(event.added.iter().map(|folder| &folder.uri), true);
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives the document's path, unless it is no file or is the copy of a built-in one.
    fn note_version(&mut self, document: Uri, version: i32) -> Option<std::path::PathBuf> {
        let path = uri::to_path(&document).filter(|path| self.session.copies.name_at(path).is_none())?;
        self.published.edited.insert(document.clone());
        self.session.open.insert(Disk.resolve(&path), (document, version));
        Some(path)
    }

    fn pin<'a>(&mut self, folders: impl Iterator<Item = &'a Uri>, is_pinned: bool) {
        for folder in folders.filter_map(uri::to_path) {
            self.session.workspace.pin(&folder, is_pinned);
        }
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let answer = guarded(|| match (self.phase, method.as_str()) {
            (Phase::Starting, "initialize") => self.initialize(params),
            (Phase::Starting, _) => {
                let reason = text!("send `initialize` first", "envía primero `initialize`");
                Err(Refusal(ErrorCode::ServerNotInitialized, reason))
            }
            (Phase::ShutDown, _) | (_, "initialize") => {
                let reason = text!("it is too late for `{method}`", "ya es tarde para `{method}`");
                Err(Refusal(ErrorCode::InvalidRequest, reason))
            }
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            _ => requests::answer(&mut self.session, &method, &params),
        });
        wire::send(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err(Refusal(code, reason)) => Response::new_err(id, code as i32, reason.say(self.session.lang)),
        });
    }

    fn initialize(&mut self, params: Value) -> Result<Value, Refusal> {
        // Only the parts in use are read, so that an editor's unusual capability cannot stop the server.
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Folders {
            root_uri: Option<Uri>,
            workspace_folders: Option<Vec<WorkspaceFolder>>,
        }
        self.session.takes_versions =
            params["capabilities"]["workspace"]["workspaceEdit"]["documentChanges"] == true;
        let Folders { root_uri, workspace_folders } = from_value(params)?;
        self.pin(workspace_folders.iter().flatten().map(|folder| &folder.uri).chain(&root_uri), true);
        self.phase = Phase::Running;
        let info = ServerInfo { name: "rulepack".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(to_value(InitializeResult { capabilities: requests::capabilities(), server_info: Some(info) })?)
    }
}

fn guarded<T>(action: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(action)).unwrap_or_else(|_| {
        let reason = text!(
            "rulepack has hit a bug of its own; please report it, with the file and the server's log",
            "rulepack ha dado con un fallo propio; avisa de él, por favor, con el archivo y el registro del servidor"
        );
        Err(Refusal(ErrorCode::InternalError, reason))
    })
}
