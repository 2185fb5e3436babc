//! `set_value`: one value of one record, as an edit of its line.

use indexmap::IndexMap;
use rulepack_pbs::{Decoded, FileId, Sources, Span};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::changes::own_path;
use crate::ide::Project;
use crate::query::editor::{FileEdit, FileRange};
use crate::query::{Context, QueryError};

/// A value to give to a record.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SetValueRequest {
    /// A kind of record, such as `moves` or `troops`.
    pub kind: String,
    /// Its ID or its name. A form is `ID_1`, and a trainer is `TYPE,name,version`.
    pub record: String,
    /// A key, or a column of `sheet_export`: one stat, a type of armour or of encounter, a member's `Species` or `Level`.
    pub key: String,
    /// The value, as a file has it, with ` | ` between the lines of a key that has several. An empty one removes the line.
    pub value: String,
    /// For a key of a trainer's team: the member, counted from 1.
    #[serde(default)]
    pub member: Option<usize>,
    /// More keys of the same record and member, with their values. It is for values that are only right together.
    #[serde(default)]
    pub also: IndexMap<String, String>,
}

/// The edits that give a record a value.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SetValueReport {
    /// One for each file that changes. It replaces, adds or removes whole lines. There is none if the record already has the value.
    pub edits: Vec<FileEdit>,
}

/// Works out the edit of one value. It refuses a value that would be an error, or that the game would misread.
pub fn set_value(
    project: &Project,
    request: &SetValueRequest,
    _: &Context,
) -> Result<SetValueReport, QueryError> {
    let pack = project.load()?;
    let changes = crate::sheet::set_value(project, &pack, request)?;
    let mut edits = Vec::new();
    for file in pack.sources().files() {
        let path = own_path(&pack, file);
        let change = changes.files().iter().find(|change| Some(change.path()) == path.as_deref());
        if let Some(bytes) = change.and_then(|change| change.new_bytes()) {
            edits.push(changed_lines(pack.sources(), file, Decoded::new(bytes).text()));
        }
    }
    Ok(SetValueReport { edits })
}

/// The edit from the first line that differs to the last.
fn changed_lines(sources: &Sources, file: FileId, after: &str) -> FileEdit {
    fn lines(text: &str) -> std::str::SplitInclusive<'_, char> {
        text.split_inclusive('\n')
    }
    fn same_length<'t>(pairs: impl Iterator<Item = (&'t str, &'t str)>) -> usize {
        pairs.take_while(|(old, new)| old == new).map(|(old, _)| old.len()).sum()
    }
    let before = sources.text(file);
    let start = same_length(lines(before).zip(lines(after)));
    let tail = same_length(lines(&before[start..]).rev().zip(lines(&after[start..]).rev()));
    let end = before.len() - tail;

    let (line, column) = sources.line_column(Span::new(file, start, start));
    let (end_line, end_column) = sources.line_column(Span::new(file, end, end));
    let range = FileRange { file: sources.path(file).to_owned(), line, column, end_line, end_column };
    FileEdit { range, replacement: after[start..after.len() - tail].to_owned() }
}
