//! The main loop: takes messages in order, and checks when the editor pauses.
//!
//! - Edits that arrive together cost one load, and a request is answered for the text as it then stands.
//! - A panic fails one request or one check, and the server goes on.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use rulepack::pbs::{Lang, Text, text};
use serde::Deserialize;
use serde_json::{Value, from_value, json};

use super::diagnostics::Published;
use super::protocol::{Answer, FolderChanges, Initialize, Refusal, Synchronise};
use super::wire::{self, Incoming};
use super::workspace::Workspace;
use super::{actions, requests};

/// How long to wait for more messages before checking.
const PAUSE: Duration = Duration::from_millis(3);
/// How often to look for changes on disk. Polling works alike in every editor.
const POLL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

pub struct Server {
    workspace: Workspace,
    published: Published,
    phase: Phase,
}

impl Server {
    pub fn new(workspace: Workspace) -> Self {
        Self { workspace, published: Published::default(), phase: Phase::Starting }
    }

    /// Serves until `exit` or the end of the input. Returns whether `shutdown` came first.
    pub fn run(mut self, inbox: &Receiver<Incoming>) -> bool {
        let (mut may_have_changed, mut polled) = (false, Instant::now());
        loop {
            match inbox.recv_timeout(if may_have_changed { PAUSE } else { POLL }) {
                Ok(Ok(Message::Notification(note))) if note.method == "exit" => break,
                Err(RecvTimeoutError::Disconnected) => break,
                Ok(Ok(Message::Notification(note))) => {
                    may_have_changed = true;
                    if let Err(Refusal(_, reason)) = guarded(|| self.hear(note)) {
                        tell("window/logMessage", &reason, self.workspace.lang);
                    }
                }
                Ok(Ok(Message::Request(request))) => {
                    may_have_changed = true;
                    self.answer(request);
                }
                Ok(Ok(Message::Response(_))) => {}
                Ok(Err(error)) => wire::reject(&error),
                Err(RecvTimeoutError::Timeout) => {
                    may_have_changed = false;
                    self.check();
                    if polled.elapsed() >= POLL {
                        self.workspace.look_at_disk();
                        self.check();
                        polled = Instant::now();
                    }
                }
            }
        }
        self.phase == Phase::ShutDown
    }

    fn check(&mut self) {
        if self.phase != Phase::Running {
            return;
        }
        let checked = guarded(|| {
            self.workspace.refresh();
            self.published.update(&mut self.workspace);
            Ok(())
        });
        if let Err(Refusal(_, reason)) = checked {
            tell("window/logMessage", &reason, self.workspace.lang);
        }
    }

    fn hear(&mut self, Notification { method, params }: Notification) -> Result<(), Refusal> {
        let workspace = &mut self.workspace;
        match method.as_str() {
            _ if self.phase != Phase::Running => {}
            "textDocument/didOpen" => workspace.open(from_value::<Synchronise>(params)?.text_document),
            "textDocument/didChange" => workspace.change(from_value(params)?),
            "textDocument/didClose" => workspace.close(&from_value::<Synchronise>(params)?.text_document.uri),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => workspace.look_at_disk(),
            "workspace/didChangeWorkspaceFolders" => {
                let FolderChanges { added, removed } = FolderChanges::deserialize(&params["event"])?;
                removed.iter().for_each(|folder| workspace.pin(&folder.uri, false));
                added.iter().for_each(|folder| workspace.pin(&folder.uri, true));
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let answer = guarded(|| match (self.phase, method.as_str()) {
            (Phase::Starting, "initialize") => self.initialize(&params),
            (Phase::Starting, _) => Err(Refusal(
                ErrorCode::ServerNotInitialized,
                text!("send `initialize` first", "envía primero `initialize`"),
            )),
            (Phase::ShutDown, _) | (_, "initialize") => Err(Refusal(
                ErrorCode::InvalidRequest,
                text!("it is too late for `{method}`", "ya es tarde para `{method}`"),
            )),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            _ => requests::answer(&mut self.workspace, &method, &params),
        });
        wire::send(match answer {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err(Refusal(code, reason)) => {
                Response::new_err(id, code as i32, reason.get(self.workspace.lang).into())
            }
        });
    }

    fn initialize(&mut self, params: &Value) -> Answer {
        let Initialize { root_uri, workspace_folders } = Initialize::deserialize(params)?;
        for folder in workspace_folders.into_iter().flatten().map(|folder| folder.uri).chain(root_uri) {
            self.workspace.pin(&folder, true);
        }
        self.workspace.takes_versions =
            params["capabilities"]["workspace"]["workspaceEdit"]["documentChanges"] == true;
        self.phase = Phase::Running;
        Ok(json!({
            "serverInfo": { "name": "rulepack", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": { "openClose": true, "change": 2, "save": true },
                "completionProvider": { "triggerCharacters": [".", ","], "resolveProvider": true },
                "codeActionProvider": { "codeActionKinds": [actions::QUICK_FIX, actions::FIX_ALL] },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
        }))
    }
}

/// Sends a warning, to be shown or logged as `method` says.
pub fn tell(method: &str, warning: &Text, lang: Lang) {
    wire::send(Notification::new(method.into(), json!({ "type": 2, "message": warning.get(lang) })));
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
