//! The commands that change a game. Each gives the changes, and its caller writes them.

mod files;
mod rename;
mod sheet;
mod team;
mod upgrade;
mod value;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::files::{ChangedFile, FileAction, FileChanges};
pub use self::rename::{RenameRecordRequest, rename_record};
pub use self::sheet::{ExportedText, SheetExportRequest, SheetImportRequest, sheet_export, sheet_import};
pub use self::team::{TeamExportRequest, TeamImportRequest, team_export, team_import};
pub use self::upgrade::{ExportPbsRequest, UpgradeRequest, export_pbs, upgrade};
pub use self::value::{SetValueReport, SetValueRequest, set_value};
use super::Context;
use crate::changes::{ChangeSet, Note};

/// How much a report tells of the files that change.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct ChangeDetail {
    /// Whether to give the changes as a unified diff.
    pub diff: bool,
    /// Whether to give the new contents of each file.
    pub contents: bool,
}

/// The changes of a command, and what it leaves to its user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChangeReport {
    /// The files.
    #[serde(flatten)]
    pub changes: FileChanges,
    /// What to look at, or to do by hand.
    pub notes: Vec<ChangeNote>,
}

/// One thing to look at, or to do by hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChangeNote {
    /// The file that it is about, if it is about one.
    pub file: Option<String>,
    /// The line of that file, counted from 1.
    pub line: Option<u32>,
    /// What there is to know.
    pub message: String,
}

impl ChangeReport {
    fn new((set, notes): (ChangeSet, Vec<Note>), detail: ChangeDetail, context: &Context) -> Self {
        let worded = |note: Note| ChangeNote {
            file: note.file,
            line: note.line,
            message: note.message.say(context.lang()),
        };
        let changes = FileChanges::new(set, detail.diff, detail.contents);
        Self { changes, notes: notes.into_iter().map(worded).collect() }
    }
}
