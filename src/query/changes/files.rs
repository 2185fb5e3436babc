//! The files that a command would change, as every such command reports them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use schemars::JsonSchema;
use serde::Serialize;

use crate::changes::{Action, ChangeSet, FileChange};

/// The files that a command would change. A query never writes them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FileChanges {
    /// Each file, in the order that the changes are to be made.
    pub files: Vec<ChangedFile>,
    /// The changes as a unified diff of the files' text, if `diff` was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    /// The same changes, ready to be written.
    #[serde(skip)]
    pub set: ChangeSet,
}

/// What happens to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FileAction {
    /// It gets other contents.
    Edit,
    /// It is new.
    Create,
    /// It gets another path.
    Move,
}

/// One file that would change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChangedFile {
    /// What happens to it.
    pub action: FileAction,
    /// Its path from the game's folder, with `/`.
    pub file: String,
    /// Its new path, if it is moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// Its new contents, if `contents` was asked for and they are UTF-8. Any byte order mark is part of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Its new contents in Base64, if `contents` was asked for and they are not UTF-8.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base64: Option<String>,
}

impl FileChanges {
    /// The report of `set`, with its diff and its files' new contents if they are wanted.
    pub fn new(set: ChangeSet, with_diff: bool, with_contents: bool) -> Self {
        let files = set.files().iter().map(|change| ChangedFile::new(change, with_contents)).collect();
        Self { files, diff: with_diff.then(|| set.diff()), set }
    }
}

impl ChangedFile {
    fn new(change: &FileChange, with_contents: bool) -> Self {
        let mut file = Self {
            action: FileAction::Edit,
            file: change.path().to_owned(),
            to: None,
            text: None,
            base64: None,
        };
        match change.action() {
            Action::Edit { .. } => {}
            Action::Create { .. } => file.action = FileAction::Create,
            Action::Move { to } => {
                file.action = FileAction::Move;
                file.to = Some(to.clone());
            }
        }
        if with_contents && let Some(bytes) = change.new_bytes() {
            match str::from_utf8(bytes) {
                Ok(text) => file.text = Some(text.to_owned()),
                Err(_) => file.base64 = Some(STANDARD.encode(bytes)),
            }
        }
        file
    }
}
