//! The parts of the protocol that the server reads, and the ways in which a request fails.

use lsp_server::ErrorCode;
use rulepack::pbs::{Text, text};
use serde::{Deserialize, Serialize};

/// Both count from 0, and `character` counts UTF-16 units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Initialize {
    pub root_uri: Option<String>,
    pub workspace_folders: Option<Vec<Document>>,
}

#[derive(Deserialize)]
pub struct FolderChanges {
    pub added: Vec<Document>,
    pub removed: Vec<Document>,
}

/// A document or a folder.
#[derive(Deserialize)]
pub struct Document {
    pub uri: String,
    pub version: Option<i64>,
    pub text: Option<String>,
}

/// What the notifications about a document carry.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Synchronise {
    pub text_document: Document,
    #[serde(default)]
    pub content_changes: Vec<Change>,
}

#[derive(Deserialize)]
pub struct Change {
    /// Without one, the whole text is replaced.
    pub range: Option<Range>,
    pub text: String,
}

/// What the requests about a place carry.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cursor {
    pub text_document: Document,
    pub position: Position,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Selection {
    pub text_document: Document,
    pub range: Range,
}

/// Why a request has no answer.
pub struct Refusal(pub ErrorCode, pub Text);

pub type Answer = Result<serde_json::Value, Refusal>;

impl From<Text> for Refusal {
    fn from(reason: Text) -> Self {
        Self(ErrorCode::RequestFailed, reason)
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
